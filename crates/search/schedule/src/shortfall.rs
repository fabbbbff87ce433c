//! Reads off the instances of an unfinished search what there is to tell the user.

use crate::activity::Approach;
use crate::coverage::covered_at;
use crate::instance::Instance;
use crate::methods::Attempt;
use crate::unknown::{Flags, Point, Progress};
use crate::values::Values;
use mexcert_problem::Deadline;
use mexcheck_language::arithmetic::Int;

/// The steps for seeing that a claim covers a position at a value that is to be suggested.
const WORK: u64 = 50_000;
/// That is tried at so many values.
const MAX_SUGGESTIONS: usize = 64;

/// About the instances without a case. A proof waits for those that are `needed`, and the `sampled` ones were only
/// searched for a refutation.
pub(crate) fn about_open(needed: &[&Instance], sampled: &[&Instance]) -> Vec<Point> {
    let mut points = Vec::new();
    let stuck = needed.iter().find(|instance| instance.is_stuck());
    let slowest = needed.iter().rev().max_by_key(|instance| instance.time());
    if let Some(instance) = stuck.or(slowest) {
        if needed.len() > 1 {
            points.push(Point::NoEvidence(values_of(needed)));
        }
        points.extend(how_far_it_holds(instance));
        for attempt in instance.attempts() {
            points.push(what_it_came_to(instance, attempt));
        }
        return points;
    }
    let has_news = |instance: &&&Instance| instance.seen().is_some() || instance.is_stuck();
    if let Some(instance) = sampled.iter().find(has_news) {
        points.extend(how_far_it_holds(instance));
        // A sampled value has had only a small share of the fuel, so it is not to blame for being unfinished.
        for attempt in instance.attempts() {
            if attempt.refusal.is_some() {
                points.push(what_it_came_to(instance, attempt));
            }
        }
    }
    points
}

/// About the instances with a case, with flags for the first that can be certified.
pub(crate) fn about_settled(settled: &[&Instance], deadline: &Deadline) -> Option<Point> {
    let mut candidates = settled.iter().take(MAX_SUGGESTIONS);
    let suggested = candidates.find(|instance| covers_something(instance, deadline))?;
    Some(Point::EvidenceFound {
        instances: values_of(settled),
        flags: flags(suggested, None),
    })
}

/// The same if a length is open. If the instances differ in one parameter alone, one run certifies them all.
pub(crate) fn about_settled_lengths(settled: &[&Instance], deadline: &Deadline) -> Option<Point> {
    let mut certifiable = settled.to_vec();
    certifiable.retain(|instance| covers_something(instance, deadline));
    let instances = values_of(&certifiable);
    let longest = flags(certifiable.last()?, None);

    let mut flags = longest.clone();
    for (place, (_, values)) in flags.set.iter_mut().enumerate() {
        *values = instances.iter().map(|params| params[place].1).collect();
        values.sort_unstable();
        values.dedup();
    }
    let varying = flags.set.iter().filter(|(_, values)| values.len() > 1);
    Some(if varying.count() <= 1 {
        Point::EvidenceFoundForLengths { instances, flags }
    } else {
        let flags = longest;
        Point::EvidenceFound { instances, flags }
    })
}

/// The flags that choose the claim, and narrow it to the instance and to the bound.
pub(crate) fn flags(instance: &Instance, up_to: Option<Int>) -> Flags {
    let problem = instance.problem;
    let set = instance.named_params().into_iter();
    Flags {
        set: set.map(|(name, value)| (name, vec![value])).collect(),
        up_to: up_to.or(problem.text.up_to.map(|bound| bound.0)),
        claim: problem.statement.claim.name.clone(),
    }
}

/// `--set` skips a value at which the claim covers nothing.
fn covers_something(instance: &Instance, deadline: &Deadline) -> bool {
    // The steps are few, and a search that has run out of time still has to say what it found.
    let unhurried = Deadline::never(deadline.host());
    covered_at(instance.problem, &instance.params, WORK, &unhurried)
        .is_ok_and(|covered| !covered.tuples.is_empty())
}

fn values_of(instances: &[&Instance]) -> Vec<Values> {
    instances
        .iter()
        .map(|instance| instance.named_params())
        .collect()
}

fn how_far_it_holds(instance: &Instance) -> Option<Point> {
    let params = instance.named_params();
    let seen = instance.seen()?;
    if instance.problem.statement.claim.fails {
        return Some(Point::NoCounterexampleSoFar { params, seen });
    }
    let bound = instance.table()?.search.certifiable();
    Some(Point::HoldsSoFar {
        params,
        seen,
        certifying: bound.map(|bound| flags(instance, Some(bound))),
    })
}

fn what_it_came_to(instance: &Instance, attempt: &Attempt) -> Point {
    let is_table_of_positions =
        attempt.approach == Approach::Table && !instance.problem.statement.free.is_empty();
    let progress = match &attempt.refusal {
        Some(reason) => Progress::Refused(reason.clone()),
        None if !attempt.has_had_turn => Progress::NoTurn,
        None if is_table_of_positions && attempt.search.seen().is_none() => {
            Progress::NoPositionCovered
        }
        None => match &attempt.stopped_at {
            Some(place) => Progress::Stopped(place.clone()),
            None => Progress::Unfinished,
        },
    };
    Point::Tried {
        params: instance.named_params(),
        approach: attempt.approach,
        progress,
    }
}
