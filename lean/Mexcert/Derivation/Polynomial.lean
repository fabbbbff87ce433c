/-!
# Polynomials over numbered atoms

The operations keep monomials in order, so that equal polynomials come out alike. Soundness does not need that, and it
is not proved.
-/
namespace Mexcert

abbrev Monomial := List Nat

abbrev Polynomial := List (Monomial × Int)

namespace Monomial

@[simp] def value (atoms : Nat → Int) : Monomial → Int
  | [] => 1
  | atom :: rest => atoms atom * value atoms rest

def order : Monomial → Monomial → Ordering
  | [], [] => .eq
  | [], _ => .lt
  | _, [] => .gt
  | a :: left, b :: right => bif a.beq b then order left right else bif a.ble b then .lt else .gt

def timesAtom (atom : Nat) : Monomial → Monomial
  | [] => [atom]
  | first :: rest => bif atom.ble first then atom :: first :: rest else first :: timesAtom atom rest

def times (left right : Monomial) : Monomial := left.foldr timesAtom right

theorem eq_of_order {left right} (h : order left right = .eq) : left = right := by
  fun_induction order <;> simp_all

@[simp] theorem value_timesAtom {atoms atom rest} :
    value atoms (timesAtom atom rest) = atoms atom * value atoms rest := by
  fun_induction timesAtom <;> simp [*, Int.mul_left_comm]

@[simp] theorem value_times {atoms left right} :
    value atoms (times left right) = value atoms left * value atoms right := by
  induction left <;> simp_all [times, Int.mul_assoc]

end Monomial

namespace Polynomial

@[simp] def value (atoms : Nat → Int) : Polynomial → Int
  | [] => 0
  | (monomial, coefficient) :: rest => coefficient * Monomial.value atoms monomial + value atoms rest

def prepend (monomial : Monomial) (rest : Polynomial) : Int → Polynomial
  | .ofNat 0 => rest
  | coefficient => (monomial, coefficient) :: rest

def constant (value : Int) : Polynomial := prepend [] [] value

def atom (number : Nat) : Polynomial := [([number], 1)]

def asConstant : Polynomial → Option Int
  | [] => some 0
  | [([], value)] => some value
  | _ => none

/-- Adds one term, and hands what comes after its place to `later`. -/
def insert (monomial : Monomial) (coefficient : Int) (later : Polynomial → Polynomial) : Polynomial → Polynomial
  | [] => (monomial, coefficient) :: later []
  | (other, present) :: rest =>
    match monomial.order other with
    | .lt => (monomial, coefficient) :: later ((other, present) :: rest)
    | .eq => prepend monomial (later rest) (coefficient.add present)
    | .gt => (other, present) :: insert monomial coefficient later rest

def add : Polynomial → Polynomial → Polynomial
  | [], right => right
  | (monomial, coefficient) :: rest, right => insert monomial coefficient (add rest) right

def neg : Polynomial → Polynomial
  | [] => []
  | (monomial, coefficient) :: rest => (monomial, coefficient.neg) :: neg rest

def scale (factor : Int) : Polynomial → Polynomial
  | [] => []
  | (monomial, coefficient) :: rest => (monomial, factor.mul coefficient) :: scale factor rest

def sub (left right : Polynomial) : Polynomial := add left (neg right)

/-- `-1 - p`, which is at least 0 just where `p` is not. -/
def opposite (p : Polynomial) : Polynomial := add [([], .negSucc 0)] (neg p)

def timesTerm (monomial : Monomial) (factor : Int) : Polynomial → Polynomial
  | [] => []
  | (other, coefficient) :: rest =>
    insert (monomial.times other) (factor.mul coefficient) id (timesTerm monomial factor rest)

def mul : Polynomial → Polynomial → Polynomial
  | [], _ => []
  | ([], factor) :: rest, right => add (scale factor right) (mul rest right)
  | (monomial, factor) :: rest, right => add (timesTerm monomial factor right) (mul rest right)

def same : Polynomial → Polynomial → Bool
  | [], [] => true
  | (m, .ofNat a) :: left, (n, .ofNat b) :: right | (m, .negSucc a) :: left, (n, .negSucc b) :: right =>
    a.beq b && ((m.order n).isEq && same left right)
  | _, _ => false

def allSame : List Polynomial → List Polynomial → Bool
  | [], [] => true
  | p :: left, q :: right => same p q && allSame left right
  | _, _ => false

def commonFactor : Polynomial → Nat
  | [] => 0
  | ([], _) :: rest => commonFactor rest
  | (_, coefficient) :: rest => coefficient.natAbs.gcd (commonFactor rest)

def divide (divisor : Int) : Polynomial → Polynomial
  | [] => []
  | (monomial, coefficient) :: rest => prepend monomial (divide divisor rest) (coefficient / divisor)

/-- Divides `p ≥ 0` by the common factor. The quotient is tested, so nothing has to be proved about that factor. -/
def round (p : Polynomial) : Polynomial :=
  bif p.commonFactor.ble 1 then p else
    let divisor : Int := p.commonFactor
    let quotient := divide divisor p
    bif (sub p (scale divisor quotient)).asConstant.any (fun rest => 0 ≤ rest ∧ rest < divisor) then quotient else p

/-- All its atoms have lower numbers. -/
def isBelow (bound : Nat) (p : Polynomial) : Bool := p.all (·.1.all (·.blt bound))

variable {atoms : Nat → Int} {p q : Polynomial}

@[simp] theorem value_prepend {monomial coefficient} :
    value atoms (prepend monomial p coefficient) = coefficient * Monomial.value atoms monomial + value atoms p := by
  fun_cases prepend <;> simp

@[simp] theorem value_constant {c} : value atoms (constant c) = c := by simp [constant]

@[simp] theorem value_atom {number} : value atoms (atom number) = atoms number := by simp [atom]

theorem value_asConstant {c} (h : p.asConstant = some c) : value atoms p = c := by
  unfold asConstant at h
  split at h <;> simp_all

theorem value_insert {monomial coefficient later} (extra : Int)
    (adds : ∀ q, value atoms (later q) = extra + value atoms q) :
    value atoms (insert monomial coefficient later p) =
      coefficient * Monomial.value atoms monomial + extra + value atoms p := by
  fun_induction insert with
  | case3 _ _ _ equal => cases Monomial.eq_of_order equal; simp [adds]; grind
  | _ => simp [*] <;> omega

@[simp] theorem value_add : value atoms (add p q) = value atoms p + value atoms q := by
  induction p generalizing q with
  | nil => simp [add]
  | cons _ rest ih => exact value_insert _ fun _ => ih

@[simp] theorem value_neg : value atoms (neg p) = -value atoms p := by
  have : ∀ a : Int, a.neg = -a := fun _ => rfl
  fun_induction neg <;> simp [*, Int.neg_add, Int.neg_mul]

@[simp] theorem value_scale {factor} : value atoms (scale factor p) = factor * value atoms p := by
  fun_induction scale <;> simp [*, Int.mul_add, Int.mul_assoc]

@[simp] theorem value_sub : value atoms (sub p q) = value atoms p - value atoms q := by simp [sub, Int.sub_eq_add_neg]

@[simp] theorem value_opposite : value atoms (opposite p) = -1 - value atoms p := by simp [opposite, Int.sub_eq_add_neg]

@[simp] theorem value_timesTerm {monomial factor} :
    value atoms (timesTerm monomial factor p) = factor * Monomial.value atoms monomial * value atoms p := by
  fun_induction timesTerm with
  | case1 => simp
  | case2 _ _ _ ih => rw [value_insert 0 (by simp), ih]; simp; grind

@[simp] theorem value_mul : value atoms (mul p q) = value atoms p * value atoms q := by
  fun_induction mul <;> simp [*, Int.add_mul]

theorem eq_of_same (h : same p q) : p = q := by
  fun_induction same with
  | case1 => rfl
  | case2 _ _ _ _ _ _ ih | case3 _ _ _ _ _ _ ih =>
    simp at h
    rw [h.1, Monomial.eq_of_order h.2.1, ih h.2.2]
  | case4 => cases h

theorem eq_of_allSame {left right} (h : allSame left right) : left = right := by
  fun_induction allSame with
  | case1 => rfl
  | case2 _ _ _ _ ih => simp at h; rw [eq_of_same h.1, ih h.2]
  | case3 => cases h

@[simp] theorem round_nonneg : 0 ≤ value atoms (round p) ↔ 0 ≤ value atoms p := by
  simp only [round, Bool.cond_eq_ite]
  generalize p.commonFactor = divisor
  generalize divide divisor p = quotient
  split
  · rfl
  split
  · obtain ⟨rest, isConstant, small⟩ := (Option.any_eq_true ..).1 ‹_›
    have remainder := value_asConstant (atoms := atoms) isConstant
    simp at remainder small
    have := @Int.mul_nonneg divisor (value atoms quotient)
    have := @Int.mul_nonneg divisor (-value atoms quotient - 1)
    grind
  · rfl

theorem value_below {bound} (h : isBelow bound p) :
    value (fun number => if number < bound then atoms number else 0) p = value atoms p := by
  have monomials (m : Monomial) (h : m.all (·.blt bound)) :
      Monomial.value (fun number => if number < bound then atoms number else 0) m = Monomial.value atoms m := by
    induction m <;> simp_all
  induction p with
  | nil => rfl
  | cons _ _ ih =>
    have ⟨head, tail⟩ := Bool.and_eq_true_iff.1 h
    simp only [value, monomials _ head, ih tail]

end Polynomial
end Mexcert
