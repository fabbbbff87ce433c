import Mexcert.Derivation.Atoms
import Mexcert.Evaluate

/-!
# Normal forms

A term becomes a polynomial, and a formula is read one connective at a time with its negations pushed inward. Both
follow the format reference, so that a certificate's steps find the atoms and inequalities that they expect.
-/
namespace Mexcert

/-- The outermost form of a formula, with no negation. -/
inductive View
  | truth (value : Bool)
  | atMost (a b : Term)
  | less (a b : Term)
  | and (a b : Formula)
  | or (a b : Formula)
  | some (body : Formula)
  | all (body : Formula)
  /-- A derivation cannot look into this. -/
  | closed (formula : Formula)

@[simp] def View.holds (model : Model) (env : List Int) : View → Prop
  | .truth value => value = true
  | .atMost a b => a.value model env ≤ b.value model env
  | .less a b => a.value model env < b.value model env
  | .and a b => a.holds model env ∧ b.holds model env
  | .or a b => a.holds model env ∨ b.holds model env
  | .some body => ∃ u, body.holds model (u :: env)
  | .all body => ∀ u, body.holds model (u :: env)
  | .closed formula => formula.holds model env

def Relation.view (a b : Term) : Relation → (positive : Bool) → View
  | .le, true => .atMost a b
  | .le, false => .less b a
  | .lt, true => .less a b
  | .lt, false => .atMost b a
  | .eq, true | .ne, false => .and (.compare .le a b) (.compare .le b a)
  | .eq, false | .ne, true => .or (.not (.compare .le a b)) (.not (.compare .le b a))

def Connective.view (a b : Formula) : Connective → (positive : Bool) → View
  | .and, true => .and a b
  | .and, false => .or a.not b.not
  | .or, true => .or a b
  | .or, false => .and a.not b.not
  | .implies, true => .or a.not b
  | .implies, false => .and a b.not
  | .iff, true => .and (.or a.not b) (.or a b.not)
  | .iff, false => .and (.or a.not b.not) (.or a b)

/-- The view of the formula, or of its negation. -/
def Formula.view (positive : Bool) : Formula → View
  | .not a => a.view !positive
  | .truth value => .truth (value == positive)
  | .compare relation a b => relation.view a b positive
  | .connect connective a b => connective.view a b positive
  | .ite test yes no =>
    bif positive then .and (.or test.not yes) (.or test no) else .and (.or test.not yes.not) (.or test no.not)
  | .exists body => bif positive then .some body else .all body.not
  | other => .closed (bif positive then other else other.not)

variable {model : Model}

theorem Formula.holds_view {env positive} {formula : Formula} :
    (formula.view positive).holds model env ↔ (formula.holds model env ↔ positive = true) := by
  fun_induction view with
  | case1 positive _ ih => cases positive <;> simp_all [-View.holds]
  | case3 positive relation => cases positive <;> cases relation <;> simp [Relation.view] <;> omega
  | case4 positive connective => cases positive <;> cases connective <;> simp [Connective.view] <;> grind
  | case5 test | case6 test => by_cases holds : test.holds model env <;> simp [holds]
  | case9 positive => cases positive <;> simp
  | _ => simp [Range.contains]

/-- The formula or its negation, with at most one `not` in front. -/
def Formula.bare (positive : Bool) : Formula → Formula
  | .not a => a.bare !positive
  | other => bif positive then other else other.not

/-- The first so many parts of a disjunction, and then the rest. -/
def Formula.alternatives : Nat → Formula → List Formula
  | 0, formula => [formula.bare true]
  | count + 1, formula =>
    match formula.view true with
    | .or a b => a.bare true :: alternatives count b
    | _ => [formula]

theorem Formula.holds_bare {env positive} {formula : Formula} :
    (formula.bare positive).holds model env ↔ (formula.holds model env ↔ positive = true) := by
  fun_induction bare with
  | case1 positive => cases positive <;> simp_all
  | _ => simp

theorem Formula.some_alternative {env count} {formula : Formula} (holds : formula.holds model env) :
    ∃ part ∈ formula.alternatives count, part.holds model env := by
  fun_induction alternatives with
  | case2 _ formula _ _ view ih =>
    have viewed := Formula.holds_view.2 (iff_of_true holds (rfl : true = true))
    rw [view] at viewed
    simpa [holds_bare] using viewed.imp_right ih
  | _ => simpa [holds_bare] using holds

namespace Atoms
variable (atoms : Atoms)

/-- `if test ≥ 0 then yes else no`. -/
def branch (test yes no : Polynomial) : Option Polynomial :=
  match test.asConstant with
  | some value => some (if 0 ≤ value then yes else no)
  | none => atoms.find .branch [test.round, yes, no]

/-- An operation that arithmetic cannot express is an atom, unless it has been worked out on constants. -/
def atomic (operation : Operation) (a b : Polynomial) : Option Polynomial :=
  match atoms.find (.operation operation) [a, b] with
  | some atom => some atom
  | none => a.asConstant.bind fun x => b.asConstant.map fun y => .constant (operation.value x y)

/-- Likewise for a shape. -/
def shaped (shape : Term) (arguments : List Polynomial) : Option Polynomial :=
  match atoms.find (.shape shape) arguments with
  | some atom => some atom
  | none => (shape.evaluate Oracle.empty.domain (arguments.map (·.asConstant))).map .constant

def apply (a b : Polynomial) : Operation → Option Polynomial
  | .add => some (a.add b)
  | .sub => some (a.sub b)
  | .mul => some (a.mul b)
  | .mod => (atoms.atomic .div a b).map fun quotient => a.sub (b.mul quotient)
  | .min => atoms.branch (b.sub a) a b
  | .max => atoms.branch (b.sub a) b a
  | operation => atoms.atomic operation a b

/-- The polynomial that an inequality says is at least 0. -/
def excess (normalize : Term → Option Polynomial) : View → Option Polynomial
  | .atMost a b => (normalize a).bind fun a => (normalize b).map fun b => b.sub a
  | .less a b => (normalize a).bind fun a => (normalize b).map fun b => (a.sub b).opposite
  | _ => none

/-- `if test then yes else no`, one inequality at a time. -/
def choose (normalize : Term → Option Polynomial) :
    (fuel : Nat) → (test : Formula) → (yes no : Polynomial) → Option Polynomial
  | 0, _, _, _ => none
  | fuel + 1, test, yes, no =>
    match test.view true with
    | .truth value => some (bif value then yes else no)
    | .and a b => (choose normalize fuel b yes no).bind fun inner => choose normalize fuel a inner no
    | .or a b => (choose normalize fuel b yes no).bind fun inner => choose normalize fuel a yes inner
    | inequality => (excess normalize inequality).bind fun test => atoms.branch test yes no

def each (normalize : Term → Option Polynomial) : List Term → Option (List Polynomial)
  | [] => some []
  | head :: tail => (normalize head).bind fun head => (each normalize tail).map (head :: ·)

def normalizeWithin (env : List Polynomial) : (depth : Nat) → Term → Option Polynomial
  | 0, _ => none
  | depth + 1, term =>
    let inner := normalizeWithin env depth
    match term with
    | .number value => some (.constant value)
    | .var place => env[place]?
    | .apply operation a b => (inner a).bind fun a => (inner b).bind fun b => atoms.apply a b operation
    | .ite test yes no => (inner yes).bind fun yes => (inner no).bind fun no => atoms.choose inner 100000 test yes no
    | .call symbol arguments => (each inner arguments.toList).bind (atoms.find (.symbol symbol))
    | .shaped shape arguments => (each inner arguments.toList).bind (atoms.shaped shape)
    | .fold .. | .pick .. | .recur .. => none

/-- No formula of a certificate has more than 300 levels. -/
def normalize (env : List Polynomial) : Term → Option Polynomial := atoms.normalizeWithin env 400

variable {atoms} {values : Nat → Int} {a b p : Polynomial}

theorem Fit.branch {test} (fit : atoms.Fit model values) (h : atoms.branch test a b = some p) :
    p.value values = if 0 ≤ test.value values then a.value values else b.value values := by
  unfold Atoms.branch at h
  split at h
  · cases h
    rw [Polynomial.value_asConstant (p := test) ‹_›, apply_ite (Polynomial.value values)]
  · simp [fit.find h, Head.value]

theorem Fit.atomic {operation} (fit : atoms.Fit model values) (h : atoms.atomic operation a b = some p) :
    p.value values = operation.value (a.value values) (b.value values) := by
  unfold Atoms.atomic at h
  split at h
  · cases h; exact fit.find ‹_›
  · simp only [Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
    obtain ⟨x, left, y, right, rfl⟩ := h
    rw [Polynomial.value_constant, Polynomial.value_asConstant left, Polynomial.value_asConstant right]

theorem Fit.shaped {shape arguments} (fit : atoms.Fit model values) (h : atoms.shaped shape arguments = some p) :
    p.value values = shape.value model (arguments.map (·.value values)) := by
  have known (list : List Polynomial) : AllFit IsValue (list.map (·.asConstant)) (list.map (·.value values)) := by
    induction list with
    | nil => exact .nil
    | cons _ _ ih => exact .cons (fun _ => Polynomial.value_asConstant) ih
  unfold Atoms.shaped at h
  split at h
  · cases h; exact fit.find ‹_›
  · obtain ⟨value, evaluated, rfl⟩ := Option.map_eq_some_iff.1 h
    rw [Polynomial.value_constant, shape.evaluate_fits (Oracle.empty_sound model).domain (known _) value evaluated]

theorem Fit.apply {operation} (fit : atoms.Fit model values) (h : atoms.apply a b operation = some p) :
    p.value values = operation.value (a.value values) (b.value values) := by
  cases operation with
  | add | sub | mul => cases h; simp [Operation.value]
  | mod =>
    obtain ⟨quotient, divided, rfl⟩ := Option.map_eq_some_iff.1 h
    simp [fit.atomic divided, Operation.value, Int.emod_def]
  | min | max => simp only [fit.branch h, Operation.value, Polynomial.value_sub]; omega
  | _ => exact fit.atomic h

/-- The function gives polynomials with the values of the terms. -/
def Normalizes (model : Model) (values : Nat → Int) (env : List Int) (normalize : Term → Option Polynomial) : Prop :=
  ∀ {term p}, normalize term = some p → p.value values = term.value model env

variable {env : List Int} {inner : Term → Option Polynomial}

theorem Normalizes.excess {view} (right : Normalizes model values env inner) (h : excess inner view = some p) :
    0 ≤ p.value values ↔ view.holds model env := by
  cases view <;> simp only [Atoms.excess, Option.bind_eq_some_iff, Option.map_eq_some_iff, reduceCtorEq] at h
  all_goals
    obtain ⟨_, first, _, second, rfl⟩ := h
    simp [right first, right second] <;> omega

theorem Normalizes.choose {fuel test} (right : Normalizes model values env inner) (fit : atoms.Fit model values)
    (h : atoms.choose inner fuel test a b = some p) :
    p.value values = select (test.holds model env) (a.value values) (b.value values) := by
  induction fuel generalizing test a b p with
  | zero => cases h
  | succ fuel ih =>
    rw [← show (test.view true).holds model env = test.holds model env by simp [Formula.holds_view, -View.holds]]
    unfold Atoms.choose at h
    generalize test.view true = view at h
    split at h
    next value => cases h; cases value <;> simp
    iterate 2 next first second =>
      obtain ⟨_, later, earlier⟩ := Option.bind_eq_some_iff.1 h
      rw [ih earlier, ih later]
      by_cases one : first.holds model env <;> simp [one]
    next =>
      obtain ⟨_, inequality, branched⟩ := Option.bind_eq_some_iff.1 h
      rw [fit.branch branched, ← right.excess inequality]
      split <;> simp [*]

theorem Normalizes.each {terms ps} (right : Normalizes model values env inner) (h : each inner terms = some ps) :
    ps.map (·.value values) = terms.map (·.value model env) := by
  induction terms generalizing ps with
  | nil => cases h; rfl
  | cons _ _ ih =>
    simp only [Atoms.each, Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
    obtain ⟨_, head, _, tail, rfl⟩ := h
    simp only [List.map_cons, right head, ih tail]

theorem Fit.normalizeWithin (fit : atoms.Fit model values) (env : List Polynomial) (depth : Nat) :
    Normalizes model values (env.map (·.value values)) (atoms.normalizeWithin env depth) := by
  induction depth with
  | zero => exact nofun
  | succ depth ih =>
    intro term p h
    cases term <;> simp only [Atoms.normalizeWithin, Option.bind_eq_some_iff, reduceCtorEq] at h
    case number => cases h; simp
    case var => simp [h]
    case apply =>
      obtain ⟨_, first, _, second, applied⟩ := h
      rw [fit.apply applied, ih first, ih second, Term.value]
    case ite =>
      obtain ⟨_, yes, _, no, chosen⟩ := h
      rw [Normalizes.choose ih fit chosen, ih yes, ih no, Term.value]
    case shaped =>
      obtain ⟨_, arguments, found⟩ := h
      rw [fit.shaped found, Normalizes.each ih arguments, Terms.values_toList, Term.value]
    case call =>
      obtain ⟨_, arguments, found⟩ := h
      rw [fit.find found, Normalizes.each ih arguments, Terms.values_toList, Term.value, Head.value]

theorem Fit.normalize (fit : atoms.Fit model values) (env : List Polynomial) :
    Normalizes model values (env.map (·.value values)) (atoms.normalize env) :=
  fit.normalizeWithin env _

end Atoms
end Mexcert
