//! How much time, work and how many threads a command may use.

use crate::error::Error;
use clap::Args;
use mexcert_schedule::Options;
use mexcheck::Limits;
use std::num::NonZeroUsize;
use std::time::Duration;

#[derive(Args)]
pub struct Timeout {
    /// Give up on a claim after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub timeout: Duration,
}

#[derive(Args)]
pub struct Work {
    /// The most steps that the checker may take on one certificate
    #[arg(long, value_name = "STEPS", default_value_t = Limits::default().work)]
    work: u64,
}

#[derive(Args)]
pub struct Effort {
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    work: Work,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or_else(|| format!("`{text}` is not a number of seconds"))
}

impl Timeout {
    /// An allowance of work that ends only with the time.
    pub fn fuel(&self) -> mexcert_problem::Fuel {
        mexcert_problem::Fuel::new(
            u64::MAX,
            std::time::Instant::now().checked_add(self.timeout),
        )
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
    pub fn timeout(&self) -> Duration {
        self.timeout.timeout
    }

    pub fn options(&self) -> Options<'static> {
        Options {
            timeout: self.timeout.timeout,
            limits: self.work.limits(),
            ..Options::default()
        }
    }

    /// Sizes the pool that the searches share, and returns the number of threads.
    pub fn start_threads(&self) -> Result<usize, Error> {
        let Some(threads) = self.threads.map(usize::from) else {
            return Ok(std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
        };
        let started = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build_global();
        started
            .map(|()| threads)
            .map_err(|error| Error::new(format!("cannot start {threads} threads: {error}")))
    }
}
