import Mexcert.Period.Octal

/-!
# Checking the values of an octal game, all heaps at once

A set of pairs of a heap and a value is one large number, with a block of `width` bits for each heap. A shift then adds
the same number of tokens to every heap. So the n² splits of n heaps take about n operations, which the kernel hands to
GMP.
-/
namespace Mexcert.Octal

/-- The blocks from `start` on, 2 to the power `depth` of them, each shifted to its place. None from `limit` on
counts. -/
def spreadFrom (width limit : Nat) (block : Nat → Nat) : (depth start : Nat) → Nat
  | 0, start => bif start.blt limit then block start else 0
  | depth + 1, start =>
    bif start.blt limit then
      spreadFrom width limit block depth start |||
        spreadFrom width limit block depth (start + 2 ^ depth) <<< (2 ^ depth * width)
    else 0

def spread (width limit : Nat) (block : Nat → Nat) : Nat := spreadFrom width limit block (limit.log2 + 1) 0

theorem testBit_shifted {bits shift place : Nat} :
    (bits <<< shift).testBit place ↔ ∃ rest, place = shift + rest ∧ bits.testBit rest := by
  simp only [Nat.testBit_shiftLeft, Bool.and_eq_true, decide_eq_true_eq]
  exact ⟨fun h => ⟨place - shift, by omega, h.2⟩, by rintro ⟨rest, rfl, h⟩; simpa using h⟩

theorem testBit_spreadFrom {width limit block depth start place} :
    (spreadFrom width limit block depth start).testBit place ↔
      ∃ n rest, n < 2 ^ depth ∧ start + n < limit ∧ place = n * width + rest ∧ (block (start + n)).testBit rest := by
  by_cases inside : start < limit
  case neg => cases depth <;> simp [spreadFrom, Bool.cond_eq_ite, inside] <;> omega
  induction depth generalizing start place with
  | zero => simp [spreadFrom, Bool.cond_eq_ite, inside]
  | succ depth ih =>
    have upper {place} : (spreadFrom width limit block depth (start + 2 ^ depth)).testBit place ↔
      ∃ n rest, n < 2 ^ depth ∧
        start + 2 ^ depth + n < limit ∧ place = n * width + rest ∧ (block (start + 2 ^ depth + n)).testBit rest := by
      by_cases inside : start + 2 ^ depth < limit
      · exact ih inside
      · generalize start + 2 ^ depth = middle at inside
        cases depth <;> simp [spreadFrom, Bool.cond_eq_ite, inside] <;> omega
    simp only [spreadFrom, Bool.cond_eq_ite, Nat.blt_eq, inside, if_true, Nat.testBit_or, Bool.or_eq_true,
      testBit_shifted, ih inside, upper, Nat.pow_succ]
    generalize 2 ^ depth = half
    constructor
    · rintro (⟨n, rest, low, h⟩ | ⟨_, rfl, n, rest, low, within, rfl, h⟩)
      · exact ⟨n, rest, by omega, h⟩
      · exact ⟨half + n, rest, by omega, by omega, by rw [Nat.add_mul, Nat.add_assoc], Nat.add_assoc .. ▸ h⟩
    · rintro ⟨n, rest, low, within, rfl, h⟩
      by_cases first : n < half
      · exact .inl ⟨n, rest, first, within, rfl, h⟩
      · obtain ⟨n, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_not_lt first)
        exact .inr ⟨_, by rw [Nat.add_mul, Nat.add_assoc], n, rest, by omega, by omega, rfl,
          (Nat.add_assoc ..).symm ▸ h⟩

theorem testBit_spread {width limit block place} :
    (spread width limit block).testBit place ↔
      ∃ n rest, n < limit ∧ place = n * width + rest ∧ (block n).testBit rest := by
  have := @Nat.lt_log2_self limit
  simp only [spread, testBit_spreadFrom, Nat.zero_add]
  exact exists_congr fun n => exists_congr fun _ => ⟨(·.2), fun h => ⟨by omega, h⟩⟩

variable (digits : List Nat) (value : Nat → Nat) (width count : Nat)

/-- Each heap that is not empty, with its value plus `other` in the nim-sum. -/
def heaps (other : Nat) : Nat := spread width count fun b => bif b.beq 0 then 0 else 2 ^ (other ^^^ value b)

/-- Each sum of two heaps that are not empty, the first of them at most half of `count`, with its value. -/
def sums : Nat :=
  let table := (List.range width).map (heaps value width count)
  spread width (count / 2 + 1) fun a => bif a.beq 0 then 0 else table.getD (value a) 0

/-- Each heap, with the value of each of its followers. -/
def followers : Nat :=
  let one := heaps value width count 0
  let two := sums value width count
  spread width digits.length fun taken =>
    (if allows digits 0 taken then 2 ^ value 0 else 0) ||| (if allows digits 1 taken then one else 0) |||
      if allows digits 2 taken then two else 0

/-- In each block, the lowest bit that is not set is that of the heap's value. -/
def checkBlocks : (depth start bits : Nat) → Bool
  | 0, n, bits => count.ble n || (bits % 2 ^ (value n + 1)).beq (2 ^ value n - 1)
  | depth + 1, start, bits =>
    count.ble start ||
      checkBlocks depth start (bits &&& 1 <<< (2 ^ depth * width) - 1) &&
        checkBlocks depth (start + 2 ^ depth) (bits >>> (2 ^ depth * width))

def checkMex : Bool := checkBlocks value width count (count.log2 + 1) 0 (followers digits value width count)

variable {digits value width count}

theorem checkBlocks_sound {depth start bits n m} (h : checkBlocks value width count depth start bits)
    (inside : n < 2 ^ depth)
    (counted : start + n < count) (small : value (start + n) < width) (upTo : m ≤ value (start + n)) :
    bits.testBit (n * width + m) ↔ m < value (start + n) := by
  induction depth generalizing start bits n with
  | zero =>
    obtain rfl : n = 0 := by omega
    simp only [checkBlocks, Bool.or_eq_true, Nat.ble_eq, Nat.beq_eq] at h
    have same := congrArg (·.testBit m) (h.resolve_left (by omega))
    simp [Nat.testBit_mod_two_pow, Nat.lt_succ_of_le (show m ≤ value start from upTo)] at same
    simp [same]
  | succ depth ih =>
    simp only [checkBlocks, Bool.or_eq_true, Nat.ble_eq, Bool.and_eq_true] at h
    obtain ⟨lower, upper⟩ := h.resolve_left (by omega)
    by_cases first : n < 2 ^ depth
    · have := Nat.succ_mul .. ▸ Nat.mul_le_mul_right width first
      simp [← ih lower first counted small upTo, Nat.one_shiftLeft, show n * width + m < 2 ^ depth * width by omega]
    · obtain ⟨n, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_not_lt first)
      rw [← Nat.add_assoc] at counted small upTo ⊢
      rw [← ih upper (by omega) counted small upTo, Nat.testBit_shiftRight, Nat.add_mul, Nat.add_assoc]

theorem testBit_heaps {other place} :
    (heaps value width count other).testBit place ↔
      ∃ b, 1 ≤ b ∧ b < count ∧ place = b * width + (other ^^^ value b) := by
  simp only [heaps, testBit_spread]
  refine exists_congr fun b => ?_
  cases b <;> simp [Nat.beq, Nat.testBit_two_pow]

theorem testBit_sums {place} (small : ∀ n, value n < width) :
    (sums value width count).testBit place ↔
      ∃ a b, 1 ≤ a ∧ a ≤ count / 2 ∧ 1 ≤ b ∧ b < count ∧ place = (a + b) * width + (value a ^^^ value b) := by
  simp only [sums, testBit_spread, Nat.add_mul]
  refine exists_congr fun a => ?_
  cases a with
  | zero => simp
  | succ a =>
    simp only [Nat.beq, cond_false, List.getD_eq_getElem?_getD, List.getElem?_map, List.getElem?_range (small _),
      Option.map_some, Option.getD_some, testBit_heaps]
    exact ⟨fun ⟨_, _, _, b, _⟩ => ⟨b, by omega⟩,
      fun ⟨b, _⟩ => ⟨b * width + (value (a + 1) ^^^ value b), by omega, by omega, b, by omega⟩⟩

private theorem place_unique {n m a b : Nat} (same : n * width + m = a * width + b) (first : m < width)
    (second : b < width) :
    n = a ∧ m = b := by
  have := congrArg (· % width) same
  simp only [Nat.mul_add_mod_self_right, Nat.mod_eq_of_lt first, Nat.mod_eq_of_lt second] at this
  exact ⟨Nat.eq_of_mul_eq_mul_right (show 0 < width by omega) (by omega), this⟩

theorem testBit_followers {bits n m} (small : ∀ n, value n < 2 ^ bits) (counted : n < count) (low : m < 2 ^ bits) :
    (followers digits value (2 ^ bits) count).testBit (n * 2 ^ bits + m) ↔ Reaches digits value n m := by
  have onlyIf (test : Bool) (set place : Nat) : (if test then set else 0).testBit place ↔ test ∧ set.testBit place := by
    cases test <;> simp
  simp only [followers, testBit_spread, Nat.testBit_or, Bool.or_eq_true, onlyIf, testBit_heaps, testBit_sums small,
    Nat.testBit_two_pow, decide_eq_true_eq, Nat.zero_xor]
  constructor
  · rintro ⟨taken, rest, _, place, (⟨allowed, rfl⟩ | ⟨allowed, b, positive, _, rfl⟩) | ⟨allowed, a, b, _, _, _, _, rfl⟩⟩
    · obtain ⟨rfl, rfl⟩ := place_unique place low (small 0)
      exact ⟨[0], .nothing allowed, by simp⟩
    · rw [← Nat.add_assoc, ← Nat.add_mul] at place
      obtain ⟨rfl, rfl⟩ := place_unique place low (small b)
      exact ⟨[b], .one allowed positive (by omega), by simp⟩
    · rw [← Nat.add_assoc, ← Nat.add_mul] at place
      obtain ⟨rfl, rfl⟩ := place_unique place low (Nat.xor_lt_two_pow (small a) (small b))
      by_cases ordered : a ≤ b
      · exact ⟨[a, b], .two allowed (by omega) ordered (by omega), by simp⟩
      · exact ⟨[b, a], .two allowed (by omega) (by omega) (by omega), by simp [Nat.xor_comm]⟩
  · rintro ⟨heaps, leaves, rfl⟩
    cases leaves with
    | nothing allowed => exact ⟨n, value 0, lt_of_allows allowed, by simp, .inl (.inl ⟨allowed, rfl⟩)⟩
    | @one taken a allowed positive sum =>
      exact ⟨taken, _, lt_of_allows allowed, by simp [← sum, Nat.add_mul]; omega,
        .inl (.inr ⟨allowed, a, positive, by omega, rfl⟩)⟩
    | @two taken a b allowed positive ordered sum =>
      exact ⟨taken, _, lt_of_allows allowed, by simp [← sum, Nat.add_mul]; omega,
        .inr ⟨allowed, a, b, positive, by omega, by omega, by omega, rfl⟩⟩

theorem checkMex_sound {bits n} (small : ∀ n, value n < 2 ^ bits) (h : checkMex digits value (2 ^ bits) count)
    (counted : n < count) :
    IsMex digits value n := by
  have := @Nat.lt_log2_self count
  have reaches m (upTo : m ≤ value n) : Reaches digits value n m ↔ m < value n := by
    rw [← testBit_followers small counted (Nat.lt_of_le_of_lt upTo (small n))]
    simpa using checkBlocks_sound (n := n) (m := m) h (by omega) (by omega) (small _) (by simpa using upTo)
  exact ⟨fun reached => Nat.lt_irrefl _ ((reaches _ (Nat.le_refl _)).1 reached),
    fun m below => (reaches m (by omega)).2 below⟩

end Mexcert.Octal
