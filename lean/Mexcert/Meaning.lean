/-!
# What the theorems mean

This is the only file of the library that a reader has to trust. It defines every word that a generated statement uses
beyond those of Lean itself. All the other files are proofs, which Lean checks.
-/
namespace Mexcert

/-! ## Games -/

/-- An impartial game. `move a parts` says that a rule leads from `a` to the sum of `parts`, mostly just one. -/
structure Game (α : Type) where
  position : α → Prop
  move : α → List α → Prop
  /-- In misère play, whoever cannot move wins. -/
  misere : Bool

/-- The exclusive or of all the numbers. -/
def nimSum (values : List Nat) : Nat := values.foldr (· ^^^ ·) 0

namespace Game
variable {α : Type} (game : Game α)

/-- A move counts only if it starts at a position and all that it leaves are positions. -/
def Follower (a : α) (parts : List α) : Prop :=
  game.position a ∧ game.move a parts ∧ ∀ b ∈ parts, game.position b

/-- `game.Grundy a n`: every part of every follower of `a` has a Grundy value, and `n` is the least number that is the
value of no follower. The value of a sum is the nim-sum of the values of its parts. -/
inductive Grundy : α → Nat → Prop
  | mex {a n} (value : α → Nat) (position : game.position a)
      (right : ∀ parts, game.Follower a parts → ∀ b ∈ parts, Grundy b (value b))
      (missed : ∀ parts, game.Follower a parts → nimSum (parts.map value) ≠ n)
      (reached : ∀ m < n, ∃ parts, game.Follower a parts ∧ nimSum (parts.map value) = m) : Grundy a n

/-- `game.Outcome parts true`: the previous player wins. With `false`, the next player wins. The definition is
inductive, so it does not assume that play ends: a draw has no outcome. -/
inductive Outcome : List α → Bool → Prop
  /-- A position is P if every follower is N. In misère play it needs a follower. -/
  | p {a} : game.position a → (∀ parts, game.Follower a parts → Outcome parts false) →
      (game.misere → ∃ parts, game.Follower a parts) → Outcome [a] true
  /-- It is N if some follower is P. -/
  | n {a parts} : game.Follower a parts → Outcome parts true → Outcome [a] false
  /-- In misère play it is also N if it has no follower. -/
  | terminal {a} : game.position a → game.misere → (∀ parts, ¬ game.Follower a parts) → Outcome [a] false
  /-- In normal play a sum is P if its Grundy value is 0, and otherwise N. -/
  | sum {parts} (value : α → Nat) : parts.length ≠ 1 → game.misere = false →
      (∀ b ∈ parts, game.Grundy b (value b)) → Outcome parts (nimSum (parts.map value) == 0)

def P (a : α) : Prop := game.Outcome [a] true

def N (a : α) : Prop := game.Outcome [a] false

/-- `a` is a position, and no draw. -/
def Decided (a : α) : Prop := game.P a ∨ game.N a

def HasGrundy (a : α) : Prop := ∃ n, game.Grundy a n

open Classical in
/-- The Grundy value, or -1 where there is none. -/
noncomputable def grundy (a : α) : Int := if h : game.HasGrundy a then (choose h : Nat) else -1

end Game

/-! ## Recursive functions -/

/-- The bodies of a group of functions. In them, `call i arguments` stands for a call of function `i`, counted from 0. -/
def Recurrence := (call : Nat → List Int → Int) → List (List Int → Int)

/-- `Returns bodies i arguments v`: some calls return, and once they have their values, body `i` is `v` at these arguments
whatever all other calls give. The definition is inductive, so it does not assume that the recursion ends. -/
inductive Returns (bodies : Recurrence) : Nat → List Int → Int → Prop
  | body {i arguments v} (needed : Nat → List Int → Prop) (value : Nat → List Int → Int)
      (right : ∀ j b, needed j b → Returns bodies j b (value j b))
      (enough : ∀ call, (∀ j b, needed j b → call j b = value j b) → (bodies call).getD i (fun _ => 0) arguments = v) :
      Returns bodies i arguments v

/-- What the call returns. If it does not, this is some integer of which nothing is known. -/
noncomputable def recursive (bodies : Recurrence) (i : Nat) (arguments : List Int) : Int :=
  Classical.epsilon (Returns bodies i arguments)

/-! ## Arithmetic

Every function is total, as Lean's own `/` and `%` are. Outside the domain that its comment gives, its value is of no
interest. -/

/-- Exclusive or in two's complement. `.negSucc a` is the complement of `a`. -/
def bitXor : Int → Int → Int
  | .ofNat a, .ofNat b | .negSucc a, .negSucc b => .ofNat (a ^^^ b)
  | .ofNat a, .negSucc b | .negSucc a, .ofNat b => .negSucc (a ^^^ b)

scoped instance : XorOp Int := ⟨bitXor⟩

/-- A sum is the exclusive or plus twice the carries, and the carries are the bits that both numbers have. -/
scoped instance : AndOp Int := ⟨fun a b => (a + b - (a ^^^ b)) / 2⟩

scoped instance : OrOp Int := ⟨fun a b => a + b - (a &&& b)⟩

def gcd (a b : Int) : Int := Int.gcd a b

/-- For `b ≥ 0`. -/
def pow (a b : Int) : Int := a ^ b.toNat

/-- The square root of `a ≥ 0`, rounded down. -/
def isqrt (a : Int) : Int := Nat.sqrt a.toNat

/-- `a` times the square root of `d ≥ 0`, rounded down. -/
def floorSqrt (a d : Int) : Int :=
  if 0 ≤ a ∨ d = 0 then isqrt (a * a * d) else -1 - isqrt (a * a * d - 1)

/-- `a ≥ 0` times the golden ratio, rounded down. -/
def floorPhi (a : Int) : Int := if a ≤ 0 then 0 else (a + floorSqrt a 5) / 2

/-- The number of ones of `a ≥ 0` in binary. -/
def popcount (a : Int) : Int := if a ≤ 0 then 0 else popcount (a / 2) + a % 2
termination_by a.toNat

/-- The number of digits of `a ≥ 0` in binary. -/
def bitLength (a : Int) : Int := if a ≤ 0 then 0 else bitLength (a / 2) + 1
termination_by a.toNat

/-- `a ≥ 1` without its factors 2. -/
def oddPart (a : Int) : Int := if 1 ≤ a ∧ a % 2 = 0 then oddPart (a / 2) else a
termination_by a.toNat

/-- How often `b ≥ 2` divides `a ≥ 1`. No exponent above the logarithm of `a` can count. -/
def valuation (a b : Int) : Int := (List.range a.toNat.log2).countP fun e => a % b ^ (e + 1) = 0

/-- The Fibonacci numbers 0, 1, 1, 2, 3 and so on, from `i = 0`. -/
def fib (i : Int) : Int := (Nat.repeat (fun (a, b) => (b, a + b)) i.toNat ((0, 1) : Int × Int)).1

/-- The integers from `low` to `high`, both included. -/
def between (low high : Int) : List Int := (List.range (high + 1 - low).toNat).map fun (i : Nat) => low + i

def sumOver (values : List Int) (term : Int → Int) : Int := (values.map term).sum

def xorOver (values : List Int) (term : Int → Int) : Int := (values.map term).foldl (· ^^^ ·) 0

/-- Entry `i` of a list, for `i` from 1 to its length. -/
def nth (list : List Int) (i : Int) : Int := if 1 ≤ i then list.getD (i - 1).toNat 0 else 0

/-- The least integer with the property, if there is one. -/
noncomputable def least (property : Int → Prop) : Int :=
  Classical.epsilon fun v => property v ∧ ∀ u, property u → v ≤ u

/-- The greatest integer with the property, if there is one. -/
noncomputable def greatest (property : Int → Prop) : Int :=
  Classical.epsilon fun v => property v ∧ ∀ u, property u → u ≤ v

noncomputable def mex (isMember : Int → Prop) : Int := least fun v => 0 ≤ v ∧ ¬ isMember v

end Mexcert
