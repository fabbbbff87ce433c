import Mexcert.Claim
import Mexcert.Derivation
import Mexcert.Simplify

/-! # The formulas that a case owes -/
namespace Mexcert

/-- The parameter values that a case is about. -/
inductive Case
  | fixed (params : List Int)
  /-- All values that the claim ranges over, but these. -/
  | general (others : List (List Int))

/-- A formula in so many variables, and then the parameters. -/
structure Obligation where
  variables : Nat
  formula : Formula

def Obligation.Met (obligation : Obligation) (params : List Int) : Prop :=
  ∀ x : List Int, x.length = obligation.variables → obligation.formula.holds .plain (x ++ params)

namespace Case

def Covers (claim : Claim) (params : List Int) : Case → Prop
  | fixed values => params = values
  | general others => claim.Admits params ∧ params ∉ others

/-- The obligation at all parameter values of the case. -/
def statement (claim : Claim) (obligation : Obligation) : Case → Statement
  | fixed values =>
    ⟨obligation.variables,
      obligation.formula.substitute (Term.vars 0 obligation.variables ++ values.map .number) obligation.variables⟩
  | general others =>
    let noOther := others.map fun values => Formula.not (.same (Term.vars 0 claim.params) (values.map .number))
    let premise := Formula.and (.all claim.admits) (.all noOther)
    ⟨obligation.variables + claim.params, .implies (premise.lift obligation.variables) obligation.formula⟩

theorem met_of_valid {case : Case} {claim params obligation} (covers : case.Covers claim params)
    (valid : (case.statement claim obligation).Valid .plain) : obligation.Met params := by
  intro x sized
  cases case with
  | fixed values =>
    have holds := Formula.holds_substitute.1 (valid x sized)
    rw [List.map_append, Term.values_vars (by omega)] at holds
    simpa [← sized, Function.comp_def, show params = values from covers] using holds
  | general others =>
    obtain ⟨⟨count, admitted⟩, new⟩ := covers
    refine valid (x ++ params) (by simp [statement, sized, count]) (Formula.holds_lift.2 ?_)
    rw [List.drop_left' sized]
    refine ⟨admitted, Formula.holds_all.2 (List.forall_mem_map.2 fun values member same => new ?_)⟩
    have same := Formula.holds_same.1 same
    rw [Term.values_vars (by omega)] at same
    simp [← count, Function.comp_def] at same
    exact same ▸ member

/-- Each statement gives the obligation in its place. -/
def gives (case : Case) (claim : Claim) : List Statement → List Obligation → Bool
  | _, [] => true
  | given :: rest, obligation :: later =>
    let wanted := case.statement claim obligation
    given.arity == wanted.arity && given.formula.gives wanted.formula && gives case claim rest later
  | [], _ => false

theorem all_met {case : Case} {claim params given obligations} (valid : AllValid .plain given)
    (h : case.gives claim given obligations = true) (covers : case.Covers claim params) :
    ∀ obligation ∈ obligations, obligation.Met params := by
  fun_induction gives with
  | case1 => exact nofun
  | case2 given rest obligation later wanted ih =>
    simp only [Bool.and_eq_true, beq_iff_eq] at h
    have ⟨first, others⟩ := List.forall_mem_cons.1 valid
    exact List.forall_mem_cons.2
      ⟨met_of_valid covers fun env sized =>
        Formula.gives_sound h.1.2 (first env (sized.trans h.1.1.symm)), ih others h.2⟩
  | case3 => cases h

end Case

/-- This stands for an obligation that `mexcheck` has folded away. -/
theorem Statement.trivial {model} (arity : Nat) : Statement.Valid model ⟨arity, .truth true⟩ := fun _ _ => True.intro

namespace Rules
variable (rules : Rules)

/-- A formula about the current position, moved to a part of the result of a move. -/
def atPart (move : Move) (part : Terms) (formula : Formula) : Formula :=
  formula.substitute (part.position rules.size) (move.ranges.length + rules.size)

def termAtPart (move : Move) (part : Terms) (term : Term) : Term :=
  term.substitute (part.position rules.size) (move.ranges.length + rules.size)

def legal (move : Move) : Formula :=
  .and (.all move.conditions) (.all (move.parts.map (rules.atPart move · rules.position)))

variable {rules} {move : Move} {a : Tuple rules.size} {params choices : List Int}

theorem drop_to_params (chosen : Choices move.ranges (a.toList ++ params) choices) :
    (choices ++ (a.toList ++ params)).drop (move.ranges.length + rules.size) = params := by
  rw [← List.append_assoc, List.drop_left' (by simp [chosen.length])]

theorem holds_atPart {part formula} (chosen : Choices move.ranges (a.toList ++ params) choices) :
    (rules.atPart move part formula).holds .plain (choices ++ (a.toList ++ params)) ↔
      formula.holds .plain
        ((Tuple.ofList rules.size (part.values .plain (choices ++ (a.toList ++ params)))).toList ++ params) := by
  rw [atPart, Formula.holds_substitute, drop_to_params chosen, Terms.values_position]

theorem value_termAtPart {part term} (chosen : Choices move.ranges (a.toList ++ params) choices) :
    (rules.termAtPart move part term).value .plain (choices ++ (a.toList ++ params)) =
      term.value .plain
        ((Tuple.ofList rules.size (part.values .plain (choices ++ (a.toList ++ params)))).toList ++ params) := by
  rw [termAtPart, Term.value_substitute, drop_to_params chosen, Terms.values_position]

theorem holds_legal (chosen : Choices move.ranges (a.toList ++ params) choices) :
    (rules.legal move).holds .plain (choices ++ (a.toList ++ params)) ↔
      rules.Legal params move (choices ++ (a.toList ++ params)) := by
  simp only [legal, Legal, Move.result, game, Formula.holds, Connective.holds, Formula.holds_all, List.forall_mem_map,
    holds_atPart chosen]

end Rules
end Mexcert
