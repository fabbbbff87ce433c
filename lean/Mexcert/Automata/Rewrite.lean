import Mexcert.Derivation.Unfolding

/-!
# Steps that take a formula apart until automata can read it

Each gives two formulas that are equivalent at all integers. A `template` is a formula whose first variable marks the
places of a term. Automata read natural numbers only, so each new variable is one.
-/
namespace Mexcert

/-- Some natural number satisfies the body. -/
@[match_pattern] abbrev Formula.existsNatural := Formula.quantify .some .upward (.cons (.number 0) .nil)

def Formula.plug (template : Formula) (term : Term) : Formula := template.substitute [term] 0

/-- The term with its outermost operation written by others. -/
def Term.expanded : Term → Term
  | .apply .min a b => .ite (.compare .le a b) a b
  | .apply .max a b => .ite (.compare .le a b) b a
  | .apply .mod a b => .apply .sub a (.apply .mul b (.apply .div a b))
  | .apply .and a b => .apply .div (.apply .sub (.apply .add a b) (.apply .xor a b)) (.number 2)
  | .apply .or a b => .apply .sub (.apply .add a b) (.apply .and a b)
  | other => other

inductive Rewrite
  | expand (template : Formula) (term : Term)
  | split (template test : Formula) (yes no : Term)
  /-- The term is a natural number, or the complement of one. -/
  | name (template : Formula) (term : Term)
  | swap (a b : Term)
  /-- The divisor is 1 more than `less`. -/
  | divide (quotient dividend : Term) (less : Nat)
  | floorPhi (value argument : Term)
  | ite (test yes no : Formula)
  | ne (a b : Term)
  | all (range : Range) (ends : Terms) (body : Formula)
  /-- The variable is counted from the lower end of its range. -/
  | offset (range : Range) (ends : Terms) (body : Formula)
  | members (ends : Terms) (body : Formula)
  /-- It is of use only if some integer from `low` on satisfies the body. -/
  | least (value : Term) (low : Int) (body : Formula)

def Range.hasLowerEnd : Range → Bool
  | .closed | .halfOpen | .upward => true
  | .among | .integers => false

namespace Rewrite

def before : Rewrite → Formula
  | expand template term | name template term => template.plug term
  | split template test yes no => template.plug (.ite test yes no)
  | swap a b => .compare .eq a b
  | divide quotient dividend less => .compare .eq quotient (.apply .div dividend (.number (less + 1 : Nat)))
  | floorPhi value argument => .compare .eq value (.apply .floorPhi argument (.number 0))
  | ite test yes no => .ite test yes no
  | ne a b => .compare .ne a b
  | all range ends body => .quantify .all range ends body
  | offset range ends body => bif range.hasLowerEnd then .quantify .some range ends body else .truth false
  | members ends body => .quantify .some .among ends body
  | least value low body => .compare .eq value (.pick .least (.and (.compare .le (.number low) (.var 0)) body))

def after : Rewrite → Formula
  | expand template term => template.plug term.expanded
  | split template test yes no => .ite test (template.plug yes) (template.plug no)
  | name template term =>
    let complement := Term.apply .sub (.number (-1)) (.var 0)
    .existsNatural <| .or (.and (.compare .eq (.var 0) (term.lift 1)) template)
      (.and (.compare .eq complement (term.lift 1)) (template.substitute [complement] 1))
  | swap a b => .compare .eq b a
  | divide quotient dividend less =>
    let rest := Term.apply .sub dividend (.apply .mul (.number (less + 1 : Nat)) quotient)
    .and (.compare .le (.number 0) rest) (.compare .le rest (.number less))
  | floorPhi value argument =>
    let positive := Term.apply .add (.var 0) (.number 1)
    .or (.and (.compare .le argument (.number 0)) (.compare .eq value (.number 0))) <| .existsNatural <|
      .and (.compare .eq positive (argument.lift 1))
        (.compare .eq (value.lift 1) (.apply .floorPhi positive (.number 0)))
  | ite test yes no => .or (.and test yes) (.and test.not no)
  | ne a b => .not (.compare .eq a b)
  | all range ends body => .not (.quantify .some range ends body.not)
  | offset range ends body =>
    let lifted := ends.toList.map (·.lift 1)
    let u := match lifted.getD 0 (.number 0) with
      | .number 0 => Term.var 0
      | low => .apply .add (.var 0) low
    let below := match range with
      | .closed => Formula.compare .le u (lifted.getD 1 (.number 0))
      | .halfOpen => .compare .lt u (lifted.getD 1 (.number 0))
      | _ => .truth true
    bif range.hasLowerEnd then .existsNatural (.and below (body.substitute [u] 1)) else .truth false
  | members ends body => .any (ends.toList.map body.plug)
  | least value low body =>
    let isFirst := Formula.not (.quantify .some .halfOpen (.cons (.number low) (.cons value .nil)) body)
    .or (.and (.compare .le (.number low) value) (.and (body.plug value) isFirst))
      (.and (.not (.quantify .some .upward (.cons (.number low) .nil) body)) (least value low body).before)

variable {env : List Int}

theorem _root_.Mexcert.Term.value_expanded {term : Term} : term.expanded.value .plain env = term.value .plain env := by
  fun_cases Term.expanded
  iterate 2 next a b =>
    by_cases ordered : a.value .plain env ≤ b.value .plain env <;> simp [Operation.value, ordered] <;> omega
  · exact (Int.emod_def _ _).symm
  all_goals rfl

private theorem holds_offset {range ends body} (bounded : range.hasLowerEnd) :
    (offset range ends body).after.holds .plain env ↔ (Formula.quantify .some range ends body).holds .plain env := by
  have entry (u : Int) (place : Nat) :
      ((ends.toList.map fun end_ : Term => end_.lift 1).getD place (.number 0)).value .plain (u :: env) =
        (ends.values .plain env).getD place 0 := by
    simp only [← ends.values_toList, List.getD_eq_getElem?_getD, List.getElem?_map]
    cases ends.toList[place]? <;> simp
  simp only [after, bounded, cond_true]
  generalize isShifted : (match (ends.toList.map (·.lift 1)).getD 0 (.number 0) with
    | .number 0 => Term.var 0
    | low => .apply .add (.var 0) low) = shifted
  have value (u : Int) : shifted.value .plain (u :: env) = u + (ends.values .plain env).getD 0 0 := by
    rw [← entry u, ← isShifted]
    split <;> simp [*, Operation.value, List.getD_cons_zero, -List.getD_eq_getElem?_getD]
  clear isShifted
  cases range <;> cases bounded
  all_goals
    simp only [Formula.holds, Quantifier.holds, Connective.holds, Relation.holds, Formula.holds_substitute,
      List.map_singleton, value, entry, Range.contains, Terms.values, Term.value, List.getD_cons_zero]
    generalize (ends.values .plain env).getD 0 0 = low
    exact ⟨fun ⟨u, natural, below, holds⟩ => ⟨u + low, by omega, holds⟩,
      fun ⟨u, inRange, holds⟩ => ⟨u - low, by omega, by first | trivial | omega, by simpa using holds⟩⟩

theorem sound (rewrite : Rewrite) : rewrite.after.holds .plain env ↔ rewrite.before.holds .plain env := by
  cases rewrite with
  | expand => simp [before, after, Formula.plug, Term.value_expanded]
  | split _ test | ite test => by_cases holds : test.holds .plain env <;> simp [before, after, Formula.plug, holds]
  | name template term =>
    simp [before, after, Formula.plug, Range.contains, Operation.value]
    generalize term.value .plain env = value
    refine ⟨by rintro ⟨u, _, ⟨rfl, holds⟩ | ⟨rfl, holds⟩⟩ <;> exact holds, fun holds => ?_⟩
    by_cases natural : 0 ≤ value
    · exact ⟨value, natural, .inl ⟨rfl, holds⟩⟩
    · exact ⟨-1 - value, by omega, .inr ⟨by omega, by rwa [show -1 - (-1 - value) = value by omega]⟩⟩
  | swap => exact eq_comm
  | divide quotient dividend less =>
    simp only [before, after, Formula.holds, Connective.holds, Relation.holds, Term.value, Operation.value]
    rw [eq_comm, Int.ediv_eq_iff_of_pos (by omega), Int.mul_comm]
    omega
  | floorPhi value argument =>
    simp [before, after, Range.contains, Operation.value]
    generalize argument.value .plain env = n
    by_cases positive : 0 < n
    · exact ⟨by rintro (small | ⟨u, _, rfl, same⟩); omega; exact same,
        fun same => .inr ⟨n - 1, by omega, by omega, by simpa using same⟩⟩
    · rw [show Mexcert.floorPhi n = 0 from if_pos (by omega)]
      exact ⟨by rintro (small | ⟨u, _, _, _⟩) <;> omega, fun zero => .inl ⟨by omega, zero⟩⟩
  | ne => rfl
  | all => simp [before, after]
  | offset range =>
    cases bounded : range.hasLowerEnd
    · simp [before, after, bounded]
    · rw [holds_offset bounded, before, bounded, cond_true]
  | least value low body =>
    have spec w := least_spec (property := fun u => low ≤ u ∧ body.holds .plain (u :: env)) (w := w) fun _ => And.left
    simp [before, after, Formula.plug, Range.contains, Pick.value]
    generalize Mexcert.least _ = first at spec
    grind
  | members ends =>
    simp only [before, after, Formula.holds, Quantifier.holds, Range.contains, ← ends.values_toList]
    simp only [Formula.holds_any, List.mem_map]
    constructor
    · rintro ⟨_, ⟨term, member, rfl⟩, holds⟩
      exact ⟨_, ⟨term, member, rfl⟩, Formula.holds_substitute.1 holds⟩
    · rintro ⟨_, ⟨term, member, rfl⟩, holds⟩
      exact ⟨_, ⟨term, member, rfl⟩, Formula.holds_substitute.2 holds⟩

end Rewrite
end Mexcert
