//! How much time, work and how many threads a command may use.

use crate::cli::error::{Error, Result};
use crate::commands::values::seconds;
use crate::system;
use clap::Args;
use mexcert_problem::Deadline;
use mexcert_schedule::Options;
use mexcheck::Limits;
use std::num::NonZeroUsize;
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
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.work = self.work;
        limits
    }
}

impl Effort {
    /// The time starts now.
    pub fn options(&self) -> Options<'static> {
        Options {
            limits: self.work.limits(),
            ..Options::new(&system::host(), self.timeout)
        }
    }

    /// Sizes the pool that the searches share, and returns the number of threads. It comes before any search.
    pub fn start_threads(&self) -> Result<usize> {
        let Some(count) = self.threads.map(usize::from) else {
            return Ok(std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
        };
        rayon::ThreadPoolBuilder::new()
            .num_threads(count)
            .build_global()
            .map_err(|cause| Error::Pool { count, cause })?;
        Ok(count)
    }
}
