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
    if threads.min(jobs.len()) <= 1 {
        return jobs.iter().for_each(|job| report(job, work(job)));
    }
    let (taken, (sender, receiver)) = (AtomicUsize::new(0), mpsc::channel());
    std::thread::scope(|scope| {
        for sender in vec![sender; threads.min(jobs.len())] {
            let indices = std::iter::repeat_with(|| taken.fetch_add(1, Ordering::Relaxed));
            let results = indices.map_while(|index| Some((index, work(jobs.get(index)?))));
            scope.spawn(move || {
                results
                    .map(|result| sender.send(result))
                    .all(|sent| sent.is_ok())
            });
        }
        let (mut waiting, mut next) = (BTreeMap::new(), 0);
        for (index, result) in receiver {
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(&next) {
                report(&jobs[next], result);
                next += 1;
            }
        }
    });
}
