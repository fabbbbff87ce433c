//! From the checker's trees to the library's.

use super::{
    Connective, Fold, Formula, MEMBER, Operation, Pick, Predicate, Quantifier, Range, RangeKind,
    Relation, Term,
};
use crate::error::{Form, Result};
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::builtin::Builtin;
use mexcheck_language::tree::{
    self, Collection, Collector, Condition, ConditionKind, Function, Recursive, TermKind, Values,
    Var,
};
use mexcheck_language::walk::Walk;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// As the claim reads. The checker's trees write `<`, `!=`, `implies` and `all` with other forms, and they are recovered.
    Statement,
    /// Node for node as the checker has it.
    Literal,
    /// As a derivation reads it. Each `exists` is over all integers, and each symbol is a shape with its arguments.
    Derivation,
}

impl Style {
    pub fn term(self, term: &tree::Term) -> Result<Term> {
        self.translator().term(term)
    }

    pub fn terms<'a>(self, terms: impl IntoIterator<Item = &'a tree::Term>) -> Result<Vec<Term>> {
        self.translator().terms(terms)
    }

    pub fn range(self, range: &tree::Range) -> Result<Range> {
        self.translator().range(range)
    }

    pub fn formula(self, condition: &Condition) -> Result<Formula> {
        self.translator().formula(condition)
    }

    fn translator(self) -> Translator {
        Translator::new(match self {
            Style::Statement => Mode::Statement,
            Style::Literal => Mode::Literal,
            Style::Derivation => Mode::Derivation,
        })
    }
}

/// The variables of a shape with so many arguments. No scope has them.
pub fn holes(count: usize) -> Vec<Var> {
    (0..count).map(hole).collect()
}

fn hole(place: usize) -> Var {
    MEMBER - 1 - place
}

/// The bodies of the functions of its group.
pub fn bodies(function: &Recursive) -> Result<Vec<Term>> {
    let (group, _) = function.group();
    Style::Statement.terms(group.iter().map(|definition| &definition.body))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Statement,
    Literal,
    Derivation,
    /// Within a symbol, as `docs/format/symbols.md` describes. Shapes that differ there have to differ here.
    Shape,
}

struct Translator {
    mode: Mode,
    /// The variables that are bound around the present part.
    bound: Vec<Var>,
    /// The terms that a shape has left out so far.
    arguments: Vec<tree::Term>,
}

/// Terms.
impl Translator {
    fn new(mode: Mode) -> Translator {
        Translator {
            mode,
            bound: Vec::new(),
            arguments: Vec::new(),
        }
    }

    fn term(&mut self, term: &tree::Term) -> Result<Term> {
        match (self.mode, term.kind()) {
            // Arithmetic in Lean is total, and no verdict depends on an undefined term.
            (_, TermKind::Provided(_, _, inner)) => self.term(inner),
            (Mode::Shape, _) if !term.mentions(&self.bound) => {
                self.arguments.push(term.clone());
                Ok(Term::Var(hole(self.arguments.len() - 1)))
            }
            (
                Mode::Derivation,
                TermKind::Sum(..)
                | TermKind::Least(..)
                | TermKind::Collect(_)
                | TermKind::Call(Function::Recursive(_) | Function::Builtin(Builtin::Digit), _),
            ) => self.shaped(|shaper| shaper.operation(term)),
            _ => self.operation(term),
        }
    }

    fn terms<'a>(&mut self, terms: impl IntoIterator<Item = &'a tree::Term>) -> Result<Vec<Term>> {
        terms.into_iter().map(|term| self.term(term)).collect()
    }

    fn shaped(&mut self, shape: impl FnOnce(&mut Translator) -> Result<Term>) -> Result<Term> {
        let mut shaper = Translator::new(Mode::Shape);
        let shape = shape(&mut shaper)?;
        Ok(Term::Shaped(
            Box::new(shape),
            self.terms(&shaper.arguments)?,
        ))
    }

    /// The outermost node stays.
    fn operation(&mut self, term: &tree::Term) -> Result<Term> {
        Ok(match term.kind() {
            TermKind::Number(value) => Term::Number(*value),
            TermKind::Var(var) => Term::Var(*var),
            TermKind::Unary(op, a) => Term::Apply(Operation::Unary(*op), vec![self.term(a)?]),
            TermKind::Binary(op, a, b) => match (op, a.as_number(), b.as_number()) {
                (Binary::Sub, Some(0), Some(size @ 1..)) => Term::Number(-size),
                _ => Term::binary(*op, self.term(a)?, self.term(b)?),
            },
            TermKind::If(test, yes, no) => self.if_else(test, yes, no)?,
            TermKind::Sum(range, body) => {
                self.fold(Fold::Sum, std::slice::from_ref(range), body)?
            }
            TermKind::Grundy(at) => Term::Grundy(self.terms(at)?),
            TermKind::Provided(_, _, inner) => self.term(inner)?,
            TermKind::Call(function, arguments) => match self.call(function, arguments)? {
                call if gives_condition(function) => indicator(is_one(call)),
                call => call,
            },
            TermKind::Least(range, body) => {
                let mut parts = self.range(range)?.conditions();
                parts.push(self.under(range, |inner| inner.formula(body))?);
                let body = Box::new(Formula::all(parts));
                Term::Pick(Pick::Least, Range::integers(range.var), body)
            }
            TermKind::Collect(collection) => self.collection(collection)?,
        })
    }

    fn if_else(&mut self, test: &Condition, yes: &tree::Term, no: &tree::Term) -> Result<Term> {
        let test = if self.mode == Mode::Derivation && (is_predicate(test) || has_quantifier(test))
        {
            let indicator = self.indicator(test)?;
            if (yes.as_number(), no.as_number()) == (Some(1), Some(0)) {
                return Ok(indicator);
            }
            is_positive(indicator)
        } else {
            self.formula(test)?
        };
        let [yes, no] = [self.term(yes)?, self.term(no)?].map(Box::new);
        Ok(Term::If(Box::new(test), yes, no))
    }

    /// The symbol that is 1 where the condition is true, and 0 where it is false.
    fn indicator(&mut self, condition: &Condition) -> Result<Term> {
        match called_condition(condition) {
            Some(call) => self.term(call),
            None => self.shaped(|shaper| Ok(indicator(shaper.formula(condition)?))),
        }
    }

    fn call(&mut self, function: &Function, arguments: &[tree::Term]) -> Result<Term> {
        let arguments = self.terms(arguments)?;
        Ok(match function {
            Function::Builtin(function) => builtin(*function, arguments),
            Function::Sibling(index) => Term::Sibling(*index, arguments),
            Function::Recursive(function) => {
                bodies(function)?;
                Term::Recur(function.clone(), arguments)
            }
        })
    }

    /// Over several ranges, it is the fold over the first of those over the others.
    fn fold(&mut self, fold: Fold, ranges: &[tree::Range], body: &tree::Term) -> Result<Term> {
        let Some((first, others)) = ranges.split_first() else {
            return self.term(body);
        };
        let range = self.range(first)?;
        let body = self.under(first, |inner| inner.fold(fold, others, body))?;
        Ok(Term::Fold(fold, range, Box::new(body)))
    }

    fn collection(&mut self, set: &Collection) -> Result<Term> {
        let pick = match (set.collector, set.condition.as_truth(), &set.members[..]) {
            (Collector::Xor, Some(true), [body]) => return self.fold(Fold::Xor, &set.ranges, body),
            (Collector::Code, Some(true), [body]) if set.ranges.len() == 1 => {
                return self.fold(Fold::Code, &set.ranges, body);
            }
            (Collector::Xor | Collector::Code, ..) => return Err(Form::Collection.into()),
            (Collector::Min, ..) => Pick::Least,
            (Collector::Max, ..) => Pick::Greatest,
            (Collector::Mex, ..) => Pick::Mex,
        };
        let is_member = Box::new(self.is_member(set, &set.ranges)?);
        Ok(Term::Pick(pick, Range::integers(MEMBER), is_member))
    }

    /// Some choice in the ranges that are left gives `MEMBER`.
    fn is_member(&mut self, set: &Collection, ranges: &[tree::Range]) -> Result<Formula> {
        if let Some((first, others)) = ranges.split_first() {
            let range = self.range(first)?;
            let body = self.under(first, |inner| inner.is_member(set, others))?;
            return Ok(Formula::Quantify(Quantifier::Some, range, Box::new(body)));
        }
        let mut parts = match self.formula(&set.condition)? {
            Formula::Truth(true) => Vec::new(),
            condition => vec![condition],
        };
        let members = self.terms(&set.members)?.into_iter();
        let is_it = |member| Formula::Compare(Relation::Equal, member, Term::Var(MEMBER));
        parts.push(Formula::any(members.map(is_it).collect()));
        Ok(Formula::all(parts))
    }

    fn range(&mut self, range: &tree::Range) -> Result<Range> {
        let (kind, ends) = match &range.values {
            Values::Between(low, high) => match high.kind() {
                TermKind::Binary(Binary::Sub, limit, one)
                    if self.mode == Mode::Statement && one.as_number() == Some(1) =>
                {
                    (RangeKind::HalfOpen, self.terms([low, limit])?)
                }
                _ => (RangeKind::Closed, self.terms([low, high])?),
            },
            Values::From(low) => (RangeKind::Upward, self.terms([low])?),
            Values::Among(members) => (RangeKind::Among, self.terms(members)?),
        };
        let var = range.var;
        Ok(Range { var, kind, ends })
    }

    fn under<T>(&mut self, range: &tree::Range, translate: impl FnOnce(&mut Self) -> T) -> T {
        self.bound.push(range.var);
        let result = translate(self);
        self.bound.pop();
        result
    }
}

/// Conditions.
impl Translator {
    fn formula(&mut self, condition: &Condition) -> Result<Formula> {
        if self.mode == Mode::Derivation && is_predicate(condition) {
            return Ok(is_positive(self.indicator(condition)?));
        }
        if let Some(call) = called_condition(condition)
            && let TermKind::Call(function, arguments) = call.kind()
            && (self.mode != Mode::Shape || call.mentions(&self.bound))
        {
            return Ok(is_one(self.call(function, arguments)?));
        }
        Ok(match condition.kind() {
            ConditionKind::Truth(value) => Formula::Truth(*value),
            ConditionKind::Equal(a, b) => self.compare(Relation::Equal, a, b)?,
            ConditionKind::AtMost(a, b) => self.compare(Relation::AtMost, a, b)?,
            ConditionKind::Not(inner) if self.mode == Mode::Statement => self.negation(inner)?,
            ConditionKind::Not(inner) => self.formula(inner)?.negated(),
            ConditionKind::And(parts) => Formula::all(self.parts(parts, true)?),
            ConditionKind::Or(parts) => self.disjunction(parts)?,
            ConditionKind::Iff(a, b) => {
                Formula::connect(Connective::Iff, self.formula(a)?, self.formula(b)?)
            }
            ConditionKind::If(test, yes, no) => Formula::If(
                Box::new(self.formula(test)?),
                Box::new(self.formula(yes)?),
                Box::new(self.formula(no)?),
            ),
            ConditionKind::Exists(range, body) if self.mode == Mode::Derivation => {
                Formula::exists(range.var, self.formula(&within(range, body))?)
            }
            ConditionKind::Exists(range, body) => Formula::Quantify(
                Quantifier::Some,
                self.range(range)?,
                Box::new(self.under(range, |inner| inner.formula(body))?),
            ),
            ConditionKind::P(at) => Formula::Atom(Predicate::P, self.terms(at)?),
            ConditionKind::Given(..) => return Err(Form::Given.into()),
        })
    }

    /// In a shape the list ends with its neutral part, so that `a and (b and c)` differs from `a and b and c`.
    fn parts(&mut self, conditions: &[Condition], neutral: bool) -> Result<Vec<Formula>> {
        let end = (self.mode == Mode::Shape).then_some(Ok(Formula::Truth(neutral)));
        let parts = conditions.iter().map(|part| self.formula(part));
        parts.chain(end).collect()
    }

    fn compare(&mut self, relation: Relation, a: &tree::Term, b: &tree::Term) -> Result<Formula> {
        Ok(Formula::Compare(relation, self.term(a)?, self.term(b)?))
    }

    fn negation(&mut self, inner: &Condition) -> Result<Formula> {
        match inner.kind() {
            ConditionKind::Equal(a, b) if !is_predicate(inner) => {
                self.compare(Relation::Unequal, a, b)
            }
            ConditionKind::AtMost(a, b) => self.compare(Relation::Less, b, a),
            ConditionKind::Not(twice) => self.formula(twice),
            ConditionKind::Exists(range, body) if is_all(body) => {
                let body = Box::new(self.negation(body)?);
                Ok(Formula::Quantify(Quantifier::All, self.range(range)?, body))
            }
            _ => Ok(self.formula(inner)?.negated()),
        }
    }

    fn disjunction(&mut self, parts: &[Condition]) -> Result<Formula> {
        // The negation in an implication has no text of its own.
        if let (Mode::Statement, [first, conclusion]) = (self.mode, parts)
            && let ConditionKind::Not(premise) = first.kind()
            && first.span().is_none()
        {
            let [premise, conclusion] = [self.formula(premise)?, self.formula(conclusion)?];
            return Ok(Formula::connect(Connective::Implies, premise, conclusion));
        }
        Ok(Formula::any(self.parts(parts, false)?))
    }
}

/// The range's variable lies in it, and satisfies the body.
pub fn within(range: &tree::Range, body: &Condition) -> Condition {
    Condition::and([range.contains(&tree::Term::var(range.var)), body.clone()])
}

/// Whether a negated `exists` with this body was written as `all`.
fn is_all(body: &Condition) -> bool {
    match body.kind() {
        ConditionKind::Not(_) => true,
        ConditionKind::Exists(_, inner) => is_all(inner),
        _ => false,
    }
}

/// Whether a derivation knows the condition only by its indicator.
pub fn is_predicate(condition: &Condition) -> bool {
    matches!(
        condition.kind(),
        ConditionKind::P(_) | ConditionKind::Given(..)
    ) || called_condition(condition).is_some()
}

/// A recursive function that gives a condition stands in a tree as `call = 1`.
fn called_condition(condition: &Condition) -> Option<&tree::Term> {
    let ConditionKind::Equal(call, one) = condition.kind() else {
        return None;
    };
    let is_called = matches!(call.kind(), TermKind::Call(function, _) if gives_condition(function));
    (is_called && one.as_number() == Some(1)).then_some(call)
}

fn gives_condition(function: &Function) -> bool {
    let recursive = function.as_recursive();
    recursive.is_some_and(|function| function.definition().gives_condition)
}

/// Those within its terms do not count.
fn has_quantifier(condition: &Condition) -> bool {
    let below = |part| matches!(part, tree::Part::Condition(inner) if has_quantifier(inner));
    matches!(condition.kind(), ConditionKind::Exists(..))
        || condition.as_part().parts().into_iter().any(below)
}

fn indicator(test: Formula) -> Term {
    let [yes, no] = [1, 0].map(Term::Number).map(Box::new);
    Term::If(Box::new(test), yes, no)
}

fn is_one(term: Term) -> Formula {
    Formula::Compare(Relation::Equal, term, Term::Number(1))
}

fn is_positive(term: Term) -> Formula {
    Formula::Compare(Relation::AtMost, Term::Number(1), term)
}

fn builtin(function: Builtin, arguments: Vec<Term>) -> Term {
    let operation = match function {
        Builtin::Digit => {
            let [number, base, place] = [0, 1, 2].map(|place| arguments[place].clone());
            let worth = Term::binary(Binary::Pow, base.clone(), place);
            return Term::binary(Binary::Mod, Term::binary(Binary::Div, number, worth), base);
        }
        Builtin::Valuation => Operation::Valuation,
        Builtin::Fib => Operation::Fib,
        Builtin::FloorSqrt => Operation::FloorSqrt,
        Builtin::Entry => Operation::Entry,
    };
    Term::Apply(operation, arguments)
}
