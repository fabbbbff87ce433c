import Mexcert.Exchange
import Mexcert.Invariant.Values

/-!
# Evidence `invariant`

Once a formula is known to give the values in a region, it is put into the claim.
-/
namespace Mexcert

inductive ValueFormula
  | p (isP : Formula)
  | grundy (value : Term)

structure Invariant where
  region : Formula
  formula : ValueFormula
  measure : List Term

namespace Invariant
variable (invariant : Invariant) (claim : Claim)

def regionOf : Region := ⟨claim.rules, invariant.region, invariant.measure⟩

def valueObligations : List Obligation :=
  match invariant.formula with
  | .p isP => (invariant.regionOf claim).outcomeObligations isP
  | .grundy value => (invariant.regionOf claim).valueObligations value

def isP : Formula :=
  match invariant.formula with
  | .p isP => isP
  | .grundy value => .compare .eq value (.number 0)

def exchange : AtPositions where
  size := claim.rules.size
  known symbol :=
    match symbol, invariant.formula with
    | .p, _ | .n, _ | .decided, _ | .grundy, .grundy _ | .hasGrundy, .grundy _ => (invariant.regionOf claim).inside
    | _, _ => .truth false
  term symbol :=
    match symbol, invariant.formula with
    | .grundy, .grundy value => value
    | _, _ => .number 0
  formula
    | .p => invariant.isP
    | .n => .not invariant.isP
    | .decided | .hasGrundy => .truth true
    | _ => .truth false

def holdsObligations : List Obligation :=
  ⟨claim.free, .implies (.all claim.covers) (claim.whole.consults (invariant.exchange claim) claim.free)⟩ ::
    ⟨claim.free, .implies (.all claim.covers) (claim.whole.exchanged (invariant.exchange claim) claim.free)⟩ ::
      invariant.valueObligations claim

def failsObligations (at_ : List Term) : List Obligation :=
  let consults := Formula.and (.all claim.covers) (claim.opposite.consults (invariant.exchange claim) at_.length)
  ⟨0, consults.substitute at_ 0⟩ ::
    ⟨0, (claim.opposite.exchanged (invariant.exchange claim) at_.length).substitute at_ 0⟩ ::
      invariant.valueObligations claim

variable {invariant claim} {params : List Int}

open Classical in
private theorem outcome (met : ∀ obligation ∈ invariant.valueObligations claim, obligation.Met params)
    {a : Tuple claim.rules.size} (inside : (invariant.regionOf claim).inside.holds .plain (a.toList ++ params)) :
    (claim.rules.game params).Outcome [a] (decide (invariant.isP.holds .plain (a.toList ++ params))) := by
  obtain ⟨region, isP | value, measure⟩ := invariant
  · exact Region.outcomes met inside.1 inside.2
  · have ⟨normal, natural, grundy⟩ :=
      Region.values (region := ⟨claim.rules, region, measure⟩) (a := a) met inside.1 inside.2
    refine cast (congrArg _ (Bool.eq_iff_iff.2 ?_)) (grundy.outcome normal)
    simp only [beq_iff_eq, decide_eq_true_eq]
    exact ⟨fun zero => Int.le_antisymm (Int.toNat_eq_zero.1 zero) natural, congrArg Int.toNat⟩

theorem exchange_right (met : ∀ obligation ∈ invariant.valueObligations claim, obligation.Met params) :
    (invariant.exchange claim).Right (claim.rules.model params) params := by
  intro symbol arguments _ known
  cases symbol with
  | p => exact ⟨rfl, ((outcome met known).p_iff.trans (by simp only [decide_eq_true_eq]; rfl)).symm⟩
  | n => exact ⟨rfl, ((outcome met known).n_iff.trans (by simp only [decide_eq_false_iff_not]; rfl)).symm⟩
  | decided => exact ⟨rfl, iff_of_true trivial (outcome met known).decided⟩
  | grundy =>
    obtain ⟨region, isP | value, measure⟩ := invariant
    · exact known.elim
    · have ⟨_, natural, grundy⟩ := Region.values met known.1 known.2
      exact ⟨(grundy.grundy_eq.trans (Int.toNat_of_nonneg natural)).symm, .rfl⟩
  | hasGrundy =>
    obtain ⟨region, isP | value, measure⟩ := invariant
    · exact known.elim
    · exact ⟨rfl, iff_of_true trivial ⟨_, (Region.values met known.1 known.2).2.2⟩⟩
  | _ => exact known.elim

theorem holds (met : ∀ obligation ∈ invariant.holdsObligations claim, obligation.Met params) : claim.Holds params := by
  simp only [holdsObligations, List.forall_mem_cons] at met
  obtain ⟨consults, follows, values⟩ := met
  exact Claim.holds_iff.2 fun x sized covered =>
    (Formula.holds_exchanged (exchange_right values).exchange (List.drop_left' sized) _ (consults x sized covered)).1
      (follows x sized covered)

theorem failsAt {at_} (met : ∀ obligation ∈ invariant.failsObligations claim at_, obligation.Met params) :
    claim.FailsAt params (at_.map (·.value .plain params)) := by
  simp only [failsObligations, List.forall_mem_cons] at met
  obtain ⟨consults, follows, values⟩ := met
  have ⟨covered, consults⟩ := Formula.holds_substitute.1 (consults [] rfl)
  exact Claim.failsAt_iff.2 ⟨covered,
    (Formula.holds_exchanged (exchange_right values).exchange (List.drop_left' (List.length_map _)) _ consults).1
      (Formula.holds_substitute.1 (follows [] rfl))⟩

end Invariant
end Mexcert
