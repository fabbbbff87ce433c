//! A loop over the parts of a check, which other threads may work on ahead of it.
//!
//! The calling thread goes through the parts in order. If another thread has finished a part with no error, at a cost
//! that the budget still has room for, it pays that cost and takes the results. Otherwise it does the part itself. So
//! every error comes from the calling thread, at the place where it would come with no other thread.

use crate::error::Result;
use mexcheck_language::budget::{Budget, Limits};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;

/// The most finished parts that wait for each thread.
const MOST_WAITING: usize = 6;

/// The bytes for all the parts that are done ahead.
const MEMORY_AHEAD: u64 = 256 << 20;

/// Where a part puts its results.
pub type Sink<'a, T> = &'a mut dyn FnMut(T) -> Result<()>;

/// A part that was done ahead.
struct Finished<T> {
    results: Vec<T>,
    work: u64,
    memory: u64,
}

/// The numbers below the count, in ranges of this size.
#[cfg(any(feature = "large-table", feature = "period"))]
pub fn ranges(count: usize, size: usize) -> Vec<std::ops::Range<usize>> {
    let starts = (0..count).step_by(size);
    starts
        .map(|start| start..count.min(start.saturating_add(size)))
        .collect()
}

/// Does what `for part in parts { check(part, budget)? }` does.
pub fn check_each<P: Sync>(
    parts: &[P],
    budget: &Budget,
    check: impl Fn(&P, &Budget) -> Result<()> + Sync,
) -> Result<()> {
    let work = |part: &P, budget: &Budget, _: Sink<()>| check(part, budget);
    for_each(parts, budget, work, |()| Ok(()))
}

/// Does what `for part in parts { work(part, budget, &mut take)? }` does. `take` must not draw on the budget.
pub fn for_each<P: Sync, T: Send>(
    parts: &[P],
    budget: &Budget,
    work: impl Fn(&P, &Budget, Sink<T>) -> Result<()> + Sync,
    mut take: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let threads = budget.left().threads.min(parts.len());
    if threads <= 1 {
        return parts
            .iter()
            .try_for_each(|part| work(part, budget, &mut take));
    }
    let mut limits = budget.left();
    limits.memory = MEMORY_AHEAD / (threads * (MOST_WAITING + 2)) as u64;
    let is_over = Arc::new(AtomicBool::new(false));

    thread::scope(|scope| {
        let mut receivers = Vec::new();
        for first in 0..threads {
            let (sender, receiver) = sync_channel(MOST_WAITING);
            receivers.push(receiver);
            let own_parts = parts[first..].iter().step_by(threads);
            let (work, is_over) = (&work, &is_over);
            let job = move || work_ahead(own_parts, work, limits, is_over, sender);
            // A thread that cannot be started sends nothing, which leaves its parts to this one.
            let _ = thread::Builder::new().spawn_scoped(scope, job);
        }
        let result = take_in_order(parts, budget, &work, &mut take, &receivers);
        is_over.store(true, Ordering::Relaxed);
        result
    })
}

/// The threads have the parts in turn.
fn take_in_order<P, T>(
    parts: &[P],
    budget: &Budget,
    work: &impl Fn(&P, &Budget, Sink<T>) -> Result<()>,
    take: &mut impl FnMut(T) -> Result<()>,
    receivers: &[Receiver<Finished<T>>],
) -> Result<()> {
    for (part, receiver) in parts.iter().zip(receivers.iter().cycle()) {
        let left = budget.left();
        match receiver.recv() {
            Ok(finished) if finished.work < left.work && finished.memory <= left.memory => {
                budget.spend(finished.work)?;
                budget.reserve(finished.memory)?;
                finished.results.into_iter().try_for_each(&mut *take)?;
            }
            _ => work(part, budget, take)?,
        }
    }
    Ok(())
}

/// Sends the parts as they are finished, and stops at the first that cannot be.
fn work_ahead<'a, P: 'a, T>(
    parts: impl Iterator<Item = &'a P>,
    work: &impl Fn(&P, &Budget, Sink<T>) -> Result<()>,
    limits: Limits,
    is_over: &Arc<AtomicBool>,
    sender: SyncSender<Finished<T>>,
) {
    for part in parts {
        let is_over = is_over.clone();
        let interrupt = Box::new(move || is_over.load(Ordering::Relaxed));
        let budget = Budget::new(limits).interrupted_by(interrupt);
        // With one thread no result is kept, so their memory is counted apart from that of the part.
        let room_for_results = Budget::new(limits);
        let mut results = Vec::new();
        let mut keep = |result| {
            room_for_results.reserve(size_of::<T>() as u64)?;
            results.push(result);
            Ok(())
        };
        if work(part, &budget, &mut keep).is_err() {
            return;
        }
        let finished = Finished {
            results,
            work: budget.spent(),
            memory: budget.reserved(),
        };
        if sender.send(finished).is_err() {
            return;
        }
    }
}
