//! The clock, the threads and a place to keep work. They come in from outside, since a browser has none of the usual kind.

use std::fmt;
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub trait Clock: Send + Sync {
    /// The time since some fixed moment. To stop a search at once, a clock may jump to `Duration::MAX`.
    fn now(&self) -> Duration;
}

pub trait Threads: Send + Sync {
    /// How many jobs can run at once.
    fn count(&self) -> usize;

    /// Runs the job once for each number below `jobs`, in any order, and returns when all are done.
    fn run(&self, jobs: usize, job: &(dyn Fn(usize) + Sync));

    /// Runs the first job on this thread, and the second on another or after the first. Returns when both are done.
    fn beside(&self, first: &mut dyn FnMut(), second: &mut (dyn FnMut() + Send)) {
        first();
        second();
    }
}

/// Keeps bytes from one run to the next, or fails to. Whoever reads them has to check them.
pub trait Store: Send + Sync {
    fn read(&self, key: &str) -> Option<Vec<u8>>;

    fn write(&self, key: &str, bytes: &[u8]);
}

#[derive(Clone)]
pub struct Host {
    pub clock: Arc<dyn Clock>,
    pub threads: Arc<dyn Threads>,
    pub store: Option<Arc<dyn Store>>,
}

struct StoppedClock;

impl Clock for StoppedClock {
    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

struct OneThread;

impl Threads for OneThread {
    fn count(&self) -> usize {
        1
    }

    fn run(&self, jobs: usize, job: &(dyn Fn(usize) + Sync)) {
        (0..jobs).for_each(job);
    }
}

impl Host {
    /// One thread, and a clock that stands still.
    pub fn plain() -> Host {
        Host {
            clock: Arc::new(StoppedClock),
            threads: Arc::new(OneThread),
            store: None,
        }
    }

    /// The result for each item, in the order of the items, whichever thread worked it out.
    pub fn map<T: Sync, R: Send>(&self, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        if items.len() <= 1 {
            return items.iter().map(work).collect();
        }
        let results = Mutex::new(Vec::with_capacity(items.len()));
        self.threads.run(items.len(), &|index| {
            let result = work(&items[index]);
            results
                .lock()
                .expect("no thread panics while it holds the results")
                .push((index, result));
        });
        let mut results = results
            .into_inner()
            .expect("no thread panics while it holds the results");
        results.sort_unstable_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

impl fmt::Debug for Host {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Host").finish_non_exhaustive()
    }
}
