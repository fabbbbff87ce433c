import Mexcert.Lemmas.Definitions
import Mexcert.Lemmas.General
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

theorem holds (all : endings.AllEnd claim params) (plain : (Formula.all claim.covers).isPlain = true)
    (met : ∀ obligation ∈ endings.holdsObligations claim, obligation.MetIn (claim.rules.model params) params) :
    claim.Holds params := by
  refine Claim.holds_iff.2 fun x sized covered => ?_
  have met obligation member sized := met obligation member x sized
  have covered := (Formula.holds_plain (model := claim.rules.model params) plain).2 covered
  exact (Formula.holds_exchanged (exchange_right all) (List.drop_left' sized) _ (met _ (.head _) sized covered)).1
    (met _ (.tail _ (.head _)) sized covered)

theorem failsAt {at_ : Terms} (all : endings.AllEnd claim params)
    (plain : ((Formula.all claim.covers).isPlain && at_.arePlain) = true)
    (met : ∀ obligation ∈ endings.failsObligations claim at_.toList, obligation.MetIn (claim.rules.model params) params) :
    claim.FailsAt params (at_.values .plain params) := by
  have ⟨plainCovers, plainPosition⟩ := Bool.and_eq_true_iff.1 plain
  have ⟨covered, consults⟩ := Formula.holds_substitute.1 (met _ (.head _) [] rfl)
  have follows := Formula.holds_substitute.1 (met _ (.tail _ (.head _)) [] rfl)
  rw [← Terms.values_plain (model := claim.rules.model params) plainPosition, ← Terms.values_toList]
  exact Claim.failsAt_iff.2 ⟨(Formula.holds_plain plainCovers).1 covered,
    (Formula.holds_exchanged (exchange_right all) (List.drop_left' (List.length_map _)) _ consults).1 follows⟩

end Endings
end Mexcert
