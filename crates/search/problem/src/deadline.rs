//! The time by which a search has to end. It can only end the whole search, and never picks between methods.

use crate::host::{Clock, Host, Store};
use crate::stop::Stop;
use mexcheck_language::budget::{Budget, Limits};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Evaluation may go on for so long after the deadline, so that what is quick is done however short the time is.
const GRACE: Duration = Duration::from_millis(400);

#[derive(Clone, Debug)]
pub struct Deadline {
    host: Host,
    /// On the host's clock.
    end: Duration,
}

/// A clock that can be made to jump to its end.
pub struct Switch {
    clock: Arc<dyn Clock>,
    has_ended: AtomicBool,
}

impl Switch {
    pub fn end_now(&self) {
        self.has_ended.store(true, Ordering::Relaxed);
    }
}

impl Clock for Switch {
    fn now(&self) -> Duration {
        if self.has_ended.load(Ordering::Relaxed) {
            return Duration::MAX;
        }
        self.clock.now()
    }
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

    /// The same deadline, with a switch that makes it pass at once. It is for work whose result may cease to matter.
    pub fn with_switch(&self) -> (Deadline, Arc<Switch>) {
        let switch = Arc::new(Switch {
            clock: self.host.clock.clone(),
            has_ended: AtomicBool::new(false),
        });
        let mut deadline = self.clone();
        deadline.host.clock = switch.clone();
        (deadline, switch)
    }

    /// The same deadline, on a host that keeps work there.
    pub fn with_store(mut self, store: Arc<dyn Store>) -> Deadline {
        self.host.store = Some(store);
        self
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
