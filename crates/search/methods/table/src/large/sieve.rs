//! Finds the P-positions of a box as the checker will confirm them: a position with no mark whose followers are all N
//! is P, and the templates then mark every position with a move to it. An N-position costs one mark and no scan.

use super::cells::{cell_of, fastest_axis, next_unmarked};
use super::descent::{always_descends, drop_sure_tests};
use super::extent::volume;
use super::halt::Halt;
use super::stride::table_stride;
use super::templates::templates;
use crate::bounds;
use mexcert_problem::{Fuel, Problem, evaluator, full_budget};
use mexcheck::Limits;
use mexcheck::context::Params;
use mexcheck::evidence::large_table::{
    BoxValues, LargeTable, Mark, Marks, TupleBox, TupleSet, followers, starts,
};
use mexcheck::evidence::progression::{Length, Progression, RunEvaluator};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use mexcheck_language::evaluate::{Evaluator, KnownCalls, NothingKnown};
use mexcheck_language::interval::{Bounds, Interval, Truth};
use mexcheck_language::statement::Statement;
use std::mem;
use std::num::NonZeroU32;

/// The fuel for one step of the checker's evaluator.
pub const FUEL_PER_STEP: u64 = 3;

/// Fuel is paid after so many steps, or after the position that takes them.
pub const BETWEEN_PAYMENTS: u64 = 200_000;

/// The most steps for one position.
pub const MAX_STEPS_PER_POSITION: u64 = 500_000_000;

/// Recursive calls are forgotten after so many steps, which bounds their memory.
pub const STEPS_PER_KNOWN_CALLS: u64 = 200_000_000;

/// Templates that take more steps than this for each move that they find are mostly guessing.
const STEPS_PER_MOVE: u64 = 5000;

/// The steps that the templates may take before they have found any move.
const FIRST_CREDIT: u64 = 50_000_000;

/// After a shorter run of tuples that are no positions, intervals may show that more of them follow.
const LONG_RUN: Int = 16;

/// More entries would not fit in a certificate.
const MAX_ENTRIES: usize = Limits::BYTES as usize / 3;

pub struct Sieve<'a> {
    statement: &'a Statement,
    params: Vec<Int>,
    bounds: Bounds,
    pub marks: Marks,
    pub table: LargeTable,
    /// Empty if there is no need to look at followers.
    followers: Vec<TupleSet>,
    starts: Vec<TupleSet>,
    pass: Pass,
    /// The cell of the last entry.
    last_cell: Int,
    /// The sides of a box with every follower that an unmarked position was seen to need.
    pub wanted_sides: Vec<Int>,
    /// The steps that the templates may yet take.
    credit: u64,
    known_calls: KnownCalls,
    steps_with_known_calls: u64,
}

/// One pass through the box.
#[derive(Default)]
struct Pass {
    /// The index of the next mark to look at.
    index: usize,
    has_left_unmarked: bool,
    /// Whether an entry has been made after a position was left unmarked.
    needs_another: bool,
}

impl<'a> Sieve<'a> {
    pub fn new(problem: &'a Problem, params: &[Int], sides: &[Int]) -> Result<Sieve<'a>, Halt> {
        let statement = &problem.statement;
        let game = &statement.game;
        let budget = full_budget();
        let mut bounds = bounds::at_positions(statement, params, sides);
        let written_sides = written_sides(sides).ok_or(Halt::Unfit)?;
        let tuple_box = TupleBox::new(&written_sides);
        let templates = templates(statement, &bounds, &tuple_box).ok_or(Halt::Unfit)?;
        let descends = always_descends(game, &mut bounds) && !game.misere;

        let mut context = problem.context(&budget, Params::Fixed(params.to_vec()));
        let mut start_sets = Vec::new();
        for template in &templates {
            let mut set = starts(&mut context, template)?;
            if descends {
                drop_sure_tests(&mut set, &mut bounds);
            }
            start_sets.push(set);
        }
        let mut follower_sets = Vec::new();
        for game_move in &game.moves {
            follower_sets.push(followers(&context, game_move, NonZeroU32::MIN)?);
        }
        let stride = table_stride(statement, &follower_sets, &tuple_box, &mut bounds);
        for set in &mut follower_sets {
            set.stride = stride;
        }
        if descends {
            follower_sets.clear();
        }
        Ok(Sieve {
            statement,
            params: params.to_vec(),
            bounds,
            marks: Marks::new(tuple_box, &budget)?,
            table: LargeTable {
                sides: written_sides,
                stride,
                templates,
                gaps: Vec::new(),
            },
            followers: follower_sets,
            starts: start_sets,
            pass: Pass::default(),
            last_cell: 0,
            wanted_sides: sides.to_vec(),
            credit: FIRST_CREDIT,
            known_calls: KnownCalls::default(),
            steps_with_known_calls: 0,
        })
    }

    /// Marks all that can be marked. Where followers come earlier in the box, one pass does it.
    pub fn advance(&mut self, fuel: &mut Fuel) -> Result<(), Halt> {
        let size = volume(self.marks.tuple_box().sides()) as usize;
        while self.pass.index < size || self.pass.needs_another {
            if self.pass.index >= size {
                self.pass = Pass::default();
            }
            let start = self.pass.index;
            let budget = fuel.budget(MAX_STEPS_PER_POSITION);
            self.work_until_payment(size, &budget)?;
            let bytes_passed = (self.pass.index - start) as u64 / 4;
            fuel.burn(FUEL_PER_STEP * budget.spent() + bytes_passed)?;
        }
        Ok(())
    }

    fn work_until_payment(&mut self, size: usize, budget: &Budget) -> Result<(), Halt> {
        let mut evaluator = evaluator(&self.statement.game, &self.params, budget);
        *evaluator.known_calls() = mem::take(&mut self.known_calls);
        while budget.spent() < BETWEEN_PAYMENTS {
            self.pass.index = next_unmarked(self.marks.bytes(), self.pass.index)
                .map_or(size, |index| index.min(size));
            if self.pass.index == size {
                break;
            }
            self.try_next_tuple(&mut evaluator)?;
        }
        self.steps_with_known_calls += budget.spent();
        if self.steps_with_known_calls < STEPS_PER_KNOWN_CALLS {
            self.known_calls = mem::take(evaluator.known_calls());
        } else {
            self.steps_with_known_calls = 0;
        }
        Ok(())
    }

    fn try_next_tuple(&mut self, evaluator: &mut Evaluator) -> Result<(), Halt> {
        let game = &self.statement.game;
        let at = self.marks.tuple_box().tuple_at(self.pass.index);
        self.pass.index += 1;
        evaluator.budget().spend(30)?;
        if !evaluator.satisfies(&game.coordinates, &at, &game.position)? {
            self.pass.index += self.count_non_positions_after(&at, evaluator)?;
        } else if let Some(mark) = self.outcome(evaluator)? {
            self.enter(&at, mark, evaluator)?;
        } else {
            self.pass.has_left_unmarked = true;
        }
        Ok(())
    }

    /// How many of the next tuples on the line are seen to be no positions either.
    fn count_non_positions_after(
        &mut self,
        at: &[Int],
        evaluator: &mut Evaluator,
    ) -> Result<usize, Halt> {
        let game = &self.statement.game;
        let budget = evaluator.budget();
        budget.spend(2 * game.position.size())?;
        let axis = fastest_axis(self.marks.tuple_box());
        let mut run = RunEvaluator {
            evaluator,
            oracle: &mut NothingKnown,
            var: Some(game.coordinates[axis]),
            step: 1,
            length: Length::ENDLESS,
        };
        run.holds(&game.position)?;
        let rest_of_line = self.marks.tuple_box().sides()[axis] - at[axis];
        let points = run.length.points().min(rest_of_line);
        if points >= LONG_RUN.min(rest_of_line) {
            return Ok(points as usize - 1);
        }
        self.count_by_intervals(at, budget)
    }

    /// The same, for a `where` that is not linear along the line.
    fn count_by_intervals(&mut self, at: &[Int], budget: &Budget) -> Result<usize, Halt> {
        let game = &self.statement.game;
        for (var, value) in game.coordinates.iter().zip(at) {
            self.bounds.set(*var, Interval::point(*value));
        }
        let axis = fastest_axis(self.marks.tuple_box());
        let mut sure = 0;
        let mut unsure = self.marks.tuple_box().sides()[axis] - at[axis];
        let mut next = 1;
        while unsure - sure > 1 {
            budget.spend(3 * game.position.size())?;
            self.bounds.set(
                game.coordinates[axis],
                Interval::between(at[axis], at[axis] + next),
            );
            if self.bounds.truth(&game.position) == Some(Truth::Never) {
                sure = next;
            } else {
                unsure = next;
            }
            next = sure.midpoint(unsure);
        }
        Ok(sure as usize)
    }

    /// The mark of the current position as an entry, if all its followers are N.
    fn outcome(&mut self, evaluator: &mut Evaluator) -> Result<Option<Mark>, Halt> {
        let budget = evaluator.budget();
        let mut has_follower = false;
        for followers in &self.followers {
            let mut runs = followers.runs();
            while let Some(run) = runs.next(evaluator, &mut NothingKnown)? {
                has_follower = true;
                let points = run.length.points();
                if self.marks.read(&run.tuple, &mut run.length, budget)? != Some(Mark::N) {
                    widen_to_run(&mut self.wanted_sides, &run.tuple, points);
                    return Ok(None);
                }
            }
        }
        if self.statement.game.misere && !has_follower {
            return Ok(Some(Mark::N));
        }
        Ok(Some(Mark::P))
    }

    fn enter(&mut self, at: &[Int], mark: Mark, evaluator: &mut Evaluator) -> Result<(), Halt> {
        let cell = cell_of(self.marks.tuple_box(), at);
        self.pass.needs_another |= self.pass.has_left_unmarked;
        self.table.gaps.push((cell - self.last_cell) as i64);
        self.last_cell = cell;
        self.marks.write_one(at, mark, evaluator.budget())?;
        if mark == Mark::P {
            self.mark_starts_n(evaluator)?;
        }
        if self.table.gaps.len() > MAX_ENTRIES {
            return Err(Halt::Unfit);
        }
        Ok(())
    }

    /// Marks the positions that have a move to the current one.
    fn mark_starts_n(&mut self, evaluator: &mut Evaluator) -> Result<(), Halt> {
        let budget = evaluator.budget();
        let before = budget.spent();
        for starts in &self.starts {
            self.credit += STEPS_PER_MOVE;
            let mut runs = starts.runs();
            while let Some(run) = runs.next(evaluator, &mut NothingKnown)? {
                self.credit += STEPS_PER_MOVE * run.length.points() as u64;
                self.marks
                    .write(&run.tuple, &mut run.length, Mark::N, budget)?;
            }
        }
        let steps = budget.spent() - before;
        self.credit = self.credit.checked_sub(steps).ok_or(Halt::Unfit)?;
        Ok(())
    }
}

/// The sides as a certificate gives them, if they fit.
pub fn written_sides(sides: &[Int]) -> Option<Vec<NonZeroU32>> {
    let written = |side: &Int| NonZeroU32::new(u32::try_from(*side).ok()?);
    sides.iter().map(written).collect()
}

/// Widens the sides to take in a run of so many tuples.
fn widen_to_run(sides: &mut [Int], tuple: &[Progression], points: Int) {
    for (side, coordinate) in sides.iter_mut().zip(tuple) {
        let rise = coordinate.step.max(0).saturating_mul(points - 1);
        *side = (*side).max(coordinate.first.saturating_add(rise).saturating_add(1));
    }
}
