//! Symbols: all that a derivation cannot take apart becomes a function of some polynomials.
//!
//! The function is the term's **shape**. That is the term with an argument in place of each largest part that mentions none
//! of its bound variables. So `sum 1 <= i <= n: digit(a + 1, 2, i)` is `sum h0 <= i <= h1: digit(h2, h3, i)` at
//! `(1, n, a + 1, 2)`. Two terms have the same symbol wherever their text stood, and whatever has been put for their
//! variables. A shape has no free variable but its arguments, so equal arguments give equal values.

use crate::error::Result;
use mexcheck_language::budget::Budget;
use mexcheck_language::tree::{
    Collection, Condition, ConditionKind, Function, Range, Term, TermKind, Values, Var,
};
use mexcheck_language::walk::Walk;
use std::collections::HashMap;
use std::rc::Rc;

/// Counts the symbols of one derivation.
pub type SymbolNumber = usize;

/// Its variables are its own. They are numbered from 0 as they occur, and each is bound once at most.
#[derive(Debug)]
pub struct Symbol {
    pub arguments: Vec<Var>,
    pub body: Term,
    /// No variable of the body has this number, or a higher one.
    pub unused: Var,
}

/// The symbols met so far. Two have the same number just if their bodies are equal.
#[derive(Default)]
pub(super) struct Symbols {
    by_number: Vec<Rc<Symbol>>,
    numbers: HashMap<Term, SymbolNumber>,
}

impl Symbols {
    pub(super) fn by_number(&self) -> &[Rc<Symbol>] {
        &self.by_number
    }

    pub(super) fn number(&mut self, symbol: Symbol) -> SymbolNumber {
        let next = self.by_number.len();
        let number = *self.numbers.entry(symbol.body.clone()).or_insert(next);
        if number == next {
            self.by_number.push(Rc::new(symbol));
        }
        number
    }
}

/// A symbol, and the terms at which it gives back what it was made from.
pub(super) struct Shaped {
    pub symbol: Symbol,
    pub terms: Vec<Term>,
}

pub(super) fn of_term(budget: &Budget, term: &Term) -> Result<Shaped> {
    let mut shaper = Shaper::new(budget);
    let body = shaper.operation(term)?;
    Ok(shaper.finish(body))
}

/// The symbol is 1 where the condition is true, and 0 where it is false.
pub(super) fn of_condition(budget: &Budget, condition: &Condition) -> Result<Shaped> {
    let mut shaper = Shaper::new(budget);
    let test = shaper.condition(condition)?;
    Ok(shaper.finish(Term::if_else(test, Term::number(1), Term::number(0))))
}

/// Whether the condition is a name with arguments: P, a given predicate, or a recursive function that gives a condition.
pub(super) fn is_predicate(condition: &Condition) -> bool {
    matches!(
        condition.kind(),
        ConditionKind::P(_) | ConditionKind::Given(..)
    ) || called_condition(condition).is_some()
}

/// A recursive function that gives a condition stands in a tree as `call = 1`. The call is 0 or 1 wherever it is
/// defined, and is taken to be one of those elsewhere too.
pub(super) fn called_condition(condition: &Condition) -> Option<&Term> {
    let ConditionKind::Equal(call, one) = condition.kind() else {
        return None;
    };
    let TermKind::Call(Function::Recursive(function), _) = call.kind() else {
        return None;
    };
    (function.definition().gives_condition && one.as_number() == Some(1)).then_some(call)
}

/// Copies a tree from the root down, and takes out the parts that become arguments.
struct Shaper<'a> {
    budget: &'a Budget,
    /// The variables that are bound around the present part, from the outside in, and their numbers in the shape.
    bound: Vec<Var>,
    renamed: Vec<Var>,
    arguments: Vec<Var>,
    terms: Vec<Term>,
    unused: Var,
}

impl<'a> Shaper<'a> {
    fn new(budget: &'a Budget) -> Shaper<'a> {
        Shaper {
            budget,
            bound: Vec::new(),
            renamed: Vec::new(),
            arguments: Vec::new(),
            terms: Vec::new(),
            unused: 0,
        }
    }

    fn finish(self, body: Term) -> Shaped {
        let symbol = Symbol {
            arguments: self.arguments,
            body,
            unused: self.unused,
        };
        Shaped {
            symbol,
            terms: self.terms,
        }
    }

    fn new_var(&mut self) -> Var {
        self.unused += 1;
        self.unused - 1
    }

    fn term(&mut self, term: &Term) -> Result<Term> {
        super::charge::shaping(self.budget, term, self.bound.len())?;
        if let TermKind::Provided(_, _, inner) = term.kind() {
            return self.term(inner);
        }
        if term.mentions(&self.bound) {
            return self.operation(term);
        }
        Ok(self.argument(term))
    }

    fn terms(&mut self, terms: &[Term]) -> Result<Vec<Term>> {
        terms.iter().map(|term| self.term(term)).collect()
    }

    fn argument(&mut self, term: &Term) -> Term {
        let var = self.new_var();
        self.arguments.push(var);
        self.terms.push(term.clone());
        Term::var(var)
    }

    /// The outermost node stays, with the shapes of its parts.
    fn operation(&mut self, term: &Term) -> Result<Term> {
        let outer = self.bound.len();
        let kind = match term.kind() {
            TermKind::Number(value) => TermKind::Number(*value),
            TermKind::Var(var) => match self.bound.iter().rposition(|bound| bound == var) {
                Some(innermost) => TermKind::Var(self.renamed[innermost]),
                None => return Ok(self.argument(term)),
            },
            TermKind::Provided(_, _, inner) => return self.term(inner),
            TermKind::Unary(op, a) => TermKind::Unary(*op, self.term(a)?),
            TermKind::Binary(op, a, b) => TermKind::Binary(*op, self.term(a)?, self.term(b)?),
            TermKind::If(test, yes, no) => {
                TermKind::If(self.condition(test)?, self.term(yes)?, self.term(no)?)
            }
            TermKind::Grundy(at) => TermKind::Grundy(self.terms(at)?),
            TermKind::Call(function, at) => TermKind::Call(function.clone(), self.terms(at)?),
            TermKind::Sum(range, body) => TermKind::Sum(self.enter(range)?, self.term(body)?),
            TermKind::Least(range, body) => {
                TermKind::Least(self.enter(range)?, self.condition(body)?)
            }
            TermKind::Collect(collection) => TermKind::Collect(self.collection(collection)?),
        };
        self.leave(outer);
        Ok(Term::new(kind))
    }

    fn collection(&mut self, collection: &Collection) -> Result<Collection> {
        let mut ranges = Vec::new();
        for range in &collection.ranges {
            ranges.push(self.enter(range)?);
        }
        Ok(Collection {
            collector: collection.collector,
            ranges,
            condition: self.condition(&collection.condition)?,
            members: self.terms(&collection.members)?,
        })
    }

    fn condition(&mut self, condition: &Condition) -> Result<Condition> {
        super::charge::node(self.budget)?;
        let outer = self.bound.len();
        let kind = match condition.kind() {
            ConditionKind::Truth(value) => ConditionKind::Truth(*value),
            // No text says that such a call is anything but 1, so the 1 does not become an argument.
            ConditionKind::Equal(call, one)
                if is_predicate(condition) && call.mentions(&self.bound) =>
            {
                ConditionKind::Equal(self.term(call)?, one.clone())
            }
            ConditionKind::Equal(a, b) => ConditionKind::Equal(self.term(a)?, self.term(b)?),
            ConditionKind::AtMost(a, b) => ConditionKind::AtMost(self.term(a)?, self.term(b)?),
            ConditionKind::Not(inner) => ConditionKind::Not(self.condition(inner)?),
            ConditionKind::And(parts) => ConditionKind::And(self.conditions(parts)?),
            ConditionKind::Or(parts) => ConditionKind::Or(self.conditions(parts)?),
            ConditionKind::Iff(a, b) => ConditionKind::Iff(self.condition(a)?, self.condition(b)?),
            ConditionKind::If(test, yes, no) => ConditionKind::If(
                self.condition(test)?,
                self.condition(yes)?,
                self.condition(no)?,
            ),
            ConditionKind::Exists(range, body) => {
                ConditionKind::Exists(self.enter(range)?, self.condition(body)?)
            }
            ConditionKind::P(at) => ConditionKind::P(self.terms(at)?),
            ConditionKind::Given(number, at) => ConditionKind::Given(*number, self.terms(at)?),
        };
        self.leave(outer);
        Ok(Condition::new(kind))
    }

    fn conditions(&mut self, conditions: &[Condition]) -> Result<Vec<Condition>> {
        conditions.iter().map(|part| self.condition(part)).collect()
    }

    /// The variable is bound in what follows, but not in the range's own terms.
    fn enter(&mut self, range: &Range) -> Result<Range> {
        let values = match &range.values {
            Values::Between(low, high) => Values::Between(self.term(low)?, self.term(high)?),
            Values::From(low) => Values::From(self.term(low)?),
            Values::Among(members) => Values::Among(self.terms(members)?),
        };
        let var = self.new_var();
        self.bound.push(range.var);
        self.renamed.push(var);
        Ok(Range { var, values })
    }

    /// Only so many of the bound variables stay bound.
    fn leave(&mut self, outer: usize) {
        self.bound.truncate(outer);
        self.renamed.truncate(outer);
    }
}
