//! Finds the P-positions of a box as the checker will confirm them: a position with no mark whose followers are all N
//! is P, and the templates then mark every position with a move to it. An N-position costs one mark and no scan.

use super::Halt;
use super::descent::{always_descends, lighten};
use super::extent::volume;
use super::stride::stride;
use super::templates::templates;
use crate::bounds::positions;
use mexcert_problem::{Fuel, Problem, full_budget, machine, once_in_time};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use mexcheck::context::Params;
use mexcheck::cover::{FALSE, Interval, interval};
use mexcheck::evaluate::Machine;
use mexcheck::language::Game;
use mexcheck::large_table::board::{Board, N, P};
use mexcheck::large_table::sweep::Sweep;
use mexcheck::large_table::{LargeTable, followers, starts};
use mexcheck::run::{Run, fixed};
use mexcheck::statement::Statement;
use mexcheck::{Error, Limits};
use std::num::NonZeroU32;

/// The clock is read after so many steps, or after the position that takes them.
const BETWEEN_PAYMENTS: u64 = 200_000;

/// The most steps for one position.
const MAX_STEP: u64 = 500_000_000;

/// Templates that take more steps than this for each move that they find are mostly guessing.
const STEPS_PER_MOVE: u64 = 5000;

/// More entries would not fit in a certificate.
const MAX_ENTRIES: usize = Limits::BYTES as usize / 3;

pub struct Sieve<'a> {
    statement: &'a Statement,
    params: Vec<Int>,
    known: Vec<Interval>,
    pub board: Board,
    pub table: LargeTable,
    /// Empty if there is no need to look at followers.
    followers: Vec<Sweep>,
    starts: Vec<Sweep>,
    /// The place of the next mark to look at, and the cell of the last entry.
    place: usize,
    last: Int,
    /// Whether this pass has left a position unmarked, and whether it has made an entry since.
    has_skipped: bool,
    may_repeat: bool,
    /// The sides of a box with every follower that an unmarked position was seen to need.
    pub wanted: Vec<Int>,
    /// The steps that the templates may yet take.
    credit: u64,
}

impl<'a> Sieve<'a> {
    pub fn new(problem: &'a Problem, params: &[Int], sides: Vec<Int>) -> Result<Sieve<'a>, Halt> {
        let (statement, budget) = (&problem.statement, full_budget());
        let (game, mut known) = (&statement.game, positions(statement, params, &sides));
        let short = |side: &Int| {
            u32::try_from(*side)
                .ok()
                .and_then(NonZeroU32::new)
                .ok_or(Halt::Unfit)
        };
        let short_sides = sides.iter().map(short).collect::<Result<_, _>>()?;
        let board = Board::new(sides, &budget)?;
        let templates = templates(game, &statement.scope, &known, &board).ok_or(Halt::Unfit)?;
        let descends = always_descends(game, &mut known) && !game.misere;

        let mut context = problem.context(&budget, Params::Fixed(params.to_vec()));
        let mut starts = templates
            .iter()
            .map(|form| starts(&mut context, form))
            .collect::<Result<Vec<_>, _>>()?;
        starts
            .iter_mut()
            .filter(|_| descends)
            .for_each(|from| lighten(from, &mut known));
        let mut followers = game
            .moves
            .iter()
            .map(|rule| followers(&context, rule, 1))
            .collect::<Result<Vec<_>, _>>()?;
        let by_choice = followers.iter().flat_map(|sweep| {
            let var = sweep.ranges.last().map(|range| range.var);
            sweep
                .tuple
                .iter()
                .chain([&sweep.before, &sweep.after])
                .map(move |term| (term, var))
        });
        let axis = board.axes[board.axes.len() - 1];
        let by_axis = [&statement.covers, &statement.claim.body]
            .map(|term| (term, Some(game.coordinates[axis])));
        let stride = stride(by_choice.chain(by_axis), &mut known, board.sides[axis]);
        followers
            .iter_mut()
            .for_each(|sweep| sweep.stride = stride.get().into());
        Ok(Sieve {
            statement,
            params: params.to_vec(),
            known,
            table: LargeTable {
                sides: short_sides,
                stride,
                templates,
                gaps: Vec::new(),
            },
            followers: if descends { Vec::new() } else { followers },
            starts,
            place: 0,
            last: 0,
            has_skipped: false,
            may_repeat: false,
            wanted: board.sides.clone(),
            credit: 50_000_000,
            board,
        })
    }

    /// Marks all that can be marked. Where followers come earlier in the box, one pass does it.
    pub fn advance(&mut self, fuel: &mut Fuel) -> Result<(), Halt> {
        let size = volume(&self.board.sides) as usize;
        while self.place < size || self.may_repeat {
            if self.place >= size {
                (self.place, self.has_skipped, self.may_repeat) = (0, false, false);
            }
            let start = self.place;
            let spent = once_in_time(MAX_STEP, fuel.deadline(), |budget| {
                let machine = &mut machine(&self.statement.game, &self.params, budget);
                while budget.spent() < BETWEEN_PAYMENTS && self.seek_unmarked(size) {
                    self.try_place(machine)?;
                }
                Ok::<_, Halt>(budget.spent())
            })??;
            fuel.burn(3 * spent + (self.place - start) as u64 / 4)?;
        }
        Ok(())
    }

    /// Moves to the next tuple that has no mark, and says whether there is one.
    fn seek_unmarked(&mut self, size: usize) -> bool {
        const LOW_BITS: u8 = 0b0101_0101;
        let mut from = self.place % 4;
        let found = self
            .board
            .marks
            .iter()
            .enumerate()
            .skip(self.place / 4)
            .find_map(|(index, byte)| {
                let unmarked = !(byte | byte >> 1) & LOW_BITS << (2 * std::mem::take(&mut from));
                (unmarked != 0).then(|| 4 * index + unmarked.trailing_zeros() as usize / 2)
            });
        self.place = found.unwrap_or(size).min(size);
        self.place < size
    }

    fn try_place(&mut self, machine: &mut Machine) -> Result<(), Halt> {
        let (game, mut at, mut rest) = (&self.statement.game, self.board.sides.clone(), self.place);
        for axis in self.board.axes.iter().rev() {
            (rest, at[*axis]) = (
                rest / at[*axis] as usize,
                (rest % at[*axis] as usize) as Int,
            );
        }
        self.place += 1;
        machine.budget.spend(30)?;
        if !machine.satisfies(&game.coordinates, &at, &game.position)? {
            self.place += self.more_outside(game, &at, machine.budget)?;
        } else if let Some(mark) = self.outcome(machine)? {
            self.enter(&at, mark, machine)?;
        } else {
            self.has_skipped = true;
        }
        Ok(())
    }

    /// How many of the next tuples on the line are seen to be no positions either.
    fn more_outside(&mut self, game: &Game, at: &[Int], budget: &Budget) -> Result<usize, Halt> {
        game.coordinates
            .iter()
            .zip(at)
            .for_each(|(var, x)| self.known[*var] = (Some(*x), Some(*x)));
        let axis = self.board.axes[at.len() - 1];
        let (mut outside, mut unsure) = (0, self.board.sides[axis] - at[axis]);
        let mut next = 1;
        while unsure - outside > 1 {
            budget.spend(3 * game.position.size())?;
            self.known[game.coordinates[axis]].1 = Some(at[axis] + next);
            let is_outside = interval(&game.position, &mut self.known) == Some(FALSE);
            (outside, unsure) = if is_outside {
                (next, unsure)
            } else {
                (outside, next)
            };
            next = outside.midpoint(unsure);
        }
        Ok(outside as usize)
    }

    /// The mark of the current position as an entry, if all its followers are N.
    fn outcome(&mut self, machine: &mut Machine) -> Result<Option<u8>, Halt> {
        let (mut mark, budget) = (
            if self.statement.game.misere { N } else { P },
            machine.budget,
        );
        let mut is_n = |to: &[Run], length: &mut Int| {
            mark = P;
            let last = *length - 1;
            if self.board.read(to, length, budget)? == N {
                return Ok(());
            }
            for (side, Run(at, step)) in self.wanted.iter_mut().zip(to) {
                *side = (*side).max(
                    at.saturating_add((*step).max(0).saturating_mul(last))
                        .saturating_add(1),
                );
            }
            Err(Error::new("all-n", ""))
        };
        match self
            .followers
            .iter()
            .try_for_each(|to| to.each(machine, &mut |_, _, _| Ok(0), &mut is_n))
        {
            Ok(()) => Ok(Some(mark)),
            Err(error) if error.rule() == "all-n" => Ok(None),
            Err(_) => Err(Halt::Unfit),
        }
    }

    fn enter(&mut self, at: &[Int], mark: u8, machine: &mut Machine) -> Result<(), Halt> {
        let (budget, cell) = (
            machine.budget,
            at.iter()
                .zip(&self.board.sides)
                .fold(0, |cell, (x, side)| cell * side + x),
        );
        self.may_repeat |= self.has_skipped;
        self.table
            .gaps
            .push((cell - std::mem::replace(&mut self.last, cell)) as i64);
        self.board.write(&fixed(at), &mut 1, mark, budget)?;
        let before = budget.spent();
        for from in self.starts.iter().filter(|_| mark == P) {
            self.credit += STEPS_PER_MOVE;
            from.each(machine, &mut |_, _, _| Ok(0), &mut |from, length| {
                self.credit += STEPS_PER_MOVE * *length as u64;
                self.board.write(from, length, N, budget)
            })?;
        }
        self.credit = self
            .credit
            .checked_sub(budget.spent() - before)
            .ok_or(Halt::Unfit)?;
        if self.table.gaps.len() > MAX_ENTRIES {
            Err(Halt::Unfit)
        } else {
            Ok(())
        }
    }
}
