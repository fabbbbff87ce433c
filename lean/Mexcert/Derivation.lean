import Mexcert.Derivation.Fact
import Mexcert.Derivation.Normalize

/-!
# Proofs by induction

A derivation leads from the negation of its goal to a false fact. It is checked for any model of the function symbols,
and from any statements that are already known to hold in that model.
-/
namespace Mexcert

inductive Rule
  /-- The fact follows from the negation of the goal. -/
  | goal
  /-- It follows from the known statement with this number, at these values. -/
  | use (number : Nat) (env : List Polynomial)
  /-- At these values the measure is negative, or no lower, or the goal holds. -/
  | induct (env : List Polynomial)
  /-- It is a clause. The negations of its literals, times these factors, add up to a negative constant. -/
  | linear (factors : List Nat)
  /-- It is a clause, whose negation contradicts these earlier facts. -/
  | resolve (facts : List Nat)

structure Step where
  fact : Fact
  rule : Rule

structure Derivation where
  measure : Term
  atoms : Atoms
  /-- Each says that its polynomial is at least 0. -/
  inequalities : Tree Polynomial
  steps : Tree Step
  last : Nat

namespace Derivation
variable (derivation : Derivation)

/-- The polynomial that is at least 0 just if the literal is true. -/
def literal (number : Nat) : Polynomial :=
  let p := (derivation.inequalities.find (number.div 2)).getD []
  bif (number.mod 2).beq 0 then p else p.opposite

/-- The first variable is the place of one of so many parts, but not this place. -/
def elsewhere (parts place : Int) : Formula :=
  .and (.and (.compare .le (.number 1) (.var 0)) (.compare .le (.var 0) (.number parts)))
    (.or (.compare .lt (.var 0) (.number place)) (.compare .lt (.number place) (.var 0)))

/-- The fact follows from the formula, part by part. -/
def follows : Fact → Formula → List Polynomial → Bool
  | .truth true, _, _ => true
  | .truth false, formula, env =>
    match formula.view true with
    | .truth value => !value
    | view => (Atoms.excess (derivation.atoms.normalize env) view).any (·.asConstant.any (· < 0))
  | .literal number, formula, env =>
    (Atoms.excess (derivation.atoms.normalize env) (formula.view true)).any fun p =>
      p.same (derivation.literal number) || p.round.same (derivation.literal number)
  | .and a b, formula, env =>
    match formula.view true with
    | .and left right => follows a left env && follows b right env
    | _ => follows a formula env && follows b formula env
  | .or a b, formula, env =>
    match formula.view true with
    | .or left right => follows a left env && follows b right env
    | _ => false
  | .at value fact, formula, env =>
    match formula.view true with
    | .all body => follows fact body (value :: env)
    | _ => false
  | .named atom fact, formula, env =>
    match formula.view true with
    | .some body => derivation.atoms.defines (.witness body) env atom && follows fact body (.atom atom :: env)
    | _ => false
  | .split atom count place other here, formula, env =>
    let parts := formula.alternatives count
    derivation.atoms.defines (.place parts) env atom && follows other (elsewhere parts.length place) [.atom atom] &&
      follows here (parts.getD (place - 1) (.truth false)) env

/-- The sum of the negated literals of a clause, each times its factor. -/
def combination : Fact → List Nat → Option Polynomial
  | .truth false, _ => some []
  | .or (.literal number) rest, factor :: factors =>
    (combination rest factors).map fun sum =>
      let denial := derivation.literal (number.xor 1)
      sum.add (bif factor.beq 1 then denial else denial.scale factor)
  | _, _ => none

def ownAtoms (arity : Nat) : List Polynomial := (List.range arity).map .atom

/-- The first measure is negative, or not below the second. -/
def noDescent : Formula := .or (.compare .lt (.var 0) (.number 0)) (.compare .le (.var 1) (.var 0))

def factBefore (bound number : Nat) : Option Fact :=
  bif number.blt bound then (derivation.steps.find number).map (·.fact) else none

def checkStep (known : List Statement) (goal : Statement) (number : Nat) : Step → Bool
  | ⟨fact, .goal⟩ => derivation.follows fact goal.formula.not (ownAtoms goal.arity)
  | ⟨fact, .use place env⟩ =>
    known[place]?.any fun used => env.length.beq used.arity && derivation.follows fact used.formula env
  | ⟨.or measures fact, .induct env⟩ =>
    env.length.beq goal.arity && derivation.follows fact goal.formula env &&
      (derivation.atoms.normalize env derivation.measure).any fun there =>
        (derivation.atoms.normalize (ownAtoms goal.arity) derivation.measure).any fun here =>
          derivation.follows measures noDescent [there, here]
  | ⟨_, .induct _⟩ => false
  | ⟨fact, .linear factors⟩ => (derivation.combination fact factors).any (·.asConstant.any (· < 0))
  | ⟨fact, .resolve facts⟩ => fact.denials.any (Fact.absurd (derivation.factBefore number) facts)

/-- All that is to be checked apart from the steps. -/
def concludes (goal : Statement) : Bool :=
  derivation.atoms.isOrdered goal.arity && (derivation.steps.find derivation.last).any (·.fact.isRefuted 0)

def IsTrue (values : Nat → Int) (number : Nat) : Prop := 0 ≤ (derivation.literal number).value values

variable {derivation} {model : Model} {values : Nat → Int}

theorem opposed : Fact.Opposed (derivation.IsTrue values) := by
  intro number
  have half : (number ^^^ 1).div 2 = number.div 2 := (Nat.xor_div_two).trans (Nat.xor_zero _)
  have flips : (number ^^^ 1).mod 2 = 0 ↔ ¬ number.mod 2 = 0 := by
    have := @Nat.xor_mod_two_eq_one number 1
    show (number ^^^ 1) % 2 = 0 ↔ ¬ number % 2 = 0
    omega
  simp only [IsTrue, literal, half, Bool.cond_eq_ite, Nat.beq_eq, flips]
  by_cases even : number.mod 2 = 0 <;>
    simp only [even, not_true, not_false_iff, if_true, if_false, Polynomial.value_opposite] <;>
    omega

private theorem negative {p : Polynomial} (h : p.asConstant.any (· < 0)) : p.value values < 0 := by
  obtain ⟨value, isConstant, below⟩ := (Option.any_eq_true ..).1 h
  simpa [Polynomial.value_asConstant isConstant] using below

theorem follows_sound {fact formula env} (fit : derivation.atoms.Fit model values)
    (h : derivation.follows fact formula env)
    (holds : formula.holds model (env.map (·.value values))) : fact.holds (derivation.IsTrue values) := by
  induction fact generalizing formula env
  all_goals have viewed := Formula.holds_view.2 (iff_of_true holds (rfl : true = true))
  case truth value =>
    cases value
    · rw [follows] at h
      split at h
      · simp_all
      · obtain ⟨p, excess, below⟩ := (Option.any_eq_true ..).1 h
        have := (Atoms.Normalizes.excess (fit.normalize env) excess).2 viewed
        have := negative (values := values) below
        omega
    · rfl
  case literal number =>
    obtain ⟨p, excess, same⟩ := (Option.any_eq_true ..).1 h
    have natural := (Atoms.Normalizes.excess (fit.normalize env) excess).2 viewed
    rcases Bool.or_eq_true_iff.1 same with same | same <;> simpa [IsTrue, ← Polynomial.eq_of_same same] using natural
  case and first second =>
    rw [follows] at h
    split at h <;> rw [Bool.and_eq_true] at h
    next view => rw [view] at viewed; exact ⟨first h.1 viewed.1, second h.2 viewed.2⟩
    next => exact ⟨first h.1 holds, second h.2 holds⟩
  case or first second =>
    rw [follows] at h
    split at h
    next view => rw [view] at viewed; rw [Bool.and_eq_true] at h; exact viewed.imp (first h.1) (second h.2)
    next => cases h
  case «at» ih =>
    rw [follows] at h
    split at h
    next view => rw [view] at viewed; exact ih h (viewed _)
    next => cases h
  case named ih =>
    rw [follows] at h
    split at h
    next view =>
      rw [view] at viewed
      rw [Bool.and_eq_true] at h
      refine ih h.2 ?_
      rw [List.map_cons, Polynomial.value_atom, fit.defines h.1]
      exact Classical.epsilon_spec viewed
    next => cases h
  case split atom count place _ _ other here =>
    simp only [follows, Bool.and_eq_true] at h
    have ⟨inside, chosen⟩ := Head.place_spec (Formula.some_alternative (count := count) holds)
    rw [← fit.defines h.1.1] at inside chosen
    by_cases same : values atom = place
    · exact .inr (here h.2 (by rwa [same] at chosen))
    · exact .inl (other h.1.2 (by simp [elsewhere]; omega))

theorem combination_sound {fact factors sum} (h : derivation.combination fact factors = some sum)
    (fails : ¬ fact.holds (derivation.IsTrue values)) : 0 ≤ sum.value values := by
  fun_induction combination generalizing sum with
  | case1 => cases h; simp
  | case2 number rest factor factors ih =>
    obtain ⟨later, combined, rfl⟩ := Option.map_eq_some_iff.1 h
    have denial : derivation.IsTrue values (number.xor 1) := (opposed number).2 (fails <| .inl ·)
    rw [Polynomial.value_add]
    refine Int.add_nonneg (ih combined (fails <| .inr ·)) ?_
    cases factor.beq 1
    · rw [cond_false, Polynomial.value_scale]; exact Int.mul_nonneg (by omega) denial
    · exact denial
  | case3 => cases h

end Derivation

def AllValid (model : Model) (statements : List Statement) : Prop := ∀ statement ∈ statements, statement.Valid model

theorem AllValid.nil {model} : AllValid model [] := nofun

theorem AllValid.cons {model statement rest} (head : Statement.Valid model statement) (tail : AllValid model rest) :
    AllValid model (statement :: rest) :=
  List.forall_mem_cons.2 ⟨head, tail⟩

/-- The statement holds wherever its last variables have these values. -/
def Statement.ValidAt (model : Model) (params : List Int) (statement : Statement) : Prop :=
  ∀ env : List Int, env.length = statement.arity → env.drop (env.length - params.length) = params →
    statement.formula.holds model env

/-- The step puts no other values for the last `count` of the goal's variables, unless it uses one of the first `free`
known statements. -/
def Step.keeps (free count arity : Nat) (step : Step) : Bool :=
  let keeps env := Polynomial.allSame (env.drop (env.length - count)) ((Derivation.ownAtoms arity).drop (arity - count))
  match step.rule with
  | .use place env => place.blt free || keeps env
  | .induct env => keeps env
  | _ => true

namespace Derivation
variable {derivation : Derivation} {model : Model} {known : List Statement} {goal : Statement} {params : List Int}

/-- The goal is false at `env`, and true at the same parameters wherever the measure is a lower natural number. -/
structure LeastFailure (model : Model) (params : List Int) (goal : Statement) (measure : Term) (env : List Int) : Prop where
  ends : env.drop (goal.arity - params.length) = params
  fails : ¬ goal.formula.holds model env
  least (other : List Int) : other.length = goal.arity → other.drop (other.length - params.length) = params →
    0 ≤ measure.value model other → measure.value model other < measure.value model env → goal.formula.holds model other

theorem checkStep_sound {values number step free}
    (valid : ∀ place used, known[place]? = some used → (place < free → used.Valid model) ∧ used.ValidAt model params)
    (fit : derivation.atoms.Fit model values)
    (failure : LeastFailure model params goal derivation.measure ((ownAtoms goal.arity).map (·.value values)))
    (earlier : ∀ other fact, derivation.factBefore number other = some fact → fact.holds (derivation.IsTrue values))
    (h : derivation.checkStep known goal number step) (keeps : step.keeps free params.length goal.arity) :
    step.fact.holds (derivation.IsTrue values) := by
  have kept {env : List Polynomial}
      (same : Polynomial.allSame (env.drop (env.length - params.length)) ((ownAtoms goal.arity).drop (goal.arity - params.length))) :
      (env.map (·.value values)).drop ((env.map (·.value values)).length - params.length) = params := by
    rw [List.length_map, ← List.map_drop, Polynomial.eq_of_allSame same, List.map_drop, failure.ends]
  revert h keeps
  fun_cases checkStep <;> intro h keeps
  · exact follows_sound fit h failure.fails
  · simp only [Option.any_eq_true, Bool.and_eq_true, Nat.beq_eq] at h
    obtain ⟨used, found, sized, follows⟩ := h
    refine follows_sound fit follows ?_
    rcases Bool.or_eq_true_iff.1 keeps with isFree | same
    · exact (valid _ used found).1 (by simpa using isFree) _ (by simpa using sized)
    · exact (valid _ used found).2 _ (by simpa using sized) (kept same)
  next env =>
    simp only [Option.any_eq_true, Bool.and_eq_true, Nat.beq_eq] at h
    obtain ⟨⟨sized, hypothesis⟩, there, isThere, here, isHere, measures⟩ := h
    by_cases descends : 0 ≤ there.value values ∧ there.value values < here.value values
    · rw [fit.normalize _ isThere, fit.normalize _ isHere] at descends
      exact .inr (follows_sound fit hypothesis (failure.least _ (by simpa using sized) (kept keeps) descends.1 descends.2))
    · exact .inl (follows_sound fit measures (by simp [noDescent]; omega))
  · cases h
  · obtain ⟨sum, combined, below⟩ := (Option.any_eq_true ..).1 h
    exact Classical.byContradiction fun fails => Int.not_le.2 (negative below) (combination_sound combined fails)
  · obtain ⟨denials, denied, absurd⟩ := (Option.any_eq_true ..).1 h
    exact Classical.byContradiction fun fails =>
      Fact.absurd_sound opposed earlier absurd (Fact.denials_sound opposed denied fails)

/-- The model may depend on the parameters, if the steps keep those. -/
theorem soundAt {facts : List Statement} (valid : AllValid model known) (validAt : ∀ fact ∈ facts, fact.ValidAt model params)
    (steps : derivation.steps.AllBelow (derivation.checkStep (known ++ facts) goal) [])
    (keeps : ∀ number step, derivation.steps.find number = some step → step.keeps known.length params.length goal.arity)
    (concludes : derivation.concludes goal = true) : goal.ValidAt model params := by
  obtain ⟨ordered, last⟩ := Bool.and_eq_true_iff.1 concludes
  obtain ⟨last, isLast, refuted⟩ := (Option.any_eq_true ..).1 last
  have usable (place : Nat) (used : Statement) (found : (known ++ facts)[place]? = some used) :
      (place < known.length → used.Valid model) ∧ used.ValidAt model params :=
    ⟨fun early => valid used (List.mem_of_getElem? (List.getElem?_append_left early ▸ found)),
      (List.mem_append.1 (List.mem_of_getElem? found)).elim (fun member env sized _ => valid used member env sized)
        (validAt used)⟩
  intro env
  induction env using (_root_.measure fun env => (derivation.measure.value model env).toNat).wf.induction with
  | _ env ih =>
    refine fun sized ends => Classical.byContradiction fun fails => ?_
    obtain ⟨values, fit, own⟩ := Atoms.exists_fit (model := model) (sized ▸ ordered)
    have own : (ownAtoms goal.arity).map (·.value values) = env := by
      simpa [ownAtoms, Function.comp_def, sized] using own
    have failure : LeastFailure model params goal derivation.measure env :=
      ⟨sized ▸ ends, fails, fun other sized ends _ _ => ih other (show Int.toNat _ < Int.toNat _ by omega) sized ends⟩
    have facts number : ∀ step, derivation.steps.find number = some step →
      step.fact.holds (derivation.IsTrue values) := by
      induction number using Nat.strongRecOn with
      | _ number earlier =>
        refine fun step found => checkStep_sound usable fit (own ▸ failure) (fun other fact cited => ?_)
          (Tree.all_find steps found) (keeps _ _ found)
        simp only [factBefore, Bool.cond_eq_ite, Nat.blt_eq, Option.ite_none_right_eq_some,
          Option.map_eq_some_iff] at cited
        obtain ⟨before, step, found, rfl⟩ := cited
        exact earlier other before step found
    exact Fact.isRefuted_sound opposed (by simp [Fact.AllTrue]) refuted (facts _ _ isLast)

theorem sound (valid : AllValid model known) (steps : derivation.steps.AllBelow (derivation.checkStep known goal) [])
    (concludes : derivation.concludes goal = true) : goal.Valid model := by
  refine fun env sized => soundAt (params := []) (facts := []) valid nofun (by rwa [List.append_nil])
    (fun _ step _ => ?_) concludes env sized (by simp)
  have none : (ownAtoms goal.arity).drop goal.arity = [] := by simp [ownAtoms]
  unfold Step.keeps
  split <;> simp [none, Polynomial.allSame]

end Derivation
end Mexcert
