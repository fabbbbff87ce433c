//! Interval arithmetic: what can be said of a term or a condition on a whole box of points.
//!
//! An answer is given only if the formula is sure to be defined on all of the box, and it holds at every point there.

use crate::arithmetic::{Binary, Int, Unary};
use crate::builtin::Builtin;
use crate::tree::{Condition, ConditionKind, Function, Range, Term, TermKind, Values, Var};

/// The integers from `low` to `high`. An end that is not known is absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: Option<Int>,
    pub high: Option<Int>,
}

/// What is known of a condition on a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Truth {
    Always,
    Never,
    /// It may be true at some points and false at others.
    Either,
}

impl Interval {
    pub const INTEGERS: Interval = Interval {
        low: None,
        high: None,
    };
    pub const NATURALS: Interval = Interval {
        low: Some(0),
        high: None,
    };

    pub fn between(low: Int, high: Int) -> Interval {
        Interval {
            low: Some(low),
            high: Some(high),
        }
    }

    pub fn point(value: Int) -> Interval {
        Interval::between(value, value)
    }

    /// The only member, if there is just one.
    pub fn as_point(self) -> Option<Int> {
        self.low.filter(|_| self.low == self.high)
    }

    /// Whether every member is at least this.
    pub fn is_at_least(self, least: Int) -> bool {
        self.low.is_some_and(|low| low >= least)
    }

    /// The least interval that holds both.
    pub fn hull(self, other: Interval) -> Interval {
        Interval {
            low: self.low.zip(other.low).map(|(a, b)| a.min(b)),
            high: self.high.zip(other.high).map(|(a, b)| a.max(b)),
        }
    }

    /// Whether every member is less than every member of the other.
    fn is_below(self, other: Interval) -> bool {
        self.high
            .zip(other.low)
            .is_some_and(|(high, low)| high < low)
    }
}

impl Truth {
    fn of(value: bool) -> Truth {
        if value { Truth::Always } else { Truth::Never }
    }

    fn negated(self) -> Truth {
        match self {
            Truth::Always => Truth::Never,
            Truth::Never => Truth::Always,
            Truth::Either => Truth::Either,
        }
    }

    /// What is known of a condition that is sometimes one of the two, and sometimes the other.
    fn hull(self, other: Truth) -> Truth {
        if self == other { self } else { Truth::Either }
    }
}

/// A box: an interval for each variable, by its number.
#[derive(Clone, Debug, Default)]
pub struct Bounds {
    sides: Vec<Interval>,
    /// The work of costly operations that nobody has paid for yet.
    extra_work: u64,
}

impl Bounds {
    /// The box of one point.
    pub fn at_point(values: &[Int]) -> Bounds {
        Bounds {
            sides: values.iter().copied().map(Interval::point).collect(),
            extra_work: 0,
        }
    }

    pub fn get(&self, var: Var) -> Option<Interval> {
        self.sides.get(var).copied()
    }

    /// Returns the interval that the variable had.
    pub fn set(&mut self, var: Var, interval: Interval) -> Interval {
        if self.sides.len() <= var {
            self.sides.resize(var + 1, Interval::point(0));
        }
        std::mem::replace(&mut self.sides[var], interval)
    }

    /// The steps of work, since the last call, that the sizes of the formulas do not account for.
    pub fn take_extra_work(&mut self) -> u64 {
        std::mem::take(&mut self.extra_work)
    }

    /// An interval that holds every value of the term on the box, if it is sure to be defined there.
    pub fn interval(&mut self, term: &Term) -> Option<Interval> {
        match term.kind() {
            TermKind::Number(value) => Some(Interval::point(*value)),
            TermKind::Var(var) => self.get(*var),
            TermKind::Unary(op, a) => unary(*op, self.interval(a)?),
            TermKind::Binary(op, a, b) => {
                let a = self.interval(a)?;
                let b = self.interval(b)?;
                self.extra_work += a.low.zip(b.low).map_or(0, |(a, b)| op.extra_work(a, b));
                binary(*op, a, b)
            }
            TermKind::If(test, yes, no) => match self.truth(test)? {
                Truth::Always => self.interval(yes),
                Truth::Never => self.interval(no),
                Truth::Either => Some(self.interval(yes)?.hull(self.interval(no)?)),
            },
            TermKind::Sum(range, body) => {
                let summand = self.over_range(range, |bounds| bounds.interval(body))?;
                Some(if summand == Interval::point(0) {
                    summand
                } else {
                    Interval::INTEGERS
                })
            }
            TermKind::Provided(_, condition, inner) if self.truth(condition)? == Truth::Always => {
                self.interval(inner)
            }
            TermKind::Call(Function::Builtin(function), arguments) => {
                let arguments: Option<Vec<_>> = arguments
                    .iter()
                    .map(|argument| self.interval(argument))
                    .collect();
                self.extra_work += 2 * Builtin::WORK;
                builtin(*function, &arguments?)
            }
            TermKind::Provided(..)
            | TermKind::Call(..)
            | TermKind::Collect(_)
            | TermKind::Least(..)
            | TermKind::Grundy(_) => None,
        }
    }

    /// What is known of the condition on the box, if it is sure to be defined there.
    pub fn truth(&mut self, condition: &Condition) -> Option<Truth> {
        match condition.kind() {
            ConditionKind::Truth(value) => Some(Truth::of(*value)),
            ConditionKind::Equal(a, b) => Some(equal(self.interval(a)?, self.interval(b)?)),
            ConditionKind::AtMost(a, b) => Some(at_most(self.interval(a)?, self.interval(b)?)),
            ConditionKind::Not(inner) => Some(self.truth(inner)?.negated()),
            ConditionKind::And(parts) => self.junction(parts, Truth::Never),
            ConditionKind::Or(parts) => self.junction(parts, Truth::Always),
            ConditionKind::Iff(a, b) => match (self.truth(a)?, self.truth(b)?) {
                (Truth::Either, _) | (_, Truth::Either) => Some(Truth::Either),
                (a, b) => Some(Truth::of(a == b)),
            },
            ConditionKind::If(test, yes, no) => match self.truth(test)? {
                Truth::Always => self.truth(yes),
                Truth::Never => self.truth(no),
                Truth::Either => Some(self.truth(yes)?.hull(self.truth(no)?)),
            },
            // The range may be empty, so a body that is always true settles nothing.
            ConditionKind::Exists(range, body) => {
                let body = self.over_range(range, |bounds| bounds.truth(body))?;
                Some(body.hull(Truth::Never))
            }
            ConditionKind::P(_) | ConditionKind::Given(..) => None,
        }
    }

    /// Evaluation never gets past a part that is `decisive` on the whole box, so later parts may be undefined.
    fn junction(&mut self, parts: &[Condition], decisive: Truth) -> Option<Truth> {
        let mut so_far = decisive.negated();
        for part in parts {
            let truth = self.truth(part)?;
            if truth == decisive {
                return Some(decisive);
            }
            so_far = so_far.hull(truth);
        }
        Some(so_far)
    }

    /// An interval that holds every value of the range, at every point of the box.
    pub fn range(&mut self, range: &Range) -> Option<Interval> {
        match &range.values {
            Values::Between(low, high) => Some(Interval {
                low: self.interval(low)?.low,
                high: self.interval(high)?.high,
            }),
            Values::From(low) => Some(Interval {
                low: self.interval(low)?.low,
                high: None,
            }),
            Values::Among(members) => {
                let mut hull = self.interval(members.first()?)?;
                for member in &members[1..] {
                    hull = hull.hull(self.interval(member)?);
                }
                Some(hull)
            }
        }
    }

    /// Looks at a body with the variable of the range as one more side of the box.
    fn over_range<T>(
        &mut self,
        range: &Range,
        body: impl FnOnce(&mut Bounds) -> Option<T>,
    ) -> Option<T> {
        let values = self.range(range)?;
        let outer = self.set(range.var, values);
        let result = body(self);
        self.set(range.var, outer);
        result
    }
}

fn equal(a: Interval, b: Interval) -> Truth {
    if a.is_below(b) || b.is_below(a) {
        Truth::Never
    } else if a.as_point().is_some() && a == b {
        Truth::Always
    } else {
        Truth::Either
    }
}

fn at_most(a: Interval, b: Interval) -> Truth {
    if a.high.zip(b.low).is_some_and(|(high, low)| high <= low) {
        Truth::Always
    } else if b.is_below(a) {
        Truth::Never
    } else {
        Truth::Either
    }
}

fn unary(op: Unary, a: Interval) -> Option<Interval> {
    if !a.is_at_least(op.least_argument()) {
        return None;
    }
    let at = |end: Option<Int>| op.apply(end?).ok();
    if let Some(value) = at(a.as_point()) {
        return Some(Interval::point(value));
    }
    Some(match op {
        // These never fall as their argument rises.
        Unary::Isqrt | Unary::BitLength | Unary::FloorPhi => Interval {
            low: at(a.low),
            high: at(a.high),
        },
        Unary::Popcount | Unary::OddPart => Interval::NATURALS,
    })
}

fn binary(op: Binary, a: Interval, b: Interval) -> Option<Interval> {
    if op
        .least_right_argument()
        .is_some_and(|least| !b.is_at_least(least))
    {
        return None;
    }
    // An end that overflows is not known.
    let at = |a: Option<Int>, b: Option<Int>| op.apply(a?, b?).ok();
    if let Some(value) = at(a.as_point(), b.as_point()) {
        return Some(Interval::point(value));
    }
    let (low, high) = match op {
        Binary::Add => (at(a.low, b.low), at(a.high, b.high)),
        Binary::Sub => (at(a.low, b.high), at(a.high, b.low)),
        Binary::Mul if a.is_at_least(0) && b.is_at_least(0) => {
            (at(a.low, b.low), at(a.high, b.high))
        }
        // A least power that overflows is above every integer that fits.
        Binary::Pow if a.is_at_least(1) => {
            (at(a.low, b.low).or(Some(Int::MAX)), at(a.high, b.high))
        }
        Binary::Div if a.is_at_least(0) => (at(a.low, b.high).or(Some(0)), at(a.high, b.low)),
        // One known end of an argument is enough to bound these on that side.
        Binary::Min => (at(a.low, b.low), at(a.high, b.high).or(a.high).or(b.high)),
        Binary::Max => (at(a.low, b.low).or(a.low).or(b.low), at(a.high, b.high)),
        Binary::Mod | Binary::Gcd => return Some(Interval::NATURALS),
        _ => return Some(Interval::INTEGERS),
    };
    Some(Interval { low, high })
}

fn builtin(function: Builtin, arguments: &[Interval]) -> Option<Interval> {
    for (argument, least) in arguments.iter().zip(function.least_arguments()) {
        if least.is_some_and(|least| !argument.is_at_least(least)) {
            return None;
        }
    }
    let at = |end: fn(Interval) -> Option<Int>| {
        let ends: Option<Vec<Int>> = arguments.iter().copied().map(end).collect();
        function.apply(&ends?).ok()
    };
    if let Some(value) = at(Interval::as_point) {
        return Some(Interval::point(value));
    }
    Some(match (function, arguments) {
        // In any base, a number has no more digits than it has in base 2.
        (Builtin::Digit, [number, _, place]) => match unary(Unary::BitLength, *number)?.high {
            Some(digits) if place.is_at_least(digits) => Interval::point(0),
            _ => Interval::NATURALS,
        },
        (Builtin::Valuation, _) => Interval::NATURALS,
        // These never fall as their arguments rise.
        (Builtin::Fib | Builtin::FloorSqrt, [first, ..]) if first.is_at_least(0) => Interval {
            low: at(|argument| argument.low),
            high: at(|argument| argument.high),
        },
        _ => Interval::INTEGERS,
    })
}
