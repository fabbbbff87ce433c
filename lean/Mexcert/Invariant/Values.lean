import Mexcert.Obligation
import Mexcert.Theory

/-!
# A formula for P, or for the Grundy value, on a region

The obligations restate the definition for the formula, along moves that stay in the region and lower the measure.
-/
namespace Mexcert

/-- Some choice in the ranges satisfies the body. The ranges step over `hidden` variables at the place `depth`. -/
def Formula.someChoice (hidden : Nat) (body : Formula) : List (Range × Terms) → (depth : Nat) → Formula
  | [], _ => body
  | (range, ends) :: rest, depth =>
    .quantify .some range (ends.mapVars (skip hidden) depth) (someChoice hidden body rest (depth + 1))

theorem Formula.holds_someChoiceIn {model hidden body ranges env} (bound : List Int)
    (plain : ∀ range ∈ ranges, ∀ env, range.2.values model env = range.2.values .plain env) :
    (someChoice hidden body ranges bound.length).holds model (bound ++ env) ↔
      ∃ choices, Choices ranges (bound ++ env.drop hidden) choices ∧ body.holds model (choices ++ (bound ++ env)) := by
  induction ranges generalizing bound with
  | nil => exact ⟨fun h => ⟨[], .nil, h⟩, fun ⟨_, .nil, h⟩ => h⟩
  | cons first rest ih =>
    obtain ⟨range, ends⟩ := first
    have ⟨here, later⟩ := List.forall_mem_cons.1 plain
    replace ih bound := ih bound later
    simp only [someChoice, holds, Quantifier.holds, Terms.values_mapVars (skip_replaces hidden env), here _]
    constructor
    · rintro ⟨u, inRange, later⟩
      obtain ⟨choices, chosen, holds⟩ := (ih (u :: bound)).1 later
      exact ⟨_, .cons inRange chosen, by simpa using holds⟩
    · rintro ⟨_, _ | ⟨inRange, chosen⟩, holds⟩
      exact ⟨_, inRange, (ih (_ :: bound)).2 ⟨_, chosen, by simpa using holds⟩⟩

theorem Formula.holds_someChoice {hidden body ranges env} (bound : List Int) :
    (someChoice hidden body ranges bound.length).holds .plain (bound ++ env) ↔
      ∃ choices, Choices ranges (bound ++ env.drop hidden) choices ∧ body.holds .plain (choices ++ (bound ++ env)) :=
  holds_someChoiceIn bound fun _ _ _ => rfl

/-- The first measure is lower, given `earlier`, which says that the terms before these stay. -/
def Formula.lower (earlier : Formula) : List Term → List Term → Formula
  | a :: after, b :: before =>
    .or (.and earlier (.and (.compare .le (.number 0) a) (.compare .lt a b)))
      (lower (.and earlier (.compare .eq a b)) after before)
  | _, _ => .truth false

theorem Formula.holds_lower {earlier after before env} :
    (lower earlier after before).holds .plain env ↔
      earlier.holds .plain env ∧ Lower (after.map (·.value .plain env)) (before.map (·.value .plain env)) := by
  induction after generalizing earlier before <;> cases before <;> simp_all [lower, Lower, and_or_left, and_assoc]

namespace Rules
variable (rules : Rules)

/-- Some legal choice of some move meets the condition. -/
def someMove (condition : Move → Formula) : Formula :=
  .any (rules.moves.map fun move => .someChoice 0 (.and (rules.legal move) (condition move)) move.ranges 0)

def everyChoice (move : Move) (condition : Formula) : Formula :=
  .not (.someChoice 0 (.and (rules.legal move) (.not condition)) move.ranges 0)

variable {rules} {params : List Int} {a : Tuple rules.size}

/-- The choices are legal for a move of the game. -/
structure Played (rules : Rules) (params : List Int) (a : Tuple rules.size) (move : Move) (choices : List Int) :
  Prop where
  member : move ∈ rules.moves
  chosen : Choices move.ranges (a.toList ++ params) choices
  legal : rules.Legal params move (choices ++ (a.toList ++ params))

theorem Played.follower {move choices} (played : rules.Played params a move choices)
    (position : (rules.game params).position a) :
    (rules.game params).Follower a (move.result rules.size (choices ++ (a.toList ++ params))) :=
  follower_iff.2 ⟨position, move, played.member, chooses_iff.2 ⟨choices, played.chosen, played.legal, rfl⟩⟩

theorem played_of_follower {parts} (follower : (rules.game params).Follower a parts) :
    ∃ move choices, rules.Played params a move choices ∧
      parts = move.result rules.size (choices ++ (a.toList ++ params)) :=
  have ⟨_, move, member, chooses⟩ := follower_iff.1 follower
  have ⟨choices, chosen, legal, result⟩ := chooses_iff.1 chooses
  ⟨move, choices, ⟨member, chosen, legal⟩, result⟩

theorem played_of_someMove {condition} (h : (rules.someMove condition).holds .plain (a.toList ++ params)) :
    ∃ move choices, rules.Played params a move choices ∧
      (condition move).holds .plain (choices ++ (a.toList ++ params)) := by
  obtain ⟨_, listed, holds⟩ := Formula.holds_any.1 h
  obtain ⟨move, member, rfl⟩ := List.mem_map.1 listed
  obtain ⟨choices, chosen, legal, holds⟩ := (Formula.holds_someChoice []).1 holds
  exact ⟨move, choices, ⟨member, chosen, (holds_legal chosen).1 legal⟩, holds⟩

theorem Played.canMove {move choices} (played : rules.Played params a move choices) :
    (rules.someMove fun _ => .truth true).holds .plain (a.toList ++ params) :=
  Formula.holds_any.2 ⟨_, List.mem_map_of_mem played.member,
    (Formula.holds_someChoice []).2 ⟨choices, played.chosen, (holds_legal played.chosen).2 played.legal, trivial⟩⟩

theorem Played.meets {move choices condition} (played : rules.Played params a move choices)
    (h : (rules.everyChoice move condition).holds .plain (a.toList ++ params)) :
    condition.holds .plain (choices ++ (a.toList ++ params)) :=
  Classical.byContradiction fun fails =>
    h ((Formula.holds_someChoice []).2 ⟨choices, played.chosen, (holds_legal played.chosen).2 played.legal, fails⟩)

end Rules

structure Region where
  rules : Rules
  condition : Formula
  measure : List Term

namespace Region
variable (region : Region)

def inside : Formula := .and region.rules.position region.condition

def owes (formula : Formula) : Obligation := ⟨region.rules.size, .implies region.inside formula⟩

/-- Each part of the result is in the region, and has a lower measure. -/
def descends (move : Move) : Formula :=
  .all <| move.parts.map fun part => .and (region.rules.atPart move part region.condition) <|
    .lower (.truth true) (region.measure.map (region.rules.termAtPart move part))
      (region.measure.map (·.lift move.ranges.length))

/-- The result is one position, which descends and satisfies the formula. -/
def descendsTo (formula : Formula) (move : Move) : Formula :=
  match move.parts with
  | [part] => .and (region.descends move) (region.rules.atPart move part formula)
  | _ => .truth false

def stable (isP : Formula) (move : Move) : Obligation :=
  region.owes (.implies isP (region.rules.everyChoice move (region.descendsTo isP.not move)))

def canMove : Formula := region.rules.someMove fun _ => .truth true

def notTerminal (isP : Formula) : Obligation :=
  region.owes (bif region.rules.misere then .implies isP region.canMove else .truth true)

def reply (isP : Formula) : Obligation :=
  let wins := region.rules.someMove (region.descendsTo isP)
  region.owes (.or isP (bif region.rules.misere then .implies region.canMove wins else wins))

def outcomeObligations (isP : Formula) : List Obligation :=
  region.notTerminal isP :: region.reply isP :: region.rules.moves.map (region.stable isP)

/-- The value of the result of a move. -/
def valueAfter (value : Term) (move : Move) : Term :=
  match move.parts.map (region.rules.termAtPart move · value) with
  | first :: rest => rest.foldl (.apply .xor) first
  | [] => .number 0

def natural (value : Term) : Obligation :=
  region.owes (.and (.truth !region.rules.misere) (.compare .le (.number 0) value))

def changes (value : Term) (move : Move) : Obligation :=
  region.owes <| region.rules.everyChoice move <|
    .and (region.descends move) (.compare .ne (region.valueAfter value move) (value.lift move.ranges.length))

/-- The move reaches the value of a further variable, which stands between its choices and the coordinates. -/
def reachesBy (value : Term) (move : Move) : Formula :=
  let depth := move.ranges.length
  let reached := Formula.compare .eq ((region.valueAfter value move).mapVars (skip 1) depth) (.var depth)
  .someChoice 1 (.and ((region.rules.legal move).mapVars (skip 1) depth) reached) move.ranges 0

def reaches (value : Term) : Obligation :=
  region.owes <| .quantify .all .halfOpen (.cons (.number 0) (.cons value .nil)) <|
    .any (region.rules.moves.map (region.reachesBy value))

def valueObligations (value : Term) : List Obligation :=
  region.natural value :: region.reaches value :: region.rules.moves.map (region.changes value)

variable (params : List Int)

def Contains (a : Tuple region.rules.size) : Prop := region.condition.holds .plain (a.toList ++ params)

def IsLower (b a : Tuple region.rules.size) : Prop :=
  Lower (region.measure.map (·.value .plain (b.toList ++ params)))
    (region.measure.map (·.value .plain (a.toList ++ params)))

theorem isLower_wellFounded : WellFounded (region.IsLower params) :=
  Lower.wellFounded _ region.measure.length fun _ => List.length_map _

variable {region params} {a : Tuple region.rules.size} {move : Move} {choices : List Int}

private theorem of_met {formula} (met : (region.owes formula).Met params)
    (position : (region.rules.game params).position a)
    (inside : region.Contains params a) : formula.holds .plain (a.toList ++ params) :=
  met a.toList a.length_toList ⟨position, inside⟩

theorem descends_sound (chosen : Choices move.ranges (a.toList ++ params) choices)
    (h : (region.descends move).holds .plain (choices ++ (a.toList ++ params))) :
    ∀ b ∈ move.result region.rules.size (choices ++ (a.toList ++ params)), region.Contains params b ∧
      region.IsLower params b a := by
  refine List.forall_mem_map.2 fun part member => ?_
  have ⟨stays, lower⟩ := Formula.holds_all.1 h _ (List.mem_map_of_mem member)
  refine ⟨(Rules.holds_atPart chosen).1 stays, ?_⟩
  simpa only [IsLower, List.map_map, Function.comp_def, Rules.value_termAtPart chosen, Term.value_lift,
    List.drop_left' chosen.length] using (Formula.holds_lower.1 lower).2

private theorem descendsTo_sound {formula} (chosen : Choices move.ranges (a.toList ++ params) choices)
    (h : (region.descendsTo formula move).holds .plain (choices ++ (a.toList ++ params))) :
    ∃ b, move.result region.rules.size (choices ++ (a.toList ++ params)) = [b] ∧ region.Contains params b ∧
      region.IsLower params b a ∧ formula.holds .plain (b.toList ++ params) := by
  unfold descendsTo at h
  split at h
  next part single =>
    have descends := descends_sound chosen h.1
    simp only [Move.result, single, List.map_singleton, List.forall_mem_singleton] at descends ⊢
    exact ⟨_, rfl, descends.1, descends.2, (Rules.holds_atPart chosen).1 h.2⟩
  next => exact h.elim

open Classical in
theorem outcomes {isP} (met : ∀ obligation ∈ region.outcomeObligations isP, obligation.Met params) :
    (region.rules.game params).position a → region.Contains params a →
      (region.rules.game params).Outcome [a] (decide (isP.holds .plain (a.toList ++ params))) := by
  simp only [outcomeObligations, List.forall_mem_cons, List.forall_mem_map] at met
  obtain ⟨notTerminal, reply, stable⟩ := met
  refine Game.outcomes_of_invariant (region.isLower_wellFounded params) (region.Contains params)
    (fun a => isP.holds .plain (a.toList ++ params)) ?_ ?_ ?_ a
  · intro a parts inside p follower
    obtain ⟨move, choices, played, rfl⟩ := Rules.played_of_follower follower
    exact descendsTo_sound played.chosen (played.meets (of_met (stable move played.member) follower.1 inside p))
  · intro (misere : region.rules.misere = true) a position inside p
    have canMove := of_met notTerminal position inside
    rw [misere] at canMove
    obtain ⟨move, choices, played, _⟩ := Rules.played_of_someMove (canMove p)
    exact ⟨_, played.follower position⟩
  · intro a position inside n
    have reply := (of_met reply position inside).resolve_left n
    by_cases wins : (region.rules.someMove (region.descendsTo isP)).holds .plain (a.toList ++ params)
    · obtain ⟨move, choices, played, descends⟩ := Rules.played_of_someMove wins
      obtain ⟨b, result, rest⟩ := descendsTo_sound played.chosen descends
      exact .inr ⟨b, result ▸ played.follower position, rest⟩
    · cases misere : region.rules.misere <;> rw [misere] at reply
      · exact (wins reply).elim
      · refine .inl ⟨misere, fun parts follower => ?_⟩
        obtain ⟨_, _, played, _⟩ := Rules.played_of_follower follower
        exact wins (reply played.canMove)

private theorem value_foldl_xor {model env} (rest : List Term) (first : Term) (start : Nat)
    (isStart : first.value model env = start)
    (natural : ∀ term ∈ rest, 0 ≤ term.value model env) :
    (rest.foldl (.apply .xor) first).value model env =
      (start ^^^ nimSum (rest.map fun term => (term.value model env).toNat) : Nat) := by
  induction rest generalizing first start with
  | nil => simpa using isStart
  | cons term rest ih =>
    have ⟨head, tail⟩ := List.forall_mem_cons.1 natural
    obtain ⟨n, isN⟩ := Int.eq_ofNat_of_zero_le head
    rw [List.foldl_cons, ih _ (start ^^^ n) (by rw [Term.value, isStart, isN]; rfl) tail]
    simp [isN, Nat.xor_assoc]

theorem value_valueAfter {model env value}
    (natural : ∀ part ∈ move.parts, 0 ≤ (region.rules.termAtPart move part value).value model env) :
    (region.valueAfter value move).value model env =
      nimSum (move.parts.map fun part => ((region.rules.termAtPart move part value).value model env).toNat) := by
  unfold valueAfter
  generalize move.parts = parts at natural
  cases parts with
  | nil => rfl
  | cons first rest =>
    have ⟨head, tail⟩ := List.forall_mem_cons.1 natural
    refine (value_foldl_xor _ _ _ (Int.toNat_of_nonneg head).symm (List.forall_mem_map.2 tail)).trans ?_
    simp only [List.map_map, Function.comp_def, List.map_cons, nimSum_cons]

private theorem valueAfter_sound {value : Term} (chosen : Choices move.ranges (a.toList ++ params) choices)
    (natural : ∀ b ∈ move.result region.rules.size (choices ++ (a.toList ++ params)),
      0 ≤ value.value .plain (b.toList ++ params)) :
    (region.valueAfter value move).value .plain (choices ++ (a.toList ++ params)) =
      nimSum ((move.result region.rules.size (choices ++ (a.toList ++ params))).map
        fun b => (value.value .plain (b.toList ++ params)).toNat) := by
  simp only [Move.result, List.forall_mem_map, List.map_map, Function.comp_def, ← Rules.value_termAtPart chosen]
    at natural ⊢
  exact value_valueAfter natural

theorem values {value} (met : ∀ obligation ∈ region.valueObligations value, obligation.Met params)
    (position : (region.rules.game params).position a) (inside : region.Contains params a) :
    region.rules.misere = false ∧ 0 ≤ value.value .plain (a.toList ++ params) ∧
      (region.rules.game params).Grundy a (value.value .plain (a.toList ++ params)).toNat := by
  simp only [valueObligations, List.forall_mem_cons, List.forall_mem_map] at met
  obtain ⟨natural, reaches, changes⟩ := met
  have isNatural {b} position inside : 0 ≤ value.value .plain (Tuple.toList (size := region.rules.size) b ++ params) :=
    (of_met natural position inside).2
  have step {a move choices} position inside (played : region.rules.Played params a move choices) :=
    have ⟨descends, differs⟩ := played.meets (of_met (changes move played.member) position inside)
    have descends := descends_sound played.chosen descends
    have after := valueAfter_sound played.chosen fun b member =>
      isNatural (played.legal.2 b member) (descends b member).1
    And.intro descends (And.intro after differs)
  refine ⟨by simpa using (of_met natural position inside).1, isNatural position inside, ?_⟩
  refine Game.values_of_invariant (region.isLower_wellFounded params) (region.Contains params)
    (fun a => (value.value .plain (a.toList ++ params)).toNat) ?_ ?_ a position inside
  · intro a parts inside follower
    obtain ⟨move, choices, played, rfl⟩ := Rules.played_of_follower follower
    obtain ⟨descends, after, differs⟩ := step follower.1 inside played
    simp only [Formula.holds, Relation.holds, after, Term.value_lift, List.drop_left' played.chosen.length] at differs
    have := isNatural follower.1 inside
    exact ⟨descends, by omega⟩
  · intro a position inside m below
    obtain ⟨_, listed, reached⟩ :=
      Formula.holds_any.1 (of_met reaches position inside m (by simp [Range.contains]; omega))
    obtain ⟨move, member, rfl⟩ := List.mem_map.1 listed
    obtain ⟨choices, chosen, legal, reached⟩ := (Formula.holds_someChoice []).1 reached
    have over := skip_replaces (model := .plain) 1 (m :: (a.toList ++ params))
    rw [← chosen.length] at legal reached
    have played : region.rules.Played params a move choices :=
      ⟨member, chosen, (Rules.holds_legal chosen).1 ((Formula.holds_mapVars over choices _).1 legal)⟩
    have reached := (Term.value_mapVars over choices _).symm.trans reached
    refine ⟨_, played.follower position,
      Int.ofNat_inj.1 ((step position inside played).2.1.symm.trans (reached.trans ?_))⟩
    simp

end Region
end Mexcert
