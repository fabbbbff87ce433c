import Mexcert.Exchange
import Mexcert.Invariant.Values

/-!
# The lemma `recursion`

Each call within a group stays in a domain and lowers a measure. So each call in a domain returns, and there the
function equals its body.
-/
namespace Mexcert

theorem Returns.unique {bodies i arguments v w} (first : Returns bodies i arguments v)
    (second : Returns bodies i arguments w) : v = w := by
  induction first generalizing w with
  | body needed value _ enough ih =>
    obtain ⟨otherNeeded, other, right, otherEnough⟩ := second
    let call j b := select (needed j b) (value j b) (other j b)
    refine (enough call fun j b isNeeded => by simp [call, isNeeded]).symm.trans (otherEnough call fun j b known => ?_)
    by_cases isNeeded : needed j b
    · simpa [call, isNeeded] using ih j b isNeeded (right j b known)
    · simp [call, isNeeded]

theorem Returns.recursive_eq {bodies i arguments v} (h : Returns bodies i arguments v) :
    recursive bodies i arguments = v :=
  Returns.unique (Classical.epsilon_spec ⟨v, h⟩) h

theorem withArity_length (body : List Int → Int) (arguments : List Int) :
    withArity arguments.length body arguments = body arguments := by
  induction arguments generalizing body <;> simp [withArity, *]

/-- The formulas are in the arguments that a call writes, and then the parameters. -/
structure Recursion.Entry where
  written : Nat
  givesCondition : Bool
  domain : Formula
  measure : List Term
  ensures : Formula

structure Recursion where
  /-- Each function takes so many of the parameters as its first arguments. -/
  passed : Nat
  bodies : Terms
  entries : List Recursion.Entry
  /-- Each measure has so many terms. -/
  length : Nat

namespace Recursion

def Entry.inside (entry : Entry) : Formula :=
  .and (.all ((Term.vars 0 entry.written).map (.compare .le (.number 0)))) entry.domain

variable (recursion : Recursion) (caller : Entry)

def arities : List Nat := recursion.entries.map (recursion.passed + ·.written)

def measureOf (entry : Entry) : List Term := resize (.number 0) recursion.length entry.measure

/-- The parameters that are passed, and then the arguments of the caller. -/
def ownArguments : List Term := Term.vars caller.written recursion.passed ++ Term.vars 0 caller.written

/-- The induction knows the call with these arguments. The caller's own start at the place `depth`. -/
def isLower (callee : Entry) (arguments : List Term) (depth : Nat) : Formula :=
  .and (callee.inside.substitute arguments (depth + caller.written)) <|
    .lower (.truth true) ((recursion.measureOf callee).map (·.substitute arguments (depth + caller.written)))
      ((recursion.measureOf caller).map (·.lift depth))

/-- Writes each call within the group as one from outside. -/
def exchange : Exchange where
  known
    | depth, .other j, arguments =>
      recursion.entries[j]?.elim (.truth false) fun callee =>
        let written := arguments.toList.drop recursion.passed
        .and (.truth (written.length == callee.written)) <|
          .and (.same (arguments.toList.take recursion.passed) (Term.vars (depth + caller.written) recursion.passed))
            (recursion.isLower caller callee written depth)
    | _, _, _ => .truth false
  term
    | _, .other j, arguments => .recur recursion.arities j recursion.bodies arguments
    | _, _, _ => .number 0
  formula _ _ _ := .truth false

def body (i : Nat) : Term := (recursion.bodies.toList.getD i (.number 0)).fill (recursion.ownArguments caller)

/-- A derivation knows of a function that gives a condition only whether it is 1. -/
def Entry.seen (entry : Entry) (term : Term) : Term :=
  bif entry.givesCondition then .ite (.compare .eq term (.number 1)) (.number 1) (.number 0) else term

def equation (i : Nat) : Formula :=
  .compare .eq (caller.seen (.recur recursion.arities i recursion.bodies (.ofList (recursion.ownArguments caller))))
    (caller.seen ((recursion.body caller i).exchanged (recursion.exchange caller) 0))

/-- The body holds of all natural numbers for so many new variables. -/
def forNaturals (body : Formula) : Nat → Formula
  | 0 => body
  | count + 1 => .quantify .all .upward (.cons (.number 0) .nil) (forNaturals body count)

/-- Each lower call keeps its promise. -/
def promises : Formula :=
  .all <| recursion.entries.map fun callee =>
    let arguments := (Term.vars 0 callee.written).reverse
    forNaturals (.implies (recursion.isLower caller callee arguments callee.written)
      (callee.ensures.substitute arguments (callee.written + caller.written))) callee.written

def owes (formula : Formula) : Obligation :=
  ⟨caller.written, .implies caller.inside (.implies (recursion.promises caller) formula)⟩

def obligations : List Obligation :=
  recursion.entries.zipIdx.flatMap fun (entry, i) =>
    [recursion.owes entry ((recursion.body entry i).consults (recursion.exchange entry) 0),
      recursion.owes entry (.implies (recursion.equation entry i) entry.ensures)]

def fact (i : Nat) : Obligation :=
  recursion.entries[i]?.elim ⟨0, .truth true⟩ fun entry =>
    ⟨entry.written, .implies entry.inside (.and (recursion.equation entry i) entry.ensures)⟩

/-! ## Soundness -/

noncomputable def recurrence : Recurrence := fun call => recursion.arities.zipIdx.map fun entry =>
  withArity entry.1 fun env => (recursion.bodies.values (.calling call) env).getD entry.2 0

def passedOf (params : List Int) : List Int := (List.range' 0 recursion.passed).map (params.getD · 0)

noncomputable def measureAt (entry : Entry) (env : List Int) : List Int :=
  (recursion.measureOf entry).map (·.value .plain env)

/-- The call returns, and keeps its promise. -/
structure Good (params : List Int) (i : Nat) (entry : Entry) (x : List Int) : Prop where
  returns : Returns recursion.recurrence i (recursion.passedOf params ++ x)
    (recursive recursion.recurrence i (recursion.passedOf params ++ x))
  equation : (recursion.equation entry i).holds .plain (x ++ params)
  ensures : entry.ensures.holds .plain (x ++ params)

/-- The hypothesis of the induction, at the caller's arguments `x`. -/
def LowerAreGood (params x : List Int) : Prop :=
  ∀ j callee y, recursion.entries[j]? = some callee → y.length = callee.written →
    callee.inside.holds .plain (y ++ params) →
      Lower (recursion.measureAt callee (y ++ params)) (recursion.measureAt caller (x ++ params)) →
        recursion.Good params j callee y

variable {recursion caller} {params x env : List Int} {i depth : Nat}

private theorem values_passed {start} (beyond : env.drop start = params) :
    (Term.vars start recursion.passed).map (·.value .plain env) = recursion.passedOf params := by
  apply List.ext_getElem <;> simp [Term.vars, passedOf, ← beyond]

private theorem values_ownArguments {model} (sized : x.length = caller.written) :
    (recursion.ownArguments caller).map (·.value model (x ++ params)) = recursion.passedOf params ++ x := by
  rw [ownArguments, List.map_append, Term.values_vars (start := 0) (by simp [sized]),
    ← values_passed (List.drop_left' sized)]
  simp [← sized, Term.vars]

private theorem drop_to_params (sized : x.length = caller.written) (beyond : env.drop depth = x ++ params) :
    env.drop (depth + caller.written) = params := by
  rw [← List.drop_drop, beyond, List.drop_left' sized]

private theorem LowerAreGood.at_ {j callee arguments} (ih : recursion.LowerAreGood caller params x)
    (sized : x.length = caller.written) (beyond : env.drop depth = x ++ params)
    (found : recursion.entries[j]? = some callee) (count : arguments.length = callee.written)
    (h : (recursion.isLower caller callee arguments depth).holds .plain env) :
    recursion.Good params j callee (arguments.map (·.value .plain env)) := by
  refine ih j callee _ found (by simpa using count) (drop_to_params sized beyond ▸ Formula.holds_substitute.1 h.1) ?_
  simpa only [measureAt, List.map_map, Function.comp_def, Term.value_substitute, Term.value_lift, beyond,
    drop_to_params sized beyond] using (Formula.holds_lower.1 h.2).2

private theorem holds_forNaturals {body count} (h : ∀ y : List Int, y.length = count → body.holds .plain (y ++ env)) :
    (forNaturals body count).holds .plain env := by
  induction count generalizing env with
  | zero => exact h [] rfl
  | succ count ih => exact fun u _ => ih fun y sized => by simpa using h (y ++ [u]) (by simp [sized])

private theorem LowerAreGood.promises (ih : recursion.LowerAreGood caller params x) (sized : x.length = caller.written) :
    (recursion.promises caller).holds .plain (x ++ params) := by
  refine Formula.holds_all.2 (List.forall_mem_map.2 fun callee member => holds_forNaturals fun y count lower => ?_)
  obtain ⟨j, found⟩ := List.getElem?_of_mem member
  have beyond : (y ++ (x ++ params)).drop callee.written = x ++ params := List.drop_left' count
  rw [Formula.holds_substitute, drop_to_params sized beyond]
  exact (ih.at_ sized beyond found (by simp [Term.vars]) lower).ensures

private theorem LowerAreGood.right {call : Nat → List Int → Int} (ih : recursion.LowerAreGood caller params x)
    (sized : x.length = caller.written)
    (agrees : ∀ j b, Returns recursion.recurrence j b (recursive recursion.recurrence j b) →
      call j b = recursive recursion.recurrence j b) :
    (recursion.exchange caller).Right .plain (.calling call) (x ++ params) := by
  intro symbol arguments depth env beyond known
  cases symbol with
  | other j =>
    simp only [exchange] at known
    cases found : recursion.entries[j]? <;> rw [found] at known
    · exact known.elim
    · obtain ⟨count, same, lower⟩ := known
      have good := ih.at_ sized beyond found (eq_of_beq (Formula.holds_truth.1 count)) lower
      have returns := good.returns
      rw [← values_passed (drop_to_params sized beyond), ← Formula.holds_same.1 same, ← List.map_append,
        List.take_append_drop, Terms.values_toList] at returns
      exact ⟨(agrees _ _ returns).symm, .rfl⟩
  | _ => exact known.elim

private theorem value_body {call} (found : recursion.entries[i]? = some caller) (sized : x.length = caller.written) :
    (recursion.recurrence call).getD i (fun _ => 0) (recursion.passedOf params ++ x) =
      (recursion.body caller i).value (.calling call) (x ++ params) := by
  have arity : recursion.passed + caller.written = (recursion.passedOf params ++ x).length := by simp [passedOf, sized]
  simp only [recurrence, arities, List.getD_eq_getElem?_getD, List.getElem?_map, List.getElem?_zipIdx, found,
    Option.map_some, Option.getD_some, Nat.zero_add, arity, withArity_length, body, Term.value_fill,
    values_ownArguments sized, ← recursion.bodies.values_toList]
  cases recursion.bodies.toList[i]? <;> simp

private theorem LowerAreGood.good (ih : recursion.LowerAreGood caller params x)
    (met : ∀ obligation ∈ recursion.obligations, obligation.Met params) (found : recursion.entries[i]? = some caller)
    (sized : x.length = caller.written) (inside : caller.inside.holds .plain (x ++ params)) :
    recursion.Good params i caller x := by
  have met := List.forall_mem_flatMap.1 met (caller, i) (List.mk_mem_zipIdx_iff_getElem?.2 found)
  have consults := met _ (.head _) x sized inside (ih.promises sized)
  have returns : Returns recursion.recurrence i (recursion.passedOf params ++ x)
      (((recursion.body caller i).exchanged (recursion.exchange caller) 0).value .plain (x ++ params)) :=
    .body _ (recursive recursion.recurrence) (fun _ _ => id) fun call agrees =>
      (value_body found sized).trans (Term.value_exchanged (ih.right sized agrees) List.drop_zero _ consults).symm
  have equation : (recursion.equation caller i).holds .plain (x ++ params) := by
    have same : recurring recursion.arities (fun model env => recursion.bodies.values model env) i _ = _ :=
      returns.recursive_eq
    cases gives : caller.givesCondition <;> simp [Recursion.equation, Entry.seen, gives, values_ownArguments sized, same]
  exact ⟨returns.recursive_eq ▸ returns, equation, met _ (.tail _ (.head _)) x sized inside (ih.promises sized) equation⟩

theorem sound (i : Nat) (met : ∀ obligation ∈ recursion.obligations, obligation.Met params) :
    (recursion.fact i).Met params := by
  have length_resize (count) (terms : List Term) : (resize (.number 0) count terms).length = count := by
    induction count generalizing terms <;> simp [resize, *]
  have wf := Lower.wellFounded (fun call : Entry × List Int => recursion.measureAt call.1 (call.2 ++ params))
    recursion.length fun _ => by simp [measureAt, measureOf, length_resize]
  have lower (call : Entry × List Int) : recursion.LowerAreGood call.1 params call.2 := by
    induction call using wf.induction with
    | _ call ih => exact fun j callee y found sized inside lower => (ih (callee, y) lower).good met found sized inside
  unfold fact
  cases found : recursion.entries[i]? with
  | none => exact fun _ _ => trivial
  | some entry =>
    intro x sized inside
    have good := (lower (entry, x)).good met found sized inside
    exact ⟨good.equation, good.ensures⟩

end Recursion
end Mexcert
