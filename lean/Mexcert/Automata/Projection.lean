import Mexcert.Automata.Automaton
import Mexcert.Tree

/-!
# An automaton for `exists`

Each state stands for the set of states that the body reaches with some witness. A member of such a set also keeps the
last digit of its witness, as `state * radix + digit`, since that says which digit may come next.
-/
namespace Mexcert

structure Projection where
  members : Tree (List Nat)
  /-- So many leading zeros lead from the body's start to the set of the start. -/
  zeros : Nat

namespace Projection

def mask : List Nat → Nat
  | [] => 0
  | member :: rest => (Nat.shiftLeft 1 member).lor (mask rest)

theorem mem_of_mask {left right : List Nat} (same : mask left = mask right) {member} :
    member ∈ left ↔ member ∈ right := by
  have bit (list : List Nat) : (mask list).testBit member ↔ member ∈ list := by
    induction list with
    | nil => simp [mask]
    | cons first rest ih =>
      show (1 <<< first ||| mask rest).testBit member ↔ _
      rw [Nat.testBit_or, Bool.or_eq_true, ih, Nat.one_shiftLeft, Nat.testBit_two_pow, decide_eq_true_eq, List.mem_cons,
        eq_comm]
  rw [← bit, ← bit, same]

variable (numeration : Numeration) (body : Automaton)

/-- Each digit of the witness, with the letter that it makes with the column. -/
def letters (column : List Nat) : List (Nat × Nat) :=
  (List.range numeration.radix).map fun digit => (digit, body.letter (digit :: column))

def addSuccessors (member : Nat) (later : List Nat) : List (Nat × Nat) → List Nat
  | [] => later
  | (digit, letter) :: rest =>
    let next := entry (body.row (member.div numeration.radix)) letter
    bif !next.beq 0 && numeration.allows (member.mod numeration.radix) digit then
      (next.mul numeration.radix).add digit :: addSuccessors member later rest
    else addSuccessors member later rest

def successors (letters : List (Nat × Nat)) : List Nat → List Nat
  | [] => []
  | member :: rest => addSuccessors numeration body member (successors letters rest) letters

def afterZeros : Nat → List Nat
  | 0 => [body.start * numeration.radix]
  | zeros + 1 =>
    let set := afterZeros zeros
    (set ++ successors numeration body (letters numeration body []) set).eraseDups

def check (projection : Projection) (result : Automaton) : Bool :=
  let all := (columns numeration.radix result.weights).map fun column =>
    (result.letter column, letters numeration body column)
  let first := afterZeros numeration body projection.zeros
  isWithin body.weights.tail result.weights &&
    (successors numeration body (letters numeration body []) first).all first.contains &&
    (projection.members.find result.start).any (mask · == mask first) &&
    projection.members.all fun state members =>
      !state.beq 0 && result.accepts state == members.any (body.accepts <| · / numeration.radix) &&
        all.all fun (letter, letters) =>
          let next := mask (successors numeration body letters members)
          next.beq 0 || (projection.members.find (entry (result.row state) letter)).any fun listed =>
            (mask listed).beq next

variable {numeration body} {digits : Digits numeration}

theorem mem_successors {column members next} :
    next ∈ successors numeration body (letters numeration body column) members ↔
      ∃ member ∈ members, ∃ digit < numeration.radix,
      entry (body.row (member / numeration.radix)) (body.letter (digit :: column)) ≠ 0 ∧
        numeration.allows (member % numeration.radix) digit ∧
        next = entry (body.row (member / numeration.radix))
          (body.letter (digit :: column)) * numeration.radix + digit := by
  have added member later (list : List (Nat × Nat)) : next ∈ addSuccessors numeration body member later list ↔
      (∃ pair ∈ list, entry (body.row (member / numeration.radix)) pair.2 ≠ 0 ∧
        numeration.allows (member % numeration.radix) pair.1 ∧
        next = entry (body.row (member / numeration.radix)) pair.2 * numeration.radix + pair.1) ∨ next ∈ later := by
    have : member.div numeration.radix = member / numeration.radix ∧
      member.mod numeration.radix = member % numeration.radix :=
      ⟨rfl, rfl⟩
    induction list with
    | nil => simp [addSuccessors]
    | cons pair rest ih =>
      simp only [addSuccessors, this, Bool.cond_eq_ite, List.mem_cons, exists_eq_or_imp, Nat.add_eq, Nat.mul_eq]
      split <;> simp only [List.mem_cons, ih] <;> grind [Nat.beq_eq]
  induction members with
  | nil => simp [successors]
  | cons member rest ih =>
    refine ((added member _ _).trans (or_congr_right ih)).trans ?_
    simp only [List.mem_cons, exists_eq_or_imp, letters, List.mem_map, List.mem_range]
    exact or_congr_left ⟨by rintro ⟨_, ⟨digit, small, rfl⟩, h⟩; exact ⟨digit, small, h⟩,
      fun ⟨digit, small, h⟩ => ⟨_, ⟨digit, small, rfl⟩, h⟩⟩

/-- With this witness the body reaches the member. -/
def IsMember (body : Automaton) (digits : Digits numeration) (env : List Nat) (witness member : Nat) : Prop :=
  body.Reaches digits (witness :: env) (member / numeration.radix) ∧ digits.digit witness = member % numeration.radix

private theorem isMember_of_reaches {env witness state} (reached : body.Reaches digits (witness :: env) state) :
    IsMember body digits env witness (state * numeration.radix + digits.digit witness) := by
  have small := digits.digit_lt witness
  rw [IsMember, Nat.mul_comm, Nat.mul_add_div (by omega), Nat.mul_add_mod, Nat.div_eq_of_lt small,
    Nat.mod_eq_of_lt small]
  exact ⟨reached, rfl⟩

variable {env column members : List Nat} {set : List Nat → Prop}

/-- The column is read as the last digits of the numbers are. -/
def IsColumn (body : Automaton) (digits : Digits numeration) (env column : List Nat) : Prop :=
  ∀ digit, body.letter (digit :: column) = body.letter (digit :: env.map digits.digit)

theorem successors_real (isColumn : IsColumn body digits env column)
    (real : ∀ member ∈ members, ∃ witness, IsMember body digits (env.map digits.parent) witness member) :
    ∀ next ∈ successors numeration body (letters numeration body column) members, ∃ witness,
      IsMember body digits env witness next := by
  intro next listed
  obtain ⟨member, before, digit, small, _, allowed, rfl⟩ := mem_successors.1 listed
  obtain ⟨_, reached, last⟩ := real member before
  obtain ⟨witness, rfl, rfl⟩ := digits.extend small (last ▸ allowed)
  exact ⟨witness, isColumn _ ▸ isMember_of_reaches (.step (env := witness :: env) reached)⟩

theorem successors_complete (represents : body.Represents digits set) (isColumn : IsColumn body digits env column)
    {witness}
    (before : ∃ member ∈ members, IsMember body digits (env.map digits.parent) (digits.parent witness) member) :
    ∃ next ∈ successors numeration body (letters numeration body column) members,
      IsMember body digits env witness next := by
  obtain ⟨member, listed, reached, last⟩ := before
  have reached := Automaton.Reaches.step (env := witness :: env) reached
  rw [List.map_cons, ← isColumn] at reached
  exact ⟨_, mem_successors.2 ⟨member, listed, _, digits.digit_lt witness, (represents _ _ reached).1,
    last ▸ digits.allowed witness, rfl⟩, isMember_of_reaches reached⟩

/-- The list has just the members that witnesses reach. -/
structure IsSet (body : Automaton) (digits : Digits numeration) (env members : List Nat) : Prop where
  real : ∀ member ∈ members, ∃ witness, IsMember body digits env witness member
  complete witness : ∃ member ∈ members, IsMember body digits env witness member

theorem IsSet.of_mask {other} (h : IsSet body digits env members) (same : mask other = mask members) :
    IsSet body digits env other :=
  ⟨fun member listed => h.real member ((mem_of_mask same).1 listed),
    fun witness => (h.complete witness).imp fun _ found => ⟨(mem_of_mask same).2 found.1, found.2⟩⟩

theorem isSet_afterZeros {count} (represents : body.Represents digits set) (zeros : ∀ x ∈ env, x = 0)
    (closed : (successors numeration body (letters numeration body []) (afterZeros numeration body count)).all
      (afterZeros numeration body count).contains) : IsSet body digits env (afterZeros numeration body count) := by
  have stays : env.map digits.parent = env :=
    (List.map_congr_left fun x member => by rw [zeros x member, digits.parent_zero]; rfl).trans (List.map_id env)
  have isColumn : IsColumn body digits env [] := fun digit => by
    have zero (weights : List Int) : dot weights (env.map digits.digit) = 0 := by
      clear stays
      induction env generalizing weights <;> cases weights <;> simp_all [dot, digits.digit_zero]
    cases weights : body.weights <;> simp [Automaton.letter, weights, dot, zero]
  have start : IsMember body digits env 0 (body.start * numeration.radix) := by
    simpa [digits.digit_zero] using isMember_of_reaches (body := body) (digits := digits)
      (.start (List.forall_mem_cons.2 ⟨rfl, zeros⟩))
  have grown count : body.start * numeration.radix ∈ afterZeros numeration body count ∧
      ∀ member ∈ afterZeros numeration body count, ∃ witness, IsMember body digits env witness member := by
    induction count with
    | zero => simpa [afterZeros] using ⟨0, start⟩
    | succ count ih =>
      simp only [afterZeros, List.mem_eraseDups, List.mem_append]
      exact ⟨.inl ih.1, fun member listed =>
        listed.elim (ih.2 member) (successors_real isColumn (stays.symm ▸ ih.2) member)⟩
  refine ⟨(grown count).2, fun witness => ?_⟩
  induction witness using Nat.strongRecOn with
  | _ witness ih =>
    rcases Nat.eq_zero_or_pos witness with rfl | positive
    · exact ⟨_, (grown count).1, start⟩
    · obtain ⟨next, listed, isMember⟩ :=
        successors_complete represents isColumn (stays.symm ▸ ih _ (digits.parent_lt positive))
      exact ⟨next, List.contains_iff_mem.1 (List.all_eq_true.1 closed next listed), isMember⟩

theorem sound {projection result} (represents : body.Represents digits set)
    (h : check numeration body projection result) :
    result.Represents digits fun env => ∃ witness, set (witness :: env) := by
  simp only [check, Bool.and_eq_true, Option.any_eq_true, beq_iff_eq] at h
  obtain ⟨⟨⟨within, closed⟩, first, isFirst, same⟩, all⟩ := h
  have sets {env state} (reached : result.Reaches digits env state) :
      ∃ members, projection.members.find state = some members ∧ IsSet body digits env members := by
    induction reached with
    | start zeros => exact ⟨first, isFirst, (isSet_afterZeros represents zeros closed).of_mask same⟩
    | @step env _ _ ih =>
      obtain ⟨members, found, isSet⟩ := ih
      have isColumn : IsColumn body digits env (columnOf result.weights (env.map digits.digit)) := fun digit => by
        cases weights : body.weights
        · simp [Automaton.letter, weights, dot]
        · rw [weights] at within
          simp only [Automaton.letter, weights, dot,
            dot_columnOf (weights := _) (read := result.weights) (List.tail_cons ▸ within)]
      have next : IsSet body digits env _ :=
        ⟨successors_real isColumn isSet.real, fun _ => successors_complete represents isColumn (isSet.complete _)⟩
      have row := List.all_eq_true.1 (Bool.and_eq_true_iff.1 (Tree.all_find all found)).2 _
        (List.mem_map_of_mem (columnOf_mem digits result.weights env))
      simp only [Bool.or_eq_true, Nat.beq_eq, Option.any_eq_true] at row
      rcases row with empty | ⟨listed, found, same⟩
      · obtain ⟨_, listed, _⟩ := (next.of_mask (other := []) empty.symm).complete 0
        cases listed
      · rw [Automaton.letter, dot_columnOf (isWithin_refl _)] at found
        exact ⟨listed, found, next.of_mask same⟩
  intro env state reached
  obtain ⟨members, found, isSet⟩ := sets reached
  obtain ⟨valid, accepts⟩ := Bool.and_eq_true_iff.1 (Bool.and_eq_true_iff.1 (Tree.all_find all found)).1
  refine ⟨fun zero => by simp [zero] at valid, ?_⟩
  rw [eq_of_beq accepts, List.any_eq_true]
  constructor
  · rintro ⟨member, listed, accepted⟩
    exact (isSet.real member listed).imp fun _ isMember => (represents _ _ isMember.1).2.1 accepted
  · rintro ⟨witness, holds⟩
    exact (isSet.complete witness).imp fun _ found => ⟨found.1, (represents _ _ found.2.1).2.2 holds⟩

end Projection
end Mexcert
