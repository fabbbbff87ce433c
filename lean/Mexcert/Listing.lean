import Mexcert.Evaluate

/-!
# Going through the tuples that satisfy a formula

The box of all tuples is split until its pieces are points. A piece is dropped where interval arithmetic shows the
formula to be false on it.
-/
namespace Mexcert

/-- An end that is `none` is no bound. -/
structure Interval where
  low : Option Int
  high : Option Int

namespace Interval

def Contains (a : Interval) (x : Int) : Prop :=
  (∀ low, a.low = some low → low ≤ x) ∧ ∀ high, a.high = some high → x ≤ high

def all : Interval := ⟨none, none⟩

def point (x : Int) : Interval := ⟨some x, some x⟩

def exact : Interval → Option Int
  | ⟨some low, some high⟩ => if low = high then some low else none
  | _ => none

/-- Needs both ends. -/
def both (combine : Int → Int → Int) : Option Int → Option Int → Option Int
  | some a, some b => some (combine a b)
  | _, _ => none

/-- Makes do with one end. -/
def either (combine : Int → Int → Int) : Option Int → Option Int → Option Int
  | some a, some b => some (combine a b)
  | none, end_ | end_, none => end_

def estimate : Operation → Interval → Interval → Interval
  | .add, a, b => ⟨both (· + ·) a.low b.low, both (· + ·) a.high b.high⟩
  | .sub, a, b => ⟨both (· - ·) a.low b.high, both (· - ·) a.high b.low⟩
  | .min, a, b => ⟨both min a.low b.low, either min a.high b.high⟩
  | .max, a, b => ⟨either max a.low b.low, both max a.high b.high⟩
  | .mul, ⟨some a, aHigh⟩, ⟨some b, bHigh⟩ =>
    if 0 ≤ a ∧ 0 ≤ b then ⟨some (a * b), both (· * ·) aHigh bHigh⟩ else all
  | .div, ⟨some a, aHigh⟩, ⟨some b, bHigh⟩ =>
    if 0 ≤ a ∧ 1 ≤ b then ⟨some ((bHigh.map (a / ·)).getD 0), aHigh.map (· / b)⟩ else all
  | .mod, _, ⟨some b, bHigh⟩ => if 1 ≤ b then ⟨some 0, bHigh.map (· - 1)⟩ else all
  | _, _, _ => all

def atMost (a : Interval) (gap : Int) (b : Interval) : Option Bool :=
  if (both (· - ·) b.low a.high).any (gap ≤ ·) then some true
  else if (both (· - ·) b.high a.low).any (· < gap) then some false
  else none

def domain : Domain Interval where
  unknown := all
  number := point
  exact := exact
  apply operation a b :=
    match a.exact, b.exact with
    | some x, some y => point (operation.value x y)
    | _, _ => estimate operation a b
  compare relation a b := relation.evaluate atMost a b
  function _ _ := all
  predicate _ _ := none

variable {a b : Interval} {x y : Int}

@[simp] theorem all_contains : all.Contains x := by simp [all, Contains]

theorem point_contains (x : Int) : (point x).Contains x := by simp [point, Contains]

theorem exact_sound (contains : a.Contains x) (known : a.exact = some y) : x = y := by
  rcases a with ⟨_ | _, _ | _⟩ <;> simp_all [exact, Contains]
  omega

private theorem div_le_div {a b c d : Int} (natural : 0 ≤ a) (above : a ≤ b) (positive : 1 ≤ d) (below : d ≤ c) :
    a / c ≤ b / d := by
  have quotient : 0 ≤ a / c := Int.ediv_nonneg natural (by omega)
  have := Int.mul_le_mul_of_nonneg_left below quotient
  have := Int.ediv_mul_le a (show c ≠ 0 by omega)
  exact Int.le_ediv_of_mul_le (by omega) (by omega)

theorem estimate_contains (operation : Operation) (first : a.Contains x) (second : b.Contains y) :
    (estimate operation a b).Contains (operation.value x y) := by
  fun_cases estimate with
  | case1 | case2 | case3 | case4 =>
    rcases a with ⟨_ | _, _ | _⟩ <;> rcases b with ⟨_ | _, _ | _⟩ <;>
      simp [Contains, both, either, Operation.value] at first second ⊢ <;> omega
  | case5 a aHigh b bHigh natural =>
    have aLow := first.1 a rfl
    have bLow := second.1 b rfl
    refine ⟨by simpa [Operation.value] using Int.mul_le_mul aLow bLow natural.2 (by omega), ?_⟩
    rcases aHigh with _ | aHigh <;> rcases bHigh with _ | bHigh <;> simp [both]
    have := first.2 aHigh rfl
    exact Int.mul_le_mul this (second.2 bHigh rfl) (by omega) (by omega)
  | case7 a aHigh b bHigh natural =>
    have aLow := first.1 a rfl
    have bLow := second.1 b rfl
    constructor
    · rcases bHigh with _ | bHigh <;> simp
      · exact Int.ediv_nonneg (by omega) (by omega)
      · exact div_le_div natural.1 aLow (by omega) (second.2 bHigh rfl)
    · rcases aHigh with _ | aHigh <;> simp
      exact div_le_div (by omega) (first.2 aHigh rfl) natural.2 bLow
  | case9 _ b bHigh positive =>
    have := second.1 b rfl
    have := Int.emod_nonneg x (show y ≠ 0 by omega)
    have := Int.emod_lt_of_pos x (show 0 < y by omega)
    rcases bHigh with _ | bHigh <;> simp [Contains, Operation.value] at second ⊢ <;> omega
  | _ => exact all_contains

theorem atMost_agrees (first : a.Contains x) (second : b.Contains y) (gap : Int) :
    Agrees (atMost a gap b) (x + gap ≤ y) := by
  rcases a with ⟨_ | _, _ | _⟩ <;> rcases b with ⟨_ | _, _ | _⟩ <;>
    simp [Contains, atMost, both, Agrees] at first second ⊢ <;> grind

theorem domain_sound (model : Model) : domain.Sound model Contains where
  unknown _ := all_contains
  number := point_contains
  exact := exact_sound
  apply operation _ _ _ _ first second := by
    simp only [domain]
    split
    next left right => rw [exact_sound first left, exact_sound second right]; exact point_contains _
    next => exact estimate_contains operation first second
  compare relation _ _ _ _ first second :=
    relation.evaluate_agrees (atMost_agrees first second) (atMost_agrees second first)
  function _ _ _ _ := all_contains
  predicate _ _ _ _ := agrees_none

/-- Where to split a side. -/
def cut : Interval → Int
  | ⟨none, _⟩ => -1
  | ⟨some low, none⟩ => 2 * low
  | ⟨some low, some high⟩ => (low + high) / 2

/-- The signs come first, then the unbounded side that starts lowest, and then the longest side. -/
def urgency : Interval → Int
  | ⟨none, _⟩ => 2 ^ 130
  | ⟨some low, none⟩ => 2 ^ 129 - low
  | ⟨some low, some high⟩ => high - low

end Interval

/-- Splits the most urgent side of a box. -/
def splitBox : List Interval → List Interval × List Interval
  | [] => ([], [])
  | side :: rest =>
    bif rest.all (·.urgency ≤ side.urgency) then
      (⟨side.low, some side.cut⟩ :: rest, ⟨some (side.cut + 1), side.high⟩ :: rest)
    else
      (side :: (splitBox rest).1, side :: (splitBox rest).2)

theorem splitBox_covers {box x} (inside : AllFit Interval.Contains box x) :
    AllFit Interval.Contains (splitBox box).1 x ∨ AllFit Interval.Contains (splitBox box).2 x := by
  induction inside with
  | nil => exact .inl .nil
  | @cons side x rest _ head tail ih =>
    rw [splitBox]
    cases rest.all (·.urgency ≤ side.urgency)
    · exact ih.imp (.cons head) (.cons head)
    · by_cases left : x ≤ side.cut
      · exact .inl (.cons ⟨head.1, by simpa⟩ tail)
      · exact .inr (.cons ⟨by simp; omega, head.2⟩ tail)

variable (formula : Formula) (params : List Int) (test : List Int → Bool)

def testBox : (fuel : Nat) → List Interval → Bool
  | 0, _ => false
  | fuel + 1, box =>
    match allExact Interval.exact box with
    | some x => formula.test .empty (x ++ params) == some false || test x
    | none =>
      formula.evaluate Interval.domain (box ++ params.map .point) == some false ||
        testBox fuel (splitBox box).1 && testBox fuel (splitBox box).2

/-- Each tuple of this length that satisfies the formula passes the test. -/
def testAll (length : Nat) : Bool := testBox formula params test (300 * length + 1) (List.replicate length .all)

variable {formula params test} {model : Model} {x : List Int}

theorem testBox_sound {fuel box} (h : testBox formula params test fuel box) (inside : AllFit Interval.Contains box x)
    (holds : formula.holds model (x ++ params)) : test x := by
  fun_induction testBox with
  | case1 => simp at h
  | case2 _ box y exact =>
    cases allExact_sound inside Interval.exact_sound exact
    simp only [Bool.or_eq_true, beq_iff_eq] at h
    exact h.resolve_left ((formula.test_agrees (Oracle.empty_sound model) _).of_false · holds)
  | case3 _ box _ left right =>
    simp only [Bool.or_eq_true, beq_iff_eq, Bool.and_eq_true] at h
    have agrees := formula.evaluate_agrees (Interval.domain_sound model)
      (inside.append (.map Interval.point_contains params))
    have halves := h.resolve_left (agrees.of_false · holds)
    exact (splitBox_covers inside).elim (left halves.1) (right halves.2)

theorem testAll_sound (h : testAll formula params test x.length) (holds : formula.holds model (x ++ params)) : test x :=
  testBox_sound h (List.map_const' ▸ AllFit.map (fun _ => Interval.all_contains) x) holds

end Mexcert
