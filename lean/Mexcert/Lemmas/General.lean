import Mexcert.Lemmas.Fact

/-!
# Facts about P and the Grundy value at all parameter values

The game depends on the parameters, so each statement is read in the game that its own last variables give.
-/
namespace Mexcert

def Statement.ValidIn (claim : Claim) (statement : Statement) : Prop :=
  ∀ params : List Int, params.length = claim.params → statement.ValidAt (claim.rules.model params) params

def AllValidIn (claim : Claim) (statements : List Statement) : Prop := ∀ statement ∈ statements, statement.ValidIn claim

variable {claim : Claim} {statement : Statement}

theorem AllValidIn.nil : AllValidIn claim [] := nofun

theorem AllValidIn.cons {rest} (head : statement.ValidIn claim) (tail : AllValidIn claim rest) :
    AllValidIn claim (statement :: rest) :=
  List.forall_mem_cons.2 ⟨head, tail⟩

theorem Derivation.soundIn {derivation : Derivation} {known facts goal} (valid : ∀ model, AllValid model known)
    (validIn : AllValidIn claim facts) (steps : derivation.steps.AllBelow (derivation.checkStep (known ++ facts) goal) [])
    (keeps : (derivation.steps.all fun _ => Step.keeps known.length claim.params goal.arity) = true)
    (concludes : derivation.concludes goal = true) : goal.ValidIn claim := fun params sized =>
  soundAt (valid _) (fun fact member => validIn fact member params sized) steps
    (fun _ _ found => by rw [sized]; exact (Tree.all_find keeps found :)) concludes

theorem Statement.ValidIn.gives {wanted : Statement} (valid : statement.ValidIn claim) (h : statement.gives wanted = true) :
    wanted.ValidIn claim := fun params count env sized ends =>
  have ⟨same, gives⟩ := Bool.and_eq_true_iff.1 h
  Formula.gives_sound gives (valid params count env (sized.trans (Nat.eq_of_beq_eq_true same).symm) ends)

theorem Statement.Valid.inGame (valid : statement.Valid .plain) (h : statement.formula.isPlain = true) :
    statement.ValidIn claim := fun _ _ env sized _ => valid.anywhere h env sized

theorem Statement.ValidIn.plain (valid : statement.ValidIn claim)
    (h : (claim.params.ble statement.arity && statement.formula.isPlain) = true) : statement.Valid .plain := by
  simp only [Bool.and_eq_true, Nat.ble_eq] at h
  intro env sized
  have count : (env.drop (env.length - claim.params)).length = claim.params := by rw [List.length_drop]; omega
  exact (Formula.holds_plain h.2).1 (valid _ count env sized (by rw [count]))

namespace Case
variable {others : List (List Int)} {obligation : Obligation} (plain : (Formula.all claim.admits).isPlain = true)
include plain

private theorem holds_general {model} {x params : List Int} (sized : x.length = obligation.variables)
    (count : params.length = claim.params) :
    ((general others).statement claim obligation).formula.holds model (x ++ params) ↔
      ((general others).Covers claim params → obligation.formula.holds model (x ++ params)) := by
  have values := Term.values_vars (model := model) (env := params) (start := 0) (count := claim.params) (by omega)
  rw [List.drop_zero, List.take_of_length_le (by omega)] at values
  refine imp_congr_left (Formula.holds_lift.trans ?_)
  rw [List.drop_left' sized]
  refine and_congr ((Formula.holds_plain plain).trans (and_iff_right count).symm) ?_
  simp only [Formula.holds_all, List.forall_mem_map, Formula.holds, Formula.holds_same, values]
  simp only [List.map_map, Function.comp_def, Term.value, List.map_id']
  exact ⟨fun unlike member => unlike _ member rfl, fun new _ member same => new (same ▸ member)⟩

/-- What is a fact at each of the parameter values is one at all of them. -/
theorem validIn_of_each (each : ∀ params, (general others).Covers claim params →
      ((fixed params).statement claim obligation).Valid (claim.rules.model params)) :
    ((general others).statement claim obligation).ValidIn claim := by
  intro params count env (sized : env.length = obligation.variables + claim.params) ends
  have first : (env.take (env.length - params.length)).length = obligation.variables := by rw [List.length_take]; omega
  rw [← env.take_append_drop (env.length - params.length), ends, holds_general plain first count]
  exact fun covers => valid_fixed_iff.1 (each params covers) _ first

theorem all_met_general {params given obligations} (valid : AllValidIn claim given)
    (h : (general others).gives claim given obligations = true) (covers : (general others).Covers claim params) :
    ∀ obligation ∈ obligations, obligation.MetIn (claim.rules.model params) params := by
  refine forall_of_gives (fun {given obligation} valid gives x sized => ?_) valid h
  have count := covers.1.1
  refine (holds_general plain sized count).1 (Statement.ValidIn.gives valid gives params count _ ?_ ?_) covers
  · simp [statement, sized, count]
  · simp

end Case
end Mexcert
