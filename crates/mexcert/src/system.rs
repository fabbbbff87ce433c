//! The clock and the threads of the operating system.

use mexcert_problem::{Clock, Host};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The real clock and, with the feature `cli`, rayon's global pool of threads.
pub fn host() -> Host {
    Host {
        clock: Arc::new(SystemClock(Instant::now())),
        #[cfg(feature = "cli")]
        threads: Arc::new(Pool),
        #[cfg(not(feature = "cli"))]
        threads: Host::plain().threads,
        store: None,
    }
}

struct SystemClock(Instant);

impl Clock for SystemClock {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }
}

#[cfg(feature = "cli")]
struct Pool;

#[cfg(feature = "cli")]
impl mexcert_problem::Threads for Pool {
    fn count(&self) -> usize {
        rayon::current_num_threads()
    }

    fn run(&self, jobs: usize, job: &(dyn Fn(usize) + Sync)) {
        use rayon::prelude::{IntoParallelIterator, ParallelIterator};
        (0..jobs).into_par_iter().for_each(job);
    }

    fn beside(&self, first: &mut dyn FnMut(), second: &mut (dyn FnMut() + Send)) {
        if self.count() == 1 {
            first();
            return second();
        }
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| second());
            first();
        });
    }
}
