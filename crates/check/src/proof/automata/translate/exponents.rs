//! Tells which quantified variables are exponents, whose track holds a power and not the number itself.
//!
//! Either kind of track covers the variable's whole range. So a wrong answer here can get a formula refused, and can
//! never change its meaning.

use super::terms::Binding;
use mexcheck_language::arithmetic::{Binary, Unary};
use mexcheck_language::builtin::Builtin;
use mexcheck_language::tree::{
    Condition, ConditionKind, Function, Part, Range, Term, TermKind, Values, Var,
};
use mexcheck_language::walk::Walk;
use std::collections::{HashMap, HashSet};

/// What a term may add up, apart from numbers on tracks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Summand {
    Logarithm,
    Var(Var),
}

pub(super) struct Exponents(HashSet<Summand>);

/// Whether the condition has a term that gives an exponent, or takes one.
pub(super) fn occur_in(condition: &Condition) -> bool {
    condition.has_term(|kind| is_logarithm(kind) || exponent_of(kind).is_some())
}

impl Exponents {
    /// The logarithms, the variables that are bound to one, and all that the condition links to those.
    pub fn of(condition: &Condition, bound: &[Binding]) -> Exponents {
        let mut links = Links::default();
        links.add_within(condition.as_part());
        let mut pending = vec![Summand::Logarithm];
        for binding in bound {
            if binding.value.has_logarithm() {
                pending.push(Summand::Var(binding.var));
            }
        }
        let mut exponents = HashSet::new();
        while let Some(summand) = pending.pop() {
            if exponents.insert(summand) {
                pending.extend(links.0.remove(&summand).unwrap_or_default());
            }
        }
        Exponents(exponents)
    }

    pub fn has(&self, var: Var) -> bool {
        self.0.contains(&Summand::Var(var))
    }

    /// Whether the term adds up something, and no exponent.
    pub fn is_plain(&self, term: &Term) -> bool {
        term.as_number().is_none() && !summands([term]).iter().any(|s| self.0.contains(s))
    }
}

/// For each summand, those that are exponents if it is one.
#[derive(Default)]
struct Links(HashMap<Summand, Vec<Summand>>);

impl Links {
    fn add_within(&mut self, part: Part) {
        match part {
            Part::Condition(condition) => match condition.kind() {
                ConditionKind::Equal(a, b) | ConditionKind::AtMost(a, b) => {
                    self.join(&summands([a, b]));
                }
                ConditionKind::Exists(range, _) => self.add_range(range),
                _ => {}
            },
            Part::Term(term) => match term.kind() {
                TermKind::Least(range, _) => self.add_range(range),
                TermKind::Collect(set) => set.ranges.iter().for_each(|range| self.add_range(range)),
                kind => {
                    let exponent = summands(exponent_of(kind));
                    self.join(&[&[Summand::Logarithm], &exponent[..]].concat());
                }
            },
        }
        for inner in part.parts() {
            self.add_within(inner);
        }
    }

    /// The upper end of an exponent's range need not be an exponent.
    fn add_range(&mut self, range: &Range) {
        let var = Summand::Var(range.var);
        let mut joined = match &range.values {
            Values::Among(members) => summands(members),
            Values::From(low) => summands([low]),
            Values::Between(low, high) => {
                for summand in summands([high]) {
                    self.link(summand, var);
                }
                summands([low])
            }
        };
        joined.push(var);
        self.join(&joined);
    }

    /// If one of these is an exponent, all are.
    fn join(&mut self, summands: &[Summand]) {
        for pair in summands.windows(2) {
            self.link(pair[0], pair[1]);
            self.link(pair[1], pair[0]);
        }
    }

    fn link(&mut self, from: Summand, to: Summand) {
        self.0.entry(from).or_default().push(to);
    }
}

fn summands<'t>(terms: impl IntoIterator<Item = &'t Term>) -> Vec<Summand> {
    use Binary::{Add, Max, Min, Mul, Sub};
    let mut pending: Vec<&Term> = terms.into_iter().collect();
    let mut found = Vec::new();
    while let Some(term) = pending.pop() {
        match term.kind() {
            TermKind::Var(var) | TermKind::Least(Range { var, .. }, _) => {
                found.push(Summand::Var(*var));
            }
            TermKind::Binary(Add | Sub | Mul | Min | Max, a, b) | TermKind::If(_, a, b) => {
                pending.extend([a, b]);
            }
            TermKind::Collect(set) => pending.extend(&set.members),
            kind if is_logarithm(kind) => found.push(Summand::Logarithm),
            _ => {}
        }
    }
    found
}

fn is_logarithm(kind: &TermKind) -> bool {
    matches!(
        kind,
        TermKind::Unary(Unary::BitLength, _)
            | TermKind::Call(Function::Builtin(Builtin::Valuation), _)
    )
}

fn exponent_of(kind: &TermKind) -> Option<&Term> {
    match kind {
        TermKind::Binary(Binary::Pow, _, exponent) => Some(exponent),
        TermKind::Call(Function::Builtin(Builtin::Digit), arguments) => arguments.last(),
        _ => None,
    }
}
