import Mexcert.Simplify

/-!
# What the step `unfold` says of a symbol, as theorems

The first variable stands for the value of the symbol.
-/
namespace Mexcert

/-! ## Least and greatest integers -/

private theorem exists_least {property : Int → Prop} {bound : Int} (bounded : ∀ u, property u → bound ≤ u) (w : Int) :
    property w → ∃ v, property v ∧ ∀ u, property u → v ≤ u := by
  induction w using (measure fun w : Int => (w - bound).toNat).wf.induction with
  | _ w ih =>
    intro holds
    by_cases lower : ∃ u, property u ∧ u < w
    · obtain ⟨u, there, below⟩ := lower
      have := bounded u there
      exact ih u (show Int.toNat _ < Int.toNat _ by omega) there
    · exact ⟨w, holds, fun u there => Int.not_lt.1 fun below => lower ⟨u, there, below⟩⟩

theorem least_spec {property : Int → Prop} {bound w : Int} (bounded : ∀ u, property u → bound ≤ u) (holds : property w) :
    property (least property) ∧ ∀ u, property u → least property ≤ u :=
  Classical.epsilon_spec (exists_least bounded w holds)

theorem least_eq {property : Int → Prop} {v : Int} (holds : property v) (first : ∀ u, property u → v ≤ u) :
    least property = v :=
  have spec := least_spec first holds
  Int.le_antisymm (spec.2 v holds) (first _ spec.1)

theorem greatest_spec {property : Int → Prop} {bound w : Int} (bounded : ∀ u, property u → u ≤ bound)
    (holds : property w) : property (greatest property) ∧ ∀ u, property u → u ≤ greatest property := by
  obtain ⟨v, there, first⟩ := exists_least (property := fun u => property (-u)) (bound := -bound)
    (fun u there => by have := bounded _ there; omega) (-w) (by simpa using holds)
  exact Classical.epsilon_spec (p := fun v => property v ∧ ∀ u, property u → u ≤ v)
    ⟨-v, there, fun u holds => by have := first (-u) (by simpa using holds); omega⟩

private theorem exists_bound (list : List Int) : ∃ bound : Nat, ∀ u ∈ list, -bound ≤ u ∧ u < bound := by
  induction list with
  | nil => exact ⟨0, nofun⟩
  | cons first _ ih =>
    obtain ⟨bound, bounds⟩ := ih
    exact ⟨bound + first.natAbs + 1,
      List.forall_mem_cons.2 ⟨by omega, fun u member => by have := bounds u member; omega⟩⟩

private theorem Range.exists_bound {range : Range} (ends : List Int) (proper : range ≠ .integers) :
    ∃ bound, ∀ u, range.contains ends u → bound ≤ u := by
  cases range with
  | closed | halfOpen => exact ⟨_, fun _ => And.left⟩
  | upward => exact ⟨_, fun _ => id⟩
  | among => exact (Mexcert.exists_bound ends).elim fun _ bounds => ⟨_, fun u member => (bounds u member).1⟩
  | integers => contradiction

/-! ## The members of `min`, `max` and `mex` -/

inductive Members
  | these (condition : Formula) (terms : List Term)
  | over (range : Range) (ends : Terms) (rest : Members)

variable {model : Model} {env : List Int}

namespace Members

noncomputable def values (model : Model) (env : List Int) : Members → List Int
  | these condition terms => select (condition.holds model env) (terms.map (·.value model env)) []
  | over range ends rest => (range.values (ends.values model env)).flatMap fun u => rest.values model (u :: env)

/-- Some member passes the test together with the variable at `depth`. The members step over `hidden` variables there. -/
def has (hidden : Nat) (test : Term → Term → Formula) (depth : Nat) : Members → Formula
  | these condition terms =>
    .and (condition.mapVars (skip hidden) depth)
      (.any (terms.map fun term => test (term.mapVars (skip hidden) depth) (.var depth)))
  | over range ends rest =>
    bif range.isFinite then .quantify .some range (ends.mapVars (skip hidden) depth) (rest.has hidden test (depth + 1))
    else .truth false

theorem holds_has {hidden test} (relation : Int → Int → Prop) (members : Members) (bound : List Int)
    (means : ∀ env a b, (test a b).holds model env ↔ relation (a.value model env) (b.value model env)) :
    (members.has hidden test bound.length).holds model (bound ++ env) ↔
      ∃ m ∈ members.values model (bound ++ env.drop hidden), relation m (env.getD 0 0) := by
  have skips := skip_replaces (model := model) hidden env
  induction members generalizing bound with
  | these condition terms =>
    have some_map {α β : Type} (f : α → β) (list : List α) (p : β → Prop) : (∃ b ∈ list.map f, p b) ↔ ∃ a ∈ list, p (f a) := by
      grind
    by_cases holds : condition.holds model (bound ++ env.drop hidden) <;>
      simp [has, values, Formula.holds_mapVars skips, Term.value_mapVars skips, holds, means, List.getElem?_append_right,
        some_map, -List.mem_map]
  | over range ends rest ih =>
    cases finite : range.isFinite
    · cases range <;> simp_all [has, values, Range.values, Range.isFinite]
    · have inner u := ih (u :: bound)
      simp only [List.length_cons, List.cons_append] at inner
      simp only [has, finite, cond_true, Formula.holds, Quantifier.holds, inner, values, List.mem_flatMap,
        Range.mem_values finite, Terms.values_mapVars skips]
      grind

variable {members : Members} {hidden : Nat}

private theorem holds_compare {relation} : (members.has hidden (.compare relation) 0).holds model env ↔
    ∃ m ∈ members.values model (env.drop hidden), relation.holds m (env.getD 0 0) :=
  holds_has relation.holds members [] fun _ _ _ => .rfl

private theorem holds_above : (members.has hidden (fun m v => .compare .lt v m) 0).holds model env ↔
    ∃ m ∈ members.values model (env.drop hidden), env.getD 0 0 < m :=
  holds_has (fun m v => v < m) members [] fun _ _ _ => .rfl

private theorem holds_any : (members.has hidden (fun _ _ => .truth true) 0).holds model env ↔
    ∃ m ∈ members.values model (env.drop hidden), True :=
  holds_has (fun _ _ => True) members [] fun _ _ _ => .rfl

private theorem value_pick {pick} : (Term.pick pick (members.has 1 (.compare .eq) 0)).value model env =
    pick.value (· ∈ members.values model env) := by
  simp [holds_compare]

end Members

/-! ## Sums and nim-sums -/

inductive Join | add | xor

namespace Join

def fold : Join → Fold
  | add => .sum
  | xor => .xor

def operation : Join → Operation
  | add => .add
  | xor => .xor

private theorem value_nil {join : Join} {term} : join.fold.value [] term = 0 := by cases join <;> rfl

private theorem value_concat {join : Join} {values last term} :
    join.fold.value (values ++ [last]) term = join.operation.value (join.fold.value values term) (term last) := by
  cases join <;> simp [fold, operation, Fold.value, Operation.value, sumOver, xorOver]

end Join

private theorem between_empty {low high : Int} (empty : ¬ low ≤ high) : between low high = [] := by
  rw [between, show (high + 1 - low).toNat = 0 by omega]; rfl

private theorem between_concat {low high : Int} (ordered : low ≤ high) :
    between low high = between low (high - 1) ++ [high] := by
  rw [between, show (high + 1 - low).toNat = (high - 1 + 1 - low).toNat + 1 by omega, List.range_succ, List.map_append]
  exact congrArg (_ ++ [·]) (by dsimp only; omega)

theorem nth_map_between {low high u : Int} {term : Int → Int} (inside : low ≤ u ∧ u ≤ high) :
    nth ((between low high).map term) (u - low + 1) = term u := by
  have place : (u - low + 1 - 1).toNat < (high + 1 - low).toNat := by omega
  rw [nth, if_pos (by omega), between, List.map_map, List.getD_eq_getElem?_getD, List.getElem?_map,
    List.getElem?_range place]
  exact congrArg term (by dsimp only; omega)

def Terms.ofList (terms : List Term) : Terms := terms.foldr .cons .nil

@[simp] theorem Terms.values_ofList {terms} : (ofList terms).values model env = terms.map (·.value model env) := by
  induction terms <;> simp_all [ofList]

/-! ## The meanings -/

/-- A term that has a meaning. Each body is under the binder of its range. -/
inductive Unfolding
  | test (test : Formula)
  | entry (code index : Term)
  | between (join : Join) (low high body : Term)
  | among (join : Join) (others : List Term) (last body : Term)
  | code (low high body : Term)
  | least (range : Range) (ends : Terms) (body : Formula)
  | min (members : Members)
  | max (members : Members)
  | mex (members : Members)

namespace Unfolding

def term : Unfolding → Term
  | test condition => .ite condition (.number 1) (.number 0)
  | entry coded index => .apply .entry coded index
  | between join low high body => .fold join.fold .closed (.ofList [low, high]) body
  | among join others last body => .fold join.fold .among (.ofList (others ++ [last])) body
  | code low high body => .fold .code .closed (.ofList [low, high]) body
  | least range ends body => .pick .least (.and (range.formula (ends.toList.map (·.lift 1)) (.var 0)) body)
  | min members => .pick .least (members.has 1 (.compare .eq) 0)
  | max members => .pick .greatest (members.has 1 (.compare .eq) 0)
  | mex members => .pick .mex (members.has 1 (.compare .eq) 0)

private abbrev is (term : Term) := Formula.compare .eq (.var 0) term
private abbrev natural (term : Term) := Formula.compare .le (.number 0) term
private abbrev before (term : Term) := Term.apply .sub term (.number 1)

private abbrev isMemberIfAny (members : Members) :=
  Formula.implies (members.has 0 (fun _ _ => .truth true) 0) (members.has 0 (.compare .eq) 0)

def meaning : Unfolding → Formula
  | test condition => .ite condition (is (.number 1)) (is (.number 0))
  | entry .. => natural (.var 0)
  | between join low high body =>
    let earlier := Term.fold join.fold .closed (.ofList [low, before high]) body
    .ite (.compare .le low high) (is (.apply join.operation earlier (body.substitute [high] 0))) (is (.number 0))
  | among join [] last body => is (.apply join.operation (.number 0) (body.substitute [last] 0))
  | among join others last body =>
    let earlier := Term.fold join.fold .among (.ofList others) body
    .ite (Range.among.formula others last) (is earlier) (is (.apply join.operation earlier (body.substitute [last] 0)))
  | code low high body =>
    let index := Term.apply .add (.apply .sub (.var 0) (low.lift 1)) (.number 1)
    .ite (natural (.var 0))
      (.quantify .all .closed (.ofList [low, high]) (.compare .eq (.apply .entry (.var 1) index) body))
      (.quantify .some .closed (.ofList [low, high]) (.not (natural body)))
  | least .integers _ _ => .truth true
  | least range ends body =>
    .and (.implies (.quantify .some range ends body) (.and (range.formula ends.toList (.var 0)) (body.substitute [.var 0] 0)))
      (.quantify .all range ends (.implies body (.compare .le (.var 1) (.var 0))))
  | min members => .and (isMemberIfAny members) (.not (members.has 0 (.compare .lt) 0))
  | max members => .and (isMemberIfAny members) (.not (members.has 0 (fun m v => .compare .lt v m) 0))
  | mex members =>
    .and (natural (.var 0)) <| .and (.not (members.has 0 (.compare .eq) 0)) <|
      .quantify .all .closed (.ofList [.number 0, before (.var 0)]) (members.has 1 (.compare .eq) 0)

def statement (unfolding : Unfolding) (arity : Nat) : Statement := ⟨arity, .implies (is unfolding.term) unfolding.meaning⟩

attribute [-simp] List.getD_eq_getElem?_getD
attribute [local simp] List.getD_cons_zero List.getD_cons_succ

private theorem of_code {low high body} (h : env.getD 0 0 = (code low high body).term.value model env) :
    (code low high body).meaning.holds model env := by
  simp [term, Fold.value, Range.values] at h
  by_cases coded : 0 ≤ env.getD 0 0
  · have natural := Code.of_nonneg.1 (h ▸ coded)
    simp [meaning, coded, Range.contains, Operation.value]
    exact fun u above below => by rw [h, Code.entry_of natural, nth_map_between ⟨above, below⟩]
  · have negative := mt Code.of_nonneg.2 (h ▸ coded)
    rw [List.forall_mem_map] at negative
    simpa [meaning, coded, Range.contains, mem_between, and_assoc] using negative

private theorem of_least {range ends body} (proper : range ≠ .integers)
    (h : env.getD 0 0 = (least range ends body).term.value model env) : (least range ends body).meaning.holds model env := by
  simp [term, Pick.value, Function.comp_def] at h
  obtain ⟨bound, bounds⟩ := Range.exists_bound (ends.values model env) proper
  have spec w := least_spec (property := fun u => range.contains (ends.values model env) u ∧ body.holds model (u :: env))
    (w := w) fun u both => bounds u both.1
  rw [← h] at spec
  rw [meaning.eq_def]
  simp
  exact ⟨fun u inside holds => (spec u ⟨inside, holds⟩).1, fun u inside holds => (spec u ⟨inside, holds⟩).2 u ⟨inside, holds⟩⟩

private theorem of_mex {members} (h : env.getD 0 0 = (mex members).term.value model env) :
    (mex members).meaning.holds model env := by
  rw [term, Members.value_pick, Pick.value, Mexcert.mex] at h
  obtain ⟨bound, bounds⟩ := exists_bound (members.values model env)
  have spec := least_spec (property := fun v => 0 ≤ v ∧ v ∉ members.values model env) (w := bound) (fun _ => And.left)
    ⟨by omega, fun member => by have := bounds _ member; omega⟩
  rw [← h] at spec
  simp [meaning, Members.holds_compare, Range.contains, Operation.value, spec.1]
  exact fun u natural below => Classical.byContradiction fun missed => by have := spec.2 u ⟨natural, missed⟩; omega

theorem valid (unfolding : Unfolding) (arity : Nat) : (unfolding.statement arity).Valid model := by
  intro env _ (h : env.getD 0 0 = unfolding.term.value model env)
  show unfolding.meaning.holds model env
  cases unfolding with
  | test test => by_cases holds : test.holds model env <;> simpa [term, meaning, holds] using h
  | entry => exact Int.le_trans (Code.entry_nonneg ..) (Int.le_of_eq h.symm)
  | between join low high body =>
    by_cases ordered : low.value model env ≤ high.value model env
    · simp [h, term, meaning, ordered, Range.values, between_concat ordered, Join.value_concat, Operation.value.eq_2]
    · simp [h, term, meaning, ordered, Range.values, between_empty ordered, Join.value_nil]
  | among join others last body =>
    simp only [term, Term.value, Range.values, Terms.values_ofList, List.map_append, List.eraseDups_append] at h
    by_cases repeated : last.value model env ∈ others.map (·.value model env)
    all_goals
      simp [List.removeAll, repeated, List.eraseDups_cons, Join.value_concat, -List.mem_map] at h
      rw [meaning.eq_def]
      split <;> simp_all [Range.contains, Range.values, Join.value_nil, -List.mem_map]
  | code => exact of_code h
  | least range => exact (Classical.em (range = .integers)).elim (· ▸ trivial) (of_least · h)
  | mex => exact of_mex h
  | min members =>
    rw [term, Members.value_pick, Pick.value] at h
    obtain ⟨bound, bounds⟩ := exists_bound (members.values model env)
    have spec w := least_spec (w := w) fun u member => (bounds u member).1
    simp [meaning, Members.holds_compare, Members.holds_any, h]
    exact ⟨fun u member => (spec u member).1, fun u member => (spec u member).2 u member⟩
  | max members =>
    rw [term, Members.value_pick, Pick.value] at h
    obtain ⟨bound, bounds⟩ := exists_bound (members.values model env)
    have spec w := greatest_spec (w := w) fun u member => Int.le_of_lt (bounds u member).2
    simp [meaning, Members.holds_compare, Members.holds_any, Members.holds_above, h]
    exact ⟨fun u member => (spec u member).1, fun u member => (spec u member).2 u member⟩

end Unfolding
end Mexcert
