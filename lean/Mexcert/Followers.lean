import Mexcert.Evaluate
import Mexcert.Rules
import Mexcert.Simplify

/-! # Working out the followers of a position -/
namespace Mexcert

/-- The list has only members of the set. It has them all, unless a `none` says that some could not be worked out. -/
structure Lists {β : Type} (list : List (Option β)) (set : β → Prop) : Prop where
  sound {b} : some b ∈ list → set b
  complete {b} : none ∉ list → set b → some b ∈ list

theorem Lists.unknown {β : Type} {set : β → Prop} : Lists [none] set := ⟨by simp, by simp⟩

theorem Lists.flatMap {α β : Type} {indices : List α} {list : α → List (Option β)} {set : α → β → Prop}
    (each : ∀ index, Lists (list index) (set index)) :
    Lists (indices.flatMap list) fun b => ∃ index ∈ indices, set index b where
  sound found :=
    have ⟨index, member, found⟩ := List.mem_flatMap.1 found
    ⟨index, member, (each index).sound found⟩
  complete whole := fun ⟨index, member, inSet⟩ => List.mem_flatMap.2
    ⟨index, member, (each index).complete (fun gap => whole (List.mem_flatMap.2 ⟨index, member, gap⟩)) inSet⟩

/-- Goes through every choice in the ranges. -/
def everyChoice {β : Type} (finish : List Int → List (Option β)) : List (Range × Terms) → List Int → List (Option β)
  | [], env => finish env
  | (range, ends) :: rest, env =>
    match range.isFinite, ends.compute env with
    | true, some ends => (range.values ends).flatMap fun u => everyChoice finish rest (u :: env)
    | _, _ => [none]

theorem everyChoice_lists {β : Type} {finish} {set : List Int → β → Prop} (each : ∀ env, Lists (finish env) (set env))
    (ranges env) : Lists (everyChoice finish ranges env) fun b => Chooses (set · b) ranges env := by
  fun_induction everyChoice with
  | case1 env => exact each env
  | case2 range ends rest env values computed finite ih =>
    simpa only [Chooses, Terms.compute_sound computed, Range.mem_values finite] using
      Lists.flatMap (indices := range.values values) ih
  | case3 => exact .unknown

/-- The environment with these choices, if they lie in their ranges. -/
def oneChoice : List (Range × Terms) → (choices env : List Int) → Option (List Int)
  | [], _, env => some env
  | (range, ends) :: rest, choices, env =>
    bif (range.formula ends.toList (.number (choices.headD 0))).test .empty env == some true then
      oneChoice rest choices.tail (choices.headD 0 :: env)
    else none

theorem oneChoice_chooses {property ranges choices env chosen} (found : oneChoice ranges choices env = some chosen)
    (holds : property chosen) : Chooses property ranges env := by
  induction ranges generalizing choices env with
  | nil => cases found; exact holds
  | cons first rest ih =>
    simp only [oneChoice, Bool.cond_eq_ite, Option.ite_none_right_eq_some, beq_iff_eq] at found
    have inRange := (Formula.test_agrees (Oracle.empty_sound .plain) _ _).of_true found.1
    exact ⟨_, by simpa only [Range.holds_formula, Terms.values_toList, Term.value] using inRange, ih found.2⟩

namespace Rules
variable (rules : Rules) (params : List Int)

def positionTest (a : Tuple rules.size) : Option Bool := rules.position.test .empty (a.toList ++ params)

/-- The parts of a result: `some none` if one of them is no position. -/
def computeParts (env : List Int) : List Terms → Option (Option (List (Tuple rules.size)))
  | [] => some (some [])
  | part :: rest =>
    (part.compute env).bind fun values => (rules.positionTest params (.ofList rules.size values)).bind fun
      | true => (computeParts env rest).map (·.map (.ofList rules.size values :: ·))
      | false => some none

/-- The follower that a move gives with the choices of this environment, if it is legal. -/
def play (move : Move) (env : List Int) : List (Option (List (Tuple rules.size))) :=
  match (Formula.all move.conditions).test .empty env with
  | some true =>
    match rules.computeParts params env move.parts with
    | some (some parts) => [some parts]
    | some none => []
    | none => [none]
  | some false => []
  | none => [none]

def followers (a : Tuple rules.size) : List (Option (List (Tuple rules.size))) :=
  rules.moves.flatMap fun move => everyChoice (rules.play params move) move.ranges (a.toList ++ params)

/-- The follower by one move, counted from 0, with these choices. -/
def follower (a : Tuple rules.size) (number : Nat) (choices : List Int) : Option (List (Tuple rules.size)) :=
  rules.moves[number]?.bind fun move => (oneChoice move.ranges choices (a.toList ++ params)).bind fun env =>
    (rules.play params move env).head?.join

variable {rules params}

theorem positionTest_agrees (a) : Agrees (rules.positionTest params a) ((rules.game params).position a) :=
  Formula.test_agrees (Oracle.empty_sound _) _ _

theorem computeParts_sound {env parts found} (computed : rules.computeParts params env parts = some found) (result) :
    found = some result ↔ result = parts.map (fun part => .ofList rules.size (part.values .plain env)) ∧
      ∀ b ∈ result, (rules.game params).position b := by
  induction parts generalizing found result with
  | nil => cases computed; simp +contextual
  | cons part rest ih =>
    simp only [computeParts, Option.bind_eq_some_iff] at computed
    obtain ⟨values, known, isPosition, tested, computed⟩ := computed
    have position := positionTest_agrees _ _ tested
    simp only [List.map_cons, Terms.compute_sound known]
    cases isPosition
    · cases computed; simp_all
    · obtain ⟨later, others, rfl⟩ := Option.map_eq_some_iff.1 computed
      simp only [Option.map_eq_some_iff, ih others]
      constructor
      · rintro ⟨_, ⟨rfl, positions⟩, rfl⟩
        exact ⟨rfl, List.forall_mem_cons.2 ⟨position.2 rfl, positions⟩⟩
      · rintro ⟨rfl, positions⟩
        exact ⟨_, ⟨rfl, (List.forall_mem_cons.1 positions).2⟩, rfl⟩

theorem play_lists (move env) :
    Lists (rules.play params move env) fun parts =>
      rules.Legal params move env ∧ parts = move.result rules.size env := by
  have conditions := (Formula.all move.conditions).test_agrees (Oracle.empty_sound .plain) env
  fun_cases play
  case case1 allowed parts computed =>
    obtain ⟨rfl, positions⟩ := (computeParts_sound computed parts).1 rfl
    exact ⟨fun found => ⟨⟨conditions.of_true allowed, positions⟩, by simpa [Move.result] using found⟩,
      fun _ h => by simp [h.2, Move.result]⟩
  case case2 computed => exact ⟨by simp, fun _ h => nomatch (computeParts_sound computed _).2 ⟨rfl, h.1.2⟩⟩
  case case4 refused => exact ⟨by simp, fun _ legal => (conditions.of_false refused legal.1.1).elim⟩
  all_goals exact .unknown

theorem followers_lists {a} (position : (rules.game params).position a) :
    Lists (rules.followers params a) ((rules.game params).Follower a) := by
  have all := Lists.flatMap (indices := rules.moves) fun move =>
    everyChoice_lists (play_lists (rules := rules) (params := params) move) move.ranges (a.toList ++ params)
  exact ⟨fun found => follower_iff.2 ⟨position, all.sound found⟩,
    fun whole follower => all.complete whole (follower_iff.1 follower).2⟩

theorem follower_sound {a number choices parts} (position : (rules.game params).position a)
    (found : rules.follower params a number choices = some parts) : (rules.game params).Follower a parts := by
  simp only [follower, Option.bind_eq_some_iff, Option.join_eq_some_iff] at found
  obtain ⟨move, numbered, env, chosen, played⟩ := found
  exact follower_iff.2 ⟨position, move, List.mem_of_getElem? numbered,
    oneChoice_chooses chosen ((play_lists move env).sound (List.mem_of_head? played))⟩

end Rules
end Mexcert
