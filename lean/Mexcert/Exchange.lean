import Mexcert.Derivation.Unfolding
import Mexcert.Rules

/-!
# Putting formulas in place of symbols

The formulas are right only at some arguments. `consults` says that evaluation from the left asks for no others.
-/
namespace Mexcert

/-- Each field is about a symbol at some arguments. The variables that the exchange knows start at the place `depth`. -/
structure Exchange where
  known : (depth : Nat) → Symbol → Terms → Formula
  term : (depth : Nat) → Symbol → Terms → Term
  formula : (depth : Nat) → Symbol → Terms → Formula

section
variable (exchange : Exchange)

mutual
def Term.exchanged (depth : Nat) : Term → Term
  | .number value => .number value
  | .var place => .var place
  | .apply operation a b => .apply operation (a.exchanged depth) (b.exchanged depth)
  | .ite test yes no => .ite (test.exchanged depth) (yes.exchanged depth) (no.exchanged depth)
  | .fold fold range ends body => .fold fold range (ends.exchanged depth) (body.exchanged (depth + 1))
  | .pick pick body => .pick pick (body.exchanged (depth + 1))
  | .shaped shape arguments => .shaped shape arguments
  | .recur arities index bodies arguments => .recur arities index bodies (arguments.exchanged depth)
  | .call symbol arguments => exchange.term depth symbol (arguments.exchanged depth)

def Terms.exchanged (depth : Nat) : Terms → Terms
  | .nil => .nil
  | .cons head tail => .cons (head.exchanged depth) (tail.exchanged depth)

def Formula.exchanged (depth : Nat) : Formula → Formula
  | .truth value => .truth value
  | .compare relation a b => .compare relation (a.exchanged depth) (b.exchanged depth)
  | .not a => .not (a.exchanged depth)
  | .connect connective a b => .connect connective (a.exchanged depth) (b.exchanged depth)
  | .ite test yes no => .ite (test.exchanged depth) (yes.exchanged depth) (no.exchanged depth)
  | .quantify quantifier range ends body =>
    .quantify quantifier range (ends.exchanged depth) (body.exchanged (depth + 1))
  | .atom symbol arguments => exchange.formula depth symbol (arguments.exchanged depth)
end

/-- The first part leaves it to the second. -/
def Connective.goesOn (first : Formula) : Connective → Formula
  | .and | .implies => first
  | .or => .not first
  | .iff => .truth true

/-- A least integer with the property exists, and the condition holds up to it. -/
def Pick.stopsEarly (property condition : Formula) : Pick → Formula
  | .least =>
    let isEarly := Formula.compare .le (.var 0) ((Term.pick .least property).lift 1)
    .and (.quantify .all .integers .nil (.implies isEarly condition)) (.exists property)
  | _ => .truth false

mutual
def Term.consults (depth : Nat) : Term → Formula
  | .number _ | .var _ => .truth true
  | .apply _ a b => .and (a.consults depth) (b.consults depth)
  | .ite test yes no =>
    .and (test.consults depth) <|
      .and (.implies (test.exchanged exchange depth) (yes.consults depth))
        (.or (test.exchanged exchange depth) (no.consults depth))
  | .pick pick body =>
    .or (.quantify .all .integers .nil (body.consults (depth + 1))) <|
      pick.stopsEarly (body.exchanged exchange (depth + 1)) (body.consults (depth + 1))
  | .shaped .. => .truth false
  | .recur _ _ _ arguments => arguments.consults depth
  | .fold _ range ends body =>
    .and (ends.consults depth) (.quantify .all range (ends.exchanged exchange depth) (body.consults (depth + 1)))
  | .call symbol arguments => .and (arguments.consults depth) (exchange.known depth symbol (arguments.exchanged exchange depth))

def Terms.consults (depth : Nat) : Terms → Formula
  | .nil => .truth true
  | .cons head tail => .and (head.consults depth) (tail.consults depth)

def Formula.consults (depth : Nat) : Formula → Formula
  | .truth _ => .truth true
  | .compare _ a b => .and (a.consults depth) (b.consults depth)
  | .not a => a.consults depth
  | .connect connective a b =>
    .and (a.consults depth) (.implies (connective.goesOn (a.exchanged exchange depth)) (b.consults depth))
  | .ite test yes no =>
    .and (test.consults depth) <|
      .and (.implies (test.exchanged exchange depth) (yes.consults depth))
        (.or (test.exchanged exchange depth) (no.consults depth))
  | .quantify _ range ends body =>
    .and (ends.consults depth) (.quantify .all range (ends.exchanged exchange depth) (body.consults (depth + 1)))
  | .atom symbol arguments => .and (arguments.consults depth) (exchange.known depth symbol (arguments.exchanged exchange depth))
end
end

/-- Where a symbol is known, its replacement has in `target` the value that it has itself in `model`. -/
def Exchange.Right (exchange : Exchange) (target model : Model) (outer : List Int) : Prop :=
  ∀ symbol (arguments : Terms) depth (env : List Int), env.drop depth = outer →
    (exchange.known depth symbol arguments).holds target env →
      (exchange.term depth symbol arguments).value target env = model.function symbol (arguments.values target env) ∧
        ((exchange.formula depth symbol arguments).holds target env ↔
          model.predicate symbol (arguments.values target env))

private theorem least_congr {first second : Int → Prop} (some : ∃ w, first w)
    (agree : ∀ u ≤ least first, first u ↔ second u) : least first = least second := by
  obtain ⟨w, early, holds⟩ : ∃ w ≤ least first, first w := Classical.byContradiction fun none =>
    some.elim fun _ holds => none ⟨_, Int.le_refl _, (least_spec (bound := least first) (by grind) holds).1⟩
  have same v : (first v ∧ ∀ u, first u → v ≤ u) ↔ second v ∧ ∀ u, second u → v ≤ u := by grind
  simp only [least, same]

private theorem contains_of_mem {range : Range} {ends u} (member : u ∈ range.values ends) : range.contains ends u :=
  (Range.mem_values (by cases range <;> first | rfl | cases member)).1 member

section
variable {exchange : Exchange} {target model : Model} {outer : List Int}

mutual
theorem Term.value_exchanged (right : exchange.Right target model outer) {depth env} (beyond : env.drop depth = outer) :
    ∀ term : Term, (term.consults exchange depth).holds target env →
      (term.exchanged exchange depth).value target env = term.value model env
  | .number _, _ | .var _, _ => rfl
  | .apply _ a b, h => by
    simp only [Term.exchanged, Term.value, a.value_exchanged right beyond h.1, b.value_exchanged right beyond h.2]
  | .ite test yes no, ⟨tested, ifYes, ifNo⟩ => by
    simp only [Term.exchanged, Term.value, ← test.holds_exchanged right beyond tested]
    by_cases holds : (test.exchanged exchange depth).holds target env
    · simp [holds, yes.value_exchanged right beyond (ifYes holds)]
    · simp [holds, no.value_exchanged right beyond (ifNo.resolve_left holds)]
  | .pick pick body, h => by
    have inner u := body.holds_exchanged right (depth := depth + 1) (env := u :: env) beyond
    rcases h with everywhere | early
    · simp only [Term.exchanged, Term.value, fun u => inner u (everywhere u trivial)]
    · cases pick with
      | least =>
        exact least_congr (early.2.imp fun _ => And.right) fun u below =>
          inner u (early.1 u trivial (by simp only [Formula.holds, Term.value_lift]; exact below))
      | _ => exact early.elim
  | .shaped .., h => h.elim
  | .recur _ _ _ arguments, h => by simp only [Term.exchanged, Term.value, arguments.values_exchanged right beyond h]
  | .fold fold _ ends body, h => by
    simp only [Term.exchanged, Term.value, ← ends.values_exchanged right beyond h.1]
    exact fold.value_congr fun u member =>
      body.value_exchanged right (depth := depth + 1) (env := u :: env) beyond (h.2 u (contains_of_mem member))
  | .call symbol arguments, h => by
    rw [Term.value, ← arguments.values_exchanged right beyond h.1]
    exact (right symbol _ _ _ beyond h.2).1

theorem Terms.values_exchanged (right : exchange.Right target model outer) {depth env} (beyond : env.drop depth = outer) :
    ∀ terms : Terms, (terms.consults exchange depth).holds target env →
      (terms.exchanged exchange depth).values target env = terms.values model env
  | .nil, _ => rfl
  | .cons head tail, h => by
    simp only [Terms.exchanged, Terms.values, head.value_exchanged right beyond h.1,
      tail.values_exchanged right beyond h.2]

theorem Formula.holds_exchanged (right : exchange.Right target model outer) {depth env} (beyond : env.drop depth = outer) :
    ∀ formula : Formula, (formula.consults exchange depth).holds target env →
      ((formula.exchanged exchange depth).holds target env ↔ formula.holds model env)
  | .truth _, _ => by simp [Formula.exchanged]
  | .compare _ a b, h => by
    simp only [Formula.exchanged, Formula.holds, a.value_exchanged right beyond h.1, b.value_exchanged right beyond h.2]
  | .not a, h => not_congr (a.holds_exchanged right beyond h)
  | .connect connective a b, h => by
    have first := a.holds_exchanged right beyond h.1
    have second goesOn := b.holds_exchanged right beyond (h.2 goesOn)
    cases connective <;> simp [Formula.exchanged, Connective.goesOn] at second ⊢ <;> grind
  | .ite test yes no, ⟨tested, ifYes, ifNo⟩ => by
    simp only [Formula.exchanged, Formula.holds, ← test.holds_exchanged right beyond tested]
    by_cases holds : (test.exchanged exchange depth).holds target env
    · simp [holds, yes.holds_exchanged right beyond (ifYes holds)]
    · simp [holds, no.holds_exchanged right beyond (ifNo.resolve_left holds)]
  | .quantify quantifier _ ends body, h => by
    have inner u inRange := body.holds_exchanged right (depth := depth + 1) (env := u :: env) beyond (h.2 u inRange)
    simp only [Formula.exchanged, Formula.holds, ← ends.values_exchanged right beyond h.1]
    cases quantifier
    · exact exists_congr fun u => and_congr_right (inner u)
    · exact forall_congr' fun u => imp_congr_right (inner u)
  | .atom symbol arguments, h => by
    rw [Formula.holds, ← arguments.values_exchanged right beyond h.1]
    exact (right symbol _ _ _ beyond h.2).2
end
end

/-- Formulas for P and the Grundy value. Each is about a position, which stands before the variables that the exchange
knows. -/
structure AtPositions where
  size : Nat
  known : Symbol → Formula
  term : Symbol → Term
  formula : Symbol → Formula

namespace AtPositions

@[coe] def exchange (formulas : AtPositions) : Exchange where
  known depth symbol at_ := (formulas.known symbol).substitute (at_.position formulas.size) depth
  term depth symbol at_ := (formulas.term symbol).substitute (at_.position formulas.size) depth
  formula depth symbol at_ := (formulas.formula symbol).substitute (at_.position formulas.size) depth

instance : Coe AtPositions Exchange := ⟨exchange⟩

def Right (formulas : AtPositions) (model : Model) (outer : List Int) : Prop :=
  ∀ symbol arguments, let env := (Tuple.ofList formulas.size arguments).toList ++ outer
    (formulas.known symbol).holds .plain env →
      (formulas.term symbol).value .plain env = model.function symbol arguments ∧
        ((formulas.formula symbol).holds .plain env ↔ model.predicate symbol arguments)

theorem Right.exchange {formulas : AtPositions} {model outer} (right : formulas.Right model outer) :
    formulas.exchange.Right .plain model outer := by
  intro symbol arguments depth env beyond
  simpa only [AtPositions.exchange, Formula.holds_substitute, Term.value_substitute, Terms.values_position, beyond] using
    right symbol (arguments.values .plain env)

end AtPositions
end Mexcert
