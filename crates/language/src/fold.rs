//! Simplifies a node where constants or equal operands settle it.
//!
//! The result has the same value wherever the original is defined. It may also have a value where the original has
//! none, so whoever folds must show definedness apart.

use crate::tree::{Condition, ConditionKind, Function, Term, TermKind};
use crate::walk::{Rewriting, Walk};

/// Folds every node, from the leaves up.
pub fn folded<T: Walk>(tree: &T) -> T {
    tree.rewrite(Rewriting {
        term: &fold_term,
        condition: &fold_condition,
    })
}

/// Folds the outermost node of a term.
pub fn fold_term(term: Term) -> Term {
    let value = match term.kind() {
        TermKind::Unary(op, a) => a.as_number().map(|a| op.apply(a)),
        TermKind::Binary(op, a, b) => a
            .as_number()
            .zip(b.as_number())
            .map(|(a, b)| op.apply(a, b)),
        TermKind::If(test, yes, no) => return chosen_branch(test, yes, no).unwrap_or(term),
        TermKind::Provided(_, _, inner) => return inner.clone(),
        TermKind::Call(Function::Builtin(function), arguments) => {
            let values: Option<Vec<_>> = arguments.iter().map(Term::as_number).collect();
            values.map(|values| function.apply(&values))
        }
        _ => None,
    };
    match value {
        Some(Ok(value)) => Term::number(value),
        _ => term,
    }
}

/// Folds the outermost node of a condition.
pub fn fold_condition(condition: Condition) -> Condition {
    let truth = match condition.kind() {
        ConditionKind::And(parts) => return and(parts.iter().cloned()),
        ConditionKind::Or(parts) => return or(parts.iter().cloned()),
        ConditionKind::If(test, yes, no) => {
            return chosen_branch(test, yes, no).unwrap_or(condition);
        }
        ConditionKind::Equal(a, b) | ConditionKind::AtMost(a, b) if a == b => Some(true),
        ConditionKind::Iff(a, b) if a == b => Some(true),
        ConditionKind::Equal(a, b) => a.as_number().zip(b.as_number()).map(|(a, b)| a == b),
        ConditionKind::AtMost(a, b) => a.as_number().zip(b.as_number()).map(|(a, b)| a <= b),
        ConditionKind::Iff(a, b) => a.as_truth().zip(b.as_truth()).map(|(a, b)| a == b),
        ConditionKind::Not(inner) => inner.as_truth().map(|inner| !inner),
        ConditionKind::Exists(_, body) if body.as_truth() == Some(false) => Some(false),
        _ => None,
    };
    truth.map_or(condition, Condition::truth)
}

fn chosen_branch<T: Clone>(test: &Condition, yes: &T, no: &T) -> Option<T> {
    let branch = if test.as_truth()? { yes } else { no };
    Some(branch.clone())
}

/// The conjunction, folded.
pub fn and(conditions: impl IntoIterator<Item = Condition>) -> Condition {
    junction(conditions, false, ConditionKind::And)
}

/// The disjunction, folded.
pub fn or(conditions: impl IntoIterator<Item = Condition>) -> Condition {
    junction(conditions, true, ConditionKind::Or)
}

/// The negation, folded.
pub fn not(condition: Condition) -> Condition {
    fold_condition(!condition)
}

/// One part with the `decisive` value settles the whole, and parts with the other value are left out.
fn junction(
    conditions: impl IntoIterator<Item = Condition>,
    decisive: bool,
    join: fn(Vec<Condition>) -> ConditionKind,
) -> Condition {
    let mut open = Vec::new();
    for condition in conditions {
        match condition.as_truth() {
            Some(value) if value == decisive => return condition,
            Some(_) => {}
            None => open.push(condition),
        }
    }
    match open.len() {
        0 => Condition::truth(!decisive),
        1 => open.remove(0),
        _ => Condition::new(join(open)),
    }
}

/// No term is negative.
pub fn naturals(terms: &[Term]) -> Condition {
    and(terms.iter().map(|term| Term::number(0).at_most(term)))
}

/// Two tuples of one length are equal.
pub fn equal(a: &[Term], b: &[Term]) -> Condition {
    and(a.iter().zip(b).map(|(a, b)| a.equals(b)))
}
