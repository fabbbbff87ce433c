import Mexcert.Automata.Numeration

/-!
# Automata that read natural numbers side by side

A letter is a weighted sum of one digit of each variable. State 0 stands for words that are no numerals, so an automaton
that represents a set never gets there, and a check may pass over all that does.
-/
namespace Mexcert

def dot : List Int → List Nat → Int
  | weight :: weights, value :: values => weight * value + dot weights values
  | _, _ => 0

/-- The 16 bits of a packed list from this bit on. -/
def entry (packed bit : Nat) : Nat := (packed.shiftRight bit).land 65535

structure Automaton where
  /-- For each variable. They give the bit at which a row has the successor, and 0 means that the variable is not
  read. -/
  weights : List Int
  start : Nat
  rowBits : Nat
  /-- The rows of the states, packed. -/
  table : Nat
  /-- A bit for each state. -/
  marked : Nat
  /-- The marked states accept. Otherwise the others do. -/
  marksAccept : Bool
  deriving DecidableEq

def packedRow (table rowBits state : Nat) : Nat :=
  (table.shiftRight (state.mul rowBits)).land ((Nat.shiftLeft 1 rowBits).sub 1)

namespace Automaton
variable (automaton : Automaton)

def row (state : Nat) : Nat := packedRow automaton.table automaton.rowBits state

def letter (digits : List Nat) : Nat := (dot automaton.weights digits).toNat

def accepts (state : Nat) : Bool := automaton.marked.testBit state == automaton.marksAccept

def complement : Automaton := { automaton with marksAccept := !automaton.marksAccept }

variable {numeration : Numeration} (digits : Digits numeration)

/-- The numerals of these numbers, with some leading zeros, lead to the state. -/
inductive Reaches : List Nat → Nat → Prop
  | start {env} : (∀ x ∈ env, x = 0) → Reaches env automaton.start
  | step {env state} : Reaches (env.map digits.parent) state →
      Reaches env (entry (automaton.row state) (automaton.letter (env.map digits.digit)))

def Represents (set : List Nat → Prop) : Prop :=
  ∀ env state, automaton.Reaches digits env state → state ≠ 0 ∧ (automaton.accepts state ↔ set env)

theorem exists_reaches (env : List Nat) : ∃ state, automaton.Reaches digits env state := by
  have bounded (bound : Nat) :
      ∀ env : List Nat, (∀ x ∈ env, x ≤ bound) → ∃ state, automaton.Reaches digits env state := by
    induction bound with
    | zero => exact fun env small => ⟨_, .start fun x member => Nat.le_zero.1 (small x member)⟩
    | succ bound ih =>
      refine fun env small => (ih _ (List.forall_mem_map.2 fun x member => ?_)).elim fun _ reached => ⟨_, .step reached⟩
      have := small x member
      have := @digits.parent_lt x
      have := digits.parent_zero
      grind
  refine bounded env.sum env ?_
  induction env with
  | nil => simp
  | cons _ _ ih => exact List.forall_mem_cons.2 ⟨by simp, fun x member => by have := ih x member; simp; omega⟩

variable {automaton digits}

theorem Represents.complement {set} (h : automaton.Represents digits set) :
    automaton.complement.Represents digits (¬ set ·) := by
  intro env state reached
  have same : automaton.Reaches digits env state := by
    induction reached with
    | start zeros => exact .start zeros
    | step _ ih => exact .step ih
  have ⟨valid, accepts⟩ := h env state same
  refine ⟨valid, ?_⟩
  simp only [← accepts, Automaton.accepts, Automaton.complement]
  cases automaton.marked.testBit state <;> simp

/-- It has one answer for all numbers, which is `!marksAccept`. -/
theorem Represents.constant {set} (h : automaton.Represents digits set) (unmarked : automaton.marked = 0)
    (env : List Nat) :
    set env ↔ automaton.marksAccept = false := by
  obtain ⟨state, reached⟩ := automaton.exists_reaches digits env
  simp [← (h env state reached).2, accepts, unmarked]

end Automaton

/-- All columns of digits for the variables that have a weight, with 0 for the others. -/
def columns (radix : Nat) : List Int → List (List Nat)
  | [] => [[]]
  | weight :: weights =>
    (columns radix weights).flatMap fun rest => if weight = 0 then [0 :: rest] else (List.range radix).map (· :: rest)

/-- The column that stands for these digits. -/
def columnOf : List Int → List Nat → List Nat
  | [], _ => []
  | weight :: weights, digits => (if weight = 0 then 0 else digits.headD 0) :: columnOf weights digits.tail

/-- Each variable that has a weight in the first list has one in the second. -/
def isWithin : List Int → List Int → Bool
  | [], _ => true
  | weight :: weights, others => (weight == 0 || others.headD 0 != 0) && isWithin weights others.tail

theorem isWithin_refl (weights : List Int) : isWithin weights weights := by
  induction weights <;> simp [isWithin, *, Classical.em]

theorem columnOf_mem {numeration} (digits : Digits numeration) (weights : List Int) (env : List Nat) :
    columnOf weights (env.map digits.digit) ∈ columns numeration.radix weights := by
  induction weights generalizing env with
  | nil => simp [columnOf, columns]
  | cons weight weights ih =>
    refine List.mem_flatMap.2 ⟨_, ih env.tail, ?_⟩
    have := digits.digit_lt 0
    by_cases unread : weight = 0 <;> cases env <;> simp [columnOf, unread, digits.digit_lt] <;> omega

@[simp] theorem dot_nil {weights} : dot weights [] = 0 := by cases weights <;> rfl

theorem dot_cons {weight weights} (values : List Nat) :
    dot (weight :: weights) values = weight * values.headD 0 + dot weights values.tail := by
  cases values <;> simp [dot]

theorem dot_columnOf {weights read} (within : isWithin weights read) (digits : List Nat) :
    dot weights (columnOf read digits) = dot weights digits := by
  induction weights generalizing read digits with
  | nil => rfl
  | cons weight weights ih =>
    simp only [isWithin, Bool.and_eq_true, Bool.or_eq_true, beq_iff_eq, bne_iff_ne] at within
    rw [dot_cons, dot_cons, ← ih within.2 digits.tail]
    cases read <;> rcases within.1 with unread | isRead <;> simp_all [columnOf]

theorem getD_columnOf {read : List Int} {place} (digits : List Nat) :
    (columnOf read digits).getD place 0 = if read.getD place 0 = 0 then 0 else digits.getD place 0 := by
  induction read generalizing place digits <;> cases place <;> cases digits <;> simp_all [columnOf]

/-- The test holds of the numbers below 2 to the power `depth`, from `start` on and below `count`. -/
def allFrom (test : Nat → Bool) (count : Nat) : (depth start : Nat) → Bool
  | 0, start => count.ble start || test start
  | depth + 1, start =>
    count.ble start || allFrom test count depth start && allFrom test count depth (start.add (Nat.pow 2 depth))

/-- Halving keeps the kernel's recursion shallow. -/
def allBelow (count : Nat) (test : Nat → Bool) : Bool := allFrom test count (count.log2 + 1) 0

theorem allBelow_sound {count test n} (h : allBelow count test) (below : n < count) : test n := by
  have go depth : ∀ start, allFrom test count depth start → start ≤ n → n < start + 2 ^ depth → test n := by
    induction depth with
    | zero => intro start h _ _; simp [allFrom] at h; grind
    | succ depth ih =>
      intro start h low high
      simp only [allFrom, Bool.or_eq_true, Nat.ble_eq, Bool.and_eq_true] at h
      have halves := h.resolve_left (by omega)
      by_cases first : n < start + 2 ^ depth
      · exact ih start halves.1 low first
      · exact ih (start + 2 ^ depth) halves.2 (by omega) (by omega)
  have := @Nat.lt_log2_self count
  exact go _ 0 h (by omega) (by omega)

end Mexcert
