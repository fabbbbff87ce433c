//! Terms and formulas in the shapes of `Mexcert/Syntax.lean`, but with named variables.
//!
//! The checker's trees write `<`, `!=`, `implies` and `all` with other forms. They are recovered here, so that a theorem
//! reads as the claim did.

use crate::error::{Form, Result};
use mexcheck_language::arithmetic::{Binary, Int, Unary};
use mexcheck_language::builtin::Builtin;
use mexcheck_language::tree::{self, Condition, ConditionKind, Function, TermKind, Values, Var};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Number(Int),
    Var(Var),
    Apply(Operation, Vec<Term>),
    If(Box<Formula>, Box<Term>, Box<Term>),
    Sum(Range, Box<Term>),
    Grundy(Vec<Term>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Formula {
    Truth(bool),
    Compare(Relation, Term, Term),
    Not(Box<Formula>),
    Connect(Connective, Box<Formula>, Box<Formula>),
    If(Box<Formula>, Box<Formula>, Box<Formula>),
    Quantify(Quantifier, Range, Box<Formula>),
    Atom(Predicate, Vec<Term>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Unary(Unary),
    Binary(Binary),
    Valuation,
    Fib,
    FloorSqrt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    AtMost,
    Less,
    Equal,
    Unequal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Connective {
    And,
    Or,
    Implies,
    Iff,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantifier {
    Some,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Predicate {
    P,
    N,
    Decided,
    HasGrundy,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Range {
    pub var: Var,
    pub kind: RangeKind,
    pub ends: Vec<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RangeKind {
    Closed,
    HalfOpen,
    Among,
    Upward,
    Integers,
}

/// How quantifiers are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// With their ranges, as in the claim.
    Statement,
    /// As `exists` over all integers, which is the only one that a derivation can open.
    Derivation,
}

impl Operation {
    /// Its name in the library, both as a constructor and as a function.
    pub fn name(self) -> &'static str {
        match self {
            Operation::Unary(Unary::Isqrt) => "isqrt",
            Operation::Unary(Unary::Popcount) => "popcount",
            Operation::Unary(Unary::BitLength) => "bitLength",
            Operation::Unary(Unary::OddPart) => "oddPart",
            Operation::Unary(Unary::FloorPhi) => "floorPhi",
            Operation::Binary(Binary::Add) => "add",
            Operation::Binary(Binary::Sub) => "sub",
            Operation::Binary(Binary::Mul) => "mul",
            Operation::Binary(Binary::BitAnd) => "and",
            Operation::Binary(Binary::BitOr) => "or",
            Operation::Binary(other) => other.name(),
            Operation::Valuation => "valuation",
            Operation::Fib => "fib",
            Operation::FloorSqrt => "floorSqrt",
        }
    }
}

impl Term {
    pub fn binary(operation: Binary, a: Term, b: Term) -> Term {
        Term::Apply(Operation::Binary(operation), vec![a, b])
    }

    pub fn numbers(values: &[Int]) -> Vec<Term> {
        values.iter().copied().map(Term::Number).collect()
    }
}

impl Formula {
    pub fn negated(self) -> Formula {
        Formula::Not(Box::new(self))
    }

    pub fn connect(connective: Connective, a: Formula, b: Formula) -> Formula {
        Formula::Connect(connective, Box::new(a), Box::new(b))
    }

    /// The conjunction, grouped to the right.
    pub fn all(parts: Vec<Formula>) -> Formula {
        Formula::chain(Connective::And, parts).unwrap_or(Formula::Truth(true))
    }

    fn chain(connective: Connective, parts: Vec<Formula>) -> Option<Formula> {
        let from_the_right = parts.into_iter().rev();
        from_the_right.reduce(|later, part| Formula::connect(connective, part, later))
    }

    pub fn natural(var: Var) -> Formula {
        Formula::Compare(Relation::AtMost, Term::Number(0), Term::Var(var))
    }

    /// Some integer, put for the variable, satisfies the body.
    pub fn exists(var: Var, body: Formula) -> Formula {
        let range = Range {
            var,
            kind: RangeKind::Integers,
            ends: Vec::new(),
        };
        Formula::Quantify(Quantifier::Some, range, Box::new(body))
    }

    /// The parts of a conjunction, without those that are `true`.
    pub fn conjuncts(self) -> Vec<Formula> {
        match self {
            Formula::Truth(true) => Vec::new(),
            Formula::Connect(Connective::And, a, b) => [a.conjuncts(), b.conjuncts()].concat(),
            other => vec![other],
        }
    }
}

/// A term or a formula, for walks that treat the two alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part<'a> {
    Term(&'a Term),
    Formula(&'a Formula),
}

impl<'a> Part<'a> {
    /// Those directly below it, from the left.
    pub fn parts(self) -> Vec<Part<'a>> {
        let terms = |terms: &'a [Term]| terms.iter().map(Part::Term);
        match self {
            Part::Term(Term::Number(_) | Term::Var(_)) | Part::Formula(Formula::Truth(_)) => vec![],
            Part::Term(Term::Apply(_, at) | Term::Grundy(at))
            | Part::Formula(Formula::Atom(_, at)) => terms(at).collect(),
            Part::Term(Term::If(test, yes, no)) => {
                vec![Part::Formula(test), Part::Term(yes), Part::Term(no)]
            }
            Part::Term(Term::Sum(range, body)) => {
                terms(&range.ends).chain([Part::Term(body)]).collect()
            }
            Part::Formula(Formula::Compare(_, a, b)) => vec![Part::Term(a), Part::Term(b)],
            Part::Formula(Formula::Not(inner)) => vec![Part::Formula(inner)],
            Part::Formula(Formula::Connect(_, a, b)) => vec![Part::Formula(a), Part::Formula(b)],
            Part::Formula(Formula::If(test, yes, no)) => {
                vec![Part::Formula(test), Part::Formula(yes), Part::Formula(no)]
            }
            Part::Formula(Formula::Quantify(_, range, body)) => {
                terms(&range.ends).chain([Part::Formula(body)]).collect()
            }
        }
    }

    /// The range that it brings in, if any.
    pub fn range(self) -> Option<&'a Range> {
        match self {
            Part::Term(Term::Sum(range, _)) | Part::Formula(Formula::Quantify(_, range, _)) => {
                Some(range)
            }
            _ => None,
        }
    }

    /// Whether it, or anything below it, passes the test.
    pub fn any(self, test: &impl Fn(Part) -> bool) -> bool {
        test(self) || self.parts().into_iter().any(|part| part.any(test))
    }

    pub fn mentions(self, var: Var) -> bool {
        self.any(&|part| part == Part::Term(&Term::Var(var)))
    }
}

impl Style {
    pub fn term(self, term: &tree::Term) -> Result<Term> {
        Ok(match term.kind() {
            TermKind::Number(value) => Term::Number(*value),
            TermKind::Var(var) => Term::Var(*var),
            TermKind::Unary(op, a) => Term::Apply(Operation::Unary(*op), vec![self.term(a)?]),
            TermKind::Binary(op, a, b) => match (op, a.as_number(), b.as_number()) {
                (Binary::Sub, Some(0), Some(size @ 1..)) => Term::Number(-size),
                _ => Term::binary(*op, self.term(a)?, self.term(b)?),
            },
            TermKind::If(test, yes, no) => Term::If(
                Box::new(self.formula(test)?),
                Box::new(self.term(yes)?),
                Box::new(self.term(no)?),
            ),
            TermKind::Sum(range, body) => Term::Sum(self.range(range)?, Box::new(self.term(body)?)),
            TermKind::Grundy(at) => Term::Grundy(self.terms(at)?),
            // Arithmetic in Lean is total, and no verdict depends on an undefined term.
            TermKind::Provided(_, _, inner) => self.term(inner)?,
            TermKind::Call(Function::Builtin(function), arguments) => {
                builtin(*function, self.terms(arguments)?)?
            }
            TermKind::Call(..) => return Err(Form::Recursion.into()),
            TermKind::Least(..) => return Err(Form::Least.into()),
            TermKind::Collect(_) => return Err(Form::Collection.into()),
        })
    }

    pub fn terms<'a>(self, terms: impl IntoIterator<Item = &'a tree::Term>) -> Result<Vec<Term>> {
        terms.into_iter().map(|term| self.term(term)).collect()
    }

    pub fn range(self, range: &tree::Range) -> Result<Range> {
        let (kind, ends) = match &range.values {
            Values::Between(low, high) => match high.kind() {
                TermKind::Binary(Binary::Sub, limit, one) if one.as_number() == Some(1) => {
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

    pub fn formula(self, condition: &Condition) -> Result<Formula> {
        Ok(match condition.kind() {
            ConditionKind::Truth(value) => Formula::Truth(*value),
            ConditionKind::Equal(a, b) => self.compare(Relation::Equal, a, b)?,
            ConditionKind::AtMost(a, b) => self.compare(Relation::AtMost, a, b)?,
            ConditionKind::Not(inner) => self.negation(inner)?,
            ConditionKind::And(parts) => Formula::all(self.formulas(parts)?),
            ConditionKind::Or(parts) => self.disjunction(parts)?,
            ConditionKind::Iff(a, b) => {
                Formula::connect(Connective::Iff, self.formula(a)?, self.formula(b)?)
            }
            ConditionKind::If(test, yes, no) => Formula::If(
                Box::new(self.formula(test)?),
                Box::new(self.formula(yes)?),
                Box::new(self.formula(no)?),
            ),
            ConditionKind::Exists(range, body) if self == Style::Derivation => {
                Formula::exists(range.var, self.formula(&within(range, body))?)
            }
            ConditionKind::Exists(range, body) => {
                let body = Box::new(self.formula(body)?);
                Formula::Quantify(Quantifier::Some, self.range(range)?, body)
            }
            ConditionKind::P(at) => Formula::Atom(Predicate::P, self.terms(at)?),
            ConditionKind::Given(..) => return Err(Form::Given.into()),
        })
    }

    fn formulas(self, conditions: &[Condition]) -> Result<Vec<Formula>> {
        conditions.iter().map(|part| self.formula(part)).collect()
    }

    fn compare(self, relation: Relation, a: &tree::Term, b: &tree::Term) -> Result<Formula> {
        Ok(Formula::Compare(relation, self.term(a)?, self.term(b)?))
    }

    fn negation(self, inner: &Condition) -> Result<Formula> {
        match inner.kind() {
            ConditionKind::Equal(a, b) => self.compare(Relation::Unequal, a, b),
            ConditionKind::AtMost(a, b) => self.compare(Relation::Less, b, a),
            ConditionKind::Not(twice) => self.formula(twice),
            ConditionKind::Exists(range, body) if self == Style::Statement && is_all(body) => {
                let body = Box::new(self.negation(body)?);
                Ok(Formula::Quantify(Quantifier::All, self.range(range)?, body))
            }
            _ => Ok(self.formula(inner)?.negated()),
        }
    }

    fn disjunction(self, parts: &[Condition]) -> Result<Formula> {
        // The negation in an implication has no text of its own.
        if let [first, conclusion] = parts
            && let ConditionKind::Not(premise) = first.kind()
            && first.span().is_none()
        {
            let [premise, conclusion] = [self.formula(premise)?, self.formula(conclusion)?];
            return Ok(Formula::connect(Connective::Implies, premise, conclusion));
        }
        Ok(Formula::chain(Connective::Or, self.formulas(parts)?).unwrap_or(Formula::Truth(false)))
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

fn builtin(function: Builtin, arguments: Vec<Term>) -> Result<Term> {
    Ok(match (function, &arguments[..]) {
        (Builtin::Digit, [number, base, place]) => {
            let worth = Term::binary(Binary::Pow, base.clone(), place.clone());
            let shifted = Term::binary(Binary::Div, number.clone(), worth);
            Term::binary(Binary::Mod, shifted, base.clone())
        }
        (Builtin::Valuation, _) => Term::Apply(Operation::Valuation, arguments),
        (Builtin::Fib, _) => Term::Apply(Operation::Fib, arguments),
        (Builtin::FloorSqrt, _) => Term::Apply(Operation::FloorSqrt, arguments),
        _ => return Err(Form::Function(function.name()).into()),
    })
}
