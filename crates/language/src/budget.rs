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
        }
    }
}

/// What has been used of the limits.
pub struct Budget {
    limits: Limits,
    work: Cell<u64>,
    memory: Cell<u64>,
}

impl Budget {
    pub fn new(limits: Limits) -> Budget {
        Budget {
            limits,
            work: Cell::new(0),
            memory: Cell::new(0),
        }
    }

    /// The steps of work so far.
    pub fn spent(&self) -> u64 {
        self.work.get()
    }

    /// Charges steps of work.
    #[inline]
    pub fn spend(&self, steps: u64) -> Result<()> {
        self.work.set(self.work.get().saturating_add(steps));
        if self.work.get() >= self.limits.work {
            return Err(Fault::WorkLimit(self.limits.work).into());
        }
        Ok(())
    }

    /// Charges bytes of memory. They are never given back.
    pub fn reserve(&self, bytes: u64) -> Result<()> {
        self.memory.set(self.memory.get().saturating_add(bytes));
        if self.memory.get() > self.limits.memory {
            return Err(Fault::MemoryLimit(self.limits.memory).into());
        }
        Ok(())
    }
}
