import Mexcert.Automata.Numeration
import Mexcert.Meaning

/-!
# Fibonacci numeration, from the golden ratio

Appending a zero to `x` gives `floorPhi (x + 1) - 1`. No real number is needed: for `a ≥ n > 0`, the sign of `a - φ n`
is that of `a² - a n - n²`.
-/
namespace Mexcert.Fibonacci

def excess (a n : Int) : Int := a * a - a * n - n * n

/-- The golden ratio is irrational, by descent. -/
theorem excess_ne_zero (n : Nat) (a : Int) (positive : 0 < n) (above : n ≤ a) : excess a n ≠ 0 := by
  induction n using Nat.strongRecOn generalizing a with
  | _ n ih =>
    intro zero
    have square : 0 < (n : Int) * n := Int.mul_pos (by omega) (by omega)
    have belowTwice : a < 2 * n := Int.not_le.1 fun large => by
      have := @Int.mul_nonneg (a - 2 * n) (a + n) (by omega) (by omega)
      grind [excess]
    have aboveOnce : a ≠ n := by grind [excess]
    obtain ⟨rest, rfl⟩ := Int.le.dest above
    exact ih rest (by omega) n (by omega) (by omega) (by grind [excess])

theorem le_floorPhi {a n : Int} (positive : 0 < n) (above : n ≤ a) : a ≤ floorPhi n ↔ excess a n < 0 := by
  have irrational := excess_ne_zero n.toNat a (by omega) (by omega)
  rw [Int.toNat_of_nonneg (by omega)] at irrational
  have square : 0 ≤ n * n := Int.mul_nonneg (by omega) (by omega)
  have low := Int.ofNat_le.2 (Nat.sqrt_le (n * n * 5).toNat)
  have high := Int.ofNat_lt.2 (Nat.lt_succ_sqrt (n * n * 5).toNat)
  simp only [Int.natCast_mul, Int.natCast_succ, Int.toNat_of_nonneg (show 0 ≤ n * n * 5 by omega)] at low high
  simp only [floorPhi, floorSqrt, isqrt, Int.le_of_lt positive, Int.not_le.2 positive, true_or, if_true, if_false]
  generalize (n * n * 5).toNat.sqrt = root at low high
  have scaled : 4 * excess a n = (2 * a - n) * (2 * a - n) - n * n * 5 := by grind [excess]
  by_cases below : 2 * a - n ≤ root
  · have := Int.mul_le_mul below below (by omega) (by omega)
    omega
  · have beyond : (root : Int) + 1 ≤ 2 * a - n := by omega
    have := Int.mul_le_mul beyond beyond (by omega) (by omega)
    omega

/-- `floorPhi n` lies from `n` to below `2 n`, and the sign changes just after it. -/
theorem floorPhi_spec {n : Int} (positive : 0 < n) :
    n ≤ floorPhi n ∧ floorPhi n < 2 * n ∧ excess (floorPhi n) n < 0 ∧ 0 ≤ excess (floorPhi n + 1) n := by
  have square : 0 < n * n := Int.mul_pos positive positive
  have above : n ≤ floorPhi n := (le_floorPhi positive (Int.le_refl n)).2 (by grind [excess])
  have twice := le_floorPhi (a := 2 * n) positive (by omega)
  have next := le_floorPhi (a := floorPhi n + 1) positive (by omega)
  exact ⟨above, by grind [excess], (le_floorPhi positive above).1 (Int.le_refl _), by omega⟩

theorem floorPhi_succ {n : Int} (positive : 0 < n) :
    floorPhi n + 1 ≤ floorPhi (n + 1) ∧ floorPhi (n + 1) ≤ floorPhi n + 2 := by
  obtain ⟨above, below, negative, natural⟩ := floorPhi_spec positive
  generalize floorPhi n = a at *
  refine ⟨(le_floorPhi (by omega) (by omega)).2 (by grind [excess]), Int.not_lt.1 fun far => ?_⟩
  have close := (le_floorPhi (a := a + 3) (n := n + 1) (by omega) (by omega)).1 (by omega)
  have small : 3 * (a + 1) ≤ 4 * n := by grind [excess]
  have := @Int.mul_nonneg (4 * n - 3 * (a + 1)) (3 * (a + 1) + n) (by omega) (by omega)
  have : 0 < n * n := Int.mul_pos positive positive
  grind [excess]

/-- Multiplying by the golden ratio turns the sign of the excess round. -/
theorem floorPhi_twice {n : Int} (positive : 0 < n) :
    floorPhi (floorPhi n) = floorPhi n + n - 1 ∧ floorPhi (floorPhi n + 1) = floorPhi n + n + 1 := by
  obtain ⟨above, _, negative, natural⟩ := floorPhi_spec positive
  generalize floorPhi n = a at *
  have irrational := excess_ne_zero n.toNat (a + 1) (by omega) (by omega)
  rw [Int.toNat_of_nonneg (by omega)] at irrational
  have first : ¬ a + n ≤ floorPhi a := by rw [le_floorPhi (by omega) (by omega)]; grind [excess]
  have second : a + 1 + n ≤ floorPhi (a + 1) := by rw [le_floorPhi (by omega) (by omega)]; grind [excess]
  have := floorPhi_succ (n := a) (by omega)
  omega

def shift (x : Nat) : Nat := (floorPhi (x + 1) - 1).toNat

theorem shift_cast (x : Nat) : (shift x : Int) + 1 = floorPhi (x + 1) := by
  have := (floorPhi_spec (n := x + 1) (by omega)).1
  simp only [shift]
  omega

theorem shift_zero : shift 0 = 0 := by
  have := (floorPhi_spec (n := (0 : Nat) + 1) (by omega)).2.1
  have := shift_cast 0
  omega

theorem shift_succ (x : Nat) : shift x + 1 ≤ shift (x + 1) ∧ shift (x + 1) ≤ shift x + 2 := by
  have := floorPhi_succ (n := x + 1) (by omega)
  have := shift_cast x
  have next := shift_cast (x + 1)
  rw [Int.natCast_succ] at next
  omega

theorem shift_twice (x : Nat) : shift (shift x) = shift x + x ∧ shift (shift x + 1) = shift x + x + 2 := by
  have twice := floorPhi_twice (n := x + 1) (by omega)
  have := shift_cast (shift x)
  have next := shift_cast (shift x + 1)
  rw [← shift_cast x] at twice
  rw [Int.natCast_succ] at next
  omega

theorem shift_mono {x y : Nat} (ordered : x ≤ y) : shift x + (y - x) ≤ shift y := by
  induction ordered with
  | refl => omega
  | @step y _ ih => have := shift_succ y; simp only [Nat.succ_eq_add_one]; omega

def parent : Nat → Nat
  | 0 => 0
  | x + 1 => if x + 1 < shift (parent x + 1) then parent x else parent x + 1

def digit (x : Nat) : Nat := x - shift (parent x)

theorem parent_spec (x : Nat) : shift (parent x) ≤ x ∧ x < shift (parent x + 1) := by
  induction x with
  | zero => have := shift_succ 0; simp only [parent, shift_zero] at *; omega
  | succ x ih => have := shift_succ (parent x + 1); rw [parent]; split <;> omega

theorem parent_unique {x p : Nat} (low : shift p ≤ x) (high : x < shift (p + 1)) : parent x = p := by
  have := parent_spec x
  have := @shift_mono (p + 1) (parent x)
  have := @shift_mono (parent x + 1) p
  omega

/-- A number can be followed by a one just if it ends in a zero. -/
theorem cases (x : Nat) :
    (digit x = 0 ∧ x = shift (parent x) ∧ shift x = x + parent x ∧ shift (x + 1) = shift x + 2) ∨
      (digit x = 1 ∧ x = shift (parent x) + 1 ∧ shift x = x + parent x + 1 ∧ shift (x + 1) = shift x + 1) := by
  have spec := parent_spec x
  have gap := shift_succ (parent x)
  have twice := shift_twice (parent x)
  have next := (shift_twice (parent x + 1)).1
  by_cases zero : shift (parent x) = x
  · rw [zero] at twice
    simp only [digit]
    omega
  · rw [show shift (parent x) + 1 = x by omega] at twice
    rw [show shift (parent x + 1) = x + 1 by omega] at next
    simp only [digit]
    omega

end Fibonacci

open Fibonacci in
def Digits.fibonacci : Digits .fibonacci where
  parent := Fibonacci.parent
  digit := Fibonacci.digit
  shift := Fibonacci.shift
  shift_zero := Fibonacci.shift_zero
  parent_zero := rfl
  parent_lt {x} positive := by
    have := parent_spec x
    have := @shift_mono 1 (Fibonacci.parent x)
    have := (shift_twice 0).2
    simp only [Fibonacci.shift_zero, Nat.zero_add] at this
    omega
  digit_lt x := show _ < 2 by have := cases x; omega
  decompose x := by have := cases x; omega
  shift_eq x := by have := cases x; simp only [Numeration.fibonacci]; omega
  allowed x := by
    have := cases x
    have := cases (Fibonacci.parent x)
    have := parent_spec x
    simp [Numeration.allows, Numeration.fibonacci]
    omega
  extend {p d} (small : d < 2) allowed := by
    simp [Numeration.allows, Numeration.fibonacci] at allowed
    have := cases p
    have isParent : Fibonacci.parent (Fibonacci.shift p + d) = p := parent_unique (by omega) (by omega)
    exact ⟨_, isParent, by simp [Fibonacci.digit, isParent]⟩

end Mexcert
