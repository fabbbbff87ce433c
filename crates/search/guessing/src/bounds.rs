//! Upper bounds on the terms of a claim, as far as its text plainly gives them.

use crate::instance::Instance;
use mexcert_problem::formulas::{conjuncts, parts};
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::game::Claim;
use mexcheck_language::tree::{Condition, ConditionKind, Part, Range, Term, TermKind, Values};
use mexcheck_language::walk::Walk;

pub struct Bounds<'a> {
    instance: &'a Instance,
    /// What the body's premise and the claim's `where` say of the position alone.
    pub conditions: Vec<Condition>,
    /// Those of the body's bound variables.
    ranges: Vec<&'a Range>,
}

impl<'a> Bounds<'a> {
    pub fn new(claim: &'a Claim, instance: &'a Instance) -> Bounds<'a> {
        Bounds {
            instance,
            conditions: conditions_on_the_position(claim),
            ranges: parts([claim.body.as_part()]).filter_map(range_of).collect(),
        }
    }

    /// A bound is only used to pick a guess, so a subtracted term is taken to be a natural number.
    pub fn largest_value(&self, term: &Term) -> Option<Int> {
        let stated = || self.conditions.iter().find_map(|c| self.bound(c, term));
        let constant = self.instance.constant(term);
        constant.or_else(stated).or_else(|| self.by_parts(term))
    }

    /// The largest value that the condition allows the term, if it plainly gives one.
    pub fn bound(&self, condition: &Condition, term: &Term) -> Option<Int> {
        let instance = self.instance;
        match condition.kind() {
            ConditionKind::Equal(a, b) | ConditionKind::AtMost(a, b) if a == term => {
                instance.constant(b)
            }
            ConditionKind::Equal(a, b) if b == term => instance.constant(a),
            ConditionKind::Or(cases) => greatest(cases.iter().map(|case| self.bound(case, term))),
            ConditionKind::Not(inner) => match inner.kind() {
                ConditionKind::AtMost(a, b) if b == term => instance.constant(a)?.checked_sub(1),
                _ => None,
            },
            _ => None,
        }
    }

    fn by_parts(&self, term: &Term) -> Option<Int> {
        match term.kind() {
            TermKind::Var(var) => self.in_range(self.ranges.iter().find(|r| r.var == *var)?),
            TermKind::If(_, yes, no) => self.largest_among([yes, no]),
            TermKind::Provided(_, _, inner) => self.largest_value(inner),
            TermKind::Binary(op, a, b) => self.of_operation(*op, a, b),
            _ => None,
        }
    }

    fn in_range(&self, range: &Range) -> Option<Int> {
        match &range.values {
            Values::Between(_, high) => self.largest_value(high),
            Values::Among(members) => self.largest_among(members),
            Values::From(_) => None,
        }
    }

    fn of_operation(&self, op: Binary, a: &Term, b: &Term) -> Option<Int> {
        let left = || self.largest_value(a);
        let right = || self.largest_value(b);
        match op {
            Binary::Add => left()?.checked_add(right()?),
            Binary::Sub => left()?.checked_sub(self.instance.constant(b).unwrap_or(0)),
            Binary::Mul => left()?.checked_mul(right()?),
            Binary::Div => left()?.checked_div(self.instance.constant(b)?),
            Binary::Mod => right()?.checked_sub(1),
            Binary::Max => self.largest_among([a, b]),
            Binary::Min | Binary::BitAnd => left().into_iter().chain(right()).min(),
            _ => None,
        }
    }

    fn largest_among<'t>(&self, terms: impl IntoIterator<Item = &'t Term>) -> Option<Int> {
        greatest(terms.into_iter().map(|term| self.largest_value(term)))
    }
}

/// The greatest of the bounds and 0, unless one is missing.
pub fn greatest(bounds: impl Iterator<Item = Option<Int>>) -> Option<Int> {
    let mut greatest = 0;
    for bound in bounds {
        greatest = greatest.max(bound?);
    }
    Some(greatest)
}

fn conditions_on_the_position(claim: &Claim) -> Vec<Condition> {
    let mut conditions = Vec::new();
    if let ConditionKind::Or(cases) = claim.body.kind()
        && let Some(ConditionKind::Not(premise)) = cases.first().map(Condition::kind)
    {
        conditions = conjuncts(premise);
    }
    conditions.extend(conjuncts(&claim.domain));
    conditions.retain(|condition| !condition.consults() && condition.as_truth() != Some(false));
    conditions
}

fn range_of(part: Part<'_>) -> Option<&Range> {
    match part {
        Part::Term(term) => match term.kind() {
            TermKind::Sum(range, _) | TermKind::Least(range, _) => Some(range),
            _ => None,
        },
        Part::Condition(condition) => match condition.kind() {
            ConditionKind::Exists(range, _) => Some(range),
            _ => None,
        },
    }
}
