import Mexcert.Followers
import Mexcert.Known
import Mexcert.Tree

/-!
# Evidence `table`

Each row follows by the definition of P, N or the Grundy value from rows of a lower rank.
-/
namespace Mexcert

inductive Reason
  | p
  /-- The position is N by this move, counted from 0, with these choices. -/
  | reply (move : Nat) (choices : List Int)
  | terminal
  | mex (value : Nat)

def Reason.value : Reason → Value
  | p => .p
  | reply .. | terminal => .n
  | mex value => .grundy value

structure Row where
  position : List Int
  rank : Nat
  reason : Reason

/-- The key of a row has its coordinates as digits in the base. -/
structure Table where
  base : Nat
  rows : Tree Row

namespace Known
variable (known : Known) {size : Nat}

/-- The Grundy value of a sum. -/
def sumValue : List (Tuple size) → Option Nat
  | [] => some 0
  | b :: rest => ((known b.toList).bind Value.asGrundy).bind fun value => (sumValue rest).map (value ^^^ ·)

def isP (misere : Bool) : List (Tuple size) → Option Bool
  | [b] => (known b.toList).map Value.isP
  | parts => bif misere then none else (known.sumValue parts).map (· == 0)

variable {known} {rules : Rules} {params : List Int} {parts : List (Tuple rules.size)}

theorem Right.sumValue (right : known.Right rules params) {value} (found : known.sumValue parts = some value) :
    (∀ b ∈ parts, (rules.game params).Grundy b ((rules.game params).grundy b).toNat) ∧
      nimSum (parts.map fun b => ((rules.game params).grundy b).toNat) = value := by
  induction parts generalizing value with
  | nil => simpa [Known.sumValue] using found
  | cons b rest ih =>
    simp only [Known.sumValue, Option.bind_eq_some_iff, Option.map_eq_some_iff] at found
    obtain ⟨first, ⟨entry, isKnown, isGrundy⟩, _, later, rfl⟩ := found
    cases entry <;> cases isGrundy
    have grundy := (right _ _ isKnown).2
    rw [Tuple.ofList_toList] at grundy
    simpa [grundy.grundy_eq, grundy, (ih later).2] using (ih later).1

theorem Right.isP (right : known.Right rules params) {isP} (found : known.isP rules.misere parts = some isP) :
    (rules.game params).Outcome parts isP := by
  unfold Known.isP at found
  split at found
  · obtain ⟨value, isKnown, rfl⟩ := Option.map_eq_some_iff.1 found
    simpa using (right _ _ isKnown).outcome
  · cases normal : rules.misere <;> simp only [normal, cond_true, cond_false, reduceCtorEq] at found
    obtain ⟨value, summed, rfl⟩ := Option.map_eq_some_iff.1 found
    have ⟨values, sum⟩ := right.sumValue summed
    exact sum ▸ Game.outcome_of_values normal values

end Known

def Reason.check (rules : Rules) (params : List Int) (known : Known) (a : Tuple rules.size) : Reason → Bool
  | .p =>
    let followers := rules.followers params a
    followers.all (·.bind (known.isP rules.misere) == some false) && (!rules.misere || !followers.isEmpty)
  | .reply move choices => (rules.follower params a move choices).bind (known.isP rules.misere) == some true
  | .terminal => rules.misere && (rules.followers params a).isEmpty
  | .mex value =>
    let values := (rules.followers params a).map (·.bind known.sumValue)
    !rules.misere && values.all (·.any (· != value)) && (List.range value).all (values.contains <| some ·)

theorem Reason.check_sound {rules : Rules} {params known a} {reason : Reason} (right : Known.Right known rules params)
    (position : (rules.game params).position a) (h : reason.check rules params known a) :
    reason.value.Holds (rules.game params) a := by
  have followers := Rules.followers_lists position
  cases reason with
  | p =>
    simp only [check, Bool.and_eq_true, List.all_eq_true, beq_iff_eq] at h
    have whole : none ∉ rules.followers params a := fun gap => nomatch h.1 _ gap
    refine .p position (fun parts follower => right.isP (h.1 _ (followers.complete whole follower))) fun misere => ?_
    have misere : rules.misere = true := misere
    obtain ⟨_ | parts, member⟩ := List.exists_mem_of_ne_nil (rules.followers params a) (by simpa [misere] using h.2)
    · exact (whole member).elim
    · exact ⟨parts, followers.sound member⟩
  | reply =>
    obtain ⟨parts, played, wins⟩ := Option.bind_eq_some_iff.1 (eq_of_beq h)
    exact .n (Rules.follower_sound position played) (right.isP wins)
  | terminal =>
    simp only [check, Bool.and_eq_true, List.isEmpty_iff] at h
    rw [h.2] at followers
    exact .terminal position h.1 fun _ follower => nomatch followers.complete (by simp) follower
  | mex value =>
    simp only [check, Bool.and_eq_true, List.all_eq_true, List.forall_mem_map, Option.any_eq_true] at h
    obtain ⟨⟨normal, missed⟩, reached⟩ := h
    have whole : none ∉ rules.followers params a := fun gap => nomatch missed _ gap
    have after parts follower := missed (some parts) (followers.complete whole follower)
    refine ⟨by simpa [Rules.game] using normal, .mex (fun b => ((rules.game params).grundy b).toNat) position ?_ ?_ ?_⟩
    · exact fun parts follower => (after parts follower).elim fun _ found => (right.sumValue found.1).1
    · intro parts follower
      obtain ⟨_, found, differs⟩ := after parts follower
      simpa only [(right.sumValue found).2, bne_iff_ne] using differs
    · intro m below
      obtain ⟨_ | parts, member, found⟩ := List.mem_map.1 (List.contains_iff_mem.1 (reached m (List.mem_range.2 below)))
      · cases found
      · exact ⟨parts, followers.sound member, (right.sumValue found).2⟩

namespace Table
variable (table : Table)

def find (at_ : List Int) : Option Row :=
  (table.rows.find (at_.foldl (fun key x => key * table.base + x.toNat) 0)).filter (·.position == at_)

def known : Known := fun at_ => (table.find at_).map (·.reason.value)

def knownBefore (rank : Nat) : Known := fun at_ => ((table.find at_).filter (·.rank.blt rank)).map (·.reason.value)

def checkRow (rules : Rules) (params : List Int) (_key : Nat) (row : Row) : Bool :=
  let a := Tuple.ofList rules.size row.position
  rules.positionTest params a == some true && row.reason.check rules params (table.knownBefore row.rank) a

variable {table} {rules : Rules} {params : List Int}

private theorem right_before (h : table.rows.all (table.checkRow rules params) = true) (rank : Nat) :
    (table.knownBefore rank).Right rules params := by
  induction rank using Nat.strongRecOn with
  | _ rank ih =>
    intro at_ value found
    simp only [knownBefore, find, Option.map_eq_some_iff, Option.filter_eq_some_iff, beq_iff_eq, Nat.blt_eq] at found
    obtain ⟨row, ⟨⟨stored, rfl⟩, earlier⟩, rfl⟩ := found
    have ⟨position, follows⟩ := Bool.and_eq_true_iff.1 (Tree.all_find h stored)
    exact Reason.check_sound (ih _ earlier) ((Rules.positionTest_agrees _).of_true (eq_of_beq position)) follows

theorem sound (h : table.rows.AllBelow (table.checkRow rules params) []) :
    table.known.oracle.Sound (rules.model params) := by
  refine Known.Right.sound fun at_ value found => ?_
  obtain ⟨row, stored, rfl⟩ := Option.map_eq_some_iff.1 found
  exact right_before h (row.rank + 1) at_ _ (by simp [knownBefore, stored, Option.filter])

end Table
end Mexcert
