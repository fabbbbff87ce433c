import Mexcert.Syntax

/-! # Putting terms for variables -/
namespace Mexcert

section
variable (replace : (depth place : Nat) → Term)

mutual
/-- Replaces each variable beyond the first `depth`. -/
def Term.mapVars (depth : Nat) : Term → Term
  | .number value => .number value
  | .var place => bif place.blt depth then .var place else replace depth (place - depth)
  | .apply operation a b => .apply operation (a.mapVars depth) (b.mapVars depth)
  | .ite test yes no => .ite (test.mapVars depth) (yes.mapVars depth) (no.mapVars depth)
  | .fold fold range ends body => .fold fold range (ends.mapVars depth) (body.mapVars (depth + 1))
  | .pick pick body => .pick pick (body.mapVars (depth + 1))
  | .shaped shape arguments => .shaped shape (arguments.mapVars depth)
  | .recur arities index bodies arguments => .recur arities index bodies (arguments.mapVars depth)
  | .call symbol arguments => .call symbol (arguments.mapVars depth)

def Terms.mapVars (depth : Nat) : Terms → Terms
  | .nil => .nil
  | .cons head tail => .cons (head.mapVars depth) (tail.mapVars depth)

def Formula.mapVars (depth : Nat) : Formula → Formula
  | .truth value => .truth value
  | .compare relation a b => .compare relation (a.mapVars depth) (b.mapVars depth)
  | .not a => .not (a.mapVars depth)
  | .connect connective a b => .connect connective (a.mapVars depth) (b.mapVars depth)
  | .ite test yes no => .ite (test.mapVars depth) (yes.mapVars depth) (no.mapVars depth)
  | .quantify quantifier range ends body => .quantify quantifier range (ends.mapVars depth) (body.mapVars (depth + 1))
  | .atom symbol arguments => .atom symbol (arguments.mapVars depth)
end
end

variable {model : Model}

/-- Under any binders, the replacements have in `new` the values that the variables had in `old`. -/
def Replaces (model : Model) (replace : Nat → Nat → Term) (new old : List Int) : Prop :=
  ∀ (bound : List Int) place, (replace bound.length place).value model (bound ++ new) = old.getD place 0

section
variable {replace : Nat → Nat → Term} {new old : List Int}

mutual
theorem Term.value_mapVars (h : Replaces model replace new old) (bound : List Int) :
    ∀ term : Term, (term.mapVars replace bound.length).value model (bound ++ new) = term.value model (bound ++ old)
  | .number _ => by simp [Term.mapVars]
  | .var place => by
    by_cases isBound : place < bound.length <;>
      simp [Term.mapVars, Bool.cond_eq_ite, isBound, h bound _, List.getElem?_append]
  | .apply _ a b => by simp [Term.mapVars, a.value_mapVars h, b.value_mapVars h]
  | .ite test yes no => by simp [Term.mapVars, test.holds_mapVars h, yes.value_mapVars h, no.value_mapVars h]
  | .fold _ _ ends body => by
    have inner u := body.value_mapVars h (u :: bound)
    simp only [List.length_cons, List.cons_append] at inner
    simp [Term.mapVars, ends.values_mapVars h, inner]
  | .pick _ body => by
    have inner u := body.holds_mapVars h (u :: bound)
    simp only [List.length_cons, List.cons_append] at inner
    simp only [Term.mapVars, Term.value, inner]
  | .call _ arguments | .shaped _ arguments | .recur _ _ _ arguments => by simp [Term.mapVars, arguments.values_mapVars h]

theorem Terms.values_mapVars (h : Replaces model replace new old) (bound : List Int) :
    ∀ terms : Terms, (terms.mapVars replace bound.length).values model (bound ++ new) =
      terms.values model (bound ++ old)
  | .nil => by simp [Terms.mapVars]
  | .cons head tail => by simp [Terms.mapVars, head.value_mapVars h, tail.values_mapVars h]

theorem Formula.holds_mapVars (h : Replaces model replace new old) (bound : List Int) :
    ∀ formula : Formula,
      (formula.mapVars replace bound.length).holds model (bound ++ new) ↔ formula.holds model (bound ++ old)
  | .truth _ => by simp [Formula.mapVars]
  | .compare _ a b => by simp only [Formula.mapVars, Formula.holds, a.value_mapVars h, b.value_mapVars h]
  | .not a => by simp [Formula.mapVars, a.holds_mapVars h]
  | .connect _ a b => by simp only [Formula.mapVars, Formula.holds, a.holds_mapVars h, b.holds_mapVars h]
  | .ite test yes no => by simp [Formula.mapVars, test.holds_mapVars h, yes.holds_mapVars h, no.holds_mapVars h]
  | .quantify _ _ ends body => by
    have inner u := body.holds_mapVars h (u :: bound)
    simp only [List.length_cons, List.cons_append] at inner
    simp only [Formula.mapVars, Formula.holds, ends.values_mapVars h, inner]
  | .atom _ arguments => by simp [Formula.mapVars, arguments.values_mapVars h]
end
end

/-- Steps over so many new variables. -/
def skip (count depth place : Nat) : Term := .var (depth + (count + place))

theorem skip_replaces (count : Nat) (env : List Int) : Replaces model (skip count) env (env.drop count) := by
  intro bound place
  simp [skip, List.getElem?_append_right]

def Term.lift (count : Nat) (term : Term) : Term := term.mapVars (skip count) 0

def Formula.lift (count : Nat) (formula : Formula) : Formula := formula.mapVars (skip count) 0

variable {env : List Int}

@[simp] theorem Term.value_lift {count} {term : Term} :
    (term.lift count).value model env = term.value model (env.drop count) :=
  term.value_mapVars (skip_replaces count env) []

@[simp] theorem Formula.holds_lift {count} {formula : Formula} :
    (formula.lift count).holds model env ↔ formula.holds model (env.drop count) :=
  formula.holds_mapVars (skip_replaces count env) []

/-- Puts the terms for the first variables. The later ones stand for those from the place `rest` on. -/
def put (terms : List Term) (rest depth place : Nat) : Term :=
  match terms[place]? with
  | some term => bif depth.beq 0 then term else term.lift depth
  | none => skip rest depth (place - terms.length)

theorem put_replaces (terms : List Term) (rest : Nat) (env : List Int) :
    Replaces model (put terms rest) env (terms.map (·.value model env) ++ env.drop rest) := by
  intro bound place
  by_cases given : place < terms.length
  · cases bound <;> simp [put, given, List.getElem?_append, Nat.beq]
  · simp [put, given, List.getElem?_append, skip_replaces rest env bound _]

def Term.substitute (terms : List Term) (rest : Nat) (term : Term) : Term := term.mapVars (put terms rest) 0

def Formula.substitute (terms : List Term) (rest : Nat) (formula : Formula) : Formula :=
  formula.mapVars (put terms rest) 0

@[simp] theorem Term.value_substitute {terms rest} {term : Term} :
    (term.substitute terms rest).value model env = term.value model (terms.map (·.value model env) ++ env.drop rest) :=
  term.value_mapVars (put_replaces terms rest env) []

@[simp] theorem Formula.holds_substitute {terms rest} {formula : Formula} :
    (formula.substitute terms rest).holds model env ↔
      formula.holds model (terms.map (·.value model env) ++ env.drop rest) :=
  formula.holds_mapVars (put_replaces terms rest env) []

/-- Puts the terms for all the variables. -/
def Term.fill (terms : List Term) (term : Term) : Term :=
  term.mapVars (fun depth place => (terms.getD place (.number 0)).lift depth) 0

@[simp] theorem Term.value_fill {terms} {term : Term} :
    (term.fill terms).value model env = term.value model (terms.map (·.value model env)) := by
  refine term.value_mapVars (new := env) (fun bound place => ?_) []
  cases found : terms[place]? <;> simp [found]

/-- So many variables, from the place `start` on. -/
def Term.vars (start count : Nat) : List Term := (List.range' start count).map .var

theorem Term.values_vars {start count} (enough : start + count ≤ env.length) :
    (Term.vars start count).map (·.value model env) = (env.drop start).take count := by
  apply List.ext_getElem
  · simp [Term.vars]; omega
  · intro place inside _
    have : start + place < env.length := by simp [Term.vars] at inside; omega
    simp [Term.vars, this]

/-- Two tuples are equal. -/
def Formula.same : List Term → List Term → Formula
  | [], [] => .truth true
  | a :: left, b :: right => .and (.compare .eq a b) (same left right)
  | _, _ => .truth false

@[simp] theorem Formula.holds_same {left right} :
    (same left right).holds model env ↔ left.map (·.value model env) = right.map (·.value model env) := by
  induction left generalizing right <;> cases right <;> simp_all [same]

end Mexcert
