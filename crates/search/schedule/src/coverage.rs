//! Whether a claim is about anything. A certificate has to name a position that its claim covers.

use crate::listing::{Lister, Listing, WORK};
use crate::methods::units;
use crate::outcome::{Failure, Halt, position_at};
use mexcert_problem::{Fuel, Problem, Stop, numbers};
use mexcheck_language::arithmetic::Int;
use mexcheck::certificate::Example;
use mexcheck::language::Expr;
use std::time::Instant;

/// Parameter values at which a covered position is looked for.
const EXAMPLE_PARAMS: usize = 256;

#[derive(Clone)]
pub enum Coverage {
    Example(Example),
    /// The claim ranges over no parameter values.
    NoParams,
    /// It covers no position at any of them.
    NoPosition,
    /// No covered position was found, but there may be one.
    Unclear,
    /// The time ran out before one was found.
    OutOfTime,
}

/// Finds something that the claim is about.
pub fn coverage(problem: &Problem) -> Result<Coverage, Failure> {
    coverage_until(problem, None)
}

/// The same, with a deadline.
pub fn coverage_until(problem: &Problem, deadline: Option<Instant>) -> Result<Coverage, Failure> {
    match find_example(problem, deadline) {
        Ok(coverage) => Ok(coverage),
        Err(Halt::Timeout) => Ok(Coverage::OutOfTime),
        Err(Halt::Failed(failure)) => Err(failure),
    }
}

fn find_example(problem: &Problem, deadline: Option<Instant>) -> Result<Coverage, Halt> {
    let mut complete = true;
    for wanted in [1, EXAMPLE_PARAMS] {
        let params = least_params(problem, wanted, deadline)?;
        if params.tuples.is_empty() {
            return Ok(if params.complete {
                Coverage::NoParams
            } else {
                Coverage::Unclear
            });
        }
        complete = params.complete;
        let work = WORK / params.tuples.len().min(16) as u64;
        for values in &params.tuples {
            let positions = covered_at(problem, values, work, wanted == 1, deadline)?;
            if let Some(position) = positions.tuples.first() {
                return Ok(Coverage::Example(Example {
                    params: numbers(values),
                    position: numbers(position),
                }));
            }
            complete &= positions.complete;
        }
        if complete {
            break;
        }
    }
    Ok(if complete {
        Coverage::NoPosition
    } else {
        Coverage::Unclear
    })
}

/// The least so many parameter values.
pub(crate) fn least_params(
    problem: &Problem,
    wanted: usize,
    deadline: Option<Instant>,
) -> Result<Listing, Halt> {
    let listed = Lister::of_params(problem, deadline).least(wanted, WORK);
    listed.or_else(|stop| cut_short(problem, &[], stop))
}

/// A position that the claim covers at these parameter values, if so many steps find one. A `thorough` search goes on
/// with automata.
pub(crate) fn covered_at(
    problem: &Problem,
    params: &[Int],
    work: u64,
    thorough: bool,
    deadline: Option<Instant>,
) -> Result<Listing, Halt> {
    let listed = Lister::of_positions(problem, params, deadline).least(1, work);
    let listed = listed.or_else(|stop| cut_short(problem, params, stop))?;
    if !thorough || listed.complete || !listed.tuples.is_empty() {
        return Ok(listed);
    }
    match by_automata(problem, params, deadline) {
        Err(Stop::Timeout) => Err(Halt::Timeout),
        decided => Ok(decided.unwrap_or(listed)),
    }
}

/// What a stop means for a listing.
fn cut_short(problem: &Problem, params: &[Int], stop: Stop) -> Result<Listing, Halt> {
    match stop {
        Stop::Timeout => Err(Halt::Timeout),
        Stop::Game(error) => Err(Halt::Failed(Failure::game(problem, params, error))),
        Stop::OutOfFuel | Stop::Unsuitable(_) => Ok(Listing {
            tuples: Vec::new(),
            complete: false,
        }),
    }
}

/// A covered position, or that there is none: it is a counterexample to the same claim with a false body.
fn by_automata(
    problem: &Problem,
    params: &[Int],
    deadline: Option<Instant>,
) -> Result<Listing, Stop> {
    let mut nowhere = problem.clone();
    let claim = &mut nowhere.statement.claim;
    (claim.body, claim.fails, claim.by_move) = (Expr::truth(false), false, None);
    let case = mexcert_automata::prove(&nowhere, params, &mut Fuel::new(units(5), deadline))?;
    let position = case
        .counterexample
        .map(|text| position_at(&problem.statement, &text, params));
    Ok(Listing {
        complete: position.is_none(),
        tuples: position.into_iter().flatten().collect(),
    })
}
