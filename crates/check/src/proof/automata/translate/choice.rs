//! Terms that choose between two others: `if`, `min` and `max`.
//!
//! Where its test is true such a term equals its first branch, and elsewhere its second. So a condition on it splits
//! into two cases, each with a branch in the term's place.

use mexcheck_language::arithmetic::Binary;
use mexcheck_language::tree::{Condition, ConditionKind, Term, TermKind};

pub(super) struct Choice<'t> {
    term: &'t Term,
    test: Condition,
    yes: &'t Term,
    no: &'t Term,
}

impl<'t> Choice<'t> {
    /// The first choice in the terms: outermost, and then leftmost.
    pub fn first_in(terms: &'t [Term]) -> Option<Choice<'t>> {
        terms.iter().find_map(Choice::first_within)
    }

    fn first_within(term: &'t Term) -> Option<Choice<'t>> {
        match term.kind() {
            TermKind::If(test, yes, no) => Some(Choice {
                term,
                test: test.clone(),
                yes,
                no,
            }),
            TermKind::Binary(Binary::Min, a, b) => Some(Choice {
                term,
                test: a.at_most(b),
                yes: a,
                no: b,
            }),
            TermKind::Binary(Binary::Max, a, b) => Some(Choice {
                term,
                test: a.at_most(b),
                yes: b,
                no: a,
            }),
            TermKind::Binary(_, a, b) => {
                Choice::first_within(a).or_else(|| Choice::first_within(b))
            }
            TermKind::Unary(_, a) => Choice::first_within(a),
            TermKind::Grundy(at) | TermKind::Call(_, at) => Choice::first_in(at),
            TermKind::Number(_)
            | TermKind::Var(_)
            | TermKind::Sum(..)
            | TermKind::Collect(_)
            | TermKind::Least(..)
            | TermKind::Provided(..) => None,
        }
    }

    pub fn test(&self) -> &Condition {
        &self.test
    }

    /// What the terms come to where the test is true.
    pub fn where_true(&self, terms: &[Term]) -> Vec<Term> {
        Replacement {
            from: self.term,
            to: self.yes,
        }
        .in_terms(terms)
    }

    /// What the terms come to where the test is false.
    pub fn where_false(&self, terms: &[Term]) -> Vec<Term> {
        Replacement {
            from: self.term,
            to: self.no,
        }
        .in_terms(terms)
    }
}

/// Puts one term in place of every copy of another. It leaves the forms over ranges alone, since their variables could
/// make the same text mean something else.
pub(super) struct Replacement<'t> {
    pub from: &'t Term,
    pub to: &'t Term,
}

impl Replacement<'_> {
    pub fn in_terms(&self, terms: &[Term]) -> Vec<Term> {
        terms.iter().map(|term| self.in_term(term)).collect()
    }

    fn in_term(&self, term: &Term) -> Term {
        if term == self.from {
            return self.to.clone();
        }
        let kind = match term.kind() {
            TermKind::Number(_)
            | TermKind::Var(_)
            | TermKind::Sum(..)
            | TermKind::Collect(_)
            | TermKind::Least(..)
            | TermKind::Provided(..) => return term.clone(),
            TermKind::Unary(op, a) => TermKind::Unary(*op, self.in_term(a)),
            TermKind::Binary(op, a, b) => TermKind::Binary(*op, self.in_term(a), self.in_term(b)),
            TermKind::If(test, yes, no) => {
                TermKind::If(self.in_condition(test), self.in_term(yes), self.in_term(no))
            }
            TermKind::Grundy(at) => TermKind::Grundy(self.in_terms(at)),
            TermKind::Call(function, arguments) => {
                TermKind::Call(function.clone(), self.in_terms(arguments))
            }
        };
        Term::with_span(kind, term.span().cloned())
    }

    fn in_conditions(&self, conditions: &[Condition]) -> Vec<Condition> {
        conditions
            .iter()
            .map(|part| self.in_condition(part))
            .collect()
    }

    fn in_condition(&self, condition: &Condition) -> Condition {
        let kind = match condition.kind() {
            ConditionKind::Truth(_) | ConditionKind::Exists(..) => return condition.clone(),
            ConditionKind::Equal(a, b) => ConditionKind::Equal(self.in_term(a), self.in_term(b)),
            ConditionKind::AtMost(a, b) => ConditionKind::AtMost(self.in_term(a), self.in_term(b)),
            ConditionKind::Not(inner) => ConditionKind::Not(self.in_condition(inner)),
            ConditionKind::And(parts) => ConditionKind::And(self.in_conditions(parts)),
            ConditionKind::Or(parts) => ConditionKind::Or(self.in_conditions(parts)),
            ConditionKind::Iff(a, b) => {
                ConditionKind::Iff(self.in_condition(a), self.in_condition(b))
            }
            ConditionKind::If(test, yes, no) => ConditionKind::If(
                self.in_condition(test),
                self.in_condition(yes),
                self.in_condition(no),
            ),
            ConditionKind::P(at) => ConditionKind::P(self.in_terms(at)),
            ConditionKind::Given(number, arguments) => {
                ConditionKind::Given(*number, self.in_terms(arguments))
            }
        };
        Condition::with_span(kind, condition.span().cloned())
    }
}
