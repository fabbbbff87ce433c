//! Lists all tuples of natural numbers that satisfy a condition, when interval arithmetic shows that they are few.
//!
//! Boxes are halved until they are points. A box is dropped only if the condition is defined and false on all of it,
//! so no tuple is missed.

use crate::arithmetic::Int;
use crate::error::{Fault, Result};
use crate::evaluate::Evaluator;
use crate::interval::{Bounds, Interval, Truth};
use crate::tree::{Condition, Var};
use std::cmp::Reverse;

/// An unbounded side that starts here and cannot be dropped ends the listing.
pub const FAR: Int = 1 << 100;

/// The natural numbers from `low` to `high`, or with no end.
#[derive(Clone, Copy)]
struct Side {
    low: Int,
    high: Option<Int>,
}

/// The greatest is split first: an unbounded side, the one that starts lowest, and then the longest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Bounded { length: Int },
    Unbounded { start: Reverse<Int> },
}

impl Side {
    fn is_point(self) -> bool {
        self.high == Some(self.low)
    }

    fn urgency(self) -> Urgency {
        match self.high {
            Some(high) => Urgency::Bounded {
                length: high - self.low,
            },
            None => Urgency::Unbounded {
                start: Reverse(self.low),
            },
        }
    }

    /// Rule `finite`: a condition that may hold without bound is refused, since its list might not end.
    fn halves(self) -> Result<[Side; 2]> {
        let middle = match self.high {
            Some(high) => self.low.midpoint(high),
            None if self.low < FAR => 2 * self.low,
            None => return Err(Fault::NoBound.into()),
        };
        Ok([
            Side {
                low: self.low,
                high: Some(middle),
            },
            Side {
                low: middle + 1,
                high: self.high,
            },
        ])
    }
}

/// Goes through the tuples, in no particular order.
pub struct Listing<'a> {
    vars: &'a [Var],
    condition: &'a Condition,
    /// The boxes that hold every tuple not yet given.
    boxes: Vec<Vec<Side>>,
    bounds: Bounds,
}

impl<'a> Listing<'a> {
    /// The other variables keep the values that they have in the evaluator.
    pub fn new(evaluator: &Evaluator, vars: &'a [Var], condition: &'a Condition) -> Listing<'a> {
        let naturals = Side { low: 0, high: None };
        Listing {
            vars,
            condition,
            boxes: vec![vec![naturals; vars.len()]],
            bounds: Bounds::at_point(evaluator.values()),
        }
    }

    /// The next tuple. The variables are left set to it.
    pub fn next(&mut self, evaluator: &mut Evaluator) -> Result<Option<Vec<Int>>> {
        while let Some(sides) = self.boxes.pop() {
            let to_split = (0..sides.len()).filter(|index| !sides[*index].is_point());
            if let Some(index) = to_split.max_by_key(|index| sides[*index].urgency()) {
                if !self.is_false_on(&sides, evaluator)? {
                    self.split(sides, index)?;
                }
                continue;
            }
            let point: Vec<Int> = sides.iter().map(|side| side.low).collect();
            if evaluator.satisfies(self.vars, &point, self.condition)? {
                return Ok(Some(point));
            }
        }
        Ok(None)
    }

    fn is_false_on(&mut self, sides: &[Side], evaluator: &Evaluator) -> Result<bool> {
        for (var, side) in self.vars.iter().zip(sides) {
            self.bounds.set(
                *var,
                Interval {
                    low: Some(side.low),
                    high: side.high,
                },
            );
        }
        let truth = self.bounds.truth(self.condition);
        let work = 8 * (self.condition.size() + sides.len() as u64) + self.bounds.take_extra_work();
        evaluator.budget().spend(work)?;
        Ok(truth == Some(Truth::Never))
    }

    /// The upper half goes on top, so that a condition with no bound is refused before any tuple is used.
    fn split(&mut self, mut sides: Vec<Side>, index: usize) -> Result<()> {
        let [lower, upper] = sides[index].halves()?;
        sides[index] = lower;
        self.boxes.push(sides.clone());
        sides[index] = upper;
        self.boxes.push(sides);
        Ok(())
    }
}
