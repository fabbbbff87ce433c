//! Work is counted, not timed, so the method that succeeds first is the same on every machine.

use crate::Stop;
use std::time::Instant;

/// The clock is read once in so many units.
const BETWEEN_LOOKS: u64 = 1_000_000;

/// An allowance of work. A unit should take about a nanosecond.
#[derive(Clone, Debug)]
pub struct Fuel {
    left: u64,
    next_look: u64,
    deadline: Option<Instant>,
}

impl Fuel {
    pub fn new(units: u64, deadline: Option<Instant>) -> Fuel {
        Fuel {
            left: units,
            next_look: units,
            deadline,
        }
    }

    pub fn unlimited() -> Fuel {
        Fuel::new(u64::MAX, None)
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    /// Reads the clock, for work that is not paid for as it goes.
    pub fn check_clock(&self) -> Result<(), Stop> {
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Stop::Timeout),
            _ => Ok(()),
        }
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
        let mut part = Fuel::new(given, self.deadline);
        let result = work(&mut part);
        self.left -= given - part.left;
        result
    }
}
