import Mexcert.Lemmas.Ends

/-!
# The facts of the lemma `ends`

Where play ends, the definitions of P and of the Grundy value hold as equations.
-/
namespace Mexcert

namespace Rules
variable {rules : Rules} {params choices : List Int} {a : Tuple rules.size} {move : Move} {model : Model}

private theorem holds_choice {hidden body env} (ordinary : rules.Ordinary move) :
    (Formula.someChoice hidden body move.ranges 0).holds model env ↔
      ∃ choices, Choices move.ranges (env.drop hidden) choices ∧ body.holds model (choices ++ env) :=
  Formula.holds_someChoiceIn [] fun range member _ => Terms.values_plain (ordinary.ranges range member).2

private theorem holds_someMove {condition} (h : rules.areOrdinary) :
    (rules.someMove condition).holds model (a.toList ++ params) ↔ ∃ move choices, rules.Played params a move choices ∧
      (condition move).holds model (choices ++ (a.toList ++ params)) := by
  constructor
  · intro holds
    obtain ⟨_, listed, holds⟩ := Formula.holds_any.1 holds
    obtain ⟨move, member, rfl⟩ := List.mem_map.1 listed
    obtain ⟨choices, chosen, legal, holds⟩ := (holds_choice (ordinary h member)).1 holds
    exact ⟨move, choices,
      ⟨member, chosen, (holds_legal chosen).1 ((Formula.holds_plain (ordinary h member).legal).1 legal)⟩, holds⟩
  · rintro ⟨move, choices, ⟨member, chosen, legal⟩, holds⟩
    exact Formula.holds_any.2 ⟨_, List.mem_map_of_mem member, (holds_choice (ordinary h member)).2
      ⟨choices, chosen, (Formula.holds_plain (ordinary h member).legal).2 ((holds_legal chosen).2 legal), holds⟩⟩

/-- A condition on a move, which says that its result has the property. -/
private theorem someMove_iff {condition} {property : List (Tuple rules.size) → Prop} (h : rules.areOrdinary)
    (position : (rules.game params).position a)
    (says : ∀ move choices, rules.Played params a move choices →
      ((condition move).holds model (choices ++ (a.toList ++ params)) ↔
        property (move.result rules.size (choices ++ (a.toList ++ params))))) :
    (rules.someMove condition).holds model (a.toList ++ params) ↔
      ∃ parts, (rules.game params).Follower a parts ∧ property parts := by
  rw [holds_someMove h]
  constructor
  · exact fun ⟨move, choices, played, holds⟩ => ⟨_, played.follower position, (says _ _ played).1 holds⟩
  · rintro ⟨parts, follower, has⟩
    obtain ⟨move, choices, played, rfl⟩ := played_of_follower follower
    exact ⟨move, choices, played, (says _ _ played).2 has⟩

end Rules

namespace Region
variable (region : Region)

def here : Terms := .ofList (Term.vars 0 region.rules.size)

def grundyHere : Term := .call .grundy region.here

def outcomeFact : Obligation :=
  let wins := region.rules.someMove fun move => .atom .p (move.parts.headD .nil)
  let hasNoWin := bif region.rules.misere then .and region.canMove wins.not else wins.not
  region.owes (.implies (.truth region.rules.hasNoSums) (.connect .iff (.atom .p region.here) hasNoWin))

def zeroFact : Obligation :=
  region.owes <| .or (.truth region.rules.misere) <|
    .connect .iff (.atom .p region.here) (.compare .eq region.grundyHere (.number 0))

def valueFact : Obligation :=
  let value := region.grundyHere
  let isKept := region.rules.someMove fun move =>
    .compare .eq (region.valueAfter value move) (value.lift move.ranges.length)
  let reaches := Formula.quantify .all .halfOpen (.cons (.number 0) (.cons value .nil)) <|
    .any (region.rules.moves.map (region.reachesBy value))
  region.owes (.and (.compare .le (.number 0) value) (.and isKept.not reaches))

variable {region} {params : List Int} {a : Tuple region.rules.size} {claim : Claim}

private theorem ofList_here {model} :
    Tuple.ofList region.rules.size (region.here.values model (a.toList ++ params)) = a := by
  rw [here, Terms.values_ofList, Term.values_vars (by simp)]
  simp

private theorem holds_pHere : (Formula.atom .p region.here).holds (region.rules.model params) (a.toList ++ params) ↔
    (region.rules.game params).P a := by
  simp only [Formula.holds, Rules.model, ofList_here]

private theorem value_grundyHere :
    region.grundyHere.value (region.rules.model params) (a.toList ++ params) = (region.rules.game params).grundy a := by
  simp only [grundyHere, Term.value, Rules.model, ofList_here]

namespace Ends
variable (ends : region.Ends params)
include ends

private theorem valid {formula : Formula}
    (holds : ∀ a, (region.rules.game params).position a → region.Contains params a →
      formula.holds (region.rules.model params) (a.toList ++ params)) :
    ((Case.fixed params).statement claim (region.owes formula)).Valid (region.rules.model params) := by
  refine Case.valid_fixed_iff.2 fun x (sized : x.length = region.rules.size) => ?_
  have whole : (Tuple.ofList region.rules.size x).toList = x := by
    rw [Tuple.toList_ofList, ← sized]
    clear sized
    induction x <;> simp [resize, *]
  rw [← whole]
  exact fun inside => (ends.inside_iff.1 inside).elim (holds _)

theorem outcome : ((Case.fixed params).statement claim region.outcomeFact).Valid (region.rules.model params) := by
  refine ends.valid fun a position inside noSums => ?_
  replace noSums := Formula.holds_truth.1 noSums
  have outcome := Game.outcome_of_followers position fun parts follower => by
    obtain ⟨b, rfl⟩ := Rules.single_of_follower noSums follower
    exact ⟨b, rfl, ends.decided (follower.2.2 b (.head _)) (ends.descends inside follower b (.head _)).1⟩
  have canMove : region.canMove.holds (region.rules.model params) _ ↔ _ :=
    Rules.someMove_iff (property := fun _ => True) ends.areOrdinary position fun _ _ _ => .rfl
  have wins := Rules.someMove_iff (condition := fun move => .atom .p (move.parts.headD .nil))
    (model := region.rules.model params) (property := fun parts => ∃ b, parts = [b] ∧ (region.rules.game params).P b)
    ends.areOrdinary position fun move choices played => by
      obtain ⟨part, single⟩ := List.length_eq_one_iff.1 (eq_of_beq (List.all_eq_true.1 noSums move played.member))
      have plain := (Rules.ordinary ends.areOrdinary played.member).parts part (by simp [single])
      simp only [single, List.headD_cons, Formula.holds, Terms.values_plain (model := region.rules.model params) plain]
      simp [Move.result, single, Rules.model]
  refine holds_pHere.trans (outcome.p_iff.trans ?_)
  have misere : (region.rules.game params).misere = region.rules.misere := rfl
  simp only [decide_eq_true_eq, misere]
  cases region.rules.misere <;> simp only [cond, Formula.holds, Connective.holds, wins, canMove] <;> grind

theorem zero : ((Case.fixed params).statement claim region.zeroFact).Valid (region.rules.model params) := by
  refine ends.valid fun a position inside => ?_
  cases misere : region.rules.misere
  · obtain ⟨n, grundy⟩ := ends.hasGrundy position inside
    refine .inr (holds_pHere.trans ((grundy.outcome misere).p_iff.trans ?_))
    simp [value_grundyHere, grundy.grundy_eq]
  · exact .inl trivial

private theorem value_after {move choices} (position : (region.rules.game params).position a)
    (inside : region.Contains params a) (played : region.rules.Played params a move choices) :
    (region.valueAfter region.grundyHere move).value (region.rules.model params) (choices ++ (a.toList ++ params)) =
      (region.rules.game params).valueOf (move.result region.rules.size (choices ++ (a.toList ++ params))) := by
  have atPart part (member : part ∈ move.parts) :
      (region.rules.termAtPart move part region.grundyHere).value (region.rules.model params)
          (choices ++ (a.toList ++ params)) =
        (region.rules.game params).grundy (.ofList _ (part.values .plain (choices ++ (a.toList ++ params)))) := by
    rw [Rules.termAtPart, Term.value_substitute, Rules.drop_to_params played.chosen, Terms.values_position,
      value_grundyHere, Terms.values_plain ((Rules.ordinary ends.areOrdinary played.member).parts part member)]
  rw [value_valueAfter fun part member => ?_]
  · simp only [Game.valueOf, Move.result, List.map_map]
    exact congrArg (fun values => (nimSum values : Int)) (List.map_congr_left fun part member => by
      simp only [atPart part member, Function.comp])
  · have inResult := List.mem_map_of_mem
      (f := fun part : Terms => Tuple.ofList region.rules.size (part.values .plain (choices ++ (a.toList ++ params)))) member
    obtain ⟨n, grundy⟩ :=
      ends.hasGrundy (played.legal.2 _ inResult) (ends.descends inside (played.follower position) _ inResult).1
    rw [atPart part member, grundy.grundy_eq]
    omega

theorem value : ((Case.fixed params).statement claim region.valueFact).Valid (region.rules.model params) := by
  refine ends.valid fun a position inside => ?_
  obtain ⟨n, grundy⟩ := ends.hasGrundy position inside
  have isN := (value_grundyHere (a := a)).trans grundy.grundy_eq
  refine ⟨by simp [isN], fun kept => ?_, fun m inRange => ?_⟩
  · obtain ⟨move, choices, played, same⟩ := (Rules.holds_someMove ends.areOrdinary).1 kept
    simp only [Formula.holds, Relation.holds, ends.value_after position inside played, Term.value_lift,
      List.drop_left' played.chosen.length, isN] at same
    exact grundy.isMex.1 _ (played.follower position) (by omega)
  · have inRange : 0 ≤ m ∧ m < n := by simpa [Range.contains, isN] using inRange
    obtain ⟨parts, follower, reached⟩ := grundy.isMex.2 m.toNat (by omega)
    obtain ⟨move, choices, played, rfl⟩ := Rules.played_of_follower follower
    have ordinary := Rules.ordinary ends.areOrdinary played.member
    have over := skip_replaces (model := region.rules.model params) 1 (m :: (a.toList ++ params))
    refine Formula.holds_any.2 ⟨_, List.mem_map_of_mem played.member,
      (Rules.holds_choice ordinary).2 ⟨choices, played.chosen, ?_⟩⟩
    rw [← played.chosen.length]
    refine ⟨(Formula.holds_mapVars over choices _).2 <|
      (Formula.holds_plain ordinary.legal).2 ((Rules.holds_legal played.chosen).2 played.legal),
      (Term.value_mapVars over choices _).trans ((ends.value_after position inside played).trans ?_)⟩
    simp [reached, Int.max_eq_left inRange.1]

end Ends
end Region
end Mexcert
