//! Lists the positions that a claim covers, least first: by the largest coordinate, then by the sum.
//!
//! Boxes are halved as in the checker's listing, so the list ends just when the checker finds the claim finite. Taking
//! the box with the least corner first gives the order, and passes over empty stretches however long they are.

use crate::bounds;
use crate::error::NoTable;
use mexcert_positions::PositionValues;
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::interval::{Bounds, Interval, Truth};
use mexcheck_language::listing::FAR;
use mexcheck_language::statement::Statement;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The most sides, over all boxes, that are held at once.
const MAX_SIDES: usize = 3_000_000;

/// The least and the greatest value of a coordinate.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Side {
    low: Int,
    high: Option<Int>,
}

/// The greatest is halved first: an unbounded side, the one that starts lowest, and then the longest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Width {
    Bounded { length: Int },
    Unbounded { start: Reverse<Int> },
}

/// A box, with the largest coordinate and the sum of its least corner. The fields are in the order of comparison.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Region {
    largest: Int,
    sum: Int,
    sides: Vec<Side>,
}

pub struct LeastFirst<'a> {
    statement: &'a Statement,
    bounds: Bounds,
    regions: BinaryHeap<Reverse<Region>>,
}

impl Side {
    fn width(self) -> Width {
        match self.high {
            Some(high) => Width::Bounded {
                length: high - self.low,
            },
            None => Width::Unbounded {
                start: Reverse(self.low),
            },
        }
    }
}

impl Region {
    fn new(sides: Vec<Side>) -> Region {
        let lows = || sides.iter().map(|side| side.low);
        Region {
            largest: lows().max().unwrap_or(0),
            sum: lows().sum(),
            sides,
        }
    }

    /// The side to halve, unless this is a point.
    fn widest(&self) -> Option<usize> {
        let index = (0..self.sides.len()).max_by_key(|index| self.sides[*index].width())?;
        let side = self.sides[index];
        (side.high != Some(side.low)).then_some(index)
    }
}

impl<'a> LeastFirst<'a> {
    pub fn new(statement: &'a Statement, params: &[Int]) -> LeastFirst<'a> {
        let naturals = Side { low: 0, high: None };
        let everything = Region::new(vec![naturals; statement.free.len()]);
        LeastFirst {
            statement,
            bounds: bounds::at_params(statement, params),
            regions: [Reverse(everything)].into(),
        }
    }

    /// No position that is still to come has all its coordinates below this.
    pub fn reach(&self) -> Option<Int> {
        self.regions.peek().map(|region| region.0.largest)
    }

    /// The least position not yet passed, if its coordinates are within the bound.
    pub fn peek(
        &mut self,
        bound: Option<Int>,
        values: &mut PositionValues,
        fuel: &mut Fuel,
    ) -> Result<Option<Vec<Int>>, Stop> {
        while let Some(Reverse(region)) = self.regions.peek() {
            if bound.is_some_and(|bound| region.largest > bound) {
                break;
            }
            fuel.burn(200 + 10 * region.sides.len() as u64)?;
            if let Some(index) = region.widest() {
                fuel.burn(20 * self.statement.covers.size())?;
                self.halve_least(region.sides.clone(), index)?;
                continue;
            }
            let point: Vec<_> = region.sides.iter().map(|side| side.low).collect();
            if values.covers(&point, fuel)? {
                return Ok(Some(point));
            }
            self.pass();
        }
        Ok(None)
    }

    /// Leaves the position that `peek` gave.
    pub fn pass(&mut self) {
        self.regions.pop();
    }

    /// Replaces the least region, which has these sides, by its halves, or by nothing if the claim covers none of it.
    fn halve_least(&mut self, mut sides: Vec<Side>, index: usize) -> Result<(), Stop> {
        if self.covers_nothing(&sides) {
            self.pass();
            return Ok(());
        }
        let Side { low, high } = sides[index];
        if low >= FAR || self.regions.len() * (1 + sides.len()) > MAX_SIDES {
            return Err(NoTable::CannotList.into());
        }
        self.pass();
        let middle = high.map_or(2 * low, |high| low.midpoint(high));
        sides[index] = Side {
            low,
            high: Some(middle),
        };
        self.regions.push(Reverse(Region::new(sides.clone())));
        sides[index] = Side {
            low: middle + 1,
            high,
        };
        self.regions.push(Reverse(Region::new(sides)));
        Ok(())
    }

    fn covers_nothing(&mut self, sides: &[Side]) -> bool {
        for (var, side) in self.statement.free.iter().zip(sides) {
            self.bounds.set(
                *var,
                Interval {
                    low: Some(side.low),
                    high: side.high,
                },
            );
        }
        self.bounds.truth(&self.statement.covers) == Some(Truth::Never)
    }
}
