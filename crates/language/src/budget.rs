//! All work and all memory that can outgrow the certificate are charged here, so that a hostile one ends in a refusal.
//!
//! No verdict depends on a charge: one that is too low costs time, and one that is too high refuses a valid proof.

use crate::error::{Fault, Result};
use std::cell::Cell;

/// How much a check may cost.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// Steps of work. A step is about one operation of a term.
    pub work: u64,
    /// Bytes held beyond the certificate itself.
    pub memory: u64,
    /// How many threads may work at once. It bears on the time alone, and with 1 no thread is started.
    pub threads: usize,
}

impl Limits {
    /// The size of the largest certificate.
    pub const BYTES: u64 = 64 << 20;
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            work: 10_000_000_000,
            memory: 1 << 30,
            threads: 1,
        }
    }
}

/// Says whether to give up. It can end an evaluation, but never change its result.
pub type Interrupt = Box<dyn Fn() -> bool>;

/// The interrupt is asked once in so many steps.
const BETWEEN_LOOKS: u64 = 1 << 18;

/// What has been used of the limits.
pub struct Budget {
    limits: Limits,
    work: Cell<u64>,
    memory: Cell<u64>,
    interrupt: Option<Interrupt>,
    /// Until the work gets here, neither the limit nor the interrupt needs a look.
    next_look: Cell<u64>,
}

impl Budget {
    pub fn new(limits: Limits) -> Budget {
        Budget {
            limits,
            work: Cell::new(0),
            memory: Cell::new(0),
            interrupt: None,
            next_look: Cell::new(limits.work.min(BETWEEN_LOOKS)),
        }
    }

    /// For work that has to end in time, or whose result may cease to matter.
    pub fn interrupted_by(mut self, interrupt: Interrupt) -> Budget {
        self.interrupt = Some(interrupt);
        self
    }

    /// The steps of work so far.
    pub fn spent(&self) -> u64 {
        self.work.get()
    }

    /// The bytes of memory so far.
    pub fn reserved(&self) -> u64 {
        self.memory.get()
    }

    /// The limits on whatever comes next.
    pub fn left(&self) -> Limits {
        Limits {
            work: self.limits.work.saturating_sub(self.spent()),
            memory: self.limits.memory.saturating_sub(self.reserved()),
            threads: self.limits.threads,
        }
    }

    /// Charges steps of work.
    #[inline]
    pub fn spend(&self, steps: u64) -> Result<()> {
        self.work.set(self.work.get().saturating_add(steps));
        if self.work.get() >= self.next_look.get() {
            return self.look();
        }
        Ok(())
    }

    #[cold]
    fn look(&self) -> Result<()> {
        if self.work.get() >= self.limits.work {
            return Err(Fault::WorkLimit(self.limits.work).into());
        }
        if self.interrupt.as_ref().is_some_and(|interrupt| interrupt()) {
            return Err(Fault::Interrupted.into());
        }
        let later = self.work.get().saturating_add(BETWEEN_LOOKS);
        self.next_look.set(later.min(self.limits.work));
        Ok(())
    }

    /// Charges bytes of memory. Most are never given back.
    pub fn reserve(&self, bytes: u64) -> Result<()> {
        self.memory.set(self.memory.get().saturating_add(bytes));
        if self.memory.get() > self.limits.memory {
            return Err(Fault::MemoryLimit(self.limits.memory).into());
        }
        Ok(())
    }

    /// Gives back bytes that were charged for something that is no longer kept.
    pub fn release(&self, bytes: u64) {
        self.memory.set(self.memory.get().saturating_sub(bytes));
    }
}
