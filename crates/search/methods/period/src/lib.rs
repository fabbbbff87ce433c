//! Finds the period of an octal game, and settles claims about all its heaps with it.
//!
//! This crate is internal to `mexcert`, and may change in any release.

mod claim;
mod classes;
mod error;
mod evidence;
mod values;

pub use error::NoPeriod;
pub use mexcert_problem::periodicity::Periodicity;
pub use values::Values;

use mexcert_problem::{Fuel, Problem, Stop, periodicity};
use mexcheck::certificate::Case;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::game::Game;

/// The values of half as many heaps fill a certificate, at 11 bits each.
const MAX_HEAPS: usize = 64_000_000;

/// A search that can be given more fuel again and again.
pub struct Search {
    values: Values,
    /// The place of the last nonzero digit.
    last_place: usize,
    /// The number of heaps at which to look for a period next.
    goal: usize,
}

impl Search {
    /// There is one only for an octal game in normal play.
    pub fn new(game: &Game) -> Option<Search> {
        let digits = game.octal.as_ref().filter(|_| !game.misere)?;
        Some(Search {
            values: Values::new(digits),
            last_place: digits.iter().rposition(|digit| *digit != 0).unwrap_or(0),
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
            let is_confirmed = |found| self.window(found) <= self.values().len();
            if let Some(found) = periodicity::find(self.values(), is_confirmed) {
                return Ok(found);
            }
            self.goal += self.goal / 4;
        }
        Err(NoPeriod::NotShown {
            heaps: self.values().len(),
        }
        .into())
    }

    /// How many values the theorem needs to confirm the period.
    fn window(&self, Periodicity { preperiod, period }: Periodicity) -> usize {
        2 * preperiod.max(1) + 2 * period + self.last_place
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
        claim::case(
            problem,
            params,
            found,
            values,
            self.values.digits(),
            fuel.deadline(),
        )
    }
}
