//! The values of all positions of a region whose coordinates lie below a limit, which can be raised.

mod compare;
mod moves;
mod part;

pub(crate) use moves::SampleMove;

use crate::error::Obstacle;
use crate::instance::Instance;
use crate::reduction::Reduction;
use crate::subject::Subject;
use mexcert_positions::PositionValues;
use mexcert_problem::{Fuel, Problem, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::fold::{and, or};
use mexcheck_language::listing::Listing;
use mexcheck_language::tree::{Condition, Term};

/// The most coordinates that a table holds, over all its rows.
const MAX_CELLS: usize = 7_000_000;
const MAX_LIMIT: Int = 1 << 30;
/// Larger values are taken as a sign that they have no bound, and so no automaton.
pub const MAX_AUTOMATON_VALUE: u32 = 15;
/// Steps for listing and sorting one position.
const STEPS_PER_POSITION: u64 = 40;

pub struct Table {
    pub instance: Instance,
    pub subject: Subject,
    pub(crate) reduction: Reduction,
    position_values: PositionValues,
    /// Being a position of the region.
    inside: Condition,
    /// The coordinates of the listed positions, one position after another, by their largest coordinate.
    cells: Vec<Int>,
    /// The values of the first listed positions. The fuel may have run out before the others.
    values: Vec<u32>,
    listed: Extent,
    /// The part that has all its values, and that is seen from outside.
    complete: Extent,
}

/// The first so many rows are all the positions whose coordinates lie below the limit.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Extent {
    rows: usize,
    limit: Int,
}

impl Table {
    pub fn new(problem: &Problem, params: &[Int], subject: Subject, region: &Condition) -> Table {
        Table {
            instance: Instance::new(problem, params),
            subject,
            reduction: Reduction::Whole,
            position_values: PositionValues::new(&problem.statement, params),
            inside: and([problem.statement.game.position.clone(), region.clone()]),
            cells: Vec::new(),
            values: Vec::new(),
            listed: Extent::default(),
            complete: Extent::default(),
        }
    }

    /// Its values are what the reduction keeps of the Grundy values.
    pub(crate) fn reduced(
        problem: &Problem,
        params: &[Int],
        reduction: Reduction,
        region: &Condition,
    ) -> Table {
        let table = Table::new(problem, params, reduction.subject(), region);
        Table { reduction, ..table }
    }

    /// Every coordinate is below this.
    pub fn limit(&self) -> Int {
        self.complete.limit
    }

    pub fn values(&self) -> &[u32] {
        &self.values[..self.complete.rows]
    }

    /// Whether the values are so small that an automaton may give them.
    pub fn fits_an_automaton(&self) -> bool {
        self.values()
            .iter()
            .all(|value| *value <= MAX_AUTOMATON_VALUE)
    }

    pub fn position(&self, row: usize) -> &[Int] {
        row_of(&self.cells, self.instance.dimension(), row)
    }

    /// Each position with its value.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = (&[Int], u32)> {
        (0..self.complete.rows).map(|row| (self.position(row), self.values[row]))
    }

    /// Raises the limit so that the table about doubles. It stops at every power of two.
    pub fn grow(&mut self, fuel: &mut Fuel) -> Result<(), Stop> {
        let dimension = self.instance.dimension();
        if self.listed == self.complete {
            let step = (1 << self.limit().max(1).ilog2()) / dimension.next_power_of_two() as Int;
            self.list_up_to(self.limit() + step.max(1), fuel)?;
        }
        for row in self.values.len()..self.listed.rows {
            let at = row_of(&self.cells, dimension, row);
            self.values.push(match self.subject {
                Subject::Outcome => self.position_values.is_p(at, fuel)?.into(),
                Subject::Grundy => {
                    let value = self.position_values.grundy(at, fuel)?;
                    self.reduction.entry(&self.instance, at, value, fuel)?
                }
            });
        }
        self.complete = self.listed;
        Ok(())
    }

    /// Grows until it has so many rows, or as far as the fuel and the memory go.
    pub fn fill(&mut self, rows: usize, fuel: &mut Fuel) -> Result<(), Stop> {
        while self.complete.rows < rows {
            match self.grow(fuel) {
                Err(Stop::OutOfFuel | Stop::Unsuitable(_)) if self.complete.rows > 0 => break,
                result => result?,
            }
        }
        Ok(())
    }

    pub(crate) fn contains(&self, at: &[Int], fuel: &mut Fuel) -> Result<bool, Stop> {
        self.instance.evaluate(fuel, |evaluator| {
            evaluator.satisfies(&self.instance.game.coordinates, at, &self.inside)
        })
    }

    fn list_up_to(&mut self, limit: Int, fuel: &mut Fuel) -> Result<(), Stop> {
        let dimension = self.instance.dimension();
        if dimension == 0 {
            return self.list_the_empty_tuple(fuel);
        }
        let largest = self.limit() - 1;
        if limit > MAX_LIMIT && self.complete.rows == 0 {
            return Err(Obstacle::NoPosition { largest }.into());
        }
        let cells = if limit > MAX_LIMIT {
            None
        } else {
            self.new_cells(limit, fuel)?
        };
        let cells = cells.ok_or(Obstacle::TableFull { largest })?;
        let mut positions: Vec<&[Int]> = cells.chunks(dimension).collect();
        positions.sort_by_key(|at| at.iter().max().copied());
        self.listed = Extent {
            rows: self.listed.rows + positions.len(),
            limit,
        };
        self.cells.extend(positions.into_iter().flatten());
        Ok(())
    }

    /// A game whose lists are all empty has no other tuple.
    fn list_the_empty_tuple(&mut self, fuel: &mut Fuel) -> Result<(), Stop> {
        if self.limit() > 0 {
            return Err(Obstacle::NoCoordinate.into());
        }
        let rows = self.contains(&[], fuel)?.into();
        self.listed = Extent { rows, limit: 1 };
        Ok(())
    }

    /// The coordinates of the positions that this limit adds, unless they are too many.
    fn new_cells(&self, limit: Int, fuel: &mut Fuel) -> Result<Option<Vec<Int>>, Stop> {
        let coordinates = self.instance.coordinates();
        let largest = Term::number(limit - 1);
        let old_limit = Term::number(self.limit());
        let is_below = and(coordinates.iter().map(|x| x.at_most(&largest)));
        let is_new = or(coordinates.iter().map(|x| old_limit.at_most(x)));
        let condition = and([is_below, is_new, self.inside.clone()]);
        self.instance.evaluate(fuel, |evaluator| {
            let mut listing = Listing::new(evaluator, &self.instance.game.coordinates, &condition);
            let mut cells = Vec::new();
            while let Some(at) = listing.next(evaluator)? {
                cells.extend(at);
                if self.cells.len() + cells.len() > MAX_CELLS {
                    return Ok(None);
                }
                evaluator.budget().spend(STEPS_PER_POSITION)?;
            }
            Ok(Some(cells))
        })
    }
}

fn row_of(cells: &[Int], dimension: usize, row: usize) -> &[Int] {
    &cells[row * dimension..][..dimension]
}
