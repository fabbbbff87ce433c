import Mexcert.Substitution

/-!
# From the obligations of a certificate to those of the library

A certificate proves obligations that `mexcheck` has folded, and that also speak of undefined terms. The library derives
plain ones. `Formula.gives` brings both into one form, and then sees that the first implies the second.
-/
namespace Mexcert
namespace Formula

/-- The conjunction, without constants and grouped to the right. -/
def both : Formula → Formula → Formula
  | .truth value, b => bif value then b else .truth false
  | a, .truth value => bif value then a else .truth false
  | .and first rest, b => .and first (both rest b)
  | a, b => .and a b

def either : Formula → Formula → Formula
  | .truth value, b => bif value then .truth true else b
  | a, .truth value => bif value then .truth true else a
  | .or first rest, b => .or first (either rest b)
  | a, b => .or a b

def negation : Formula → Formula
  | .truth value => .truth !value
  | .not a => a
  | .and a b => .or a.negation b.negation
  | .or a b => .and a.negation b.negation
  | a => .not a

def equivalence : Formula → Formula → Formula
  | .truth a, .truth b => .truth (a == b)
  | a, b => if a = b then .truth true else .connect .iff a b

def joined (a b : Formula) : Connective → Formula
  | .and => both a b
  | .or => either a b
  | .implies => either a.negation b
  | .iff => equivalence a b

def compared : Relation → Term → Term → Formula
  | relation, .number a, .number b => .truth (relation.test a b)
  | .le, .number 1, .ite test (.number 1) (.number 0) | .eq, .ite test (.number 1) (.number 0), .number 1 => test
  | .le, a, b => if a = b then .truth true else .compare .le a b
  | .eq, a, b => if a = b then .truth true else .compare .eq a b
  | .lt, a, b => if a = b then .truth false else .not (.compare .le b a)
  | .ne, a, b => if a = b then .truth false else .not (.compare .eq a b)

def chosen (yes no : Formula) : Formula → Formula
  | .truth value => bif value then yes else no
  | test => .ite test yes no

def witnessed : Formula → Formula
  | .truth false => .truth false
  | body => .exists body

end Formula

def Term.applied (operation : Operation) : Term → Term → Term
  | .number a, .number b => .number (operation.value a b)
  | a, b => .apply operation a b

def Term.chosen (yes no : Term) : Formula → Term
  | .truth value => bif value then yes else no
  | test => .ite test yes no

def Term.folded (fold : Fold) (body : Term) : Range → Terms → Term
  | .halfOpen, .cons low (.cons limit .nil) =>
    .fold fold .closed (.cons low (.cons (.applied .sub limit (.number 1)) .nil)) body
  | range, ends => .fold fold range ends body

/-- The term lies in the range. -/
def Range.formula (ends : List Term) (u : Term) (range : Range) : Formula :=
  let low := ends.getD 0 (.number 0)
  let high := ends.getD 1 (.number 0)
  match range with
  | closed => .and (.compare .le low u) (.compare .le u high)
  | halfOpen => .and (.compare .le low u) (.compare .le u (.applied .sub high (.number 1)))
  | among => ends.foldr (fun member => .either (.compare .eq u member)) (.truth false)
  | upward => .compare .le low u
  | integers => .truth true

def Formula.quantified (range : Range) (ends : Terms) (body : Formula) (quantifier : Quantifier) : Formula :=
  let inRange := range.formula (ends.toList.map (·.lift 1)) (.var 0)
  match quantifier with
  | .some => witnessed (both inRange body)
  | .all => (witnessed (both inRange body.negation)).negation

mutual
def Term.simplify : Term → Term
  | .apply operation a b => .applied operation a.simplify b.simplify
  | .ite test yes no => .chosen yes.simplify no.simplify test.simplify
  | .fold fold range ends body => .folded fold body.simplify range ends.simplify
  | .pick pick body => .pick pick body.simplify
  | .shaped shape arguments => shape.simplify.fill arguments.simplify.toList
  | .recur arities index bodies arguments => .recur arities index bodies arguments.simplify
  | .call symbol arguments => .call symbol arguments.simplify
  | .number value => .number value
  | .var place => .var place

def Terms.simplify : Terms → Terms
  | .nil => .nil
  | .cons head tail => .cons head.simplify tail.simplify

def Formula.simplify : Formula → Formula
  | .truth value => .truth value
  | .compare relation a b => .compared relation a.simplify b.simplify
  | .not a => a.simplify.negation
  | .connect connective a b => .joined a.simplify b.simplify connective
  | .ite test yes no => .chosen yes.simplify no.simplify test.simplify
  | .quantify quantifier range ends body => .quantified range ends.simplify body.simplify quantifier
  | .atom symbol arguments => .atom symbol arguments.simplify
end

section
variable {model : Model} {env : List Int}
open Formula

@[simp] theorem holds_both {a b} : (both a b).holds model env ↔ a.holds model env ∧ b.holds model env := by
  fun_induction both <;> simp_all [and_assoc, and_comm]

@[simp] theorem holds_either {a b} : (either a b).holds model env ↔ a.holds model env ∨ b.holds model env := by
  fun_induction either <;> simp_all [or_assoc]

@[simp] theorem holds_negation {a} : (negation a).holds model env ↔ ¬ a.holds model env := by
  fun_induction negation <;> simp_all [Classical.not_and_iff_not_or_not, -not_and]

@[simp] theorem holds_equivalence {a b} :
    (equivalence a b).holds model env ↔ (a.holds model env ↔ b.holds model env) := by
  fun_cases equivalence <;> simp_all

@[simp] theorem holds_joined {a b connective} :
    (joined a b connective).holds model env ↔ connective.holds (a.holds model env) (b.holds model env) := by
  cases connective <;> simp [joined]; grind

@[simp] theorem holds_compared {relation a b} :
    (compared relation a b).holds model env ↔ relation.holds (a.value model env) (b.value model env) := by
  have indicator (test : Prop) : (1 ≤ select test (1 : Int) 0 ↔ test) ∧ (select test (1 : Int) 0 = 1 ↔ test) := by
    by_cases holds : test <;> simp [holds]
  fun_cases compared <;> simp_all

@[simp] theorem holds_chosen {test yes no} :
    (chosen yes no test).holds model env ↔ (Formula.ite test yes no).holds model env := by
  fun_cases chosen <;> simp

@[simp] theorem holds_witnessed {body} : (witnessed body).holds model env ↔ ∃ u, body.holds model (u :: env) := by
  fun_cases witnessed <;> simp [Range.contains]

@[simp] theorem value_applied {operation a b} :
    (Term.applied operation a b).value model env = operation.value (a.value model env) (b.value model env) := by
  fun_cases Term.applied <;> simp

@[simp] theorem value_chosen {test yes no} :
    (Term.chosen yes no test).value model env = (Term.ite test yes no).value model env := by
  fun_cases Term.chosen <;> simp

@[simp] theorem value_folded {fold body range ends} :
    (Term.folded fold body range ends).value model env = (Term.fold fold range ends body).value model env := by
  fun_cases Term.folded <;> simp [Range.values, Operation.value]

@[simp] theorem Range.holds_formula {range : Range} {ends u} :
    (range.formula ends u).holds model env ↔ range.contains (ends.map (·.value model env)) (u.value model env) := by
  have entry (place : Nat) :
      (ends[place]?.getD (.number 0)).value model env = (ends[place]?.map (·.value model env)).getD 0 := by
    cases ends[place]? <;> simp
  cases range with
  | among => clear entry; induction ends <;> simp_all [formula, contains]
  | _ => simp [formula, contains, entry, Operation.value, Int.le_sub_one_iff]

@[simp] theorem holds_quantified {quantifier range ends body} :
    (quantified range ends body quantifier).holds model env ↔
      (quantify quantifier range ends body).holds model env := by
  cases quantifier <;> simp [quantified, Function.comp_def]
end

variable {model : Model}

mutual
theorem Term.value_simplify (env : List Int) : ∀ term : Term, term.simplify.value model env = term.value model env
  | .number _ | .var _ => by simp [Term.simplify]
  | .apply _ a b => by simp [Term.simplify, a.value_simplify, b.value_simplify]
  | .ite test yes no => by simp [Term.simplify, test.holds_simplify, yes.value_simplify, no.value_simplify]
  | .fold _ _ ends body => by simp [Term.simplify, ends.values_simplify, body.value_simplify]
  | .pick _ body => by simp [Term.simplify, body.holds_simplify]
  | .shaped shape arguments => by simp [Term.simplify, shape.value_simplify, arguments.values_simplify]
  | .call _ arguments | .recur _ _ _ arguments => by simp [Term.simplify, arguments.values_simplify]

theorem Terms.values_simplify (env : List Int) :
    ∀ terms : Terms, terms.simplify.values model env = terms.values model env
  | .nil => by simp [Terms.simplify]
  | .cons head tail => by simp [Terms.simplify, head.value_simplify, tail.values_simplify]

theorem Formula.holds_simplify (env : List Int) :
    ∀ formula : Formula, formula.simplify.holds model env ↔ formula.holds model env
  | .truth _ => by simp [Formula.simplify]
  | .compare _ a b => by simp [Formula.simplify, a.value_simplify, b.value_simplify]
  | .not a => by simp [Formula.simplify, a.holds_simplify]
  | .connect _ a b => by simp [Formula.simplify, a.holds_simplify, b.holds_simplify]
  | .ite test yes no => by simp [Formula.simplify, test.holds_simplify, yes.holds_simplify, no.holds_simplify]
  | .quantify _ _ ends body => by simp [Formula.simplify, ends.values_simplify, body.holds_simplify]
  | .atom _ arguments => by simp [Formula.simplify, arguments.values_simplify]
end

namespace Formula

def hasDisjunct (part : Formula) : Formula → Bool
  | .or a b => part = a || hasDisjunct part b
  | whole => part = whole

theorem hasDisjunct_sound {part whole env} (h : hasDisjunct part whole) :
    part.holds model env → whole.holds model env := by
  fun_induction hasDisjunct <;> simp_all <;> grind

/-- The first formula implies the second by its shape alone. With `opens`, it also tries to go under an `all` that only
the second has, which can take much longer. -/
def entails (opens : Bool) : (fuel : Nat) → Formula → Formula → Bool
  | 0, _, _ => false
  | fuel + 1, given, wanted =>
    let entails := entails opens fuel
    hasDisjunct given wanted ||
      (match given, wanted with
      | .truth false, _ | _, .truth true => true
      | .or a b, wanted => entails a wanted && entails b wanted
      | given, .and a b => entails given a && entails given b
      | .and a b, .or c d =>
        entails a (.or c d) || entails b (.or c d) || entails (.and a b) d || entails (.and a b) c
      | .and a b, wanted => entails a wanted || entails b wanted
      | given, .or a b => entails given a || entails given b
      | .not a, .not b => entails b a
      | .exists a, .exists b => entails a b
      | _, _ => false) ||
      opens && match wanted with
      | .not (.exists body) => entails (given.lift 1) body.negation
      | _ => false

theorem entails_sound {opens fuel given wanted} (h : entails opens fuel given wanted) (env : List Int) :
    given.holds model env → wanted.holds model env := by
  induction fuel generalizing given wanted env with
  | zero => simp [entails] at h
  | succ fuel ih =>
    unfold entails at h
    simp only [Bool.or_eq_true, Bool.and_eq_true] at h
    rcases h with (part | shape) | ⟨-, opened⟩
    · exact hasDisjunct_sound part
    · have here {a b} (h : entails opens fuel a b) := ih h env
      split at shape
      case h_9 => simpa [Range.contains] using fun u holds => ⟨u, ih shape (u :: env) holds⟩
      case h_5 =>
        simp only [Bool.or_eq_true] at shape
        rcases shape with ((one | one) | one) | one <;> have := here one <;> simp at this ⊢ <;> grind
      all_goals clear ih; simp at shape ⊢ <;> grind
    · split at opened
      · exact fun holds ⟨u, _, body⟩ => holds_negation.1 (ih opened (u :: env) (holds_lift.2 holds)) body
      · cases opened

/-- A shape is simplified before it gets its arguments, so in rare cases a second round finds more. -/
def gives (given wanted : Formula) : Bool :=
  entails false 1000 given.simplify wanted.simplify ||
    entails true 1000 given.simplify.simplify wanted.simplify.simplify

theorem gives_sound {given wanted : Formula} {env} (h : given.gives wanted) :
    given.holds model env → wanted.holds model env := by
  rcases Bool.or_eq_true_iff.1 h with h | h <;> simpa only [holds_simplify] using entails_sound (model := model) h env

end Formula

def Statement.gives (given wanted : Statement) : Bool := given.arity.beq wanted.arity && given.formula.gives wanted.formula

theorem Statement.Valid.gives {given wanted : Statement} (valid : given.Valid model) (h : given.gives wanted = true) :
    wanted.Valid model := fun env sized =>
  have ⟨same, gives⟩ := Bool.and_eq_true_iff.1 h
  Formula.gives_sound gives (valid env (sized.trans (Nat.eq_of_beq_eq_true same).symm))

end Mexcert
