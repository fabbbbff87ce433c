import Mexcert.Code

/-!
# Terms and formulas as data

A checker has to look into a formula, so each statement has a copy as a tree. What a tree denotes unfolds to just the
text of the statement. The kernel confirms that, so nothing here is trusted.

A variable is a place in the environment, which is a list of integers. A quantifier puts its variable at the front.
-/
namespace Mexcert

/-- An operation on two integers. Those from `isqrt` on ignore the second. -/
inductive Operation
  | add | sub | mul | div | mod | min | max | xor | and | or | gcd | pow | valuation | floorSqrt | entry
  | isqrt | popcount | bitLength | oddPart | floorPhi | fib
  deriving DecidableEq

def Operation.value (a b : Int) : Operation → Int
  | add => a + b
  | sub => a - b
  | mul => a * b
  | div => a / b
  | mod => a % b
  | min => Min.min a b
  | max => Max.max a b
  | xor => a ^^^ b
  | and => a &&& b
  | or => a ||| b
  | gcd => Mexcert.gcd a b
  | pow => Mexcert.pow a b
  | valuation => Mexcert.valuation a b
  | floorSqrt => Mexcert.floorSqrt a b
  | entry => Code.entry a b
  | isqrt => Mexcert.isqrt a
  | popcount => Mexcert.popcount a
  | bitLength => Mexcert.bitLength a
  | oddPart => Mexcert.oddPart a
  | floorPhi => Mexcert.floorPhi a
  | fib => Mexcert.fib a

inductive Relation | le | lt | eq | ne
  deriving DecidableEq

@[simp] def Relation.holds (a b : Int) : Relation → Prop
  | le => a ≤ b
  | lt => a < b
  | eq => a = b
  | ne => a ≠ b

def Relation.test (a b : Int) : Relation → Bool
  | le => a ≤ b
  | lt => a < b
  | eq => a = b
  | ne => a ≠ b

@[simp] theorem Relation.test_iff {relation : Relation} {a b} : relation.test a b = true ↔ relation.holds a b := by
  cases relation <;> simp [test]

inductive Connective | and | or | implies | iff
  deriving DecidableEq

@[simp] def Connective.holds (a b : Prop) : Connective → Prop
  | and => a ∧ b
  | or => a ∨ b
  | implies => a → b
  | iff => a ↔ b

inductive Quantifier | some | all
  deriving DecidableEq

@[simp] def Quantifier.holds (range body : Int → Prop) : Quantifier → Prop
  | some => ∃ u, range u ∧ body u
  | all => ∀ u, range u → body u

/-- How a list of integers, the ends, gives the values of a variable. -/
inductive Range | closed | halfOpen | among | upward | integers
  deriving DecidableEq

def Range.contains (ends : List Int) (u : Int) : Range → Prop
  | closed => ends.getD 0 0 ≤ u ∧ u ≤ ends.getD 1 0
  | halfOpen => ends.getD 0 0 ≤ u ∧ u < ends.getD 1 0
  | among => u ∈ ends
  | upward => ends.getD 0 0 ≤ u
  | integers => True

def Range.isFinite : Range → Bool
  | upward | integers => false
  | _ => true

/-- The values of a finite range, each once. -/
def Range.values (ends : List Int) : Range → List Int
  | closed => between (ends.getD 0 0) (ends.getD 1 0)
  | halfOpen => between (ends.getD 0 0) (ends.getD 1 0 - 1)
  | among => ends.eraseDups
  | upward | integers => []

theorem mem_between {low high u : Int} : u ∈ between low high ↔ low ≤ u ∧ u ≤ high := by
  simp only [between, List.mem_map, List.mem_range]
  exact ⟨by omega, fun _ => ⟨(u - low).toNat, by omega⟩⟩

theorem Range.mem_values {range : Range} {ends u} (finite : range.isFinite) :
    u ∈ range.values ends ↔ range.contains ends u := by
  cases range <;> simp_all [values, contains, isFinite, mem_between, Int.le_sub_one_iff]

/-- What is made of a term at all values of a range. -/
inductive Fold | sum | xor | code
  deriving DecidableEq

def Fold.value (values : List Int) (term : Int → Int) : Fold → Int
  | sum => sumOver values term
  | xor => xorOver values term
  | code => Code.of (values.map term)

theorem Fold.value_congr (fold : Fold) {values : List Int} {a b : Int → Int} (same : ∀ u ∈ values, a u = b u) :
    fold.value values a = fold.value values b := by
  cases fold <;> simp only [value, sumOver, xorOver, List.map_congr_left same]

/-- Which integer a property singles out. -/
inductive Pick | least | greatest | mex
  deriving DecidableEq

noncomputable def Pick.value (property : Int → Prop) : Pick → Int
  | least => Mexcert.least property
  | greatest => Mexcert.greatest property
  | mex => Mexcert.mex property

/-- A function or a predicate that a model interprets. `zero` says that the Grundy value is 0. -/
inductive Symbol | grundy | p | n | decided | hasGrundy | zero | other (number : Nat)
  deriving DecidableEq

structure Model where
  function : Symbol → List Int → Int
  predicate : Symbol → List Int → Prop

/-- The model for formulas that have no symbol, such as the rules of a game. -/
def Model.plain : Model := ⟨fun _ _ => 0, fun _ _ => False⟩

/-- The model for the body of a recursive function, in which `other i` is function `i` of its group. -/
def Model.calling (call : Nat → List Int → Int) : Model :=
  ⟨fun | .other i => call i | _ => fun _ => 0, fun _ _ => False⟩

/-- `fun | [x, y] => body [x, y] | _ => 0`, and likewise for other lengths. -/
def withArity : Nat → (List Int → Int) → List Int → Int
  | 0, body => fun | [] => body [] | _ => 0
  | length + 1, body => fun | x :: rest => withArity length (fun later => body (x :: later)) rest | _ => 0

/-- The functions of a group, given the values of their bodies in each model and environment. -/
noncomputable def recurring (arities : List Nat) (bodies : Model → List Int → List Int) : Nat → List Int → Int :=
  recursive fun call => arities.zipIdx.map fun entry =>
    withArity entry.1 fun env => (bodies (.calling call) env).getD entry.2 0

mutual
inductive Term
  | number (value : Int)
  | var (place : Nat)
  | apply (operation : Operation) (a b : Term)
  | ite (test : Formula) (yes no : Term)
  | fold (fold : Fold) (range : Range) (ends : Terms) (body : Term)
  | pick (pick : Pick) (body : Formula)
  /-- The shape has no variables but the arguments. A derivation takes it for a function, and does not look into it. -/
  | shaped (shape : Term) (arguments : Terms)
  /-- A call of one of a group of recursive functions. The bodies have no variables but their own arguments. -/
  | recur (arities : List Nat) (index : Nat) (bodies arguments : Terms)
  | call (symbol : Symbol) (arguments : Terms)

inductive Terms
  | nil
  | cons (head : Term) (tail : Terms)

inductive Formula
  | truth (value : Bool)
  | compare (relation : Relation) (a b : Term)
  | not (a : Formula)
  | connect (connective : Connective) (a b : Formula)
  | ite (test yes no : Formula)
  | quantify (quantifier : Quantifier) (range : Range) (ends : Terms) (body : Formula)
  | atom (symbol : Symbol) (arguments : Terms)
end

deriving instance DecidableEq for Term, Terms, Formula

open Classical in
/-- An `if` whose test can be rewritten. -/
noncomputable def select {α : Type} (test : Prop) (yes no : α) : α := if test then yes else no

@[simp] theorem select_true {α : Type} {yes no : α} : select True yes no = yes := if_pos trivial

@[simp] theorem select_false {α : Type} {yes no : α} : select False yes no = no := if_neg id

mutual
@[simp] noncomputable def Term.value (model : Model) (env : List Int) : Term → Int
  | .number value => value
  | .var place => env.getD place 0
  | .apply operation a b => operation.value (a.value model env) (b.value model env)
  | .ite test yes no => select (test.holds model env) (yes.value model env) (no.value model env)
  | .fold fold range ends body => fold.value (range.values (ends.values model env)) fun u => body.value model (u :: env)
  | .pick pick body => pick.value fun u => body.holds model (u :: env)
  | .shaped shape arguments => shape.value model (arguments.values model env)
  | .recur arities index bodies arguments =>
    recurring arities (fun model env => bodies.values model env) index (arguments.values model env)
  | .call symbol arguments => model.function symbol (arguments.values model env)

@[simp] noncomputable def Terms.values (model : Model) (env : List Int) : Terms → List Int
  | .nil => []
  | .cons head tail => head.value model env :: tail.values model env

@[simp] noncomputable def Formula.holds (model : Model) (env : List Int) : Formula → Prop
  | .truth true => True
  | .truth false => False
  | .compare relation a b => relation.holds (a.value model env) (b.value model env)
  | .not a => ¬ a.holds model env
  | .connect connective a b => connective.holds (a.holds model env) (b.holds model env)
  | .ite test yes no => select (test.holds model env) (yes.holds model env) (no.holds model env)
  | .quantify quantifier range ends body =>
    quantifier.holds (range.contains (ends.values model env)) fun u => body.holds model (u :: env)
  | .atom symbol arguments => model.predicate symbol (arguments.values model env)
end

@[simp] theorem Formula.holds_truth {model env value} : (truth value).holds model env ↔ value = true := by
  cases value <;> simp

@[match_pattern] abbrev Formula.and := Formula.connect .and

@[match_pattern] abbrev Formula.or := Formula.connect .or

@[match_pattern] abbrev Formula.implies := Formula.connect .implies

/-- Some integer satisfies the body. -/
@[match_pattern] abbrev Formula.exists := Formula.quantify .some .integers .nil

def Formula.all (parts : List Formula) : Formula := parts.foldr .and (.truth true)

def Formula.any (parts : List Formula) : Formula := parts.foldr .or (.truth false)

def Terms.toList : Terms → List Term
  | .nil => []
  | .cons head tail => head :: tail.toList

section
variable {model : Model} {env : List Int}

@[simp] theorem Formula.holds_all {parts} : (all parts).holds model env ↔ ∀ part ∈ parts, part.holds model env := by
  induction parts <;> simp_all [all]

@[simp] theorem Formula.holds_any {parts} : (any parts).holds model env ↔ ∃ part ∈ parts, part.holds model env := by
  induction parts <;> simp_all [any]

@[simp] theorem Terms.values_toList : ∀ terms : Terms, terms.toList.map (·.value model env) = terms.values model env
  | .nil => by simp [toList]
  | .cons _ tail => by simp [toList, tail.values_toList]
end

/-- A formula that is to hold at all values of so many variables. -/
structure Statement where
  arity : Nat
  formula : Formula

def Statement.Valid (model : Model) (statement : Statement) : Prop :=
  ∀ env : List Int, env.length = statement.arity → statement.formula.holds model env

end Mexcert
