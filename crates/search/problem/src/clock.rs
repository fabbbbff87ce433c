//! Holds the checker's evaluator to a deadline. It counts steps and never reads the clock, so it is given no more
//! steps than the time left can pay for. Running out of those is a timeout, and never a reason to try another method.

use crate::{Stop, budget};
use mexcheck::Limits;
use mexcheck_language::budget::Budget;
use std::time::{Duration, Instant};

/// Evaluation may go on for so long after the deadline, so that what is quick is done however short the time is.
const GRACE: Duration = Duration::from_millis(400);
/// No step takes longer than this.
const SLOWEST_STEP: Duration = Duration::from_nanos(1000);
/// A step that has not been timed is taken to need this long. Few need more.
const SLOW_STEP: Duration = Duration::from_nanos(20);
/// A long range is paid for before it is run through, so a measured time below this says nothing about later steps.
const FASTEST_STEP: Duration = Duration::from_nanos(8);
/// Filling a byte of a hash table can take this long.
const SLOW_BYTE: Duration = Duration::from_nanos(8);
/// Each try has at most so many times the steps of the one before, since later steps may be slower ones.
const GROWTH: u64 = 4;

/// So many of the wanted steps, or bytes, fit in the time left.
fn affordable(wanted: u64, step: Duration, deadline: Option<Instant>) -> u64 {
    let Some(end) = deadline.and_then(|deadline| deadline.checked_add(GRACE)) else {
        return wanted;
    };
    let left = end.saturating_duration_since(Instant::now());
    (left.as_nanos() / step.as_nanos()).min(wanted.into()) as u64
}

/// Does the work on a budget of so many steps, unless the time runs out. The work may be begun several times.
pub fn in_time<T>(
    steps: u64,
    deadline: Option<Instant>,
    work: impl FnMut(&Budget) -> T,
) -> Result<T, Stop> {
    let mut limits = Limits::default();
    limits.work = steps;
    try_with_more_steps(limits, deadline, work)
}

/// The same for work that fills memory piece by piece, and is charged only for the bytes.
pub fn in_time_within<T>(
    mut limits: Limits,
    deadline: Option<Instant>,
    mut work: impl FnMut(&Budget) -> T,
) -> Result<T, Stop> {
    let bytes = limits.memory;
    limits.memory = affordable(bytes, SLOW_BYTE, deadline);
    let (result, is_full) = try_with_more_steps(limits, deadline, |budget| {
        (work(budget), budget.reserve(0).is_err())
    })?;
    if is_full && limits.memory < bytes {
        return Err(Stop::Timeout);
    }
    Ok(result)
}

fn try_with_more_steps<T>(
    mut limits: Limits,
    deadline: Option<Instant>,
    mut work: impl FnMut(&Budget) -> T,
) -> Result<T, Stop> {
    let steps = limits.work;
    let mut given = affordable(steps, SLOWEST_STEP, deadline);
    loop {
        let start = Instant::now();
        limits.work = given;
        let budget = Budget::new(limits);
        let result = work(&budget);
        if given == steps || budget.spent() < given {
            return Ok(result);
        }
        let measured = start.elapsed().div_f64(given.max(1) as f64);
        // A range that is refused at once has cost no time, and may be too long even for all the steps.
        if budget.spent() >= steps.saturating_mul(2) {
            return Ok(result);
        }
        let wanted = steps.min(given.saturating_mul(GROWTH));
        let next = affordable(wanted, measured.max(FASTEST_STEP), deadline);
        if next <= given {
            return Err(Stop::Timeout);
        }
        given = next;
    }
}

/// As [`in_time`], for work that cannot be begun again. It may be stopped somewhat before the deadline.
pub fn once_in_time<T>(
    steps: u64,
    deadline: Option<Instant>,
    work: impl FnOnce(&Budget) -> T,
) -> Result<T, Stop> {
    let given = affordable(steps, SLOW_STEP, deadline);
    let budget = budget(given);
    let result = work(&budget);
    if (given..steps).contains(&budget.spent()) {
        return Err(Stop::Timeout);
    }
    Ok(result)
}
