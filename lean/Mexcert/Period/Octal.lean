import Mexcert.Rules
import Mexcert.Theory

/-!
# Octal games, and the theorem of Guy and Smith

The digit at a place says into how many heaps a move may turn what it leaves, when it takes that many tokens.
-/
namespace Mexcert.Octal

private abbrev single (term : Term) : Terms := .cons term .nil

def takeAll (taken : Nat) : Move := ⟨[], [.compare .eq (.var 0) (.number taken)], [single (.number 0)]⟩

def takeSome (taken : Nat) : Move :=
  ⟨[], [.compare .lt (.number taken) (.var 0)], [single (.apply .sub (.var 0) (.number taken))]⟩

def split (taken : Nat) : Move :=
  ⟨[(.closed, .cons (.number 1) (single (.apply .div (.apply .sub (.var 0) (.number taken)) (.number 2))))], [],
    [single (.var 0), single (.apply .sub (.apply .sub (.var 1) (.number taken)) (.var 0))]⟩

/-- Whether the code has this bit at this place. -/
def allows (digits : List Nat) (bit taken : Nat) : Bool := (digits.getD taken 0).testBit bit

def moves (digits : List Nat) : List Move :=
  (List.range digits.length).flatMap fun taken =>
    (if allows digits 0 taken then [takeAll taken] else []) ++
      (if allows digits 1 taken then [takeSome taken] else []) ++
      if allows digits 2 taken then [split taken] else []

def rules (digits : List Nat) : Rules := ⟨1, .compare .le (.number 0) (.var 0), moves digits, false⟩

/-- A move leads from the heap `n` to these heaps. -/
inductive Leaves (digits : List Nat) (n : Nat) : List Nat → Prop
  | nothing : allows digits 0 n → Leaves digits n [0]
  | one {taken a} : allows digits 1 taken → 1 ≤ a → a + taken = n → Leaves digits n [a]
  | two {taken a b} : allows digits 2 taken → 1 ≤ a → a ≤ b → a + b + taken = n → Leaves digits n [a, b]

variable {digits : List Nat} {params : List Int}

theorem lt_of_allows {bit taken} (h : allows digits bit taken) : taken < digits.length :=
  Nat.lt_of_not_le fun beyond => by simp [allows, List.getElem?_eq_none beyond] at h

theorem mem_moves {move} : move ∈ moves digits ↔ ∃ taken,
    (allows digits 0 taken ∧ move = takeAll taken) ∨ (allows digits 1 taken ∧ move = takeSome taken) ∨
      (allows digits 2 taken ∧ move = split taken) := by
  have := @lt_of_allows digits
  simp [moves]
  grind

def heap (digits : List Nat) (n : Nat) : Tuple (rules digits).size := (n : Int)

theorem follower_iff {n parts} :
    ((rules digits).game params).Follower (heap digits n) parts ↔
      ∃ heaps, Leaves digits n heaps ∧ parts = heaps.map (heap digits) := by
  rw [Rules.follower_iff]
  constructor
  · rintro ⟨_, move, member, chooses⟩
    obtain ⟨taken, ⟨allowed, rfl⟩ | ⟨allowed, rfl⟩ | ⟨allowed, rfl⟩⟩ := mem_moves.1 member
    · have all : (n : Int) = taken := chooses.1.1.1
      exact ⟨[0], .nothing (Int.ofNat_inj.1 all ▸ allowed), chooses.2⟩
    · have more : (taken : Int) < n := chooses.1.1.1
      exact ⟨[n - taken], .one allowed (by omega) (by omega),
        chooses.2.trans (show [(n - taken : Int)] = [((n - taken : Nat) : Int)] by congr 1; omega)⟩
    · obtain ⟨a, (inRange : 1 ≤ a ∧ a ≤ ((n : Int) - taken) / 2), _, result⟩ := chooses
      exact ⟨[a.toNat, n - taken - a.toNat], .two allowed (by omega) (by omega) (by omega),
        result.trans (show [a, n - taken - a] = [(a.toNat : Int), ((n - taken - a.toNat : Nat) : Int)] by
          simp only [List.cons.injEq, and_true]; omega)⟩
  · rintro ⟨heaps, leaves, rfl⟩
    have positions (heaps : List Nat) : ∀ b ∈ heaps.map (heap digits), ((rules digits).game params).position b :=
      List.forall_mem_map.2 fun b _ => Int.natCast_nonneg b
    refine ⟨Int.natCast_nonneg n, ?_⟩
    cases leaves with
    | nothing allowed => exact ⟨_, mem_moves.2 ⟨n, .inl ⟨allowed, rfl⟩⟩, ⟨⟨rfl, trivial⟩, positions [0]⟩, rfl⟩
    | @one taken a allowed positive sum =>
      have result : [a].map (heap digits) =
        (takeSome taken).result (rules digits).size ((heap digits n).toList ++ params) :=
        show [(a : Int)] = [(n - taken : Int)] by congr 1; omega
      exact ⟨_, mem_moves.2 ⟨taken, .inr (.inl ⟨allowed, rfl⟩)⟩,
        ⟨⟨show (taken : Int) < n by omega, trivial⟩, result ▸ positions _⟩, result⟩
    | @two taken a b allowed positive ordered sum =>
      have result : [a, b].map (heap digits) =
        (split taken).result (rules digits).size (a :: ((heap digits n).toList ++ params)) :=
        show [(a : Int), b] = [(a : Int), n - taken - a] by simp only [List.cons.injEq, and_true, true_and]; omega
      exact ⟨_, mem_moves.2 ⟨taken, .inr (.inr ⟨allowed, rfl⟩)⟩, a,
        show 1 ≤ (a : Int) ∧ a ≤ ((n : Int) - taken) / 2 by omega, ⟨trivial, result ▸ positions _⟩, result⟩

/-- By the sequence `value`, some follower of the heap has this value. -/
def Reaches (digits : List Nat) (value : Nat → Nat) (n reached : Nat) : Prop :=
  ∃ heaps, Leaves digits n heaps ∧ nimSum (heaps.map value) = reached

def IsMex (digits : List Nat) (value : Nat → Nat) (n : Nat) : Prop :=
  ¬ Reaches digits value n (value n) ∧ ∀ m < value n, Reaches digits value n m

/-- A move that takes no token splits the heap. -/
def descends (digits : List Nat) : Bool := !allows digits 0 0 && !allows digits 1 0

theorem Leaves.smaller {n heaps} (h : descends digits) (leaves : Leaves digits n heaps) : ∀ b ∈ heaps, b < n := by
  simp [descends] at h
  cases leaves <;> simp <;> grind

theorem grundy_of_mex {value n} (h : descends digits) (mex : ∀ m ≤ n, IsMex digits value m) :
    ((rules digits).game params).Grundy (heap digits n) (value n) := by
  induction n using Nat.strongRecOn with
  | _ n ih =>
    let valueOf (b : Tuple (rules digits).size) := value (Int.toNat b)
    have sum (heaps : List Nat) : (heaps.map (heap digits)).map valueOf = heaps.map value := List.map_map
    have ⟨missed, reached⟩ := mex n (Nat.le_refl n)
    refine .mex valueOf (Int.natCast_nonneg n) (fun parts follower => ?_) (fun parts follower => ?_) fun m below => ?_
    · obtain ⟨heaps, leaves, rfl⟩ := follower_iff.1 follower
      refine List.forall_mem_map.2 fun b member => ?_
      have smaller := leaves.smaller h b member
      exact ih b smaller fun m _ => mex m (by omega)
    · obtain ⟨heaps, leaves, rfl⟩ := follower_iff.1 follower
      exact fun same => missed ⟨heaps, leaves, sum heaps ▸ same⟩
    · obtain ⟨heaps, leaves, same⟩ := reached m below
      exact ⟨_, follower_iff.2 ⟨heaps, leaves, rfl⟩, (sum heaps).symm ▸ same⟩

section
variable {value : Nat → Nat} {start period : Nat}

/-- Far enough out, the larger heap of each follower can be lengthened or shortened by the period. -/
theorem reaches_add_period {n reached} (positive : 1 ≤ start) (periodic : ∀ n, start ≤ n → value (n + period) = value n)
    (large : 2 * start + period + digits.length ≤ n) :
    Reaches digits value (n + period) reached ↔ Reaches digits value n reached := by
  constructor <;> rintro ⟨heaps, leaves, rfl⟩ <;> cases leaves
  case mp.nothing allowed | mpr.nothing allowed => have := lt_of_allows allowed; omega
  case mp.one taken a allowed _ _ =>
    have := lt_of_allows allowed
    obtain ⟨a, rfl⟩ : ∃ shorter, a = shorter + period := ⟨a - period, by omega⟩
    exact ⟨[a], .one allowed (by omega) (by omega), by simp [periodic a (by omega)]⟩
  case mp.two taken a b allowed _ _ _ =>
    have := lt_of_allows allowed
    obtain ⟨b, rfl⟩ : ∃ shorter, b = shorter + period := ⟨b - period, by omega⟩
    have same := periodic b (by omega)
    by_cases ordered : a ≤ b
    · exact ⟨[a, b], .two allowed (by omega) ordered (by omega), by simp [same]⟩
    · exact ⟨[b, a], .two allowed (by omega) (by omega) (by omega), by simp [same, Nat.xor_comm]⟩
  case mpr.one taken a allowed _ _ =>
    have := lt_of_allows allowed
    exact ⟨[a + period], .one allowed (by omega) (by omega), by simp [periodic a (by omega)]⟩
  case mpr.two taken a b allowed _ _ _ =>
    have := lt_of_allows allowed
    exact ⟨[a, b + period], .two allowed (by omega) (by omega) (by omega), by simp [periodic b (by omega)]⟩

/-- The theorem of Guy and Smith. -/
theorem mex_of_period (positive : 1 ≤ start) (long : 1 ≤ period)
    (periodic : ∀ n, start ≤ n → value (n + period) = value n)
    (window : ∀ n < 2 * start + 2 * period + digits.length, IsMex digits value n) (n : Nat) : IsMex digits value n := by
  induction n using Nat.strongRecOn with
  | _ n ih =>
    by_cases inside : n < 2 * start + 2 * period + digits.length
    · exact window n inside
    · obtain ⟨n, rfl⟩ : ∃ earlier, n = earlier + period := ⟨n - period, by omega⟩
      simpa only [IsMex, periodic n (by omega),
        reaches_add_period (digits := digits) (n := n) positive periodic (by omega)] using
        ih n (by omega)

end
end Mexcert.Octal
