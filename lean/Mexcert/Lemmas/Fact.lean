import Mexcert.Exchange
import Mexcert.Obligation

/-!
# What a lemma gives to later derivations

A fact is a statement that is valid in the model of the derivations. Only P and the Grundy value depend on that model.
-/
namespace Mexcert

def Exchange.nothing : Exchange := ⟨fun _ _ _ => .truth false, fun _ _ _ => .number 0, fun _ _ _ => .truth false⟩

/-- It consults no position, so it means the same in every model. -/
def Formula.isPlain (formula : Formula) : Bool := (formula.simplify.consults .nothing 0).simplify = .truth true

def Terms.arePlain (terms : Terms) : Bool := (terms.consults .nothing 0).simplify = .truth true

variable {model other : Model} {env : List Int}

private theorem nothing_right {target outer} : Exchange.nothing.Right target model outer := fun _ _ _ _ _ => nofun

private theorem holds_of_simplify {formula : Formula} (h : decide (formula.simplify = .truth true)) :
    formula.holds .plain env :=
  (formula.holds_simplify env).1 (of_decide_eq_true h ▸ trivial)

theorem Formula.holds_plain {formula : Formula} (h : formula.isPlain) :
    formula.holds model env ↔ formula.holds .plain env := by
  have same (model) := formula.simplify.holds_exchanged (model := model) nothing_right rfl (holds_of_simplify (env := env) h)
  simpa only [holds_simplify] using (same model).symm.trans (same .plain)

theorem Terms.values_plain {terms : Terms} (h : terms.arePlain) : terms.values model env = terms.values .plain env :=
  have same (model) := terms.values_exchanged (model := model) nothing_right rfl (holds_of_simplify (env := env) h)
  (same model).symm.trans (same .plain)

theorem Statement.Valid.anywhere {statement : Statement} (valid : statement.Valid model)
    (h : statement.formula.isPlain = true) : statement.Valid other :=
  fun env sized => (Formula.holds_plain h).2 ((Formula.holds_plain h).1 (valid env sized))

def Obligation.MetIn (obligation : Obligation) (model : Model) (params : List Int) : Prop :=
  ∀ x : List Int, x.length = obligation.variables → obligation.formula.holds model (x ++ params)

namespace Case
variable {claim : Claim} {obligation : Obligation}

theorem valid_fixed_iff {params} : ((fixed params).statement claim obligation).Valid model ↔
    obligation.MetIn model params := by
  refine forall_congr' fun x => imp_congr_right fun (sized : x.length = obligation.variables) => ?_
  simp only [statement, Formula.holds_substitute]
  rw [List.map_append, Term.values_vars (by omega)]
  simp [← sized, Function.comp_def]

/-- Whatever passes from a statement to an obligation that it gives, passes from the one list to the other. -/
theorem forall_of_gives {case : Case} {given obligations} {p : Statement → Prop} {q : Obligation → Prop}
    (passes : ∀ {given obligation}, p given → given.gives (case.statement claim obligation) = true → q obligation)
    (all : ∀ statement ∈ given, p statement) (h : case.gives claim given obligations = true) :
    ∀ obligation ∈ obligations, q obligation := by
  fun_induction gives with
  | case1 => exact nofun
  | case2 _ _ _ _ _ ih =>
    simp only [Bool.and_eq_true, beq_iff_eq] at h
    have ⟨first, others⟩ := List.forall_mem_cons.1 all
    exact List.forall_mem_cons.2 ⟨passes first (Bool.and_eq_true_iff.2 ⟨Nat.beq_eq ▸ h.1.1, h.1.2⟩), ih others h.2⟩
  | case3 => cases h

theorem all_met_fixed {params given obligations} (valid : AllValid model given)
    (h : (fixed params).gives claim given obligations = true) : ∀ obligation ∈ obligations, obligation.MetIn model params :=
  forall_of_gives (fun valid gives => valid_fixed_iff.1 (Statement.Valid.gives valid gives)) valid h

/-- What is met at all parameter values of the case is a fact. -/
theorem valid_of_met {case : Case} (met : ∀ params, case.Covers claim params → obligation.Met params) :
    (case.statement claim obligation).Valid .plain := by
  cases case with
  | fixed values => exact valid_fixed_iff.2 (met values rfl)
  | general others =>
    intro env (sized : env.length = obligation.variables + claim.params) premise
    have ⟨admitted, new⟩ := Formula.holds_lift.1 premise
    have count : (env.drop obligation.variables).length = claim.params := by simp [sized]
    rw [← env.take_append_drop obligation.variables]
    refine met _ ⟨⟨count, admitted⟩, fun member => ?_⟩ _ (by simp [sized])
    refine Formula.holds_all.1 new _ (List.mem_map_of_mem member) (Formula.holds_same.2 ?_)
    rw [Term.values_vars (by omega), ← count, List.drop_zero, List.take_length, List.map_map]
    exact (List.map_id _).symm

end Case
end Mexcert
