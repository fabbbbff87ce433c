//! Ranges for the unknowns that equations do not settle, as narrow as the inequalities show.
//!
//! A range that is too wide costs only time, since the checker replays every move.

use super::equations::Equations;
use crate::bounds::of_term;
use mexcert_problem::linear::{Linear, apply, difference};
use mexcheck_language::arithmetic::{Binary, Unary};
use mexcheck_language::interval::{Bounds, Truth};
use mexcheck_language::tree::{Condition, ConditionKind, Term, TermKind, Var};
use mexcheck_language::walk::Walk;

/// The values of an unknown. The ends may mention earlier unknowns.
pub struct UnknownRange {
    pub var: Var,
    pub low: Term,
    pub high: Term,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Low,
    High,
}

/// Gathers terms that one unknown is at least, or at most.
struct EndFinder<'a> {
    var: Var,
    bounds: &'a mut Bounds,
    lows: Vec<Term>,
    highs: Vec<Term>,
}

/// A range for each unknown, if each has two ends.
pub fn ranges(case: &Equations, bounds: &mut Bounds) -> Option<Vec<UnknownRange>> {
    let is_zero = |term: &Term| term.equals(&Term::number(0));
    let equations: Vec<Condition> = case.zeros.iter().map(is_zero).collect();
    let mut naturals = Vec::new();
    for fact in case.facts.iter().chain(&equations) {
        add_naturals(fact, true, &mut naturals);
    }
    let mut ranges = Vec::new();
    for (index, var) in case.unknowns.iter().enumerate() {
        let later = &case.unknowns[index + 1..];
        let mut finder = EndFinder::new(*var, bounds)?;
        for natural in naturals.iter().filter(|term| !term.mentions(later)) {
            finder.add_natural(natural);
        }
        ranges.push(finder.range()?);
    }
    // What is left of an equation tells from the entry alone whether this case can arise.
    if let Some(first) = ranges.first_mut() {
        for equation in equations {
            if !equation.mentions(&case.unknowns) && bounds.truth(&equation) == Some(Truth::Either)
            {
                let below = Term::number(of_term(bounds, &first.low).low? - 1);
                first.high = Term::if_else(equation, first.high.clone(), below);
            }
        }
    }
    Some(ranges)
}

/// Adds terms that are at least 0 if the condition has this truth.
fn add_naturals(condition: &Condition, truth: bool, naturals: &mut Vec<Term>) {
    match (condition.kind(), truth) {
        (ConditionKind::Not(inner), _) => add_naturals(inner, !truth, naturals),
        (ConditionKind::And(parts), true) | (ConditionKind::Or(parts), false) => {
            for part in parts {
                add_naturals(part, truth, naturals);
            }
        }
        (ConditionKind::AtMost(a, b), true) => naturals.push(difference(b, a, 0)),
        (ConditionKind::AtMost(a, b), false) => naturals.push(difference(a, b, -1)),
        (ConditionKind::Equal(a, b), true) => {
            naturals.extend([difference(a, b, 0), difference(b, a, 0)])
        }
        _ => {}
    }
}

impl End {
    /// A term that is at least 0 just if the value is on the right side of this limit.
    fn margin(self, value: &Term, limit: &Term) -> Term {
        match self {
            End::Low => difference(value, limit, 0),
            End::High => difference(limit, value, 0),
        }
    }
}

impl<'a> EndFinder<'a> {
    fn new(var: Var, bounds: &'a mut Bounds) -> Option<EndFinder<'a>> {
        let interval = bounds.get(var)?;
        Some(EndFinder {
            var,
            bounds,
            lows: Vec::from_iter(interval.low.map(Term::number)),
            highs: Vec::from_iter(interval.high.map(Term::number)),
        })
    }

    /// Adds the ends that follow if the term is at least 0.
    fn add_natural(&mut self, term: &Term) {
        let mut rest = Linear::new(term);
        let Some(taken) = rest.take(self.var) else {
            return;
        };
        let quotient = apply(Binary::Div, &rest.term(), &Term::number(taken.factor.abs()));
        if taken.factor < 0 {
            self.add_limit(&taken.term, End::High, quotient);
        } else {
            self.add_limit(
                &taken.term,
                End::Low,
                difference(&Term::number(0), &quotient, 0),
            );
        }
    }

    /// Adds the ends that follow from a limit on a term that mentions the unknown, and is no sum.
    fn add_limit(&mut self, term: &Term, end: End, limit: Term) {
        match (term.kind(), end) {
            (TermKind::Binary(Binary::Min, a, b), End::Low)
            | (TermKind::Binary(Binary::Max, a, b), End::High) => {
                self.add_natural(&end.margin(a, &limit));
                self.add_natural(&end.margin(b, &limit));
            }
            (TermKind::Binary(Binary::Div, dividend, divisor), _)
                if divisor.as_number() > Some(0) =>
            {
                let mut product = apply(Binary::Mul, divisor, &limit);
                if end == End::High {
                    let greatest_remainder = difference(divisor, &Term::number(1), 0);
                    product = apply(Binary::Add, &product, &greatest_remainder);
                }
                self.add_natural(&end.margin(dividend, &product));
            }
            (TermKind::Binary(Binary::Mul, a, b), End::High) => {
                self.add_limit_on_product(a, b, &limit)
            }
            (TermKind::Var(_), _) if self.bounds.interval(&limit).is_some() => match end {
                End::Low => self.lows.push(limit),
                End::High => self.highs.push(limit),
            },
            _ => {}
        }
    }

    /// Adds the ends that follow if `a * b` is at most the limit.
    fn add_limit_on_product(&mut self, a: &Term, b: &Term, limit: &Term) {
        if a == b {
            let root = Term::unary(Unary::Isqrt, apply(Binary::Max, limit, &Term::number(0)));
            self.add_natural(&End::High.margin(a, &root));
        } else if !b.mentions(&[self.var]) {
            self.add_limit_on_multiple(a, b, limit);
        } else if !a.mentions(&[self.var]) {
            self.add_limit_on_multiple(b, a, limit);
        }
    }

    /// The same, for a scale that does not mention the unknown.
    fn add_limit_on_multiple(&mut self, term: &Term, scale: &Term, limit: &Term) {
        let one = Term::number(1);
        let highest = if of_term(self.bounds, scale).is_at_least(1) {
            apply(Binary::Div, limit, scale)
        } else if let Some(most) = of_term(self.bounds, term).high {
            let quotient = apply(Binary::Div, limit, &apply(Binary::Max, scale, &one));
            Term::if_else(one.at_most(scale), quotient, Term::number(most))
        } else {
            return;
        };
        self.add_natural(&End::High.margin(term, &highest));
    }

    fn range(self) -> Option<UnknownRange> {
        Some(UnknownRange {
            var: self.var,
            low: tightest(self.lows, End::Low, self.bounds)?,
            high: tightest(self.highs, End::High, self.bounds)?,
        })
    }
}

/// The greatest of the lower limits or the least of the upper ones, leaving out those that never decide.
fn tightest(limits: Vec<Term>, end: End, bounds: &mut Bounds) -> Option<Term> {
    let mut is_as_tight = |a: &Term, b: &Term| of_term(bounds, &end.margin(a, b)).is_at_least(0);
    let mut kept: Vec<Term> = Vec::new();
    for limit in limits {
        if !kept.iter().any(|other| is_as_tight(other, &limit)) {
            kept.retain(|other| !is_as_tight(&limit, other));
            kept.push(limit);
        }
    }
    let op = match end {
        End::Low => Binary::Max,
        End::High => Binary::Min,
    };
    kept.into_iter().reduce(|a, b| Term::binary(op, a, b))
}
