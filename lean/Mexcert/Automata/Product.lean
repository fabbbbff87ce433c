import Mexcert.Automata.Automaton

/-!
# An automaton for a connective

The evidence lists the triples of states that three automata can reach together, and for each letter the next triple.
-/
namespace Mexcert

/-- Triple 0 is that of the starts. Each list is packed. -/
structure Product where
  count : Nat
  lefts : Nat
  rights : Nat
  results : Nat
  /-- The rows of the triples, laid out as those of the result. -/
  successors : Nat

namespace Product
variable (product : Product)

def isTriple (number left right result : Nat) : Bool :=
  let bit := number.mul 16
  number.blt product.count && (entry product.lefts bit).beq left && (entry product.rights bit).beq right &&
    (entry product.results bit).beq result

def checkRow (left right result successors : Nat) : List (Nat × Nat × Nat) → Bool
  | [] => true
  | (leftLetter, rightLetter, letter) :: rest =>
    let nextLeft := entry left leftLetter
    let nextRight := entry right rightLetter
    bif nextLeft.beq 0 || nextRight.beq 0 ||
      product.isTriple (entry successors letter) nextLeft nextRight (entry result letter) then
      checkRow left right result successors rest
    else false

def check (radix : Nat) (combine : Bool → Bool → Bool) (a b c : Automaton) : Bool :=
  let letters := (columns radix c.weights).map fun column => (a.letter column, b.letter column, c.letter column)
  isWithin a.weights c.weights && isWithin b.weights c.weights && product.isTriple 0 a.start b.start c.start &&
    allBelow product.count fun number =>
      let left := entry product.lefts (number.mul 16)
      let right := entry product.rights (number.mul 16)
      let result := entry product.results (number.mul 16)
      !result.beq 0 && c.accepts result == combine (a.accepts left) (b.accepts right) &&
        product.checkRow (a.row left) (b.row right) (c.row result)
          (packedRow product.successors c.rowBits number) letters

variable {product}

theorem checkRow_sound {left right result successors letters leftLetter rightLetter letter}
    (h : product.checkRow left right result successors letters) (member : (leftLetter, rightLetter, letter) ∈ letters)
    (leftValid : entry left leftLetter ≠ 0) (rightValid : entry right rightLetter ≠ 0) :
    product.isTriple (entry successors letter) (entry left leftLetter) (entry right rightLetter)
      (entry result letter) := by
  induction letters with
  | nil => cases member
  | cons first rest ih =>
    simp only [checkRow, Bool.cond_false_right, Bool.and_eq_true] at h
    rcases List.mem_cons.1 member with rfl | later
    · simpa [leftValid, rightValid] using h.1
    · exact ih h.2 later

theorem sound {numeration} {digits : Digits numeration} {combine a b c first second} {set : List Nat → Prop}
    (left : Automaton.Represents a digits first) (right : Automaton.Represents b digits second)
    (h : product.check numeration.radix combine a b c)
    (combines : ∀ env x y, (x = true ↔ first env) → (y = true ↔ second env) → (combine x y ↔ set env)) :
    c.Represents digits set := by
  simp only [check, Bool.and_eq_true] at h
  obtain ⟨⟨⟨leftWithin, rightWithin⟩, starts⟩, all⟩ := h
  have checked {number p q r} (triple : product.isTriple number p q r) :
      (r ≠ 0 ∧ c.accepts r = combine (a.accepts p) (b.accepts q)) ∧
        product.checkRow (a.row p) (b.row q) (c.row r) (packedRow product.successors c.rowBits number)
          ((columns numeration.radix c.weights).map fun column =>
            (a.letter column, b.letter column, c.letter column)) := by
    simp only [isTriple, Bool.and_eq_true, Nat.blt_eq, Nat.beq_eq] at triple
    obtain ⟨⟨⟨counted, rfl⟩, rfl⟩, rfl⟩ := triple
    simpa [← Bool.not_eq_true] using allBelow_sound all counted
  have together {env r} (reached : c.Reaches digits env r) :
      ∃ number p q, product.isTriple number p q r ∧ a.Reaches digits env p ∧ b.Reaches digits env q := by
    induction reached with
    | start zeros => exact ⟨0, _, _, starts, .start zeros, .start zeros⟩
    | @step env _ _ ih =>
      obtain ⟨number, p, q, triple, reachesLeft, reachesRight⟩ := ih
      have member := List.mem_map_of_mem (f := fun column => (a.letter column, b.letter column, c.letter column))
        (columnOf_mem digits c.weights env)
      simp only [Automaton.letter, dot_columnOf leftWithin, dot_columnOf rightWithin,
        dot_columnOf (isWithin_refl _)] at member
      exact ⟨_, _, _, checkRow_sound (checked triple).2 member (left _ _ reachesLeft.step).1
        (right _ _ reachesRight.step).1,
        reachesLeft.step, reachesRight.step⟩
  intro env r reached
  obtain ⟨_, p, q, triple, reachesLeft, reachesRight⟩ := together reached
  have ⟨valid, accepts⟩ := (checked triple).1
  exact ⟨valid, accepts ▸ combines env _ _ (left _ _ reachesLeft).2 (right _ _ reachesRight).2⟩

end Product
end Mexcert
