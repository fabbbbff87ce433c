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

theorem digit_step (a : Int) {b c : Int} (base : 0 ≤ b) (natural : 0 ≤ c) :
    a / pow b c % b = select (c = 0) (a % b) (a / b / pow b (c - 1) % b) := by
  rw [pow_step b natural]
  by_cases zero : c = 0 <;> simp [zero, Int.ediv_ediv_of_nonneg base]

/-- Exponents above the logarithm do not count. -/
private theorem valuation_within {a b : Int} (positive : 1 ≤ a) (base : 2 ≤ b) {bound : Nat} (large : a.toNat.log2 ≤ bound) :
    valuation a b = (List.range bound).countP fun e => a % b ^ (e + 1) = 0 := by
  induction large with
  | refl => rfl
  | @step e large ih =>
    have small : a.toNat < b.toNat ^ (e + 1) :=
      Nat.lt_of_lt_of_le ((Nat.log2_lt (by omega)).1 (Nat.lt_succ_of_le large)) (Nat.pow_le_pow_left (by omega) _)
    have small := Int.ofNat_lt.2 small
    rw [Int.natCast_pow, Int.toNat_of_nonneg (by omega), Int.toNat_of_nonneg (by omega)] at small
    have rest : a % b ^ (e + 1) ≠ 0 := by rw [Int.emod_eq_of_lt (by omega) small]; omega
    simp [ih, List.range_succ, rest]

theorem valuation_step {a b : Int} (positive : 1 ≤ a) (base : 2 ≤ b) :
    valuation a b = select (a % b = 0) (valuation (a / b) b + 1) 0 := by
  by_cases divides : a % b = 0
  · obtain ⟨q, rfl⟩ := Int.dvd_of_emod_eq_zero divides
    have : 0 < q := Int.pos_of_mul_pos_right (a := b) (by omega) (by omega)
    have cancels (e : Nat) : b * q % b ^ (e + 1 + 1) = 0 ↔ q % b ^ (e + 1) = 0 := by
      rw [← Int.dvd_iff_emod_eq_zero, ← Int.dvd_iff_emod_eq_zero, Int.pow_succ' b (e + 1), Int.mul_dvd_mul_iff_left (by omega)]
    rw [Int.mul_ediv_cancel_left _ (by omega),
      valuation_within positive base (bound := (b * q).toNat.log2 + q.toNat.log2 + 1) (by omega),
      valuation_within (a := q) this base (bound := (b * q).toNat.log2 + q.toNat.log2) (by omega)]
    simp [List.range_succ_eq_map, Int.pow_one, Function.comp_def, cancels]
  · have never (e : Nat) : a % b ^ (e + 1) ≠ 0 := fun more =>
      divides (Int.emod_eq_zero_of_dvd (Int.dvd_trans ⟨_, Int.pow_succ' b e⟩ (Int.dvd_of_emod_eq_zero more)))
    simp [divides, valuation, never]

theorem fib_step {a : Int} (natural : 0 ≤ a) : fib a = select (a ≤ 1) a (fib (a - 1) + fib (a - 2)) := by
  by_cases small : a ≤ 1
  · obtain rfl | rfl : a = 0 ∨ a = 1 := by omega
    all_goals simp [fib, Nat.repeat]
  · simp only [small, select_false, fib]
    rw [show a.toNat = (a - 2).toNat + 2 by omega, show (a - 1).toNat = (a - 2).toNat + 1 by omega]
    exact Int.add_comm ..

theorem gcd_step {a : Int} (b : Int) (natural : 0 ≤ a) : gcd a b = select (b = 0) a (gcd b (a % b)) := by
  by_cases zero : b = 0
  · simp [zero, gcd, Int.natAbs_of_nonneg natural]
  · simp [zero, gcd, Int.emod_def, Int.gcd_comm a b]

theorem floorPhi_root {a : Int} (natural : 0 ≤ a) : floorPhi a = (a + isqrt (5 * a * a)) / 2 := by
  by_cases zero : a = 0
  · subst zero; decide +kernel
  · rw [floorPhi, if_neg (by omega), floorSqrt, if_pos (.inl natural), Int.mul_assoc 5, Int.mul_comm 5]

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

private abbrev digitOf (number base place : Term) :=
  Term.shaped (.apply .mod (.apply .div a (.apply .pow b c)) b) (.cons number (.cons base (.cons place .nil)))
private abbrev less (term : Term) (amount : Int) := Term.apply .sub term (.number amount)
private abbrev isZero (term : Term) := Formula.compare .eq term (.number 0)

def digit : Statement :=
  ⟨3, .implies (.and (atLeast 0 a) (.and (atLeast 2 b) (atLeast 0 c))) <| .compare .eq (digitOf a b c) <|
    .ite (isZero c) (.apply .mod a b) (digitOf (.apply .div a b) b (less c 1))⟩

theorem digit_valid : digit.Valid model := fun env _ ⟨_, (base : 2 ≤ env.getD 1 0), natural⟩ =>
  digit_step (b := env.getD 1 0) _ (by omega) natural

def valuation : Statement :=
  ⟨2, .implies (.and (atLeast 1 a) (atLeast 2 b)) <| .compare .eq (.apply .valuation a b) <|
    .ite (isZero (.apply .mod a b)) (.apply .add (.apply .valuation (.apply .div a b) b) (.number 1)) (.number 0)⟩

theorem valuation_valid : valuation.Valid model := fun _ _ both => valuation_step both.1 both.2

def fib : Statement :=
  ⟨1, .implies (atLeast 0 a) <| .compare .eq (unary .fib a) <|
    .ite (.compare .le a (.number 1)) a (.apply .add (unary .fib (less a 1)) (unary .fib (less a 2)))⟩

theorem fib_valid : fib.Valid model := fun _ _ => fib_step

def gcd : Statement :=
  ⟨2, .implies (.and (atLeast 0 a) (atLeast 0 b)) <|
    .compare .eq (.apply .gcd a b) (.ite (isZero b) a (.apply .gcd b (.apply .mod a b)))⟩

theorem gcd_valid : gcd.Valid model := fun _ _ both => gcd_step _ both.1

def floorSqrt : Statement :=
  ⟨2, .implies (.and (atLeast 0 a) (atLeast 0 b)) <|
    .compare .eq (.apply .floorSqrt a b) (unary .isqrt (.apply .mul (.apply .mul a a) b))⟩

theorem floorSqrt_valid : floorSqrt.Valid model := fun env _ both =>
  show Mexcert.floorSqrt (env.getD 0 0) (env.getD 1 0) = _ from if_pos (.inl both.1)

def floorPhi : Statement :=
  ⟨1, .implies (atLeast 0 a) <|
    .compare .eq (unary .floorPhi a) (half (.apply .add a (unary .isqrt (.apply .mul (.apply .mul (.number 5) a) a))))⟩

theorem floorPhi_valid : floorPhi.Valid model := fun _ _ => floorPhi_root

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
