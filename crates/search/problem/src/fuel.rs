//! Work is counted, not timed, so the method that succeeds first is the same on every machine.

use crate::deadline::Deadline;
use crate::host::Host;
use crate::stop::{Reason, Stop};
use mexcheck_language::budget::Budget;

/// The clock is read once in so many units.
const BETWEEN_LOOKS: u64 = 1_000_000;

/// An allowance of work. A unit should take about a nanosecond.
#[derive(Clone, Debug)]
pub struct Fuel {
    left: u64,
    next_look: u64,
    deadline: Deadline,
    stopped_at: Option<Reason>,
}

impl Fuel {
    pub fn new(units: u64, deadline: &Deadline) -> Fuel {
        Fuel {
            left: units,
            next_look: units,
            deadline: deadline.clone(),
            stopped_at: None,
        }
    }

    /// On one thread, with no end of work or time.
    pub fn unlimited() -> Fuel {
        Fuel::new(u64::MAX, &Deadline::never(&Host::plain()))
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    pub fn deadline(&self) -> &Deadline {
        &self.deadline
    }

    /// Says what the work was at when the fuel or the time ran out.
    pub fn note_stop(&mut self, place: Reason) {
        self.stopped_at = Some(place);
    }

    pub fn stopped_at(&self) -> Option<&Reason> {
        self.stopped_at.as_ref()
    }

    /// A budget for the checker's evaluator, which the deadline interrupts. The caller burns fuel for what it spends.
    pub fn budget(&self, steps: u64) -> Budget {
        self.deadline.budget(steps)
    }

    /// Reads the clock, for work that is not paid for as it goes.
    pub fn check_clock(&self) -> Result<(), Stop> {
        self.deadline.check()
    }

    #[inline]
    pub fn burn(&mut self, units: u64) -> Result<(), Stop> {
        let enough = units <= self.left;
        self.left = self.left.saturating_sub(units);
        if self.left <= self.next_look {
            self.next_look = self.left.saturating_sub(BETWEEN_LOOKS);
            self.check_clock()?;
        }
        if enough { Ok(()) } else { Err(Stop::OutOfFuel) }
    }

    /// Runs the work with at most so many units of this allowance.
    pub fn share<T>(&mut self, units: u64, work: impl FnOnce(&mut Fuel) -> T) -> T {
        let given = units.min(self.left);
        let mut part = Fuel::new(given, &self.deadline);
        let result = work(&mut part);
        self.left -= given - part.left;
        self.stopped_at = part.stopped_at;
        result
    }
}
