import Mexcert.Exchange
import Mexcert.Obligation
import Mexcert.Theory

/-!
# Evidence `move`

A legal move joins two covered positions, at each of which the body implies that the position is P. No move joins two
P-positions, so the body is false at one end.
-/
namespace Mexcert

namespace Claim
variable (claim : Claim) (params : List Int)

/-- The claim covers the position, and calls it P. -/
def NeedsP (a : Tuple claim.rules.size) : Prop :=
  besides claim.covers .plain (a.toList ++ params) (claim.BodyAt params a.toList → (claim.rules.game params).P a)

def FailsByMove (start finish : Tuple claim.rules.size) : Prop :=
  (claim.rules.game params).Follower start [finish] ∧ claim.NeedsP params start ∧ claim.NeedsP params finish

theorem FailsByMove.fails {claim : Claim} {params start finish} (h : claim.FailsByMove params start finish)
    (free : claim.rules.size = claim.free) : claim.Fails params := fun holds =>
  have isP {a} (needs : claim.NeedsP params a) : (claim.rules.game params).P a :=
    have ⟨covered, implies⟩ := besides_iff.1 needs
    implies (holds_iff.1 holds _ (by simp [free]) covered).2
  h.1.not_both_p (isP h.2.1) (isP h.2.2)

end Claim

/-- Treats `grundy(t) = g` apart where `g` is 0, since there it implies P. -/
def Formula.splitZero : Formula → Formula
  | .compare .eq (.call .grundy at_) value =>
    .ite (.compare .eq value (.number 0)) (.atom .zero at_) (.compare .eq (.call .grundy at_) value)
  | .not a => .not a.splitZero
  | .connect connective a b => .connect connective a.splitZero b.splitZero
  | .ite test yes no => .ite test.splitZero yes.splitZero no.splitZero
  | .quantify quantifier range ends body => .quantify quantifier range ends body.splitZero
  | other => other

theorem Formula.holds_splitZero {rules : Rules} {params env} {formula : Formula} :
    formula.splitZero.holds (rules.model params) env ↔ formula.holds (rules.model params) env := by
  fun_induction splitZero generalizing env with
  | case1 _ value =>
    by_cases zero : value.value (rules.model params) env = 0 <;> simp [zero]
    rfl
  | _ => simp only [holds, *]

namespace Rules
variable (rules : Rules)

/-- What is known if the current position is not P. -/
def notP : AtPositions where
  size := rules.size
  known
    | .p => current
    | .zero => .and (.truth !rules.misere) current
    | _ => .truth false
  term _ := .number 0
  formula _ := .truth false
where current := Formula.same (Term.vars 0 rules.size) (Term.vars rules.size rules.size)

theorem notP_right {rules : Rules} {params a} (isNotP : ¬ (rules.game params).P a) :
    rules.notP.Right (rules.model params) (a.toList ++ params) := by
  have current {b : Tuple rules.size} (h : (notP.current rules).holds .plain (b.toList ++ (a.toList ++ params))) :
    b = a := by
    have same := Formula.holds_same.1 h
    rw [Term.values_vars (by simp), Term.values_vars (by simp)] at same
    simpa using congrArg (Tuple.ofList rules.size) same
  intro symbol arguments _ known
  cases symbol with
  | p => exact ⟨rfl, nofun, fun isP => isNotP (current known ▸ isP)⟩
  | zero =>
    have normal : rules.misere = false := by simpa using known.1
    exact ⟨rfl, nofun, fun zero => isNotP (current known.2 ▸ Game.p_of_grundy_eq_zero normal zero)⟩
  | _ => exact known.elim

end Rules

/-- The ends and the choices are terms in the parameters. -/
structure MoveArgument where
  start : Terms
  finish : Terms
  /-- Counted from 0. -/
  move : Nat
  choices : List Term

namespace MoveArgument

/-- The choices lie in their ranges, and satisfy the body. The parameters start at the place `depth`. -/
def withChoices (body : Formula) : List (Range × Terms) → (choices : List Term) → (depth : Nat) → Formula
  | [], _, _ => body
  | (range, ends) :: rest, choices, depth =>
    let choice := (choices.headD (.number 0)).lift depth
    .and (range.formula ends.toList choice) ((withChoices body rest choices.tail (depth + 1)).substitute [choice] 0)

theorem withChoices_chooses {body ranges choices depth env}
    (h : (withChoices body ranges choices depth).holds .plain env) :
    Chooses (body.holds .plain) ranges env := by
  induction ranges generalizing choices depth env with
  | nil => exact h
  | cons first _ ih =>
    exact ⟨_, Terms.values_toList first.2 ▸ Range.holds_formula.1 h.1, ih (Formula.holds_substitute.1 h.2)⟩

variable (argument : MoveArgument) (claim : Claim)

def leadsToFinish (move : Move) : Formula :=
  match move.parts with
  | [part] =>
    let size := claim.rules.size
    .and (claim.rules.legal move)
      (.same (part.position size) ((argument.finish.position size).map (·.lift (move.ranges.length + size))))
  | _ => .truth false

def isLegal : Formula :=
  match claim.rules.moves[argument.move]? with
  | some move => withChoices (argument.leadsToFinish claim move) move.ranges argument.choices claim.rules.size
  | none => .truth false

def isCovered : Formula := .and claim.rules.position (.all claim.covers)

def falseUnlessP : Formula :=
  .and (claim.body.splitZero.consults claim.rules.notP 0) (.not (claim.body.splitZero.exchanged claim.rules.notP 0))

def at_ (end_ : Terms) (formula : Formula) : Obligation := ⟨0, formula.substitute (end_.position claim.rules.size) 0⟩

def obligations : List Obligation :=
  [at_ claim argument.start (isCovered claim), at_ claim argument.finish (isCovered claim),
    at_ claim argument.start (argument.isLegal claim),
    at_ claim argument.start (falseUnlessP claim), at_ claim argument.finish (falseUnlessP claim)]

variable {argument claim} {params : List Int}

private theorem holds_of_met {end_ formula} (met : (at_ claim end_ formula).Met params) :
    formula.holds .plain ((Tuple.ofList claim.rules.size (end_.values .plain params)).toList ++ params) := by
  simpa [at_] using met [] rfl

private theorem needsP {a : Tuple claim.rules.size} (covered : (isCovered claim).holds .plain (a.toList ++ params))
    (needs : (falseUnlessP claim).holds .plain (a.toList ++ params)) : claim.NeedsP params a :=
  besides_iff.2 ⟨covered.2, fun body => Classical.byContradiction fun notP =>
    needs.2 ((Formula.holds_exchanged (Rules.notP_right notP).exchange List.drop_zero _ needs.1).2
      (Formula.holds_splitZero.2 body))⟩

private theorem follower {a : Tuple claim.rules.size} (position : (claim.rules.game params).position a)
    (legal : (argument.isLegal claim).holds .plain (a.toList ++ params)) :
    (claim.rules.game params).Follower a [.ofList claim.rules.size (argument.finish.values .plain params)] := by
  unfold isLegal at legal
  split at legal
  next move numbered =>
    obtain ⟨choices, chosen, leads⟩ := chooses_iff.1 (withChoices_chooses legal)
    unfold leadsToFinish at leads
    split at leads
    next part single =>
      refine Rules.follower_iff.2 ⟨position, move, List.mem_of_getElem? numbered,
        chooses_iff.2 ⟨choices, chosen, (Rules.holds_legal chosen).1 leads.1, ?_⟩⟩
      have same := congrArg (Tuple.ofList claim.rules.size) (Formula.holds_same.1 leads.2)
      simp only [List.map_map, Function.comp_def, Term.value_lift, Rules.drop_to_params chosen, Terms.values_position,
        Tuple.ofList_toList] at same
      simp [Move.result, single, same]
    next => exact leads.elim
  next => exact legal.elim

theorem sound (met : ∀ obligation ∈ argument.obligations claim, obligation.Met params) :
    claim.FailsByMove params (.ofList claim.rules.size (argument.start.values .plain params))
      (.ofList claim.rules.size (argument.finish.values .plain params)) := by
  simp only [obligations, List.forall_mem_cons] at met
  obtain ⟨startCovered, endCovered, legal, startNeeds, endNeeds, _⟩ := met
  exact ⟨follower (holds_of_met startCovered).1 (holds_of_met legal),
    needsP (holds_of_met startCovered) (holds_of_met startNeeds),
      needsP (holds_of_met endCovered) (holds_of_met endNeeds)⟩

end MoveArgument
end Mexcert
