//! The time by which a search has to end. It can only end the whole search, and never picks between methods.

use crate::host::Host;
use crate::stop::Stop;
use mexcheck_language::budget::{Budget, Limits};
use std::time::Duration;

/// Evaluation may go on for so long after the deadline, so that what is quick is done however short the time is.
const GRACE: Duration = Duration::from_millis(400);

#[derive(Clone, Debug)]
pub struct Deadline {
    host: Host,
    /// On the host's clock.
    end: Duration,
}

impl Deadline {
    pub fn after(host: &Host, timeout: Duration) -> Deadline {
        Deadline {
            host: host.clone(),
            end: host.clock.now().saturating_add(timeout),
        }
    }

    /// It passes only if the clock jumps to its end.
    pub fn never(host: &Host) -> Deadline {
        Deadline {
            host: host.clone(),
            end: Duration::MAX,
        }
    }

    /// This deadline, or the one so long from now if that is sooner.
    pub fn within(&self, timeout: Duration) -> Deadline {
        let sooner = Deadline::after(&self.host, timeout);
        if sooner.end < self.end {
            sooner
        } else {
            self.clone()
        }
    }

    pub fn host(&self) -> &Host {
        &self.host
    }

    pub fn left(&self) -> Duration {
        self.end.saturating_sub(self.host.clock.now())
    }

    pub fn has_passed(&self) -> bool {
        self.left().is_zero()
    }

    pub fn check(&self) -> Result<(), Stop> {
        if self.has_passed() {
            return Err(Stop::Timeout);
        }
        Ok(())
    }

    /// A budget of so many steps, which ends the evaluation if the time runs out first.
    pub fn budget(&self, steps: u64) -> Budget {
        let mut limits = Limits::default();
        limits.work = steps;
        self.budget_within(limits)
    }

    pub fn budget_within(&self, limits: Limits) -> Budget {
        let clock = self.host.clock.clone();
        let end = self.end.saturating_add(GRACE);
        Budget::new(limits).interrupted_by(Box::new(move || clock.now() >= end))
    }
}
