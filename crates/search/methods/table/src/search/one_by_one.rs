//! Evaluates the body at one position after another, least first.

use super::Search;
use crate::seen::Count;
use mexcert_problem::{Fuel, Reason, Stop};
use mexcheck_language::arithmetic::Int;

/// What came of evaluating the body at a position.
enum Attempt {
    True,
    False {
        last_consulted: Vec<Int>,
    },
    /// It takes more than the position's allowance.
    Unfinished,
    /// No allowance would do.
    Hopeless(Reason),
}

impl Search<'_> {
    /// Goes on until the claim is settled.
    pub(super) fn try_positions(&mut self, fuel: &mut Fuel) -> Result<(), Stop> {
        let fuel_at_start = fuel.left();
        while !self.undecided.is_spent() {
            if let Some(at) = self.undecided.peek().map(<[Int]>::to_vec) {
                let attempt = self.attempt(&at, fuel)?;
                self.undecided.pass();
                self.note_attempt(at, attempt);
            } else if let Some(at) = self.next_new_position(fuel)? {
                self.note_progress(&at, fuel_at_start - fuel.left());
                let attempt = self.attempt(&at, fuel)?;
                if !matches!(attempt, Attempt::False { .. }) {
                    self.listing.pass();
                }
                self.note_attempt(at, attempt);
            } else if !self.undecided.next_round() {
                break;
            }
        }
        self.conclude()
    }

    fn next_new_position(&mut self, fuel: &mut Fuel) -> Result<Option<Vec<Int>>, Stop> {
        if self.false_at.is_some() || !self.undecided.has_room() {
            return Ok(None);
        }
        let before = fuel.left();
        let next = self
            .listing
            .peek(self.problem.search_bound, &mut self.values, fuel);
        self.undecided.note_spent(before - fuel.left());
        next
    }

    /// The search has come to this position, with so much fuel that is not yet counted as used.
    fn note_progress(&mut self, at: &[Int], uncounted_fuel: u64) {
        if !self.undecided.is_empty() {
            return;
        }
        if let Some(largest) = at.iter().max() {
            self.record.reach(largest - 1, Count::Exactly(self.passed));
        }
        if self.small.holds(&self.values) {
            self.record.mark(self.used + uncounted_fuel);
        }
    }

    fn attempt(&mut self, at: &[Int], fuel: &mut Fuel) -> Result<Attempt, Stop> {
        if !self.may_not_end {
            return self.evaluate(at, fuel);
        }
        let before = fuel.left();
        let result = fuel.share(self.undecided.allowance(), |fuel| self.evaluate(at, fuel));
        self.undecided.note_spent(before - fuel.left());
        match result {
            Err(Stop::OutOfFuel) if fuel.left() > 0 => Ok(Attempt::Unfinished),
            Err(Stop::Unsuitable(reason)) => Ok(Attempt::Hopeless(reason)),
            result => result,
        }
    }

    fn evaluate(&mut self, at: &[Int], fuel: &mut Fuel) -> Result<Attempt, Stop> {
        let mut last_consulted = Vec::new();
        let mut note = |_, consulted: &[Int]| consulted.clone_into(&mut last_consulted);
        if self.values.holds_noting(at, fuel, &mut note)? {
            return Ok(Attempt::True);
        }
        Ok(Attempt::False { last_consulted })
    }

    fn note_attempt(&mut self, at: Vec<Int>, attempt: Attempt) {
        match attempt {
            Attempt::True => self.passed += 1,
            Attempt::False { last_consulted } => {
                self.note_counterexample(at, last_consulted);
                self.undecided.note_counterexample();
            }
            Attempt::Unfinished => self.undecided.set_aside(at),
            Attempt::Hopeless(reason) => self.undecided.give_up(reason),
        }
    }

    /// No position is left to try.
    fn conclude(&mut self) -> Result<(), Stop> {
        if self.false_at.is_none() {
            if let Some(reason) = self.undecided.given_up() {
                return Err(Stop::Unsuitable(reason.clone()));
            }
            if let Some(bound) = self.problem.search_bound {
                self.record.reach(bound, Count::Exactly(self.passed));
            }
        }
        // In a box the body would be evaluated at the undecided positions too.
        self.may_use_box &= self.undecided.is_empty();
        self.is_settled = true;
        Ok(())
    }
}
