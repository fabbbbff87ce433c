import Mexcert.Substitution

/-!
# The axioms of the format, as theorems

Each has the shape that the format reference gives it, since a derivation reads it part by part.
-/
namespace Mexcert

theorem xor_halves (a b : Int) : a ^^^ b = 2 * (a / 2 ^^^ b / 2) + (a + b) % 2 := by
  show bitXor a b = 2 * bitXor (a / 2) (b / 2) + (a + b) % 2
  have natural (n : Nat) : Int.ofNat n / 2 = .ofNat (n / 2) := rfl
  have negative (n : Nat) : Int.negSucc n / 2 = .negSucc (n / 2) := rfl
  rcases a with a | a <;> rcases b with b | b
  all_goals
    have := @Nat.xor_mod_two_eq_one a b
    simp only [natural, negative, bitXor, ← Nat.xor_div_two]
    simp only [Int.ofNat_eq_natCast]
    omega

theorem twice_and (a b : Int) : 2 * (a &&& b) = a + b - (a ^^^ b) := by
  show 2 * ((a + b - (a ^^^ b)) / 2) = _
  have := xor_halves a b
  omega

theorem twice_or (a b : Int) : 2 * (a ||| b) = a + b + (a ^^^ b) := by
  show 2 * (a + b - (a &&& b)) = _
  have := twice_and a b
  omega

theorem isqrt_bounds {a : Int} (natural : 0 ≤ a) : 0 ≤ a - isqrt a * isqrt a ∧ a - isqrt a * isqrt a ≤ 2 * isqrt a := by
  have below := Nat.sqrt_le a.toNat
  have above := Nat.lt_succ_sqrt a.toNat
  simp only [Nat.succ_eq_add_one, Nat.add_mul, Nat.mul_add] at above
  simp only [isqrt, ← Int.natCast_mul]
  omega

theorem pow_step (a : Int) {b : Int} (natural : 0 ≤ b) : pow a b = select (b = 0) 1 (a * pow a (b - 1)) := by
  by_cases zero : b = 0
  · simp [zero, pow]
  · simp only [zero, select_false, pow]
    rw [show b.toNat = (b - 1).toNat + 1 by omega, Int.pow_succ, Int.mul_comm]

namespace Axiom
variable {model : Model}

private abbrev a := Term.var 0
private abbrev b := Term.var 1
private abbrev c := Term.var 2
private abbrev unary (operation : Operation) (argument : Term) := Term.apply operation argument (.number 0)
private abbrev atLeast (bound : Int) (term : Term) := Formula.compare .le (.number bound) term
private abbrev twice (term : Term) := Term.apply .mul (.number 2) term
private abbrev half (term : Term) := Term.apply .div term (.number 2)
private abbrev parity (term : Term) := Term.apply .mod term (.number 2)

def product : Statement := ⟨2, .implies (.and (atLeast 0 a) (atLeast 0 b)) (atLeast 0 (.apply .mul a b))⟩

theorem product_valid : product.Valid model := fun _ _ both => Int.mul_nonneg both.1 both.2

def branch : Statement :=
  let chosen := Term.ite (atLeast 0 a) b c
  ⟨3, .and (.or (.not (atLeast 0 a)) (.compare .eq chosen b)) (.or (atLeast 0 a) (.compare .eq chosen c))⟩

theorem branch_valid : branch.Valid model := fun env _ => by
  by_cases natural : 0 ≤ env.getD 0 0 <;> simp [branch, natural, -List.getD_eq_getElem?_getD]

def div : Statement :=
  ⟨2, .implies (atLeast 1 b) (.and (atLeast 0 (.apply .mod a b)) (.compare .lt (.apply .mod a b) b))⟩

theorem div_valid : div.Valid model := fun env _ (positive : 1 ≤ env.getD 1 0) =>
  ⟨Int.emod_nonneg _ (show env.getD 1 0 ≠ 0 by omega), Int.emod_lt_of_pos _ positive⟩

def xor : Statement :=
  ⟨2, .compare .eq (.apply .xor a b) (.apply .add (twice (.apply .xor (half a) (half b))) (parity (.apply .add a b)))⟩

theorem xor_valid : xor.Valid model := fun _ _ => xor_halves _ _

def and : Statement := ⟨2, .compare .eq (twice (.apply .and a b)) (.apply .sub (.apply .add a b) (.apply .xor a b))⟩

theorem and_valid : and.Valid model := fun _ _ => twice_and _ _

def or : Statement := ⟨2, .compare .eq (twice (.apply .or a b)) (.apply .add (.apply .add a b) (.apply .xor a b))⟩

theorem or_valid : or.Valid model := fun _ _ => twice_or _ _

def oddPart : Statement :=
  ⟨1, .implies (atLeast 1 a) <|
    .compare .eq (unary .oddPart a) (.ite (.compare .eq (parity a) (.number 0)) (unary .oddPart (half a)) a)⟩

theorem oddPart_valid : oddPart.Valid model := fun env _ (positive : 1 ≤ env.getD 0 0) => by
  show Mexcert.oddPart (env.getD 0 0) =
    select (env.getD 0 0 % 2 = 0) (Mexcert.oddPart (env.getD 0 0 / 2)) (env.getD 0 0)
  rw [Mexcert.oddPart]
  by_cases even : env.getD 0 0 % 2 = 0 <;> simp only [even, positive] <;> simp

def popcount : Statement :=
  ⟨1, .implies (atLeast 1 a) (.compare .eq (unary .popcount a) (.apply .add (unary .popcount (half a)) (parity a)))⟩

theorem popcount_valid : popcount.Valid model := fun env _ (positive : 1 ≤ env.getD 0 0) =>
  (Mexcert.popcount.eq_def (env.getD 0 0)).trans (if_neg (by omega))

def bitLength : Statement :=
  ⟨1, .implies (atLeast 1 a) (.compare .eq (unary .bitLength a) (.apply .add (unary .bitLength (half a)) (.number 1)))⟩

theorem bitLength_valid : bitLength.Valid model := fun env _ (positive : 1 ≤ env.getD 0 0) =>
  (Mexcert.bitLength.eq_def (env.getD 0 0)).trans (if_neg (by omega))

def isqrt : Statement :=
  let rest := Term.apply .sub a (.apply .mul (unary .isqrt a) (unary .isqrt a))
  ⟨1, .implies (atLeast 0 a) (.and (atLeast 0 rest) (.compare .le rest (twice (unary .isqrt a))))⟩

theorem isqrt_valid : isqrt.Valid model := fun _ _ => isqrt_bounds

def pow : Statement :=
  ⟨2, .implies (atLeast 0 b) <| .compare .eq (.apply .pow a b) <|
    .ite (.compare .eq b (.number 0)) (.number 1) (.apply .mul a (.apply .pow a (.apply .sub b (.number 1))))⟩

theorem pow_valid : pow.Valid model := fun _ _ => pow_step _

/-- A term in so many variables has equal values at equal tuples. The two tuples stand one after the other. -/
def congruence (arity : Nat) (term : Term) : Statement :=
  let first := Term.vars 0 arity
  let second := Term.vars arity arity
  ⟨2 * arity, .implies (.same first second)
    (.compare .eq (term.substitute first (2 * arity)) (term.substitute second (2 * arity)))⟩

theorem congruence_valid (arity : Nat) (term : Term) : (congruence arity term).Valid model := fun _ _ same => by
  simp only [Formula.holds, Relation.holds, Term.value_substitute, Formula.holds_same.1 same]

end Axiom
end Mexcert
