//! Writes formulas as a reader would, and weighs how hard they are to read.

use mexcert_problem::formulas::as_abs;
use mexcheck_language::arithmetic::{Binary, Unary};
use mexcheck_language::fold::{and, or};
use mexcheck_language::tree::{Condition, ConditionKind, Part, Term, TermKind};
use mexcheck_language::walk::Walk;
use std::collections::BTreeMap;

/// The most keys, and the most distinct values, that a lookup spells out.
const MAX_KEYS: usize = 2000;
const MAX_BRANCHES: usize = 32;

/// A formula with a value: a term, or a condition, which counts as 1 where it is true and 0 elsewhere.
pub trait Written: Walk + Clone {
    fn constant(value: i64) -> Self;

    fn is_constant(&self) -> bool;

    /// An `if`, or something shorter that means the same.
    fn choice(guard: &Condition, then: Self, otherwise: Self) -> Self;
}

impl Written for Term {
    fn constant(value: i64) -> Term {
        number(value)
    }

    fn is_constant(&self) -> bool {
        self.as_number().is_some()
    }

    fn choice(guard: &Condition, then: Term, otherwise: Term) -> Term {
        Term::if_else(guard.clone(), then, otherwise)
    }
}

impl Written for Condition {
    fn constant(value: i64) -> Condition {
        Condition::truth(value == 1)
    }

    fn is_constant(&self) -> bool {
        self.as_truth().is_some()
    }

    fn choice(guard: &Condition, then: Condition, otherwise: Condition) -> Condition {
        match (then.as_truth(), otherwise.as_truth()) {
            (Some(true), _) => or([guard.clone(), otherwise]),
            (Some(false), _) => and([negated(guard), otherwise]),
            (None, Some(true)) => or([negated(guard), then]),
            (None, Some(false)) => and([guard.clone(), then]),
            (None, None) => Condition::if_else(guard.clone(), then, otherwise),
        }
    }
}

/// How hard a formula is to read. The operations that a reader has to think about count for more.
pub fn weight(formula: &impl Walk) -> u64 {
    part_weight(formula.as_part())
}

fn part_weight(part: Part) -> u64 {
    let mut own = 1;
    if let Part::Term(term) = part {
        if let Some(argument) = as_abs(term) {
            return 1 + weight(argument);
        }
        own += u64::from(takes_thought(term.kind()));
    }
    own + part.parts().into_iter().map(part_weight).sum::<u64>()
}

fn takes_thought(kind: &TermKind) -> bool {
    use Binary::{BitAnd, BitOr, Div, Max, Min};
    matches!(
        kind,
        TermKind::Unary(Unary::OddPart, _) | TermKind::Binary(Div | Min | Max | BitAnd | BitOr, ..)
    )
}

/// Of the formulas that were found, the first of those that are easiest to read.
pub fn lightest<F: Walk>(found: impl IntoIterator<Item = Option<F>>) -> Option<F> {
    found.into_iter().flatten().min_by_key(weight)
}

pub fn negated(condition: &Condition) -> Condition {
    match condition.kind() {
        ConditionKind::Not(inner) => inner.clone(),
        _ => !condition.clone(),
    }
}

pub fn number(value: i64) -> Term {
    Term::number(value.into())
}

pub fn plus(term: Term, offset: i64) -> Term {
    match offset {
        0 => term,
        1.. => term + number(offset),
        _ => term - number(-offset),
    }
}

pub fn times(factor: i64, term: Term) -> Term {
    if factor == 1 {
        term
    } else {
        number(factor) * term
    }
}

/// That the term has one of these values.
pub fn among(term: &Term, values: impl IntoIterator<Item = i64>) -> Condition {
    or(values.into_iter().map(|value| term.equals(&number(value))))
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Branch {
    value: i64,
    keys: Vec<i64>,
}

/// The formula that has the second number of each entry where the key has the first, unless that would be very long.
/// Elsewhere it is `otherwise`, if that is given.
pub fn lookup<F: Written>(
    key: &Term,
    entries: impl Iterator<Item = (i64, i64)>,
    otherwise: Option<F>,
) -> Option<F> {
    let mut keys_by_value: BTreeMap<i64, Vec<i64>> = BTreeMap::new();
    for (key, value) in entries {
        keys_by_value.entry(value).or_default().push(key);
    }
    let branch = |(value, keys)| Branch { value, keys };
    let mut branches: Vec<Branch> = keys_by_value.into_iter().map(branch).collect();
    // The longest list need not be written.
    branches.sort_by_key(|branch| (branch.keys.len(), -branch.value));
    let mut formula = match otherwise {
        Some(formula) => formula,
        None => F::constant(branches.pop()?.value),
    };
    let keys: usize = branches.iter().map(|branch| branch.keys.len()).sum();
    if branches.len() > MAX_BRANCHES || keys > MAX_KEYS {
        return None;
    }
    branches.sort();
    for Branch { value, keys } in branches.into_iter().rev() {
        formula = F::choice(&among(key, keys), F::constant(value), formula);
    }
    Some(formula)
}
