import Mexcert.Syntax

/-!
# The rules of a game as data

The environment of a move holds its choices, the latest first, then the coordinates, and then the parameters.
-/
namespace Mexcert

/-- `Int × Int × Int`, and likewise for other sizes. -/
def Tuple : Nat → Type
  | 0 => Unit
  | 1 => Int
  | size + 2 => Int × Tuple (size + 1)

def Tuple.toList : {size : Nat} → Tuple size → List Int
  | 0, _ => []
  | 1, x => [x]
  | _ + 2, x => x.1 :: toList x.2

def Tuple.ofList : (size : Nat) → List Int → Tuple size
  | 0, _ => ()
  | 1, values => (values.headD 0 : Int)
  | size + 2, values => (values.headD 0, ofList (size + 1) values.tail)

/-- Cuts or fills a list to this length, so that no proof has to ask for the right one. -/
def resize {α : Type} (filler : α) : Nat → List α → List α
  | 0, _ => []
  | length + 1, values => values.headD filler :: resize filler length values.tail

@[simp] theorem Tuple.length_toList : ∀ {size} (x : Tuple size), x.toList.length = size
  | 0, _ | 1, _ => rfl
  | _ + 2, x => congrArg (· + 1) (length_toList x.2)

@[simp] theorem Tuple.ofList_toList : ∀ {size} (x : Tuple size), ofList size x.toList = x
  | 0, _ | 1, _ => rfl
  | _ + 2, x => congrArg (Prod.mk x.1) (ofList_toList x.2)

theorem Tuple.toList_ofList : ∀ size values, (ofList size values).toList = resize 0 size values
  | 0, _ | 1, _ => rfl
  | size + 2, values => congrArg (values.headD 0 :: ·) (toList_ofList (size + 1) values.tail)

/-- The terms, as many as a position has coordinates. -/
def Terms.position (size : Nat) (terms : Terms) : List Term := resize (.number 0) size terms.toList

@[simp] theorem Terms.values_position {model env size} {terms : Terms} :
    (terms.position size).map (·.value model env) = (Tuple.ofList size (terms.values model env)).toList := by
  rw [Tuple.toList_ofList, ← terms.values_toList, position]
  generalize terms.toList = list
  induction size generalizing list <;> cases list <;> simp_all [resize]

/-! The next three join propositions as a person would write them, with no `True` or `False` at the end. -/

def anyOf : List Prop → Prop
  | [] => False
  | [only] => only
  | first :: rest => first ∨ anyOf rest

def besides (formulas : List Formula) (model : Model) (env : List Int) (last : Prop) : Prop :=
  formulas.foldr (·.holds model env ∧ ·) last

def assuming (formulas : List Formula) (env : List Int) (conclusion : Prop) : Prop :=
  formulas.foldr (·.holds .plain env → ·) conclusion

@[simp] theorem anyOf_iff {propositions} : anyOf propositions ↔ ∃ proposition ∈ propositions, proposition := by
  fun_induction anyOf <;> simp_all [-eq_iff_iff]

@[simp] theorem besides_iff {formulas model env last} :
    besides formulas model env last ↔ (Formula.all formulas).holds model env ∧ last := by
  induction formulas <;> simp_all [besides, and_assoc]

@[simp] theorem assuming_iff {formulas env conclusion} :
    assuming formulas env conclusion ↔ ((Formula.all formulas).holds .plain env → conclusion) := by
  induction formulas <;> simp_all [assuming]

structure Move where
  ranges : List (Range × Terms)
  conditions : List Formula
  parts : List Terms
  deriving DecidableEq

structure Rules where
  size : Nat
  /-- It says too that no coordinate is negative. -/
  position : Formula
  moves : List Move
  misere : Bool
  deriving DecidableEq

/-- Some values in the ranges extend the environment to one that has the property. -/
def Chooses (property : List Int → Prop) : List (Range × Terms) → List Int → Prop
  | [], env => property env
  | (range, ends) :: rest, env => ∃ u, range.contains (ends.values .plain env) u ∧ Chooses property rest (u :: env)

/-- These values, the latest first, lie in the ranges. -/
inductive Choices : List (Range × Terms) → (env choices : List Int) → Prop
  | nil {env} : Choices [] env []
  | cons {range ends rest env u later} : range.contains (ends.values .plain env) u → Choices rest (u :: env) later →
      Choices ((range, ends) :: rest) env (later ++ [u])

theorem Choices.length {ranges env choices} (h : Choices ranges env choices) : choices.length = ranges.length := by
  induction h <;> simp [*]

theorem chooses_iff {property ranges env} :
    Chooses property ranges env ↔ ∃ choices, Choices ranges env choices ∧ property (choices ++ env) := by
  fun_induction Chooses with
  | case1 => exact ⟨fun h => ⟨[], .nil, h⟩, fun ⟨_, .nil, h⟩ => h⟩
  | case2 range ends rest env ih =>
    simp only [ih]
    constructor
    · rintro ⟨u, inRange, later, chosen, holds⟩
      exact ⟨_, .cons inRange chosen, by simpa using holds⟩
    · rintro ⟨_, _ | ⟨inRange, chosen⟩, holds⟩
      exact ⟨_, inRange, _, chosen, by simpa using holds⟩

noncomputable def Move.result (move : Move) (size : Nat) (env : List Int) : List (Tuple size) :=
  move.parts.map fun part => .ofList size (part.values .plain env)

namespace Rules
variable (rules : Rules) (params : List Int)

def game : Game (Tuple rules.size) where
  position a := rules.position.holds .plain (a.toList ++ params)
  move a parts := anyOf <| rules.moves.map fun move =>
    Chooses (fun env => besides move.conditions .plain env (parts = move.result rules.size env)) move.ranges
      (a.toList ++ params)
  misere := rules.misere

/-- The symbols as the game gives them. -/
noncomputable def model : Model where
  function
    | .grundy, at_ => (rules.game params).grundy (.ofList rules.size at_)
    | _, _ => 0
  predicate
    | .p, at_ => (rules.game params).P (.ofList rules.size at_)
    | .n, at_ => (rules.game params).N (.ofList rules.size at_)
    | .decided, at_ => (rules.game params).Decided (.ofList rules.size at_)
    | .hasGrundy, at_ => (rules.game params).HasGrundy (.ofList rules.size at_)
    | .zero, at_ => (rules.game params).grundy (.ofList rules.size at_) = 0
    | _, _ => False

/-- With its choices in their ranges, the move is legal. -/
def Legal (move : Move) (env : List Int) : Prop :=
  (Formula.all move.conditions).holds .plain env ∧ ∀ b ∈ move.result rules.size env, (rules.game params).position b

variable {rules params}

theorem follower_iff {a parts} :
    (rules.game params).Follower a parts ↔ (rules.game params).position a ∧ ∃ move ∈ rules.moves,
      Chooses (fun env => rules.Legal params move env ∧ parts = move.result rules.size env) move.ranges
        (a.toList ++ params) := by
  have moves : (rules.game params).move a parts ↔ ∃ move ∈ rules.moves, ∃ choices,
      Choices move.ranges (a.toList ++ params) choices ∧
        (Formula.all move.conditions).holds .plain (choices ++ (a.toList ++ params)) ∧
        parts = move.result rules.size (choices ++ (a.toList ++ params)) := by
    simp only [game, anyOf_iff, List.mem_map, chooses_iff, besides_iff]
    exact ⟨fun ⟨_, ⟨move, member, same⟩, holds⟩ => ⟨move, member, same ▸ holds⟩,
      fun ⟨move, member, holds⟩ => ⟨_, ⟨move, member, rfl⟩, holds⟩⟩
  simp only [Game.Follower, moves, chooses_iff, Legal]
  constructor
  · rintro ⟨start, ⟨move, member, choices, chosen, conditions, rfl⟩, positions⟩
    exact ⟨start, move, member, choices, chosen, ⟨conditions, positions⟩, rfl⟩
  · rintro ⟨start, move, member, choices, chosen, ⟨conditions, positions⟩, rfl⟩
    exact ⟨start, ⟨move, member, choices, chosen, conditions, rfl⟩, positions⟩

end Rules
end Mexcert
