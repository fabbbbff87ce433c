//! Lists the positions that a claim covers, least first: by the largest coordinate, then by the sum.
//!
//! Boxes are halved as in `mexcheck::cover`, so the list ends just when the checker finds the claim finite. Taking the
//! box with the least corner first gives the order, and passes over empty stretches however long they are.

use crate::bounds::intervals;
use mexcert_problem::{Fuel, Solver, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck::cover::{FALSE, FAR, Interval, interval};
use mexcheck::statement::Statement;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The most sides, over all boxes, that are held at once.
const MAX_SIDES: usize = 3_000_000;

/// The least and the greatest value of a coordinate.
type Side = (Int, Option<Int>);

/// The fields are in the order of comparison.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Region {
    largest: Int,
    sum: Int,
    sides: Vec<Side>,
}

pub struct Listing<'a> {
    statement: &'a Statement,
    known: Vec<Interval>,
    regions: BinaryHeap<Reverse<Region>>,
}

impl Region {
    fn new(sides: Vec<Side>) -> Reverse<Region> {
        let lows = || sides.iter().map(|side| side.0);
        Reverse(Region {
            largest: lows().max().unwrap_or(0),
            sum: lows().sum(),
            sides,
        })
    }

    /// The side to halve, unless this is a point.
    fn widest(&self) -> Option<usize> {
        let width = |(low, high): Side| high.map_or((true, -low), |high| (false, high - low));
        (0..self.sides.len())
            .max_by_key(|index| width(self.sides[*index]))
            .filter(|i| width(self.sides[*i]) != (false, 0))
    }
}

impl<'a> Listing<'a> {
    pub fn new(statement: &'a Statement, params: &[Int]) -> Listing<'a> {
        let regions = [Region::new(vec![(0, None); statement.free.len()])].into();
        Listing {
            statement,
            known: intervals(statement, params),
            regions,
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
        solver: &mut Solver,
        fuel: &mut Fuel,
    ) -> Result<Option<Vec<Int>>, Stop> {
        while let Some(Reverse(region)) = self.regions.peek() {
            if bound.is_some_and(|bound| region.largest > bound) {
                break;
            }
            fuel.burn(200 + 10 * region.sides.len() as u64)?;
            if let Some(index) = region.widest() {
                fuel.burn(20 * self.statement.covers.size())?;
                self.halve(index)?;
                continue;
            }
            let point: Vec<_> = region.sides.iter().map(|side| side.0).collect();
            if solver.covers(&point, fuel)? {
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

    fn halve(&mut self, index: usize) -> Result<(), Stop> {
        let Some(Reverse(Region { sides, .. })) = self.regions.peek() else {
            return Ok(());
        };
        let (mut sides, (low, high)) = (sides.clone(), sides[index]);
        self.statement
            .free
            .iter()
            .zip(&sides)
            .for_each(|(var, side)| self.known[*var] = (Some(side.0), side.1));
        if interval(&self.statement.covers, &mut self.known) == Some(FALSE) {
            self.pass();
            return Ok(());
        }
        if low >= FAR || self.regions.len() * (1 + sides.len()) > MAX_SIDES {
            return Err(Stop::Unsuitable(
                "the positions that the claim covers could not be listed any further".into(),
            ));
        }
        self.pass();
        let middle = high.map_or(2 * low, |high| low.midpoint(high));
        sides[index] = (low, Some(middle));
        self.regions.push(Region::new(sides.clone()));
        sides[index] = (middle + 1, high);
        self.regions.push(Region::new(sides));
        Ok(())
    }
}
