import Mexcert.Rules
import Mexcert.Substitution

/-!
# Putting formulas in place of P and the Grundy value

The formulas are right only at some positions. `consults` says that evaluation from the left asks for no others.
-/
namespace Mexcert

/-- Each field is about a position, which stands before the variables that are beyond `depth`. -/
structure Exchange where
  size : Nat
  known : Symbol → Formula
  term : Symbol → Term
  formula : Symbol → Formula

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
  | .call symbol arguments =>
    (exchange.term symbol).substitute ((arguments.exchanged depth).position exchange.size) depth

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
  | .atom symbol arguments =>
    (exchange.formula symbol).substitute ((arguments.exchanged depth).position exchange.size) depth
end

def Exchange.knownAt (depth : Nat) (symbol : Symbol) (arguments : Terms) : Formula :=
  (exchange.known symbol).substitute ((arguments.exchanged exchange depth).position exchange.size) depth

/-- The first part leaves it to the second. -/
def Connective.goesOn (first : Formula) : Connective → Formula
  | .and | .implies => first
  | .or => .not first
  | .iff => .truth true

mutual
def Term.consults (depth : Nat) : Term → Formula
  | .number _ | .var _ => .truth true
  | .apply _ a b => .and (a.consults depth) (b.consults depth)
  | .ite test yes no =>
    .and (test.consults depth) <|
      .and (.implies (test.exchanged exchange depth) (yes.consults depth))
        (.or (test.exchanged exchange depth) (no.consults depth))
  | .pick _ body => .quantify .all .integers .nil (body.consults (depth + 1))
  | .shaped .. => .truth false
  | .recur _ _ _ arguments => arguments.consults depth
  | .fold _ range ends body =>
    .and (ends.consults depth) (.quantify .all range (ends.exchanged exchange depth) (body.consults (depth + 1)))
  | .call symbol arguments => .and (arguments.consults depth) (exchange.knownAt depth symbol arguments)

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
  | .atom symbol arguments => .and (arguments.consults depth) (exchange.knownAt depth symbol arguments)
end
end

/-- Where a symbol is known, its replacement has its value. -/
def Exchange.Right (exchange : Exchange) (model : Model) (outer : List Int) : Prop :=
  ∀ symbol arguments, let env := (Tuple.ofList exchange.size arguments).toList ++ outer
    (exchange.known symbol).holds .plain env →
      (exchange.term symbol).value .plain env = model.function symbol arguments ∧
        ((exchange.formula symbol).holds .plain env ↔ model.predicate symbol arguments)

private theorem contains_of_mem {range : Range} {ends u} (member : u ∈ range.values ends) : range.contains ends u :=
  (Range.mem_values (by cases range <;> first | rfl | cases member)).1 member

variable {exchange : Exchange} {model : Model} {outer : List Int}

mutual
theorem Term.value_exchanged (right : exchange.Right model outer) {depth env} (beyond : env.drop depth = outer) :
    ∀ term : Term, (term.consults exchange depth).holds .plain env →
      (term.exchanged exchange depth).value .plain env = term.value model env
  | .number _, _ | .var _, _ => rfl
  | .apply _ a b, h => by
    simp only [Term.exchanged, Term.value, a.value_exchanged right beyond h.1, b.value_exchanged right beyond h.2]
  | .ite test yes no, ⟨tested, ifYes, ifNo⟩ => by
    simp only [Term.exchanged, Term.value, ← test.holds_exchanged right beyond tested]
    by_cases holds : (test.exchanged exchange depth).holds .plain env
    · simp [holds, yes.value_exchanged right beyond (ifYes holds)]
    · simp [holds, no.value_exchanged right beyond (ifNo.resolve_left holds)]
  | .pick _ body, h => by
    have inner u := body.holds_exchanged right (depth := depth + 1) (env := u :: env) beyond (h u trivial)
    simp only [Term.exchanged, Term.value, inner]
  | .shaped .., h => h.elim
  | .recur _ _ _ arguments, h => by simp only [Term.exchanged, Term.value, arguments.values_exchanged right beyond h]
  | .fold fold _ ends body, h => by
    simp only [Term.exchanged, Term.value, ← ends.values_exchanged right beyond h.1]
    exact fold.value_congr fun u member =>
      body.value_exchanged right (depth := depth + 1) (env := u :: env) beyond (h.2 u (contains_of_mem member))
  | .call symbol arguments, h => by
    have known := Formula.holds_substitute.1 h.2
    rw [Term.exchanged, Term.value_substitute]
    rw [Terms.values_position, arguments.values_exchanged right beyond h.1, beyond] at known ⊢
    exact (right symbol _ known).1

theorem Terms.values_exchanged (right : exchange.Right model outer) {depth env} (beyond : env.drop depth = outer) :
    ∀ terms : Terms, (terms.consults exchange depth).holds .plain env →
      (terms.exchanged exchange depth).values .plain env = terms.values model env
  | .nil, _ => rfl
  | .cons head tail, h => by
    simp only [Terms.exchanged, Terms.values, head.value_exchanged right beyond h.1,
      tail.values_exchanged right beyond h.2]

theorem Formula.holds_exchanged (right : exchange.Right model outer) {depth env} (beyond : env.drop depth = outer) :
    ∀ formula : Formula, (formula.consults exchange depth).holds .plain env →
      ((formula.exchanged exchange depth).holds .plain env ↔ formula.holds model env)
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
    by_cases holds : (test.exchanged exchange depth).holds .plain env
    · simp [holds, yes.holds_exchanged right beyond (ifYes holds)]
    · simp [holds, no.holds_exchanged right beyond (ifNo.resolve_left holds)]
  | .quantify quantifier _ ends body, h => by
    have inner u inRange := body.holds_exchanged right (depth := depth + 1) (env := u :: env) beyond (h.2 u inRange)
    simp only [Formula.exchanged, Formula.holds, ← ends.values_exchanged right beyond h.1]
    cases quantifier
    · exact exists_congr fun u => and_congr_right (inner u)
    · exact forall_congr' fun u => imp_congr_right (inner u)
  | .atom symbol arguments, h => by
    have known := Formula.holds_substitute.1 h.2
    rw [Formula.exchanged, Formula.holds_substitute]
    rw [Terms.values_position, arguments.values_exchanged right beyond h.1, beyond] at known ⊢
    exact (right symbol _ known).2
end

end Mexcert
