//! Fills a box with Grundy values as the checker will confirm them, in the order of their ranks.
//!
//! Cells of one rank do not depend on one another, so they are shared out among the threads. How the cells are cut into
//! jobs depends on the steps counted so far, and never on the number of threads.

use super::halt::Halt;
use super::ranking::Ranking;
use super::sieve::{
    BETWEEN_PAYMENTS, FUEL_PER_STEP, MAX_STEPS_PER_POSITION, STEPS_PER_KNOWN_CALLS, written_sides,
};
use super::stride::table_stride;
use crate::bounds;
use mexcert_problem::packing::pack;
use mexcert_problem::{Fuel, Problem, evaluator, full_budget};
use mexcheck::Limits;
use mexcheck::context::Params;
use mexcheck::evidence::grundy_table::{Followers, GrundyTable, Mex, MexFinder, Values};
use mexcheck::evidence::large_table::TupleBox;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::evaluate::{Evaluator, KnownCalls};
use mexcheck_language::game::Game;
use std::mem;
use std::num::NonZeroU32;

/// The steps in a job, about. Fewer would not pay for handing it to a thread.
const STEPS_PER_JOB: u64 = 50_000;

/// The most jobs between two payments of fuel.
const BATCH: usize = 128;

/// The steps for a cell, beyond those of its formulas.
const STEPS_PER_CELL: u64 = 20;

/// The fuel for sorting a cell by its rank.
const FUEL_PER_SORTED_CELL: u64 = 10;

/// The most guesses at the weights.
const MAX_RANKINGS: usize = 12;

/// The bits that the values may take. Six make a byte of the certificate, and a tenth is left for the rest.
const MAX_BITS: u64 = Limits::BYTES / 10 * 9 * 6;

pub struct GrundyBox<'a> {
    game: &'a Game,
    params: Vec<Int>,
    sides: Vec<NonZeroU32>,
    pub stride: NonZeroU32,
    followers: Followers,
    has_recursion: bool,
    pub values: Values,
    /// There is none until the cells have been sorted.
    ranking: Option<Ranking>,
    /// The steps from a position to a part of a follower that earlier guesses at the weights did not lower.
    rising_steps: Vec<Vec<Int>>,
    /// The place in the ranking of the next cell to fill.
    next: usize,
    /// The steps that a cell has lately taken.
    steps_per_cell: u64,
    /// For each coordinate, whether a move was seen to take it out of the box.
    pub is_too_short: Vec<bool>,
    known_calls: KnownCalls,
    steps_with_known_calls: u64,
}

/// What is found out about one cell.
enum Finding {
    NoPosition,
    Position(Mex),
}

/// What came of a job.
struct Findings {
    of_cells: Result<Vec<Finding>, Halt>,
    steps: u64,
}

impl<'a> GrundyBox<'a> {
    pub fn new(problem: &'a Problem, params: &[Int], sides: &[Int]) -> Result<GrundyBox<'a>, Halt> {
        let statement = &problem.statement;
        let written_sides = written_sides(sides).ok_or(Halt::Unfit)?;
        let tuple_box = TupleBox::in_order_of_cells(&written_sides);
        let budget = full_budget();
        let context = problem.context(&budget, Params::Fixed(params.to_vec()));
        let unit_stride = Followers::new(&context, NonZeroU32::MIN)?;
        let sets: Vec<_> = unit_stride
            .0
            .into_iter()
            .map(|by_move| by_move.set)
            .collect();
        let mut bounds = bounds::at_positions(statement, params, sides);
        let stride = table_stride(statement, &sets, &tuple_box, &mut bounds);
        let followers = Followers::new(&context, stride)?;
        Ok(GrundyBox {
            game: &statement.game,
            params: params.to_vec(),
            sides: written_sides,
            stride,
            has_recursion: followers.has_recursion(),
            followers,
            values: Values {
                numbers: vec![0; tuple_box.volume() as usize],
                tuple_box,
            },
            ranking: None,
            rising_steps: Vec::new(),
            next: 0,
            steps_per_cell: STEPS_PER_CELL,
            is_too_short: vec![false; sides.len()],
            known_calls: KnownCalls::default(),
            steps_with_known_calls: 0,
        })
    }

    /// Gives a value to each position from which play stays in the box.
    pub fn advance(&mut self, fuel: &mut Fuel) -> Result<(), Halt> {
        while self.next < self.values.numbers.len() {
            let Some(ranking) = self.ranking.take() else {
                self.sort_cells(fuel)?;
                continue;
            };
            let guesses = self.rising_steps.len();
            let steps = self.fill_some(&ranking, fuel)?;
            if self.rising_steps.len() == guesses {
                self.ranking = Some(ranking);
            } else {
                self.next = 0;
            }
            fuel.burn(FUEL_PER_STEP * steps)?;
        }
        Ok(())
    }

    pub fn into_table(self) -> Result<GrundyTable, Halt> {
        let packed = pack(&self.values.numbers);
        if u64::from(packed.bits) * self.values.tuple_box.volume() > MAX_BITS {
            return Err(Halt::Unfit);
        }
        Ok(GrundyTable {
            sides: self.sides,
            stride: self.stride,
            weights: self.ranking.ok_or(Halt::Unfit)?.weights,
            packed,
        })
    }

    /// Starts afresh, with the next guess at the weights.
    fn sort_cells(&mut self, fuel: &mut Fuel) -> Result<(), Halt> {
        if self.rising_steps.len() >= MAX_RANKINGS {
            return Err(Halt::Unfit);
        }
        let ranking = Ranking::new(self.values.tuple_box.sides(), &self.rising_steps);
        self.ranking = Some(ranking.ok_or(Halt::Unfit)?);
        self.values.numbers.fill(0);
        Ok(fuel.burn(FUEL_PER_SORTED_CELL * self.values.tuple_box.volume())?)
    }

    /// Fills the next few cells, and returns the steps that it took.
    fn fill_some(&mut self, ranking: &Ranking, fuel: &Fuel) -> Result<u64, Halt> {
        let start = self.next;
        let of_this_rank = &ranking.cells[start..ranking.end_of_rank(start)];
        let cells_per_job = STEPS_PER_JOB.div_ceil(self.steps_per_cell) as usize;
        let steps = if of_this_rank.len() < 2 * cells_per_job || self.has_recursion {
            self.fill_in_turn(ranking, fuel)?
        } else {
            let jobs: Vec<&[u32]> = of_this_rank.chunks(cells_per_job).take(BATCH).collect();
            self.fill_at_once(&jobs, &ranking.weights, fuel)?
        };
        self.steps_per_cell = steps.div_ceil((self.next - start) as u64);
        Ok(steps)
    }

    fn fill_in_turn(&mut self, ranking: &Ranking, fuel: &Fuel) -> Result<u64, Halt> {
        let budget = fuel.budget(MAX_STEPS_PER_POSITION);
        let mut evaluator = evaluator(self.game, &self.params, &budget);
        *evaluator.known_calls() = mem::take(&mut self.known_calls);
        let mut finder = MexFinder::new(&ranking.weights);
        let guesses = self.rising_steps.len();
        while let Some(&cell) = ranking.cells.get(self.next)
            && budget.spent() < BETWEEN_PAYMENTS / 4
            && self.rising_steps.len() == guesses
        {
            let finding = self.look_at(cell, &mut finder, &mut evaluator)?;
            self.note(cell, finding)?;
        }
        self.steps_with_known_calls += budget.spent();
        if self.steps_with_known_calls < STEPS_PER_KNOWN_CALLS {
            self.known_calls = mem::take(evaluator.known_calls());
        } else {
            self.steps_with_known_calls = 0;
        }
        Ok(budget.spent())
    }

    fn fill_at_once(&mut self, jobs: &[&[u32]], weights: &[i64], fuel: &Fuel) -> Result<u64, Halt> {
        let results = fuel.deadline().host().map(jobs, |cells| {
            let budget = fuel.budget(MAX_STEPS_PER_POSITION);
            let mut evaluator = evaluator(self.game, &self.params, &budget);
            let mut finder = MexFinder::new(weights);
            let look_at = |cell: &u32| self.look_at(*cell, &mut finder, &mut evaluator);
            Findings {
                of_cells: cells.iter().map(look_at).collect(),
                steps: budget.spent(),
            }
        });
        let steps = results.iter().map(|findings| findings.steps).sum();
        let guesses = self.rising_steps.len();
        for (cells, findings) in jobs.iter().zip(results) {
            for (cell, finding) in cells.iter().zip(findings.of_cells?) {
                if self.rising_steps.len() == guesses {
                    self.note(*cell, finding)?;
                }
            }
        }
        Ok(steps)
    }

    fn look_at(
        &self,
        cell: u32,
        finder: &mut MexFinder,
        evaluator: &mut Evaluator,
    ) -> Result<Finding, Halt> {
        evaluator.budget().spend(STEPS_PER_CELL)?;
        let at = self.values.tuple_box.tuple_at(cell as usize);
        if !evaluator.satisfies(&self.game.coordinates, &at, &self.game.position)? {
            return Ok(Finding::NoPosition);
        }
        let mex = finder.mex(&at, &self.followers, &self.values, evaluator)?;
        Ok(Finding::Position(mex))
    }

    fn note(&mut self, cell: u32, finding: Finding) -> Result<(), Halt> {
        self.next += 1;
        let tuple_box = &self.values.tuple_box;
        match finding {
            Finding::NoPosition => {}
            Finding::Position(Mex::Value(value)) => {
                self.values.numbers[cell as usize] =
                    u16::try_from(value + 1).map_err(|_| Halt::Unfit)?;
            }
            Finding::Position(Mex::NoValue(part)) => {
                for (axis, side) in tuple_box.sides().iter().enumerate() {
                    self.is_too_short[axis] |= part[axis] >= *side;
                }
            }
            Finding::Position(Mex::NotLower(part)) => {
                let at = tuple_box.tuple_at(cell as usize);
                let step = part.iter().zip(at).map(|(to, from)| to - from);
                self.rising_steps.push(step.collect());
            }
        }
        Ok(())
    }
}
