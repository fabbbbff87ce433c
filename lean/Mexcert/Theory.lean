import Mexcert.Meaning

/-!
# The theory of games that the checkers rest on

Values and outcomes are unique, a Grundy value gives the outcome, and a formula that obeys the definition of either
along descending moves is right.
-/
namespace Mexcert

@[simp] theorem nimSum_nil : nimSum [] = 0 := rfl

@[simp] theorem nimSum_cons {value values} : nimSum (value :: values) = value ^^^ nimSum values := rfl

namespace Game
variable {α : Type} {game : Game α} {a b : α}

theorem Grundy.unique {m n} (first : game.Grundy a m) (second : game.Grundy a n) : m = n := by
  induction first generalizing n with
  | @mex a m value _ _ missed reached ih =>
    obtain ⟨other, _, right, otherMissed, otherReached⟩ := second
    have agree parts (follower : game.Follower a parts) : parts.map value = parts.map other :=
      List.map_congr_left fun b member => ih parts follower b member (right parts follower b member)
    rcases Nat.lt_trichotomy m n with less | equal | greater
    · obtain ⟨parts, follower, sum⟩ := otherReached m less
      exact absurd (agree parts follower ▸ sum) (missed parts follower)
    · exact equal
    · obtain ⟨parts, follower, sum⟩ := reached n greater
      exact absurd (agree parts follower ▸ sum) (otherMissed parts follower)

theorem Grundy.grundy_eq {n} (h : game.Grundy a n) : game.grundy a = n := by
  have has : game.HasGrundy a := ⟨n, h⟩
  rw [grundy, dif_pos has, (Classical.choose_spec has).unique h]

theorem Outcome.unique {parts v w} (first : game.Outcome parts v) (second : game.Outcome parts w) : v = w := by
  induction first generalizing w with
  | p _ _ moves ih =>
    cases second with
    | p => rfl
    | n follower outcome => exact (ih _ follower outcome).symm
    | terminal _ misere stuck => exact (moves misere).elim fun parts follower => (stuck parts follower).elim
    | sum _ several => exact absurd rfl several
  | n follower _ ih =>
    cases second with
    | p _ all => exact (ih (all _ follower)).symm
    | n | terminal => rfl
    | sum _ several => exact absurd rfl several
  | terminal _ misere stuck =>
    cases second with
    | p _ _ moves => exact (moves misere).elim fun parts follower => (stuck parts follower).elim
    | n | terminal => rfl
    | sum _ several => exact absurd rfl several
  | sum value several _ right =>
    cases second with
    | p | n | terminal => exact absurd rfl several
    | sum other _ _ otherRight =>
      rw [List.map_congr_left fun b member => (right b member).unique (otherRight b member)]

theorem Outcome.p_iff {isP} (h : game.Outcome [a] isP) : game.P a ↔ isP = true :=
  ⟨fun p => h.unique p, fun equal => show game.Outcome [a] true from equal ▸ h⟩

theorem Outcome.n_iff {isP} (h : game.Outcome [a] isP) : game.N a ↔ isP = false :=
  ⟨fun n => h.unique n, fun equal => show game.Outcome [a] false from equal ▸ h⟩

theorem Outcome.decided {isP} (h : game.Outcome [a] isP) : game.Decided a := by
  cases isP
  · exact .inr h
  · exact .inl h

/-- No move joins two P-positions. -/
theorem Follower.not_both_p (follower : game.Follower a [b]) (start : game.P a) (finish : game.P b) : False :=
  nomatch Outcome.unique start (.n follower finish)

private theorem outcome_of_parts {parts : List α} {value : α → Nat} (normal : game.misere = false)
    (right : ∀ b ∈ parts, game.Grundy b (value b)) (single : ∀ b ∈ parts, game.Outcome [b] (value b == 0)) :
    game.Outcome parts (nimSum (parts.map value) == 0) := by
  by_cases one : parts.length = 1
  · obtain ⟨b, rfl⟩ := List.length_eq_one_iff.1 one
    simpa using single b (by simp)
  · exact .sum value one normal right

/-- In normal play, a position is P just if its Grundy value is 0. -/
theorem Grundy.outcome {n} (h : game.Grundy a n) (normal : game.misere = false) : game.Outcome [a] (n == 0) := by
  induction h with
  | @mex a n value position right missed reached ih =>
    have after parts follower := outcome_of_parts normal (right parts follower) (ih parts follower)
    cases n with
    | zero =>
      refine .p position (fun parts follower => ?_) (by simp [normal])
      exact beq_false_of_ne (missed parts follower) ▸ after parts follower
    | succ n =>
      obtain ⟨parts, follower, zero⟩ := reached 0 (by omega)
      exact .n follower (by simpa [zero] using after parts follower)

theorem outcome_of_values {parts : List α} {value : α → Nat} (normal : game.misere = false)
    (right : ∀ b ∈ parts, game.Grundy b (value b)) : game.Outcome parts (nimSum (parts.map value) == 0) :=
  outcome_of_parts normal right fun b member => (right b member).outcome normal

theorem p_of_grundy_eq_zero (normal : game.misere = false) (zero : game.grundy a = 0) : game.P a := by
  by_cases has : game.HasGrundy a
  · obtain ⟨n, h⟩ := has
    have : n = 0 := by have := h.grundy_eq; omega
    exact (h.outcome normal).p_iff.2 (by simp [this])
  · simp [grundy, has] at zero

open Classical in
/-- The invariant rule for outcomes. Only the reply has to descend, so play need not end. -/
theorem outcomes_of_invariant {lower : α → α → Prop} (wf : WellFounded lower) (region isP : α → Prop)
    (stable : ∀ a parts, region a → isP a → game.Follower a parts →
      ∃ b, parts = [b] ∧ region b ∧ lower b a ∧ ¬ isP b)
    (notTerminal : game.misere → ∀ a, game.position a → region a → isP a → ∃ parts, game.Follower a parts)
    (reply : ∀ a, game.position a → region a → ¬ isP a → (game.misere ∧ ∀ parts, ¬ game.Follower a parts) ∨
      ∃ b, game.Follower a [b] ∧ region b ∧ lower b a ∧ isP b) (a : α) :
    game.position a → region a → game.Outcome [a] (decide (isP a)) := by
  induction a using wf.induction with
  | _ a ih =>
    intro position inside
    by_cases p : isP a
    · rw [decide_eq_true p]
      refine .p position (fun parts follower => ?_) (notTerminal · a position inside p)
      obtain ⟨b, rfl, stays, descends, n⟩ := stable a parts inside p follower
      exact decide_eq_false n ▸ ih b descends (follower.2.2 b (by simp)) stays
    · rw [decide_eq_false p]
      rcases reply a position inside p with ⟨misere, stuck⟩ | ⟨b, follower, stays, descends, wins⟩
      · exact .terminal position misere stuck
      · exact .n follower (decide_eq_true wins ▸ ih b descends (follower.2.2 b (by simp)) stays)

/-- The invariant rule for Grundy values. -/
theorem values_of_invariant {lower : α → α → Prop} (wf : WellFounded lower) (region : α → Prop) (value : α → Nat)
    (changes : ∀ a parts, region a → game.Follower a parts →
      (∀ b ∈ parts, region b ∧ lower b a) ∧ nimSum (parts.map value) ≠ value a)
    (reaches : ∀ a, game.position a → region a →
      ∀ m < value a, ∃ parts, game.Follower a parts ∧ nimSum (parts.map value) = m) (a : α) :
    game.position a → region a → game.Grundy a (value a) := by
  induction a using wf.induction with
  | _ a ih =>
    intro position inside
    refine .mex value position (fun parts follower b member => ?_) (changes a · inside · |>.2)
      (reaches a position inside)
    have ⟨stays, descends⟩ := (changes a parts inside follower).1 b member
    exact ih b descends (follower.2.2 b member) stays

end Game

/-- The lexicographic order on measures: some term drops, but not below 0, and those before it stay. -/
def Lower : List Int → List Int → Prop
  | a :: after, b :: before => (0 ≤ a ∧ a < b) ∨ (a = b ∧ Lower after before)
  | _, _ => False

private theorem Lower.induction (length : Nat) (motive : List Int → Prop)
    (step : ∀ b, b.length = length → (∀ a, a.length = length → Lower a b → motive a) → motive b) :
    ∀ b, b.length = length → motive b := by
  induction length generalizing motive with
  | zero =>
    intro b empty
    exact step b empty fun a _ lower => by simp [List.length_eq_zero_iff.1 empty, Lower] at lower
  | succ length inner =>
    have byHead (head : Int) : ∀ tail, tail.length = length → motive (head :: tail) := by
      induction head using (measure Int.toNat).wf.induction with
      | _ head outer =>
        refine inner _ fun tail sized below => step _ (by simp [sized]) ?_
        rintro (_ | ⟨a, after⟩) same lower
        · simp at same
        · rcases lower with drops | ⟨rfl, rest⟩
          · exact outer a (show a.toNat < head.toNat by omega) after (by simpa using same)
          · exact below after (by simpa using same) rest
    rintro (_ | ⟨head, tail⟩) sized
    · simp at sized
    · exact byHead head tail (by simpa using sized)

theorem Lower.wellFounded {α : Type} (measure : α → List Int) (length : Nat)
    (sized : ∀ a, (measure a).length = length) :
    WellFounded fun b a => Lower (measure b) (measure a) := by
  refine ⟨fun a => Lower.induction length (fun m => ∀ a, measure a = m → Acc _ a) ?_ _ (sized a) a rfl⟩
  rintro _ _ ih a rfl
  exact ⟨a, fun b lower => ih _ (sized b) lower b rfl⟩

end Mexcert
