//! Takes out of a formula what writing out a list has left in it, such as `1 * x[2]`.

use mexcheck_language::arithmetic::Binary;
use mexcheck_language::tree::{Condition, ConditionKind, Term, TermKind};
use mexcheck_language::walk::{Rewriting, Walk};

/// It has the same truth wherever the formula is defined.
pub(super) fn tidied(formula: &Condition) -> Condition {
    formula.rewrite(Rewriting {
        term: &without_neutral_operand,
        condition: &all_as_conjunction,
    })
}

fn without_neutral_operand(term: Term) -> Term {
    let TermKind::Binary(op, left, right) = term.kind() else {
        return term;
    };
    match (op, left.as_number(), right.as_number()) {
        (Binary::Mul, Some(0), _) | (Binary::Mul, _, Some(0)) => Term::number(0),
        (Binary::Mul, Some(1), _) | (Binary::Add | Binary::Xor, Some(0), _) => right.clone(),
        (Binary::Mul, _, Some(1)) | (Binary::Add | Binary::Sub | Binary::Xor, _, Some(0)) => {
            left.clone()
        }
        _ => term,
    }
}

/// An `all` over the entries is written out as `not (not A or not B)`, or for one entry as `not not A`.
fn all_as_conjunction(condition: Condition) -> Condition {
    let Some(inner) = negated(&condition) else {
        return condition;
    };
    let conjunction = match inner.kind() {
        ConditionKind::Or(cases) => {
            let conjuncts: Option<Vec<_>> = cases.iter().map(negated).collect();
            conjuncts.map(Condition::and)
        }
        _ => negated(&inner),
    };
    conjunction.unwrap_or(condition)
}

fn negated(condition: &Condition) -> Option<Condition> {
    match condition.kind() {
        ConditionKind::Not(inner) => Some(inner.clone()),
        _ => None,
    }
}
