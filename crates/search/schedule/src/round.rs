//! One round at one value of the parameters: who has a turn, and with how much fuel.

use crate::activity::{Activity, Approach};
use crate::lead::{self, Sides};
use crate::methods::{self, Attempt, Attempts};
use crate::options::Options;
use crate::outcome::{Failure, Halt};
use crate::values::Values;
use mexcert_problem::{Deadline, Fuel, Stop};
use mexcheck::certificate::Case;
use mexcheck::evidence::Evidence;
use mexcheck_language::arithmetic::Int;
use std::ops::RangeInclusive;

/// In these rounds a table has as much fuel again as the other methods together, up to that of `LEAD_FUEL_ROUND`.
const LEAD_ROUNDS: RangeInclusive<u32> = 1..=2;
const LEAD_FUEL_ROUND: u32 = 5;
/// While a table is on its way to a proof, the fuel of the others is divided by `SLIM_DIVISOR` up to this round.
const LAST_SLIM_ROUND: u32 = 6;
const SLIM_DIVISOR: u64 = 16;

pub(crate) struct Round<'a> {
    pub number: u32,
    pub params: Values,
    pub options: &'a Options<'a>,
}

pub(crate) struct Found {
    pub case: Case,
    /// The least position at which the body is false, if the method that found the case names one.
    pub counterexample: Option<Vec<Int>>,
}

/// What came of some turns.
type Turns = Result<Option<Found>, Halt>;

impl Round<'_> {
    /// Gives each method its turn, with the round's fuel divided by the divisor, until one finds a case.
    pub fn run(&self, attempts: &mut Attempts, divisor: u64) -> Turns {
        let deadline = &self.options.deadline;
        let (table, others) = match attempts.list.as_mut_slice() {
            [first, others @ ..] if first.approach == Approach::Table => (first, others),
            all => return self.take_turns(all, divisor, deadline),
        };
        if let Some(found) = self.take_turn(table, divisor, deadline)? {
            return Ok(Some(found));
        }
        let is_open = table.refusal.is_none();
        if is_open && attempts.table_can_prove && self.number <= LAST_SLIM_ROUND {
            if let Some(found) = self.take_quick_turns(others, divisor)? {
                return Ok(Some(found));
            }
            return self.take_turns(others, divisor * SLIM_DIVISOR, deadline);
        }
        if is_open && LEAD_ROUNDS.contains(&self.number) {
            return self.take_turns_beside(table, others, divisor);
        }
        self.take_turns(others, divisor, deadline)
    }

    fn take_turns_beside(
        &self,
        table: &mut Attempt,
        others: &mut [Attempt],
        divisor: u64,
    ) -> Turns {
        let allowed: u64 = others.iter().filter_map(|other| self.fuel(other)).sum();
        let units = allowed.min(methods::units(LEAD_FUEL_ROUND)) / divisor;
        let Some(search) = table.search.movable().filter(|_| units > 0) else {
            return self.take_turns(others, divisor, &self.options.deadline);
        };
        let take_turns = |deadline: &Deadline| self.take_turns(others, divisor, deadline);
        match lead::run(self.options, search, units, take_turns, shows_body_holds) {
            Sides::Counterexample(case) => self.note(table, Ok(case)),
            Sides::Holds(others) => others,
            Sides::Undecided {
                table: result,
                others,
            } => match self.note(table, result)? {
                Some(found) => Ok(Some(found)),
                None => others,
            },
        }
    }

    fn take_quick_turns(&self, attempts: &mut [Attempt], divisor: u64) -> Turns {
        if self.number != methods::QUICK_ROUND {
            return Ok(None);
        }
        for attempt in attempts {
            if let Some(units) = attempt.quick_turn
                && let Some(found) =
                    self.run_with(units / divisor, attempt, &self.options.deadline)?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn take_turns(&self, attempts: &mut [Attempt], divisor: u64, deadline: &Deadline) -> Turns {
        for attempt in attempts {
            if let Some(found) = self.take_turn(attempt, divisor, deadline)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn take_turn(&self, attempt: &mut Attempt, divisor: u64, deadline: &Deadline) -> Turns {
        match self.fuel(attempt) {
            Some(units) => self.run_with(units / divisor, attempt, deadline),
            None => Ok(None),
        }
    }

    fn run_with(&self, units: u64, attempt: &mut Attempt, deadline: &Deadline) -> Turns {
        attempt.has_had_turn = true;
        (self.options.progress)(&Activity::Trying {
            approach: attempt.approach,
            params: self.params.clone(),
            seen_up_to: attempt.search.seen().map(|seen| seen.bound),
        });
        let mut fuel = Fuel::new(units, deadline);
        let result = attempt.search.advance(&mut fuel);
        if let Some(place) = fuel.stopped_at() {
            attempt.stopped_at = Some(place.clone());
        }
        self.note(attempt, result)
    }

    fn fuel(&self, attempt: &Attempt) -> Option<u64> {
        attempt
            .fuel(self.number)
            .filter(|_| attempt.refusal.is_none())
    }

    fn note(&self, attempt: &mut Attempt, result: Result<Case, Stop>) -> Turns {
        match result {
            Ok(case) => {
                let counterexample = attempt.search.counterexample();
                return Ok(Some(Found {
                    case,
                    counterexample,
                }));
            }
            Err(Stop::OutOfFuel) => {}
            Err(Stop::Unsuitable(reason)) => attempt.refusal = Some(reason),
            Err(Stop::Timeout) => return Err(Halt::Timeout),
            Err(Stop::Game(error)) => return Err(Failure::at(self.params.clone(), error).into()),
        }
        Ok(None)
    }
}

impl Found {
    pub fn shows_body_fails(&self) -> bool {
        self.case.counterexample.is_some() || matches!(self.case.evidence, Evidence::Move(_))
    }
}

fn shows_body_holds(turns: &Turns) -> bool {
    matches!(turns, Ok(Some(found)) if !found.shows_body_fails())
}
