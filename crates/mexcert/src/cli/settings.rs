//! How much time, work and how many threads a command may use.

use crate::cli::error::{Error, Result};
use crate::commands::values::seconds;
use crate::system;
use clap::Args;
use mexcert_problem::Deadline;
use mexcert_schedule::Options;
use mexcheck::Limits;
use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::thread::available_parallelism;
use std::time::Duration;

#[derive(Args)]
pub struct Timeout {
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    timeout: Duration,
}

#[derive(Args)]
pub struct Work {
    /// The most steps that the checker may take on one certificate
    #[arg(long, value_name = "STEPS", default_value_t = Limits::default().work)]
    work: u64,
}

#[derive(Args)]
pub struct Effort {
    /// Give up on a claim after this long, at each --set value
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub timeout: Duration,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Args, Default)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Timeout {
    /// The time starts now.
    pub fn start(&self) -> Deadline {
        Deadline::after(&system::host(), self.timeout)
    }
}

impl Work {
    pub fn limits(&self, threads: &Threads) -> Limits {
        let mut limits = Limits::default();
        limits.work = self.work;
        limits.threads = threads.count();
        limits
    }
}

impl Effort {
    /// The time starts now.
    pub fn options(&self) -> Options<'static> {
        Options {
            limits: self.work.limits(&self.threads),
            ..Options::new(&system::host(), self.timeout)
        }
    }

    /// Returns the number of threads. It comes before any search.
    pub fn start_threads(&self) -> Result<usize> {
        self.threads.start()
    }
}

impl Threads {
    fn count(&self) -> usize {
        // Asking the system takes a few reads of files, which would add up over a sweep.
        static CORES: LazyLock<usize> =
            LazyLock::new(|| available_parallelism().map_or(1, NonZeroUsize::get));
        self.threads.map_or_else(|| *CORES, usize::from)
    }

    /// Sizes the pool that all jobs share, and returns the number of threads.
    pub fn start(&self) -> Result<usize> {
        let count = self.count();
        if self.threads.is_none() {
            return Ok(count);
        }
        rayon::ThreadPoolBuilder::new()
            .num_threads(count)
            .build_global()
            .map_err(|cause| Error::Pool { count, cause })?;
        Ok(count)
    }
}
