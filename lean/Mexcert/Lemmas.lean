import Mexcert.Lemmas.Definitions
import Mexcert.Lemmas.Recursion

/-!
# Evidence `lemmas`

Each lemma gives facts to the derivations after it. If one gives a formula for the values, or if the claim consults no
position, the goal is reached as for an invariant. This file has the other way, in which P and the Grundy value stay in the
claim and the lemmas `ends` show that they exist.
-/
namespace Mexcert

/-- The condition and the measure of each region in which play ends. -/
abbrev Endings := List (Formula × List Term)

namespace Endings
variable (endings : Endings) (claim : Claim)

def AllEnd (params : List Int) : Prop := ∀ ending ∈ endings, Region.Ends ⟨claim.rules, ending.1, ending.2⟩ params

def exchange : Exchange where
  known
    | depth, .decided, at_ | depth, .n, at_ | depth, .hasGrundy, at_ =>
      .any <| endings.map fun ending =>
        (Region.inside ⟨claim.rules, ending.1, ending.2⟩).substitute (at_.position claim.rules.size) depth
    | _, _, _ => .truth true
  term _ symbol at_ := .call symbol at_
  formula
    | _, .decided, _ | _, .hasGrundy, _ => .truth true
    | _, .n, at_ => .not (.atom .p at_)
    | _, symbol, at_ => .atom symbol at_

def holdsObligations : List Obligation :=
  [⟨claim.free, .implies (.all claim.covers) (claim.whole.consults (endings.exchange claim) claim.free)⟩,
    ⟨claim.free, .implies (.all claim.covers) (claim.whole.exchanged (endings.exchange claim) claim.free)⟩]

def failsObligations (at_ : List Term) : List Obligation :=
  [⟨0, (Formula.and (.all claim.covers) (claim.opposite.consults (endings.exchange claim) at_.length)).substitute at_ 0⟩,
    ⟨0, (claim.opposite.exchanged (endings.exchange claim) at_.length).substitute at_ 0⟩]

variable {endings claim} {params : List Int}

theorem AllEnd.nil : AllEnd [] claim params := nofun

theorem AllEnd.cons {condition measure} (head : Region.Ends ⟨claim.rules, condition, measure⟩ params)
    (tail : AllEnd endings claim params) : AllEnd ((condition, measure) :: endings) claim params :=
  List.forall_mem_cons.2 ⟨head, tail⟩

theorem exchange_right (all : endings.AllEnd claim params) :
    (endings.exchange claim).Right (claim.rules.model params) (claim.rules.model params) params := by
  intro symbol at_ depth env beyond known
  refine ⟨rfl, ?_⟩
  have exist (known : ((endings.exchange claim).known depth .n at_).holds (claim.rules.model params) env) :
      let a := Tuple.ofList claim.rules.size (at_.values (claim.rules.model params) env)
      (claim.rules.game params).Decided a ∧ (claim.rules.game params).HasGrundy a := by
    obtain ⟨_, listed, inside⟩ := Formula.holds_any.1 known
    obtain ⟨ending, member, rfl⟩ := List.mem_map.1 listed
    rw [Formula.holds_substitute, Terms.values_position, beyond] at inside
    have ⟨position, inside⟩ := (all ending member).inside_iff.1 inside
    exact ⟨(all ending member).decided position inside, (all ending member).hasGrundy position inside⟩
  cases symbol with
  | decided => exact iff_of_true trivial (exist known).1
  | hasGrundy => exact iff_of_true trivial (exist known).2
  | n => exact ⟨(exist known).1.resolve_left, fun n p => nomatch Game.Outcome.unique p n⟩
  | _ => exact .rfl

/-- Each statement gives the obligation in its place, in the model of the game. -/
private theorem both_met {given first second} (valid : AllValid (claim.rules.model params) given)
    (h : (Case.fixed params).gives claim given [first, second] = true) :
    ∀ obligation ∈ [first, second], ∀ x : List Int, x.length = obligation.variables →
      obligation.formula.holds (claim.rules.model params) (x ++ params) := by
  obtain _ | ⟨a, _ | ⟨b, _⟩⟩ := given <;> simp only [Case.gives, Bool.and_eq_true, beq_iff_eq, reduceCtorEq, and_false] at h
  simp only [List.forall_mem_cons, ← Case.valid_fixed_iff (claim := claim)]
  exact ⟨fun env sized => Formula.gives_sound h.1.2 (valid a (by simp) env (sized.trans h.1.1.symm)),
    fun env sized => Formula.gives_sound h.2.1.2 (valid b (by simp) env (sized.trans h.2.1.1.symm)), nofun⟩

theorem holds {given} (all : endings.AllEnd claim params) (plain : (Formula.all claim.covers).isPlain = true)
    (valid : AllValid (claim.rules.model params) given)
    (h : (Case.fixed params).gives claim given (endings.holdsObligations claim) = true) : claim.Holds params := by
  refine Claim.holds_iff.2 fun x sized covered => ?_
  have met obligation member sized := both_met valid h obligation member x sized
  have covered := (Formula.holds_plain (model := claim.rules.model params) plain).2 covered
  exact (Formula.holds_exchanged (exchange_right all) (List.drop_left' sized) _ (met _ (.head _) sized covered)).1
    (met _ (.tail _ (.head _)) sized covered)

theorem failsAt {given} {at_ : Terms} (all : endings.AllEnd claim params)
    (plain : ((Formula.all claim.covers).isPlain && at_.arePlain) = true)
    (valid : AllValid (claim.rules.model params) given)
    (h : (Case.fixed params).gives claim given (endings.failsObligations claim at_.toList) = true) :
    claim.FailsAt params (at_.values .plain params) := by
  have ⟨plainCovers, plainPosition⟩ := Bool.and_eq_true_iff.1 plain
  have ⟨covered, consults⟩ := Formula.holds_substitute.1 (both_met valid h _ (.head _) [] rfl)
  have follows := Formula.holds_substitute.1 (both_met valid h _ (.tail _ (.head _)) [] rfl)
  rw [← Terms.values_plain (model := claim.rules.model params) plainPosition, ← Terms.values_toList]
  exact Claim.failsAt_iff.2 ⟨(Formula.holds_plain plainCovers).1 covered,
    (Formula.holds_exchanged (exchange_right all) (List.drop_left' (List.length_map _)) _ consults).1 follows⟩

end Endings
end Mexcert
