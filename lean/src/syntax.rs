//! Terms and formulas in the shapes of `Mexcert/Syntax.lean`, but with named variables.

mod translate;

use mexcheck_language::arithmetic::{Binary, Int, Unary};
use mexcheck_language::tree::{Recursive, Var};
pub use translate::{Style, bodies, holes, is_predicate, within};

/// The variable of a `Term::Pick` that the text has none for. No member mentions it, so one serves for all.
pub const MEMBER: Var = Var::MAX;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Number(Int),
    Var(Var),
    Apply(Operation, Vec<Term>),
    If(Box<Formula>, Box<Term>, Box<Term>),
    Fold(Fold, Range, Box<Term>),
    /// The range is that of all integers.
    Pick(Pick, Range, Box<Formula>),
    Grundy(Vec<Term>),
    /// A term in the first so many `holes`, and their values.
    Shaped(Box<Term>, Vec<Term>),
    /// The arguments start with the parameters that the function sees.
    Recur(Recursive, Vec<Term>),
    /// In the body of a recursive function, the one with this index in its group.
    Sibling(usize, Vec<Term>),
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
    Entry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fold {
    Sum,
    Xor,
    Code,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pick {
    Least,
    Greatest,
    Mex,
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
            Operation::Entry => "entry",
        }
    }
}

impl Fold {
    pub fn name(self) -> &'static str {
        match self {
            Fold::Sum => "sum",
            Fold::Xor => "xor",
            Fold::Code => "code",
        }
    }
}

impl Pick {
    /// Its name in the library, both as a constructor and as a function.
    pub fn name(self) -> &'static str {
        match self {
            Pick::Least => "least",
            Pick::Greatest => "greatest",
            Pick::Mex => "mex",
        }
    }
}

impl Range {
    pub fn integers(var: Var) -> Range {
        Range {
            var,
            kind: RangeKind::Integers,
            ends: Vec::new(),
        }
    }

    /// The conditions for its variable to lie in it, as a derivation has them.
    fn conditions(&self) -> Vec<Formula> {
        let var = || Term::Var(self.var);
        let above = || Formula::Compare(Relation::AtMost, self.ends[0].clone(), var());
        let below = |high| Formula::Compare(Relation::AtMost, var(), high);
        let is = |member: &Term| Formula::Compare(Relation::Equal, var(), member.clone());
        match self.kind {
            RangeKind::Closed => vec![above(), below(self.ends[1].clone())],
            RangeKind::HalfOpen => vec![
                above(),
                below(Term::binary(
                    Binary::Sub,
                    self.ends[1].clone(),
                    Term::Number(1),
                )),
            ],
            RangeKind::Among => vec![Formula::any(self.ends.iter().map(is).collect())],
            RangeKind::Upward => vec![above()],
            RangeKind::Integers => Vec::new(),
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

    /// The disjunction, grouped to the right.
    pub fn any(parts: Vec<Formula>) -> Formula {
        Formula::chain(Connective::Or, parts).unwrap_or(Formula::Truth(false))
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
        Formula::Quantify(Quantifier::Some, Range::integers(var), Box::new(body))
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
            Part::Term(
                Term::Apply(_, at)
                | Term::Grundy(at)
                | Term::Shaped(_, at)
                | Term::Recur(_, at)
                | Term::Sibling(_, at),
            )
            | Part::Formula(Formula::Atom(_, at)) => terms(at).collect(),
            Part::Term(Term::If(test, yes, no)) => {
                vec![Part::Formula(test), Part::Term(yes), Part::Term(no)]
            }
            Part::Term(Term::Fold(_, range, body)) => {
                terms(&range.ends).chain([Part::Term(body)]).collect()
            }
            Part::Formula(Formula::Compare(_, a, b)) => vec![Part::Term(a), Part::Term(b)],
            Part::Formula(Formula::Not(inner)) => vec![Part::Formula(inner)],
            Part::Formula(Formula::Connect(_, a, b)) => vec![Part::Formula(a), Part::Formula(b)],
            Part::Formula(Formula::If(test, yes, no)) => {
                vec![Part::Formula(test), Part::Formula(yes), Part::Formula(no)]
            }
            Part::Term(Term::Pick(_, range, body))
            | Part::Formula(Formula::Quantify(_, range, body)) => {
                terms(&range.ends).chain([Part::Formula(body)]).collect()
            }
        }
    }

    /// The range that it brings in, if any.
    pub fn range(self) -> Option<&'a Range> {
        match self {
            Part::Term(Term::Fold(_, range, _) | Term::Pick(_, range, _))
            | Part::Formula(Formula::Quantify(_, range, _)) => Some(range),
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
