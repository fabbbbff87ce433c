/-!
# Numerations

A numeral is read from its most significant digit. Here that needs no words: each natural number has a last digit, and a
parent, which is the number that the digits before it stand for.
-/
namespace Mexcert

/-- What the checker needs to know of a numeration. `shift x` is `x` with a zero appended, and it is the sum of the
shift of the parent of `x`, that parent, and the last digit of `x`, each times its factor. -/
structure Numeration where
  radix : Nat
  /-- Two ones may not be adjacent. -/
  isSparse : Bool
  shiftFactor : Nat
  parentFactor : Nat
  digitFactor : Nat
  deriving DecidableEq

def Numeration.allows (numeration : Numeration) (before after : Nat) : Bool :=
  !numeration.isSparse || before.beq 0 || after.beq 0

structure Digits (numeration : Numeration) where
  parent : Nat → Nat
  digit : Nat → Nat
  shift : Nat → Nat
  shift_zero : shift 0 = 0
  parent_zero : parent 0 = 0
  parent_lt {x} : 0 < x → parent x < x
  digit_lt x : digit x < numeration.radix
  decompose x : x = shift (parent x) + digit x
  shift_eq x : shift x =
    numeration.shiftFactor * shift (parent x) + numeration.parentFactor * parent x + numeration.digitFactor * digit x
  allowed x : numeration.allows (digit (parent x)) (digit x)
  extend {p d} : d < numeration.radix → numeration.allows (digit p) d → ∃ x, parent x = p ∧ digit x = d

theorem Digits.digit_zero {numeration} (digits : Digits numeration) : digits.digit 0 = 0 := by
  have := digits.decompose 0
  omega

def Numeration.base (radix : Nat) : Numeration := ⟨radix, false, radix, 0, radix⟩

def Numeration.fibonacci : Numeration := ⟨2, true, 1, 1, 2⟩

def Digits.base (radix : Nat) (large : 2 ≤ radix) : Digits (.base radix) where
  parent x := x / radix
  digit x := x % radix
  shift x := radix * x
  shift_zero := rfl
  parent_zero := Nat.zero_div radix
  parent_lt positive := Nat.div_lt_self positive large
  digit_lt x := Nat.mod_lt x (show 0 < radix by omega)
  decompose x := (Nat.div_add_mod x radix).symm
  shift_eq x := by simp [Numeration.base, ← Nat.mul_add, Nat.div_add_mod]
  allowed _ := rfl
  extend {p d} (small : d < radix) _ :=
    ⟨radix * p + d, by rw [Nat.mul_add_div (by omega), Nat.div_eq_of_lt small]; rfl,
      by rw [Nat.mul_add_mod, Nat.mod_eq_of_lt small]⟩

end Mexcert
