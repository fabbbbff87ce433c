import Mexcert.Automata.Automaton
import Mexcert.Derivation.Axioms
import Mexcert.Tree

/-!
# Automata for single comparisons

Each state has a label, which says something of the numbers that have been read. The check is that labels follow from
labels.
-/
namespace Mexcert

/-- Two sums, and whether they are known exactly or only bounded. Their meaning is that of the primitive. -/
structure Label where
  /-- `.gt` says that the true values are at least these, and `.lt` that they are at most these. -/
  side : Ordering
  value : Int
  shifted : Int

structure Primitive where
  start : Label
  /-- The first label gives the second, when this column is read. -/
  follows : Label → List Nat → Label → Bool
  answer : Label → Option Bool

/-- For each state its label, and the last column that led to it. -/
abbrev Labels := Tree (Label × List Nat)

/-- No digit of the second column may follow that of the first. -/
def Numeration.forbids (numeration : Numeration) : List Nat → List Nat → Bool
  | before :: earlier, after :: later => !numeration.allows before after || forbids numeration earlier later
  | _, _ => false

namespace Primitive

def check (primitive : Primitive) (numeration : Numeration) (labels : Labels) (automaton : Automaton) : Bool :=
  let all := (columns numeration.radix automaton.weights).map fun column => (column, automaton.letter column)
  (labels.find automaton.start).any (fun (label, last) => last == [] &&
      label.side == primitive.start.side && label.value == primitive.start.value &&
        label.shifted == primitive.start.shifted) &&
    labels.all fun state (label, last) =>
      !state.beq 0 && primitive.answer label == some (automaton.accepts state) &&
        all.all fun (column, letter) =>
          numeration.forbids last column || (labels.find (entry (automaton.row state) letter)).any fun (next, kept) =>
            (kept.isEmpty || kept == column) && primitive.follows label column next

variable {numeration : Numeration} {digits : Digits numeration}

theorem not_forbids (weights : List Int) (env : List Nat) :
    numeration.forbids (columnOf weights ((env.map digits.parent).map digits.digit))
      (columnOf weights (env.map digits.digit)) = false := by
  have zeros : numeration.allows 0 0 := by simp [Numeration.allows]
  induction weights generalizing env with
  | nil => rfl
  | cons weight weights ih =>
    have later := ih env.tail
    by_cases unread : weight = 0 <;> cases env <;> simp_all [columnOf, Numeration.forbids, digits.allowed]

theorem sound {primitive : Primitive} {labels automaton} {set : List Nat → Prop} (means : Label → List Nat → Prop)
    (h : primitive.check numeration labels automaton) (start : ∀ env, (∀ x ∈ env, x = 0) → means primitive.start env)
    (step : ∀ label next env, means label (env.map digits.parent) →
      primitive.follows label (columnOf automaton.weights (env.map digits.digit)) next → means next env)
    (answer : ∀ label env value, means label env → primitive.answer label = some value → (value ↔ set env)) :
    automaton.Represents digits set := by
  simp only [check, Bool.and_eq_true, Option.any_eq_true, beq_iff_eq] at h
  obtain ⟨⟨⟨⟨_, _, _⟩, _⟩, isFirst, ⟨⟨rfl, rfl⟩, rfl⟩, rfl⟩, all⟩ := h
  have labelled {env state} (reached : automaton.Reaches digits env state) :
    ∃ label last, labels.find state = some (label, last) ∧
      means label env ∧ (last = [] ∨ last = columnOf automaton.weights (env.map digits.digit)) := by
    induction reached with
    | start zeros => exact ⟨_, _, isFirst, start _ zeros, .inl rfl⟩
    | @step env _ _ ih =>
      obtain ⟨label, last, found, meant, isLast⟩ := ih
      have row := List.all_eq_true.1 (Bool.and_eq_true_iff.1 (Tree.all_find all found)).2 _
        (List.mem_map_of_mem (columnOf_mem digits automaton.weights env))
      have allowed : numeration.forbids last (columnOf automaton.weights (env.map digits.digit)) = false := by
        rcases isLast with rfl | rfl
        · rfl
        · exact not_forbids _ _
      simp only [allowed, Bool.false_or, Option.any_eq_true, Automaton.letter, dot_columnOf (isWithin_refl _),
        Bool.and_eq_true, Bool.or_eq_true, List.isEmpty_iff, beq_iff_eq] at row
      obtain ⟨⟨next, kept⟩, found, isKept, follows⟩ := row
      exact ⟨next, kept, found, step _ _ _ meant follows, isKept⟩
  intro env state reached
  obtain ⟨label, last, found, meant, _⟩ := labelled reached
  obtain ⟨valid, answered⟩ := Bool.and_eq_true_iff.1 (Bool.and_eq_true_iff.1 (Tree.all_find all found)).1
  exact ⟨fun zero => by simp [zero] at valid, answer _ _ _ meant (eq_of_beq answered)⟩

end Primitive

/-! ## Linear comparisons -/

/-- The constant, plus multiples of the variables, plus a multiple of the shift of the first. -/
structure Linear where
  coefficients : List Int
  ofShift : Int
  constant : Int

/-- The label is true of these two sums. -/
def Label.Bounds (label : Label) (value shifted : Int) : Prop :=
  (label.side ≠ .lt → label.value ≤ value ∧ label.shifted ≤ shifted) ∧
    (label.side ≠ .gt → value ≤ label.value ∧ shifted ≤ label.shifted)

namespace Linear
variable (linear : Linear) (numeration : Numeration)

def primitive (relation : Relation) : Primitive where
  start := ⟨.eq, 0, 0⟩
  follows label column next :=
    let sum := dot linear.coefficients column
    let first := dot [linear.ofShift] column
    let value := label.shifted + (sum + numeration.digitFactor * first)
    let shifted := numeration.shiftFactor * label.shifted + numeration.parentFactor * label.value +
      (numeration.digitFactor * sum +
        (numeration.shiftFactor * numeration.digitFactor + numeration.parentFactor) * first)
    match next.side with
    | .eq => label.side.isEq && next.value == value && next.shifted == shifted
    | .gt => !label.side.isLT && next.value ≤ value && next.shifted ≤ shifted
    | .lt => !label.side.isGT && value ≤ next.value && shifted ≤ next.shifted
  answer label :=
    let total := label.value + linear.constant
    if label.side.isEq || label.side == compare total 0 then some (relation.test total 0) else none

def check (relation : Relation) (labels : Labels) (automaton : Automaton) : Bool :=
  isWithin linear.coefficients automaton.weights && isWithin [linear.ofShift] automaton.weights &&
    (linear.primitive numeration relation).check numeration labels automaton

variable {numeration} (digits : Digits numeration)

def sum (env : List Nat) : Int := dot linear.coefficients env + dot [linear.ofShift] (env.map digits.shift)

/-- The sum once a zero has been appended to each number. -/
def shiftedSum (env : List Nat) : Int :=
  dot linear.coefficients (env.map digits.shift) +
    (numeration.shiftFactor * dot [linear.ofShift] (env.map digits.shift) +
      numeration.parentFactor * dot [linear.ofShift] env)

variable {linear digits}

private theorem dot_decompose (weights : List Int) (env : List Nat) :
    dot weights env = dot weights ((env.map digits.parent).map digits.shift) + dot weights (env.map digits.digit) ∧
      dot weights (env.map digits.shift) =
        numeration.shiftFactor * dot weights ((env.map digits.parent).map digits.shift) +
        numeration.parentFactor * dot weights (env.map digits.parent) +
        numeration.digitFactor * dot weights (env.map digits.digit) := by
  induction env generalizing weights with
  | nil => simp
  | cons x rest ih =>
    rcases weights with _ | ⟨weight, weights⟩
    · simp [dot]
    · have whole := congrArg Int.ofNat (digits.decompose x)
      have shift := congrArg Int.ofNat (digits.shift_eq x)
      simp only [Int.ofNat_eq_natCast, Int.natCast_add, Int.natCast_mul] at whole shift
      simp only [List.map_cons, dot, (ih weights).2, shift]
      have := (ih weights).1
      grind

theorem dot_zeros {env : List Nat} (zeros : ∀ x ∈ env, x = 0) (weights : List Int) : dot weights env = 0 := by
  induction env generalizing weights <;> cases weights <;> simp_all [dot]

theorem sound {relation labels automaton} (h : linear.check numeration relation labels automaton) :
    automaton.Represents digits fun env => relation.holds (linear.sum digits env + linear.constant) 0 := by
  simp only [check, Bool.and_eq_true] at h
  obtain ⟨⟨within, shiftWithin⟩, h⟩ := h
  refine Primitive.sound
    (fun label env => label.Bounds (linear.sum digits env) (linear.shiftedSum digits env)) h ?_ ?_ ?_
  · intro env zeros
    have shifted : ∀ x ∈ env.map digits.shift, x = 0 :=
      List.forall_mem_map.2 fun x member => zeros x member ▸ digits.shift_zero
    simp [primitive, Label.Bounds, sum, shiftedSum, dot_zeros zeros, dot_zeros shifted]
  · intro label next env bounds follows
    simp only [primitive, dot_columnOf within, dot_columnOf shiftWithin] at follows
    have ⟨whole, shift⟩ := dot_decompose (digits := digits) linear.coefficients env
    have ⟨firstWhole, firstShift⟩ := dot_decompose (digits := digits) [linear.ofShift] env
    have value : linear.sum digits env = linear.shiftedSum digits (env.map digits.parent) +
        (dot linear.coefficients (env.map digits.digit) +
          numeration.digitFactor * dot [linear.ofShift] (env.map digits.digit)) := by
      simp only [sum, shiftedSum, whole, firstShift]; omega
    have shifted : linear.shiftedSum digits env =
      numeration.shiftFactor * linear.shiftedSum digits (env.map digits.parent) +
        numeration.parentFactor * linear.sum digits (env.map digits.parent) +
        (numeration.digitFactor * dot linear.coefficients (env.map digits.digit) +
          (numeration.shiftFactor * numeration.digitFactor + numeration.parentFactor) *
            dot [linear.ofShift] (env.map digits.digit)) := by
      simp only [sum, shiftedSum, shift, firstWhole, firstShift]; grind
    rw [value, shifted]
    clear value shifted whole shift firstWhole firstShift
    generalize linear.sum digits _ = before, linear.shiftedSum digits _ = shiftedBefore at bounds ⊢
    have rises (factor : Nat) (a b : Int) (h : a ≤ b) : factor * a ≤ factor * b :=
      Int.mul_le_mul_of_nonneg_left h (by omega)
    have := rises numeration.shiftFactor label.shifted shiftedBefore
    have := rises numeration.shiftFactor shiftedBefore label.shifted
    have := rises numeration.parentFactor label.value before
    have := rises numeration.parentFactor before label.value
    cases side : label.side <;> cases nextSide : next.side <;>
      simp [Label.Bounds, side, nextSide] at bounds follows ⊢ <;> omega
  · intro label env value bounds answered
    obtain ⟨settled, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 answered
    rw [Relation.test_iff]
    cases side : label.side <;> cases relation <;>
      simp [Label.Bounds, side, eq_comm (b := compare _ _), Int.compare_eq_lt,
        Int.compare_eq_gt] at bounds settled ⊢ <;> omega

end Linear

/-! ## Equations in `xor`, in base 2 -/

/-- The last bit of a term made of `xor`, complements and the variables that are read. -/
def Term.lastBit (weights : List Int) (column : List Nat) : Term → Option Int
  | .number value => if value = 0 ∨ value = -1 then some (-value) else none
  | .var place => if weights.getD place 0 = 0 then none else some (column.getD place 0 % 2)
  | .apply .sub (.number value) a => if value = -1 then (a.lastBit weights column).map (1 - ·) else none
  | .apply .xor a b => (a.lastBit weights column).bind fun a => (b.lastBit weights column).map fun b => (a + b) % 2
  | _ => none

def integers (env : List Nat) : List Int := env.map Int.ofNat

@[simp] theorem getD_integers {env place} : (integers env).getD place 0 = (env.getD place 0 : Nat) := by
  simp only [integers, List.getD_eq_getElem?_getD, List.getElem?_map]
  cases env[place]? <;> rfl

theorem Term.lastBit_sound {weights column bit} {term : Term} (env : List Nat)
    (h : term.lastBit weights column = some bit)
    (isColumn : ∀ place, weights.getD place 0 ≠ 0 → column.getD place 0 = env.getD place 0 % 2) :
    term.value .plain (integers env) = 2 * term.value .plain (integers (env.map (· / 2))) + bit ∧ 0 ≤ bit ∧
      bit ≤ 1 := by
  fun_induction lastBit generalizing bit with
  | case1 => cases h; simp only [value]; omega
  | case3 place unread => cases h
  | case4 place read =>
    cases h
    have half : (env.map (· / 2)).getD place 0 = env.getD place 0 / 2 := by
      simp only [List.getD_eq_getElem?_getD, List.getElem?_map]
      cases env[place]? <;> rfl
    simp only [value, getD_integers, half, isColumn place read]
    omega
  | case5 a ih =>
    obtain ⟨_, inner, rfl⟩ := Option.map_eq_some_iff.1 h
    have := ih inner
    simp only [value, Operation.value]
    omega
  | case7 a b first second =>
    simp only [Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
    obtain ⟨_, left, _, right, rfl⟩ := h
    have := first left
    have := second right
    have halves := xor_halves (a.value .plain (integers env)) (b.value .plain (integers env))
    rw [show a.value .plain (integers env) / 2 = a.value .plain (integers (env.map (· / 2))) by omega,
      show b.value .plain (integers env) / 2 = b.value .plain (integers (env.map (· / 2))) by omega] at halves
    simp only [value, Operation.value]
    omega
  | _ => cases h

namespace Bitwise
variable (weights : List Int) (a b : Term)

/-- The value of a label is 0 while the two sides agree. -/
def difference (column : List Nat) : Option Int :=
  (a.lastBit weights column).bind fun x => (b.lastBit weights column).map (x - ·)

def primitive : Primitive where
  start := ⟨.eq, (difference weights a b []).getD 0, 0⟩
  follows label column next :=
    (difference weights a b column).any fun last => (next.value == 0) == (label.value == 0 && last == 0)
  answer label := some (label.value == 0)

def check (labels : Labels) (automaton : Automaton) : Bool :=
  (difference automaton.weights a b []).isSome && (primitive automaton.weights a b).check (.base 2) labels automaton

variable {weights a b}

theorem sound {labels automaton} (h : check a b labels automaton) :
    automaton.Represents (.base 2 (Nat.le_refl 2)) fun env =>
      a.value .plain (integers env) = b.value .plain (integers env) := by
  obtain ⟨isBitwise, h⟩ := Bool.and_eq_true_iff.1 h
  refine Primitive.sound
    (fun label env => label.value = 0 ↔ a.value .plain (integers env) = b.value .plain (integers env)) h ?_ ?_ ?_
  · intro env zeros
    obtain ⟨last, found⟩ := Option.isSome_iff_exists.1 isBitwise
    simp only [primitive, found, Option.getD_some]
    simp only [difference, Option.bind_eq_some_iff, Option.map_eq_some_iff] at found
    obtain ⟨_, left, _, right, rfl⟩ := found
    have stays : env.map (· / 2) = env :=
      (List.map_congr_left fun x member => by rw [zeros x member]; rfl).trans (List.map_id env)
    have zero place : env.getD place 0 = 0 := by
      cases found : env[place]? with
      | none => simp [found]
      | some x => simpa [found] using zeros x (List.mem_of_getElem? found)
    have left := Term.lastBit_sound env left fun place _ => by rw [zero]; rfl
    have right := Term.lastBit_sound env right fun place _ => by rw [zero]; rfl
    rw [stays] at left right
    omega
  · intro label next env (meant : _ ↔
      a.value .plain (integers (env.map (· / 2))) = b.value .plain (integers (env.map (· / 2)))) follows
    simp only [primitive, difference, Option.any_eq_true, Option.bind_eq_some_iff, Option.map_eq_some_iff] at follows
    obtain ⟨_, ⟨_, left, _, right, rfl⟩, agrees⟩ := follows
    have isColumn place (read : automaton.weights.getD place 0 ≠ 0) :
        (columnOf automaton.weights (env.map (· % 2))).getD place 0 = env.getD place 0 % 2 := by
      rw [getD_columnOf, if_neg read]
      simp only [List.getD_eq_getElem?_getD, List.getElem?_map]
      cases env[place]? <;> rfl
    have left := Term.lastBit_sound env left isColumn
    have right := Term.lastBit_sound env right isColumn
    have agrees := Bool.eq_iff_iff.1 (eq_of_beq agrees)
    simp only [Bool.and_eq_true, beq_iff_eq] at agrees
    omega
  · rintro label env _ meant ⟨⟩
    simpa using meant

end Bitwise
end Mexcert
