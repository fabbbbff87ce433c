//! Jobs in parallel, with their results in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

/// Works on several jobs at once, and reports each as soon as all before it are reported.
///
/// These are threads of their own: one of rayon's, waiting inside a job, would take on another and use up the first
/// one's time.
pub fn in_order<J: Sync, R: Send>(
    jobs: &[J],
    threads: usize,
    work: impl Fn(&J) -> R + Sync,
    mut report: impl FnMut(&J, R),
) {
    let threads = threads.min(jobs.len());
    if threads <= 1 {
        for job in jobs {
            report(job, work(job));
        }
        return;
    }
    let taken = AtomicUsize::new(0);
    let take_jobs = |sender: mpsc::Sender<(usize, R)>| {
        loop {
            let index = taken.fetch_add(1, Ordering::Relaxed);
            let Some(job) = jobs.get(index) else { break };
            if sender.send((index, work(job))).is_err() {
                break;
            }
        }
    };
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        for sender in vec![sender; threads] {
            scope.spawn(|| take_jobs(sender));
        }
        let mut waiting = BTreeMap::new();
        let mut next = 0;
        for (index, result) in receiver {
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(&next) {
                report(&jobs[next], result);
                next += 1;
            }
        }
    });
}
