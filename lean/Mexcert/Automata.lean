import Mexcert.Automata.Fibonacci
import Mexcert.Automata.Primitive
import Mexcert.Automata.Product
import Mexcert.Automata.Projection
import Mexcert.Automata.Rewrite
import Mexcert.Derivation.Polynomial

/-!
# Proofs by automata

Each step gives an automaton that represents a formula at all natural values of its variables, and says why by earlier
steps. A formula whose automaton rejects nothing is true.
-/
namespace Mexcert.Automata

/-- The numbers are those of earlier steps. -/
inductive Rule
  /-- The formula is a comparison, or `truth`, which counts as a comparison of numerals. -/
  | linear (linear : Linear) (labels : Labels)
  | bitwise (labels : Labels)
  | not (inner : Nat)
  | connect (left right : Nat) (product : Product)
  /-- The first part settles the connective, whatever the second is. -/
  | settled (left : Nat)
  | project (body : Nat) (projection : Projection)
  | rewrite (rewrite : Rewrite) (after : Nat)
  /-- The same formula with another automaton, which is a smaller one. -/
  | copy (original : Nat) (product : Product)

structure Step where
  formula : Formula
  automaton : Automaton
  rule : Rule

/-- A term in the variables with these coefficients, from the one at `place` on. -/
def linearPolynomial (constant : Int) : List Int → (place : Nat) → Polynomial
  | [], _ => .constant constant
  | coefficient :: rest, place =>
    (Polynomial.prepend [place] [] coefficient).add (linearPolynomial constant rest (place + 1))

def polynomialOf : Term → Option Polynomial
  | .number value => some (.constant value)
  | .var place => some (.atom place)
  | .apply .add a b => (polynomialOf a).bind fun a => (polynomialOf b).map a.add
  | .apply .sub a b => (polynomialOf a).bind fun a => (polynomialOf b).map a.sub
  | .apply .mul a b => (polynomialOf a).bind fun a => (polynomialOf b).map a.mul
  | _ => none

def isLinear (coefficients : List Int) (constant : Int) (term : Term) : Bool :=
  (polynomialOf term).any (·.same (linearPolynomial constant coefficients 0))

/-- The comparison is that of the linear form with 0. In Fibonacci numeration, `floorPhi` of the first variable plus 1
is its shift plus 1. -/
def isComparison (numeration : Numeration) (linear : Linear) (a b : Term) : Bool :=
  if linear.ofShift = 0 then isLinear linear.coefficients linear.constant (.apply .sub a b)
  else linear.ofShift = -1 && numeration = .fibonacci &&
    b = .apply .floorPhi (.apply .add (.var 0) (.number 1)) (.number 0) &&
    isLinear linear.coefficients (linear.constant + 1) a

def _root_.Mexcert.Connective.test (a b : Bool) : Connective → Bool
  | .and => a && b
  | .or => a || b
  | .implies => !a || b
  | .iff => a == b

/-- `earlier` gives the automaton of an earlier step, if that is for the formula. -/
def Step.check (numeration : Numeration) (earlier : Nat → Formula → Option Automaton) (automaton : Automaton) :
    Rule → Formula → Bool
  | .linear linear labels, .compare relation a b =>
    isComparison numeration linear a b && linear.check numeration relation labels automaton
  | .linear linear labels, .truth value =>
    isComparison numeration linear (.number 0) (.number 0) &&
      linear.check numeration (bif value then .eq else .ne) labels automaton
  | .bitwise labels, .compare .eq a b => numeration = .base 2 && Bitwise.check a b labels automaton
  | .not inner, .not a => (earlier inner a).any (automaton = ·.complement)
  | .connect left right product, .connect connective a b =>
    (earlier left a).any fun left => (earlier right b).any fun right =>
      product.check numeration.radix connective.test left right automaton
  | .settled left, .connect connective a _ =>
    (earlier left a).any fun left => left.marked.beq 0 && automaton = left &&
      (connective = .and && left.marksAccept || connective = .or && !left.marksAccept)
  | .project body projection, .existsNatural inner =>
    (earlier body inner).any fun body => projection.check numeration body automaton
  | .rewrite rewrite after, formula => rewrite.before = formula && (earlier after rewrite.after).any (automaton = ·)
  | .copy original product, formula =>
    (earlier original formula).any fun original =>
      product.check numeration.radix (fun a _ => a) original original automaton
  | _, _ => false

structure Proof where
  numeration : Numeration
  steps : Tree Step

namespace Proof
variable (proof : Proof)

def automatonOf (number : Nat) (formula : Formula) : Option Automaton :=
  ((proof.steps.find number).filter (·.formula = formula)).map (·.automaton)

def checkStep (number : Nat) (step : Step) : Bool :=
  Step.check proof.numeration (fun other formula => bif other.blt number then proof.automatonOf other formula else none)
    step.automaton step.rule step.formula

/-- The formula, at natural values of so many variables. -/
def onNaturals (statement : Statement) : Statement :=
  ⟨statement.arity, .implies (.all ((Term.vars 0 statement.arity).map (.compare .le (.number 0)))) statement.formula⟩

def concludes (number : Nat) (statement : Statement) : Bool :=
  (proof.automatonOf number statement.formula).any fun automaton => automaton.marked.beq 0 && !automaton.marksAccept

def hasDigits : Bool :=
  proof.numeration = .fibonacci || proof.numeration = .base proof.numeration.radix && 2 ≤ proof.numeration.radix

end Proof

variable {numeration : Numeration} {digits : Digits numeration}

def Reads (digits : Digits numeration) (automaton : Automaton) (formula : Formula) : Prop :=
  automaton.Represents digits fun env => formula.holds .plain (integers env)

/-- The digits are the usual ones, where a rule depends on that. -/
structure Usual (digits : Digits numeration) : Prop where
  shift : numeration = .fibonacci → digits.shift = Fibonacci.shift
  bitwise {a b labels automaton} :
    numeration = .base 2 → Bitwise.check a b labels automaton → Reads digits automaton (.compare .eq a b)

private theorem congr {automaton : Automaton} {first second} (h : automaton.Represents digits first)
    (same : ∀ env, first env ↔ second env) :
    automaton.Represents digits second :=
  fun env state reached => (h env state reached).imp_right (·.trans (same env))

private theorem value_linearPolynomial {constant} (coefficients : List Int) (place : Nat) (env : List Nat) :
    (linearPolynomial constant coefficients place).value (fun atom => env.getD atom 0) =
      dot coefficients (env.drop place) + constant := by
  induction coefficients generalizing place with
  | nil => simp [linearPolynomial, dot]
  | cons coefficient rest ih => simp only [linearPolynomial, Polynomial.value_add, ih]; simp [dot_cons, Int.add_assoc]

private theorem value_polynomialOf {term p} (h : polynomialOf term = some p) (env : List Nat) :
    p.value (fun atom => env.getD atom 0) = term.value .plain (integers env) := by
  fun_induction polynomialOf generalizing p with
  | case1 => cases h; simp
  | case2 => cases h; simp only [Polynomial.value_atom, Term.value, getD_integers]
  | case3 _ _ first second | case4 _ _ first second | case5 _ _ first second =>
    simp only [Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
    obtain ⟨_, left, _, right, rfl⟩ := h
    simp only [Polynomial.value_add, Polynomial.value_sub, Polynomial.value_mul, first left, second right, Term.value,
      Operation.value]
  | case6 => cases h

theorem isLinear_sound {coefficients constant term} (h : isLinear coefficients constant term) (env : List Nat) :
    term.value .plain (integers env) = dot coefficients env + constant := by
  obtain ⟨p, normalized, same⟩ := (Option.any_eq_true ..).1 h
  rw [← value_polynomialOf normalized, Polynomial.eq_of_same same, value_linearPolynomial, List.drop_zero]

theorem isComparison_sound {linear a b} (usual : Usual digits) (h : isComparison numeration linear a b)
    (env : List Nat) :
    linear.sum digits env + linear.constant = a.value .plain (integers env) - b.value .plain (integers env) := by
  unfold isComparison at h
  split at h
  next plain =>
    have difference : a.value .plain _ - b.value .plain _ = _ := isLinear_sound h env
    simp [Linear.sum, plain, dot_cons, dot, difference]
  next =>
    simp only [Bool.and_eq_true, decide_eq_true_eq] at h
    obtain ⟨⟨⟨negative, fibonacci⟩, rfl⟩, isLinear⟩ := h
    have first : (env.map Fibonacci.shift).headD 0 = Fibonacci.shift (env.getD 0 0) := by
      cases env <;> simp [Fibonacci.shift_zero]
    simp only [Linear.sum, negative, usual.shift fibonacci, dot_cons, dot, first, isLinear_sound isLinear, Term.value,
      Operation.value, getD_integers, ← Fibonacci.shift_cast]
    omega

private theorem reads_comparison {linear relation a b labels automaton} (usual : Usual digits)
    (form : isComparison numeration linear a b)
    (h : linear.check numeration relation labels automaton) : Reads digits automaton (.compare relation a b) :=
  congr (Linear.sound h) fun env => by rw [isComparison_sound usual form]; cases relation <;> simp <;> omega

theorem Step.check_sound {earlier automaton rule formula} (usual : Usual digits)
    (known : ∀ {number formula automaton}, earlier number formula = some automaton → Reads digits automaton formula)
    (h : Step.check numeration earlier automaton rule formula) : Reads digits automaton formula := by
  revert h
  fun_cases Step.check <;> simp only [Bool.and_eq_true, Bool.or_eq_true, Option.any_eq_true, decide_eq_true_eq,
    Nat.beq_eq, Bool.false_eq_true, false_imp_iff]
  · exact fun ⟨form, h⟩ => reads_comparison usual form h
  next value => exact fun ⟨form, h⟩ => congr (reads_comparison usual form h) fun _ => by cases value <;> simp
  · exact fun ⟨binary, h⟩ => usual.bitwise binary h
  · exact fun ⟨_, inner, same⟩ => same ▸ (known inner).complement
  next connective _ _ =>
    refine fun ⟨_, left, _, right, h⟩ => Product.sound (known left) (known right) h fun env x y first second => ?_
    cases connective <;> cases x <;> cases y <;> simp [Connective.test, ← first, ← second]
  · rintro ⟨_, left, ⟨unmarked, rfl⟩, settles⟩
    refine congr (known left) fun env => ?_
    have constant := (known left).constant unmarked env
    rcases settles with ⟨rfl, marks⟩ | ⟨rfl, marks⟩ <;> simp_all
  · refine fun ⟨_, body, h⟩ => congr (Projection.sound (known body) h) fun env =>
      ⟨fun ⟨u, holds⟩ => ⟨u, Int.natCast_nonneg u, holds⟩, ?_⟩
    rintro ⟨u, natural, holds⟩
    obtain ⟨u, rfl⟩ := Int.eq_ofNat_of_zero_le natural
    exact ⟨u, holds⟩
  · rintro ⟨rfl, _, after, rfl⟩
    exact congr (known after) fun _ => Rewrite.sound _
  · exact fun ⟨_, original, h⟩ => Product.sound (known original) (known original) h fun _ _ _ first _ => first

theorem exists_digits {proof : Proof} (h : proof.hasDigits) : ∃ digits : Digits proof.numeration, Usual digits := by
  simp only [Proof.hasDigits, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq] at h
  generalize proof.numeration = numeration at h
  rcases h with rfl | ⟨isBase, large⟩
  · exact ⟨.fibonacci, fun _ => rfl, nofun⟩
  · generalize numeration.radix = radix at isBase large
    subst isBase
    exact ⟨.base radix large, nofun, by rintro _ _ _ _ ⟨⟩ h; exact Bitwise.sound h⟩

theorem Proof.sound {proof : Proof} {number statement} (steps : proof.steps.AllBelow proof.checkStep [])
    (h : (proof.hasDigits && proof.concludes number statement) = true) : (onNaturals statement).Valid .plain := by
  simp only [concludes, Bool.and_eq_true, Option.any_eq_true, Nat.beq_eq, Bool.not_eq_true'] at h
  obtain ⟨hasDigits, automaton, found, unmarked, rejects⟩ := h
  obtain ⟨digits, usual⟩ := exists_digits hasDigits
  have reads number : ∀ formula automaton, proof.automatonOf number formula = some automaton →
    Reads digits automaton formula := by
    induction number using Nat.strongRecOn with
    | _ number ih =>
      intro formula automaton found
      simp only [automatonOf, Option.map_eq_some_iff, Option.filter_eq_some_iff, decide_eq_true_eq] at found
      obtain ⟨step, ⟨found, rfl⟩, rfl⟩ := found
      refine Step.check_sound usual (fun cited => ?_) (Tree.all_find steps found)
      simp only [Bool.cond_eq_ite, Nat.blt_eq, Option.ite_none_right_eq_some] at cited
      exact ih _ cited.1 _ _ cited.2
  intro env (sized : env.length = statement.arity) naturals
  have natural : ∀ x ∈ env, 0 ≤ x := by
    rw [← show (Term.vars 0 statement.arity).map (·.value .plain env) = env by
      rw [Term.values_vars (by omega)]; simp [← sized]]
    exact List.forall_mem_map.2 fun _ member => Formula.holds_all.1 naturals _ (List.mem_map_of_mem member)
  have same : integers (env.map Int.toNat) = env :=
    (List.map_map.trans (List.map_congr_left fun x member => Int.toNat_of_nonneg (natural x member))).trans
      (List.map_id env)
  exact same ▸ ((reads _ _ _ found).constant unmarked _).2 rejects

end Mexcert.Automata
