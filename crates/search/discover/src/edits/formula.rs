//! A term or a condition as an edit sees it: a node with the operands that may change.

use mexcert_problem::formulas::{abs, as_abs};
use mexcheck_language::tree::{Condition, ConditionKind, Function, Term, TermKind};

#[derive(Clone, PartialEq)]
pub(super) enum Formula {
    Term(Term),
    Condition(Condition),
}

/// What to put in place of each operand.
pub(super) trait Replace {
    fn term(&mut self, term: &Term) -> Term;

    fn condition(&mut self, condition: &Condition) -> Condition;
}

/// Notes each operand, and leaves it as it is.
struct Noting(Vec<Formula>);

/// Replaces the operand at one place, counted from 0.
struct AtPlace {
    place: usize,
    new: Term,
    passed: usize,
}

impl Formula {
    pub fn as_term(&self) -> Option<&Term> {
        match self {
            Formula::Term(term) => Some(term),
            Formula::Condition(_) => None,
        }
    }

    /// From the left.
    pub fn operands(&self) -> Vec<Formula> {
        let mut noting = Noting(Vec::new());
        self.with_operands(&mut noting);
        noting.0
    }

    /// With a term in place of one operand.
    pub fn with_operand(&self, place: usize, new: Term) -> Formula {
        self.with_operands(&mut AtPlace {
            place,
            new,
            passed: 0,
        })
    }

    fn with_operands(&self, how: &mut impl Replace) -> Formula {
        match self {
            Formula::Term(term) => Formula::Term(term_with_operands(term, how)),
            Formula::Condition(condition) => {
                Formula::Condition(condition_with_operands(condition, how))
            }
        }
    }
}

/// The user wrote nothing of `abs(t)` but the `t`, and not the parameters that a recursive function is passed, so
/// those are no operands. A number that is made from a range has none.
pub(super) fn term_with_operands(term: &Term, how: &mut impl Replace) -> Term {
    if let Some(inside) = as_abs(term) {
        return abs(how.term(inside));
    }
    Term::new(match term.kind() {
        TermKind::Unary(op, a) => TermKind::Unary(*op, how.term(a)),
        TermKind::Binary(op, a, b) => TermKind::Binary(*op, how.term(a), how.term(b)),
        TermKind::If(test, yes, no) => {
            TermKind::If(how.condition(test), how.term(yes), how.term(no))
        }
        TermKind::Grundy(at) => TermKind::Grundy(terms(at, how)),
        TermKind::Call(function, arguments) => {
            let passed = match function {
                Function::Recursive(function) => function.definition().passed_params,
                _ => 0,
            };
            let (params, written) = arguments.split_at(passed);
            TermKind::Call(function.clone(), [params, &terms(written, how)].concat())
        }
        _ => return term.clone(),
    })
}

/// The range of an `exists` is no operand.
pub(super) fn condition_with_operands(condition: &Condition, how: &mut impl Replace) -> Condition {
    Condition::new(match condition.kind() {
        ConditionKind::Equal(a, b) => ConditionKind::Equal(how.term(a), how.term(b)),
        ConditionKind::AtMost(a, b) => ConditionKind::AtMost(how.term(a), how.term(b)),
        ConditionKind::Not(inner) => ConditionKind::Not(how.condition(inner)),
        ConditionKind::And(parts) => ConditionKind::And(conditions(parts, how)),
        ConditionKind::Or(parts) => ConditionKind::Or(conditions(parts, how)),
        ConditionKind::Iff(a, b) => ConditionKind::Iff(how.condition(a), how.condition(b)),
        ConditionKind::If(test, yes, no) => {
            ConditionKind::If(how.condition(test), how.condition(yes), how.condition(no))
        }
        ConditionKind::Exists(range, body) => {
            ConditionKind::Exists(range.clone(), how.condition(body))
        }
        ConditionKind::P(at) => ConditionKind::P(terms(at, how)),
        ConditionKind::Truth(_) | ConditionKind::Given(..) => return condition.clone(),
    })
}

fn terms(terms: &[Term], how: &mut impl Replace) -> Vec<Term> {
    terms.iter().map(|term| how.term(term)).collect()
}

fn conditions(parts: &[Condition], how: &mut impl Replace) -> Vec<Condition> {
    parts.iter().map(|part| how.condition(part)).collect()
}

impl Replace for Noting {
    fn term(&mut self, term: &Term) -> Term {
        self.0.push(Formula::Term(term.clone()));
        term.clone()
    }

    fn condition(&mut self, condition: &Condition) -> Condition {
        self.0.push(Formula::Condition(condition.clone()));
        condition.clone()
    }
}

impl Replace for AtPlace {
    fn term(&mut self, term: &Term) -> Term {
        let is_wanted = self.passed == self.place;
        self.passed += 1;
        if is_wanted { &self.new } else { term }.clone()
    }

    fn condition(&mut self, condition: &Condition) -> Condition {
        self.passed += 1;
        condition.clone()
    }
}
