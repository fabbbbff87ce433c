import Mexcert.Symmetry.Alike
import Mexcert.Theory

/-!
# Renamings of obligations

A renaming is the list of the places from which the variables take their values. It need not be a permutation here.
-/
namespace Mexcert

variable {model : Model}

/-- The renaming turns the first statement into the second. -/
def Statement.turnsInto (first : Statement) (places : List Nat) (second : Statement) : Bool :=
  places.length.beq first.arity && (first.formula.substitute (places.map .var) second.arity).alike second.formula

private theorem Statement.turnsInto_sound {first second : Statement} {places env} (h : first.turnsInto places second)
    (sized : env.length = second.arity) : (places.map (env.getD · 0)).length = first.arity ∧
      (first.formula.holds model (places.map (env.getD · 0)) → second.formula.holds model env) := by
  simp only [turnsInto, Bool.and_eq_true, Nat.beq_eq] at h
  refine ⟨by simp [h.1], ?_⟩
  rw [← Formula.alike_sound h.2, Formula.holds_substitute, List.drop_of_length_le (by omega), List.append_nil, List.map_map]
  exact id

theorem Statement.Valid.renamed {first second : Statement} {places} (valid : first.Valid model)
    (h : first.turnsInto places second = true) : second.Valid model := fun _ sized =>
  have ⟨count, passes⟩ := turnsInto_sound h sized
  passes (valid _ count)

/-- In the order of a dictionary, the variables at the first places do not come after those at the second, or else
`earlier` holds. -/
def Formula.precedes (earlier : Formula) : List Nat → List Nat → Formula
  | own :: later, image :: images =>
    .and (.or earlier (.compare .le (.var own) (.var image)))
      (precedes (.or earlier (.compare .lt (.var own) (.var image))) later images)
  | _, _ => .truth true

private theorem Formula.lower_of_not_precedes {earlier own images} {env : List Int} {least : Int}
    (bounded : ∀ place, least ≤ env.getD place 0) (h : ¬ (precedes earlier own images).holds model env) :
    ¬ earlier.holds model env ∧ Lower (images.map (env.getD · 0 - least)) (own.map (env.getD · 0 - least)) := by
  fun_induction precedes with
  | case1 _ _ _ image _ ih =>
    have := bounded image
    simp only [holds, Connective.holds, Relation.holds, Term.value, List.map_cons, Lower] at h ih ⊢
    grind
  | case2 => exact (h trivial).elim

/-- The statement only where the variables come before all their images. -/
def Statement.narrowed (statement : Statement) (renamings : List (List Nat)) : Statement :=
  let premises := renamings.map (Formula.precedes (.truth false) (List.range statement.arity))
  ⟨statement.arity, .implies (.all premises) statement.formula⟩

private theorem exists_below (env : List Int) : ∃ least : Int, least ≤ 0 ∧ ∀ u ∈ env, least ≤ u := by
  induction env with
  | nil => exact ⟨0, by simp⟩
  | cons first _ ih =>
    obtain ⟨least, negative, bounds⟩ := ih
    exact ⟨min least first, by omega, List.forall_mem_cons.2 ⟨by omega, fun u member => by have := bounds u member; omega⟩⟩

def Statement.HasSymmetries (statement : Statement) (renamings : List (List Nat)) : Prop :=
  ∀ places ∈ renamings, statement.turnsInto places statement = true

theorem Statement.HasSymmetries.nil {statement : Statement} : statement.HasSymmetries [] := nofun

theorem Statement.HasSymmetries.cons {statement : Statement} {places rest} (head : statement.turnsInto places statement = true)
    (tail : statement.HasSymmetries rest) : statement.HasSymmetries (places :: rest) :=
  List.forall_mem_cons.2 ⟨head, tail⟩

/-- If the statement fails anywhere, it fails at a least tuple, which comes before all its images. -/
theorem Statement.valid_of_narrowed {statement : Statement} {renamings} (valid : (statement.narrowed renamings).Valid model)
    (h : statement.HasSymmetries renamings) : statement.Valid model := by
  intro env
  obtain ⟨least, negative, bounds⟩ := exists_below env
  have wf := Lower.wellFounded (fun env : List Int => (List.range statement.arity).map (env.getD · 0 - least))
    statement.arity (by simp)
  induction env using wf.induction with
  | _ env ih =>
    refine fun sized => Classical.byContradiction fun fails => fails <| valid env sized <|
      Formula.holds_all.2 <| List.forall_mem_map.2 fun places member => Classical.byContradiction fun after => ?_
    have bounded place : least ≤ env.getD place 0 := by
      rw [List.getD_eq_getElem?_getD]
      cases found : env[place]? with
      | none => exact negative
      | some u => exact bounds u (List.mem_of_getElem? found)
    have ⟨count, passes⟩ := turnsInto_sound (model := model) (h places member) sized
    refine fails (passes (ih _ ?_ (List.forall_mem_map.2 fun place _ => bounded place) count))
    refine cast (congrArg (Lower · _) ?_) (Formula.lower_of_not_precedes bounded after).2
    rw [List.length_map] at count
    refine List.ext_getElem (by simp [count]) fun place inside _ => ?_
    rw [List.length_map] at inside
    simp [inside]

end Mexcert
