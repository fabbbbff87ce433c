//! One timeout, shared by all the steps of a piece of work.

use mexcert_problem::Fuel;
use std::time::{Duration, Instant};

/// Guessing may go on so long after the timeout, so that a proof that runs out of time still leaves its conjecture.
const GRACE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub(crate) struct Clock {
    started: Instant,
    timeout: Duration,
    grace: Duration,
}

impl Clock {
    pub(crate) fn start(timeout: Duration) -> Clock {
        Clock {
            grace: GRACE,
            ..Clock::strict(timeout)
        }
    }

    /// For work in which a conjecture without its proof is of no use.
    pub(crate) fn strict(timeout: Duration) -> Clock {
        Clock {
            started: Instant::now(),
            timeout,
            grace: Duration::ZERO,
        }
    }

    pub(crate) fn left(self) -> Duration {
        self.timeout.saturating_sub(self.started.elapsed())
    }

    pub(crate) fn is_up(self) -> bool {
        self.left().is_zero()
    }

    /// A proof that cannot be found must leave time for what comes after it.
    pub(crate) fn for_one_proof(self) -> Duration {
        self.left() / 2
    }

    /// An allowance of work that also ends with the time.
    pub(crate) fn fuel(self, units: u64) -> Fuel {
        let limit = self.timeout.saturating_add(self.grace);
        Fuel::new(units, self.started.checked_add(limit))
    }
}
