//! Finds the period of an octal game, and settles claims about all its heaps with it.
//!
//! Internal to `mexcert`; it may change in any release.

mod claim;
mod values;

pub use values::Values;

use mexcert_problem::{Fuel, Problem, Stop, in_time};
use mexcheck_language::arithmetic::Int;
use mexcheck::certificate::Case;
use mexcheck::language::Game;

/// A longer table would not fit in a certificate.
const MAX_HEAPS: usize = 16_000_000;

/// The least period of the Grundy values, and the least heap from which it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Periodicity {
    pub preperiod: usize,
    pub period: usize,
}

/// A search that can be given more fuel again and again.
pub struct Search {
    values: Values,
    /// The place of the last nonzero digit.
    last: usize,
    /// The number of heaps at which to look for a period next.
    goal: usize,
}

impl Search {
    /// There is one only for an octal game in normal play.
    pub fn new(game: &Game) -> Option<Search> {
        let digits = game.octal.as_ref().filter(|_| !game.misere)?;
        Some(Search {
            values: Values::new(digits),
            last: digits.iter().rposition(|digit| *digit != 0).unwrap_or(0),
            goal: 128,
        })
    }

    /// The values found so far, from heap 0 on.
    pub fn values(&self) -> &[u16] {
        self.values.known()
    }

    /// Computes values until they show a period for all heaps, by the theorem of Guy and Smith.
    pub fn periodicity(&mut self, fuel: &mut Fuel) -> Result<Periodicity, Stop> {
        while self.goal <= MAX_HEAPS {
            self.values.extend(self.goal, fuel)?;
            if let Some(found) = self.repeats() {
                return Ok(found);
            }
            self.goal += self.goal / 4;
        }
        Err(Stop::Unsuitable(format!(
            "the first {} heaps show no period",
            self.values().len()
        )))
    }

    /// How many values the theorem needs to confirm the period.
    fn window(&self, Periodicity { preperiod, period }: Periodicity) -> usize {
        2 * preperiod.max(1) + 2 * period + self.last
    }

    /// The Z-algorithm, from the end: for each shift, how many of the last values equal those so far before them.
    fn repeats(&self) -> Option<Periodicity> {
        let values = self.values();
        let from_end = |index: usize| values[values.len() - 1 - index];
        let (mut matched, mut left, mut right) = (vec![0_u32], 0, 0);
        (1..values.len() / 2).find_map(|period| {
            let mut length = if period < right {
                (matched[period - left] as usize).min(right - period)
            } else {
                0
            };
            while period + length < values.len() && from_end(length) == from_end(period + length) {
                length += 1;
            }
            matched.push(length as u32);
            if period + length > right {
                (left, right) = (period, period + length);
            }
            Some(Periodicity {
                preperiod: values.len() - period - length,
                period,
            })
            .filter(|found| self.window(*found) <= values.len())
        })
    }

    /// The case for a claim about the game. If the body fails somewhere, it has the least counterexample.
    pub fn settle(
        &mut self,
        problem: &Problem,
        params: &[Int],
        fuel: &mut Fuel,
    ) -> Result<Case, Stop> {
        let found = self.periodicity(fuel)?;
        let values = &self.values()[..self.window(found)];
        in_time(claim::WORK, fuel.deadline(), |budget| {
            claim::case(problem, params, found, values, budget)
        })?
    }
}
