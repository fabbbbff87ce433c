import Mexcert.Meaning

/-!
# A list in one number

From its lowest binary digit up, a code has each entry as that many ones, followed by a zero. Certificates about lists
of any length speak of codes. No theorem does.
-/
namespace Mexcert
namespace Code

/-- The entry at a place, counted from 0. The code has at most `digits` binary digits. -/
def read : (digits code place : Nat) → Nat
  | 0, _, _ => 0
  | digits + 1, code, 0 => if code % 2 = 1 then read digits (code / 2) 0 + 1 else 0
  | digits + 1, code, place + 1 =>
    if code = 0 then 0 else read digits (code / 2) (if code % 2 = 1 then place + 1 else place)

def write : List Nat → Nat
  | [] => 0
  | first :: rest => first.repeat (2 * · + 1) (2 * write rest)

private theorem read_zero (digits place : Nat) : read digits 0 place = 0 := by
  cases digits <;> cases place <;> simp [read]

theorem read_write {digits : Nat} : ∀ {list place}, write list ≤ digits → read digits (write list) place = list.getD place 0 := by
  induction digits with
  | zero =>
    intro list
    induction list with
    | nil => simp [read]
    | cons first rest ih =>
      intro place small
      rcases first with _ | first <;> simp only [write, Nat.repeat] at small
      · cases place with
        | zero => rfl
        | succ place => exact ih (place := place) (by omega)
      · omega
  | succ digits ih =>
    intro list place small
    rcases list with _ | ⟨_ | first, rest⟩
    · exact read_zero ..
    · have even : write (0 :: rest) = 2 * write rest := rfl
      rcases place with _ | place
      · simp [read, even]
      · have later := @ih rest place (by omega)
        by_cases zero : write rest = 0
        · rw [zero, read_zero] at later
          rw [even, zero, read_zero]; exact later
        · simpa [read, even, zero, Nat.mul_eq_zero] using later
    · have odd : write ((first + 1) :: rest) = 2 * write (first :: rest) + 1 := rfl
      have half : (2 * write (first :: rest) + 1) / 2 = write (first :: rest) := by omega
      have later place := @ih (first :: rest) place (by omega)
      cases place <;> simp [read, odd, half, later]

/-- The entry at an index, counted from 1. -/
def entry (code index : Int) : Int := if 1 ≤ index then read code.toNat code.toNat (index - 1).toNat else (0 : Nat)

/-- It is -1 if an entry is negative. -/
def of (list : List Int) : Int := if ∀ h ∈ list, 0 ≤ h then write (list.map Int.toNat) else -1

theorem entry_nonneg (code index : Int) : 0 ≤ entry code index := by
  unfold entry
  split <;> omega

theorem of_nonneg {list : List Int} : 0 ≤ of list ↔ ∀ h ∈ list, 0 ≤ h := by
  unfold of
  split
  · exact iff_of_true (by omega) ‹_›
  · exact iff_of_false (by omega) ‹_›

theorem entry_of {list : List Int} (natural : ∀ h ∈ list, 0 ≤ h) (index : Int) : entry (of list) index = nth list index := by
  rw [of, if_pos natural, entry, nth, Int.toNat_natCast, read_write (Nat.le_refl _)]
  split
  · rw [List.getD_eq_getElem?_getD, List.getD_eq_getElem?_getD, List.getElem?_map]
    cases found : list[(index - 1).toNat]? with
    | none => rfl
    | some h => exact Int.toNat_of_nonneg (natural h (List.mem_of_getElem? found))
  · rfl

end Code
end Mexcert
