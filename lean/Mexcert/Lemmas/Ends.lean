import Mexcert.Invariant.Values
import Mexcert.Lemmas.Fact

/-!
# The lemma `ends`

Every move from a region stays in it and lowers a measure. So each position there has an outcome and, in normal play, a
Grundy value.
-/
namespace Mexcert

private def Bounded (property : Nat → Prop) : Prop := ∃ bound, ∀ m, property m → m < bound

private theorem Bounded.union {α : Type} {property : α → Nat → Prop} :
    ∀ {list : List α}, (∀ a ∈ list, Bounded (property a)) → Bounded fun m => ∃ a ∈ list, property a m
  | [], _ => ⟨0, by simp⟩
  | _ :: _, each =>
    have ⟨⟨first, head⟩, rest⟩ := List.forall_mem_cons.1 each
    have ⟨later, tail⟩ := union rest
    ⟨first + later, fun
      | m, ⟨_, .head _, has⟩ => Nat.lt_add_right _ (head m has)
      | m, ⟨a, .tail _ member, has⟩ => Nat.lt_add_left _ (tail m ⟨a, member, has⟩)⟩

private theorem Bounded.chooses {property : List Int → Nat → Prop} (each : ∀ env, Bounded (property env)) :
    ∀ {ranges}, (∀ range ∈ ranges, range.1.isFinite) → ∀ env, Bounded fun m => Chooses (property · m) ranges env
  | [], _, env => each env
  | (range, ends) :: _, finite, env => by
    have ⟨first, rest⟩ := List.forall_mem_cons.1 finite
    simpa only [Chooses, Range.mem_values first] using
      union (list := range.values (ends.values .plain env)) fun u _ => chooses each rest (u :: env)

private theorem Bounded.mex {property : Nat → Prop} : Bounded property → ∃ n, ¬ property n ∧ ∀ m < n, property m := by
  rintro ⟨bound, below⟩
  refine Classical.byContradiction fun none => Nat.lt_irrefl _ (below bound ?_)
  clear below
  induction bound using Nat.strongRecOn with
  | _ n ih => exact Classical.byContradiction fun missed => none ⟨n, missed, ih⟩

namespace Game
variable {α : Type} {game : Game α} {a : α}

/-- The value of a sum of positions that have values. -/
noncomputable def valueOf (game : Game α) (parts : List α) : Nat := nimSum (parts.map fun b => (game.grundy b).toNat)

theorem HasGrundy.grundy (h : game.HasGrundy a) : game.Grundy a (game.grundy a).toNat := by
  obtain ⟨n, h⟩ := h
  simpa [h.grundy_eq] using h

theorem Grundy.isMex {n} (h : game.Grundy a n) :
    (∀ parts, game.Follower a parts → game.valueOf parts ≠ n) ∧
      ∀ m < n, ∃ parts, game.Follower a parts ∧ game.valueOf parts = m := by
  obtain ⟨value, _, right, missed, reached⟩ := h
  have same parts (follower : game.Follower a parts) : game.valueOf parts = nimSum (parts.map value) :=
    congrArg nimSum (List.map_congr_left fun b member => by simp [(right parts follower b member).grundy_eq])
  exact ⟨fun parts follower => same parts follower ▸ missed parts follower,
    fun m below => (reached m below).imp fun parts h => ⟨h.1, (same parts h.1).trans h.2⟩⟩

open Classical in
theorem outcome_of_followers (position : game.position a)
    (decided : ∀ parts, game.Follower a parts → ∃ b, parts = [b] ∧ game.Decided b) :
    game.Outcome [a] (decide <|
      (game.misere → ∃ parts, game.Follower a parts) ∧ ¬ ∃ b, game.Follower a [b] ∧ game.P b) := by
  by_cases wins : ∃ b, game.Follower a [b] ∧ game.P b
  · rw [decide_eq_false (·.2 wins)]
    exact wins.elim fun _ h => .n h.1 h.2
  by_cases moves : game.misere → ∃ parts, game.Follower a parts
  · rw [decide_eq_true ⟨moves, wins⟩]
    refine .p position (fun parts follower => ?_) moves
    obtain ⟨b, rfl, outcome⟩ := decided parts follower
    exact outcome.resolve_left fun p => wins ⟨b, follower, p⟩
  · rw [decide_eq_false (moves ·.1)]
    exact .terminal position (by grind) (by grind)

end Game

namespace Rules
variable (rules : Rules)

def hasNoSums : Bool := rules.moves.all (·.parts.length == 1)

/-- The moves consult no position, and have finitely many choices. -/
def areOrdinary : Bool :=
  (!rules.misere || rules.hasNoSums) && rules.moves.all fun move =>
    (rules.legal move).isPlain && move.parts.all (·.arePlain) &&
      move.ranges.all fun range => range.1.isFinite && range.2.arePlain

variable {rules} {params : List Int} {a : Tuple rules.size}

structure Ordinary (rules : Rules) (move : Move) : Prop where
  legal : (rules.legal move).isPlain
  parts : ∀ part ∈ move.parts, part.arePlain
  ranges : ∀ range ∈ move.ranges, range.1.isFinite ∧ range.2.arePlain

theorem ordinary {move} (h : rules.areOrdinary) (member : move ∈ rules.moves) : rules.Ordinary move := by
  simp only [areOrdinary, Bool.and_eq_true, List.all_eq_true] at h
  exact ⟨(h.2 move member).1.1, (h.2 move member).1.2, (h.2 move member).2⟩

theorem single_of_follower {parts} (h : rules.hasNoSums) (follower : (rules.game params).Follower a parts) :
    ∃ b, parts = [b] := by
  obtain ⟨move, _, played, rfl⟩ := played_of_follower follower
  exact List.length_eq_one_iff.1 (by simpa [Move.result] using List.all_eq_true.1 h move played.member)

private theorem bounded (h : rules.areOrdinary) (value : List (Tuple rules.size) → Nat) :
    Bounded fun m => ∃ parts, (rules.game params).Follower a parts ∧ value parts = m := by
  have ⟨bound, below⟩ := Bounded.union (list := rules.moves) fun move member =>
    Bounded.chooses (property := fun env m => value (move.result rules.size env) = m)
      (fun _ => ⟨_, fun _ same => Nat.lt_succ_of_le (Nat.le_of_eq same.symm)⟩)
      (fun range listed => ((ordinary h member).ranges range listed).1) (a.toList ++ params)
  refine ⟨bound, fun m ⟨parts, follower, same⟩ => ?_⟩
  obtain ⟨move, choices, played, rfl⟩ := played_of_follower follower
  exact below m ⟨move, played.member, chooses_iff.2 ⟨choices, played.chosen, same⟩⟩

end Rules

namespace Region
variable (region : Region)

def endsObligations : List Obligation :=
  region.rules.moves.map fun move => region.owes (region.rules.everyChoice move (region.descends move))

structure Ends (params : List Int) : Prop where
  ordinary : (region.rules.areOrdinary && region.inside.isPlain) = true
  met : ∀ obligation ∈ region.endsObligations, obligation.Met params

namespace Ends
variable {region} {params : List Int} {a : Tuple region.rules.size} (ends : region.Ends params)
include ends

theorem areOrdinary : region.rules.areOrdinary := (Bool.and_eq_true_iff.1 ends.ordinary).1

theorem inside_iff {model} : region.inside.holds model (a.toList ++ params) ↔
    (region.rules.game params).position a ∧ region.Contains params a :=
  Formula.holds_plain (Bool.and_eq_true_iff.1 ends.ordinary).2

theorem descends {parts} (inside : region.Contains params a) (follower : (region.rules.game params).Follower a parts) :
    ∀ b ∈ parts, region.Contains params b ∧ region.IsLower params b a := by
  obtain ⟨move, choices, played, rfl⟩ := Rules.played_of_follower follower
  exact descends_sound played.chosen <| played.meets <|
    ends.met _ (List.mem_map_of_mem played.member) a.toList a.length_toList ⟨follower.1, inside⟩

theorem hasGrundy : (region.rules.game params).position a → region.Contains params a →
    (region.rules.game params).HasGrundy a := by
  induction a using (region.isLower_wellFounded params).induction with
  | _ a ih =>
    intro position inside
    have ⟨n, missed, reached⟩ :=
      (Rules.bounded (a := a) (params := params) ends.areOrdinary (region.rules.game params).valueOf).mex
    refine ⟨n, .mex _ position (fun parts follower b member => ?_)
      (fun parts follower same => missed ⟨parts, follower, same⟩) reached⟩
    have ⟨stays, lower⟩ := ends.descends inside follower b member
    exact (ih b lower (follower.2.2 b member) stays).grundy

theorem decided : (region.rules.game params).position a → region.Contains params a →
    (region.rules.game params).Decided a := by
  cases misere : region.rules.misere
  · exact fun position inside => ((ends.hasGrundy position inside).grundy.outcome misere).decided
  have noSums : region.rules.hasNoSums := by simpa [misere] using (Bool.and_eq_true_iff.1 ends.areOrdinary).1
  induction a using (region.isLower_wellFounded params).induction with
  | _ a ih =>
    refine fun position inside => (Game.outcome_of_followers position fun parts follower => ?_).decided
    obtain ⟨b, rfl⟩ := Rules.single_of_follower noSums follower
    have ⟨stays, lower⟩ := ends.descends inside follower b (.head _)
    exact ⟨b, rfl, ih b lower (follower.2.2 b (.head _)) stays⟩

end Ends
end Region
end Mexcert
