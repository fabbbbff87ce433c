import Mexcert.Period
import MexcertNative

/-!
# Checking the values of an octal game, with few of its splits

That no follower has the value of a heap takes, as a rule, only the splits that have a rare part. That each smaller
value is reached takes one split for each, and the search for those mostly ends early.
-/
namespace Mexcert

namespace Octal.Listed
variable {listed : Listed} {digits : List Nat} {values seen : Array Nat} {heap m : Nat}

/-- `after` has the marks of `before`, and the new ones as far as there is room for them. -/
structure Marks (before after : Array Nat) (new : Nat → Prop) : Prop where
  size : after.size = before.size
  marked m : m < before.size → (after[m]? = some 1 ↔ before[m]? = some 1 ∨ new m)

theorem Marks.set {value} : Marks seen (seen.setIfInBounds value 1) (value = ·) :=
  ⟨by simp, by grind⟩

theorem Marks.foldl {α : Type} {step : Array Nat → α → Array Nat} {new : α → Nat → Prop}
    (each : ∀ seen a, Marks seen (step seen a) (new a)) (list : List α) (seen) :
    Marks seen (list.foldl step seen) fun m => ∃ a ∈ list, new a m := by
  induction list generalizing seen with
  | nil => exact ⟨rfl, by simp⟩
  | cons a rest ih =>
    have ⟨size, marked⟩ := each seen a
    refine ⟨(ih _).size.trans size, fun m inside => ?_⟩
    simp [(ih _).marked m (size ▸ inside), marked m inside, or_assoc]

/-- The part and the rest of the tokens are two heaps with this value. -/
def Splits (values : Array Nat) (left part m : Nat) : Prop :=
  (0 < part ∧ part < left) ∧ values.getD part 0 ^^^ values.getD (left - part) 0 = m

theorem marks_markSplits {left parts} :
    Marks seen (markSplits values left parts seen) fun m => ∃ part ∈ parts.toList, Splits values left part m := by
  rw [markSplits, ← Array.foldl_toList]
  refine Marks.foldl (fun seen part => ?_) _ _
  by_cases proper : 0 < part ∧ part < left
  · rw [if_pos proper]
    exact ⟨Marks.set.size, fun m inside => by simp only [Marks.set.marked m inside, Splits, proper, true_and]⟩
  · exact ⟨by simp [proper], by simp [Splits, proper]⟩

theorem marks_allSplits (lefts : List Nat) (parts : Nat → Array Nat) (seen) :
    Marks seen (lefts.foldl (fun seen left => markSplits values left (parts left) seen) seen) fun m =>
      ∃ left ∈ lefts, ∃ part ∈ (parts left).toList, Splits values left part m :=
  Marks.foldl (fun _ left => marks_markSplits (left := left) (parts := parts left)) lefts seen

theorem mem_lefts {bit left} : left ∈ lefts digits bit heap ↔ ∃ taken, allows digits bit taken ∧ left + taken = heap := by
  have := @lt_of_allows digits bit
  simp only [lefts, List.mem_filterMap, List.mem_range, Option.ite_none_right_eq_some, Option.some.injEq]
  exact exists_congr fun taken => ⟨fun h => ⟨h.2.1.1, by omega⟩, fun h => ⟨this h.1, ⟨h.1, by omega⟩, by omega⟩⟩

theorem reaches_iff : Reaches digits (values.getD · 0) heap m ↔
    (∃ left ∈ singles digits heap, values.getD left 0 = m) ∨
      ∃ left ∈ lefts digits 2 heap, ∃ part, Splits values left part m := by
  simp only [singles, List.mem_append, List.mem_filter, mem_lefts, beq_iff_eq, bne_iff_ne]
  constructor
  · rintro ⟨_, leaves, rfl⟩
    cases leaves with
    | nothing allowed => exact .inl ⟨0, .inl ⟨⟨_, allowed, by omega⟩, rfl⟩, by simp⟩
    | @one _ a allowed _ sum => exact .inl ⟨a, .inr ⟨⟨_, allowed, sum⟩, by omega⟩, by simp⟩
    | @two _ a b allowed _ _ sum => exact .inr ⟨a + b, ⟨_, allowed, sum⟩, a, by omega, by simp⟩
  · rintro (⟨left, ⟨⟨taken, allowed, rfl⟩, rfl⟩ | ⟨⟨_, allowed, sum⟩, _⟩, rfl⟩ |
      ⟨left, ⟨_, allowed, _⟩, part, _, rfl⟩)
    · exact ⟨[0], .nothing (by simpa using allowed), by simp⟩
    · exact ⟨[left], .one allowed (by omega) sum, by simp⟩
    · by_cases ordered : part ≤ left - part
      · exact ⟨[part, left - part], .two allowed (by omega) ordered (by omega), by simp⟩
      · exact ⟨[left - part, part], .two allowed (by omega) (by omega) (by omega), by simp [Nat.xor_comm]⟩

theorem parity_add (a b v w : Nat) : listed.parity (a + b) (v ^^^ w) = (listed.parity a v ^^ listed.parity b w) := by
  unfold parity
  induction listed.mask with
  | nil => simp only [List.foldr_nil]; grind
  | cons place rest ih => simp only [List.foldr_cons]; rw [ih, Nat.testBit_xor]; grind

theorem suspects_suffice {left part} (inside : left ≤ listed.values.size) (splits : Splits listed.values left part m) :
    ∃ part ∈ (listed.suspects listed.rareHeaps left m).toList, Splits listed.values left part m := by
  have ⟨proper, sum⟩ := splits
  unfold suspects
  split
  next odd =>
    rw [← sum, ← Nat.add_sub_cancel' (Nat.le_of_lt proper.2), parity_add, Nat.add_sub_cancel_left] at odd
    simp only [Array.mem_toList_iff, rareHeaps, Array.mem_filter, Array.mem_range, bne_iff_ne]
    by_cases usual : listed.parity part (listed.values.getD part 0) = listed.usual
    · refine ⟨left - part, ⟨by omega, fun same => ?_⟩, by omega, ?_⟩
      · rw [usual, same] at odd
        simp at odd
      · rw [Nat.sub_sub_self (Nat.le_of_lt proper.2), Nat.xor_comm, sum]
    · exact ⟨part, ⟨by omega, usual⟩, splits⟩
  next => exact ⟨part, by simpa using proper.2, splits⟩

theorem hasAllBelow_sound {value} (h : hasAllBelow seen value) (below : m < value) : seen[m]? = some 1 := by
  induction value <;> simp only [hasAllBelow, Array.getD_eq_getD_getElem?] at h <;> grind

/-- Each mark is the value of a follower. -/
def AreReached (digits : List Nat) (values : Array Nat) (heap : Nat) (seen : Array Nat) : Prop :=
  ∀ m, seen[m]? = some 1 → Reaches digits (values.getD · 0) heap m

theorem AreReached.add {after new} (reached : AreReached digits values heap seen) (marks : Marks seen after new)
    (right : ∀ m, new m → Reaches digits (values.getD · 0) heap m) : AreReached digits values heap after :=
  fun m marked =>
    ((marks.marked m (marks.size ▸ (Array.getElem?_eq_some_iff.1 marked).1)).1 marked).elim (reached m) (right m)

theorem AreReached.splits (reached : AreReached digits values heap seen) (parts : Nat → Array Nat) :
    AreReached digits values heap <|
      (lefts digits 2 heap).foldl (fun seen left => markSplits values left (parts left) seen) seen :=
  reached.add (marks_allSplits _ parts _) fun _ ⟨left, member, part, _, splits⟩ =>
    reaches_iff.2 (.inr ⟨left, member, part, splits⟩)

theorem reachesAllBelow_sound {value batches} (reached : AreReached digits values heap seen)
    (h : reachesAllBelow values (lefts digits 2 heap) value batches seen) (below : m < value) :
    Reaches digits (values.getD · 0) heap m := by
  induction batches generalizing seen with
  | nil => exact reached m (hasAllBelow_sound h below)
  | cons parts later ih =>
    rcases Bool.or_eq_true_iff.1 h with done | goesOn
    · exact reached m (hasAllBelow_sound done below)
    · exact ih (reached.splits fun _ => parts) goesOn

theorem checkHeap_sound {batches} (inside : heap < listed.values.size)
    (h : listed.checkHeap digits listed.rareHeaps batches heap) : IsMex digits (listed.values.getD · 0) heap := by
  obtain ⟨missed, reached⟩ := Bool.and_eq_true_iff.1 h
  have first := Marks.foldl (fun _ left => Marks.set (value := listed.values.getD left 0)) (singles digits heap)
    (Array.replicate listed.width 0)
  refine ⟨fun reaches => ?_, fun m => reachesAllBelow_sound (.splits (.add (by grind [AreReached]) first
    fun _ single => reaches_iff.2 (.inl single)) _) reached⟩
  generalize (singles digits heap).foldl _ _ = early at first missed
  have second := marks_allSplits (values := listed.values) (lefts digits 2 heap)
    (listed.suspects listed.rareHeaps · (listed.values.getD heap 0)) early
  generalize (lefts digits 2 heap).foldl _ _ = late at second missed
  have ⟨room, unmarked⟩ : listed.values.getD heap 0 < late.size ∧ late[listed.values.getD heap 0]? ≠ some 1 := by
    generalize listed.values.getD heap 0 = value at missed
    rw [Array.getD_eq_getD_getElem?] at missed
    grind
  refine unmarked ((second.marked _ (second.size ▸ room)).2 ?_)
  rcases reaches_iff.1 reaches with single | ⟨left, member, _, splits⟩
  · exact .inl ((first.marked _ (first.size ▸ second.size ▸ room)).2 (.inr single))
  · have ⟨_, _, _⟩ := mem_lefts.1 member
    exact .inr ⟨left, member, suspects_suffice (by omega) splits⟩

end Octal.Listed

namespace Period
variable (evidence : Period) (mask : List Nat) (alternating usual : Bool)

def checkByRare : Bool :=
  Octal.descends evidence.digits &&
    Octal.Listed.check ⟨(Array.range evidence.count).map evidence.value, 2 ^ evidence.bits, mask, alternating, usual⟩
      evidence.digits

variable {evidence mask alternating usual}

theorem Checked.byRare (h : evidence.checkByRare mask alternating usual = true) : evidence.Checked := by
  obtain ⟨descends, checked⟩ := Bool.and_eq_true_iff.1 h
  refine ⟨descends, fun n counted => ?_⟩
  have mex := Octal.Listed.checkHeap_sound (heap := n) (by simpa using counted)
    (Array.all_eq_true'.1 checked n (by simpa using counted))
  have same (b) (atMost : b ≤ n) : ((Array.range evidence.count).map evidence.value).getD b 0 = evidence.value b := by
    simp [show b < evidence.count by omega]
  have reaches (m) : Octal.Reaches evidence.digits (((Array.range evidence.count).map evidence.value).getD · 0) n m ↔
      Octal.Reaches evidence.digits evidence.value n m :=
    exists_congr fun heaps => and_congr_right fun leaves => by
      rw [List.map_congr_left fun b member => same b (Nat.le_of_lt (leaves.smaller descends b member))]
  simpa only [Octal.IsMex, reaches, same n (Nat.le_refl n)] using mex

end Mexcert.Period
