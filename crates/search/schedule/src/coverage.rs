//! Whether a claim is about anything. A certificate has to name a position that its claim covers.

use crate::lengths::{self, Lengths};
use crate::listing::{Lister, Tuples, WORK};
use crate::methods::units;
use crate::outcome::{Failure, Halt, position_at};
use crate::params::{self, cut_short};
use crate::values::{Values, named};
use mexcert_problem::{Deadline, Fuel, Problem, Question, Stop, numbers};
use mexcheck::certificate::Example;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tree::Condition;

/// Parameter values at which a covered position is looked for.
const EXAMPLE_PARAMS: usize = 256;
/// The steps of a listing are shared among them, but each gets one part in so many at least.
const MAX_SHARES: usize = 16;
/// Automata get the fuel of this round.
const AUTOMATA_ROUND: u32 = 5;

#[derive(Clone)]
pub enum Coverage {
    Example(Example),
    /// The claim ranges over no parameter values.
    NoParams,
    /// It covers no position at any of them.
    NoPosition,
    /// No covered position was found, but there may be one.
    Unclear,
    /// None was found before the lists got too long, at these values.
    TooLong(Values),
    /// The time ran out before one was found.
    OutOfTime,
}

/// Finds something that the claim is about.
pub fn coverage(question: &Question, deadline: &Deadline) -> Result<Coverage, Failure> {
    let found = if question.has_open_lengths() {
        among_lengths(question, deadline)
    } else {
        at_set_lengths(question, deadline)
    };
    match found {
        Ok(coverage) => Ok(coverage),
        Err(Halt::Timeout) => Ok(Coverage::OutOfTime),
        Err(Halt::Failed(failure)) => Err(failure),
    }
}

/// Lengths that make no statement are an error only if the claim ranges over them.
fn at_set_lengths(question: &Question, deadline: &Deadline) -> Result<Coverage, Halt> {
    let error = match question.problem() {
        Ok(problem) => return among_params(question, &problem, deadline),
        Err(error) => error,
    };
    let params = params::least(&question.parameters, 1, deadline)?;
    if params.tuples.is_empty() && params.complete {
        return Ok(Coverage::NoParams);
    }
    Err(Failure::at(question.text.narrowing().set, error.into()).into())
}

/// Looks thoroughly at the least parameter values, and then briefly at many.
fn among_params(
    question: &Question,
    problem: &Problem,
    deadline: &Deadline,
) -> Result<Coverage, Halt> {
    for wanted in [1, EXAMPLE_PARAMS] {
        let params = params::least(&question.parameters, wanted, deadline)?;
        if params.tuples.is_empty() {
            return Ok(without_params(&params));
        }
        let mut complete = params.complete;
        let work = WORK / params.tuples.len().min(MAX_SHARES) as u64;
        for values in &params.tuples {
            let positions = if wanted == 1 {
                thoroughly_covered_at(problem, values, deadline)?
            } else {
                covered_at(problem, values, work, deadline)?
            };
            if let Some(position) = positions.tuples.first() {
                return Ok(example(values, position));
            }
            complete &= positions.complete;
        }
        if complete {
            return Ok(Coverage::NoPosition);
        }
    }
    Ok(Coverage::Unclear)
}

/// Takes the shortest lists that give a covered position. Empty ones show a reader nothing, so they are a last resort.
fn among_lengths(question: &Question, deadline: &Deadline) -> Result<Coverage, Halt> {
    let lengths = Lengths::of(question)?;
    let params = lengths.rising(&question.parameters, deadline)?;
    if params.tuples.is_empty() {
        return Ok(without_params(&params));
    }
    let mut complete = params.complete;
    let mut last_resort = None;
    let work = WORK / params.tuples.len().min(MAX_SHARES) as u64;
    for values in &params.tuples {
        let Some(problem) = lengths::problem_at(question, values)? else {
            let too_long = lengths::open_lengths(&question.parameters, values);
            let is_least = values == &params.tuples[0];
            let otherwise = if is_least {
                Coverage::TooLong(too_long)
            } else {
                Coverage::Unclear
            };
            return Ok(last_resort.unwrap_or(otherwise));
        };
        let positions = if params.tuples.len() == 1 {
            thoroughly_covered_at(&problem, values, deadline)?
        } else {
            covered_at(&problem, values, work, deadline)?
        };
        complete &= positions.complete;
        let has_entries = !problem.statement.game.coordinates.is_empty();
        match positions.tuples.first() {
            Some(position) if has_entries => return Ok(example(values, position)),
            Some(position) if last_resort.is_none() => {
                last_resort = Some(example(values, position))
            }
            _ => deadline.check().map_err(|_| Halt::Timeout)?,
        }
    }
    Ok(last_resort.unwrap_or(if complete {
        Coverage::NoPosition
    } else {
        Coverage::Unclear
    }))
}

fn without_params(params: &Tuples) -> Coverage {
    if params.complete {
        Coverage::NoParams
    } else {
        Coverage::Unclear
    }
}

fn example(params: &[Int], position: &[Int]) -> Coverage {
    Coverage::Example(Example {
        params: numbers(params),
        position: numbers(position),
    })
}

/// A position that the claim covers at these parameter values, if so many steps find one.
pub(crate) fn covered_at(
    problem: &Problem,
    params: &[Int],
    work: u64,
    deadline: &Deadline,
) -> Result<Tuples, Halt> {
    let listed = Lister::of_positions(problem, params, deadline).least(1, work);
    listed.or_else(|stop| cut_short(named(&problem.param_names(), params), stop))
}

/// The same with many steps, and with automata where those leave it open.
pub(crate) fn thoroughly_covered_at(
    problem: &Problem,
    params: &[Int],
    deadline: &Deadline,
) -> Result<Tuples, Halt> {
    let listed = covered_at(problem, params, WORK, deadline)?;
    if listed.complete || !listed.tuples.is_empty() {
        return Ok(listed);
    }
    match by_automata(problem, params, deadline) {
        Err(Stop::Timeout) => Err(Halt::Timeout),
        decided => Ok(decided.unwrap_or(listed)),
    }
}

/// A covered position, or that there is none: it is a counterexample to the same claim with a false body.
fn by_automata(problem: &Problem, params: &[Int], deadline: &Deadline) -> Result<Tuples, Stop> {
    let mut false_everywhere = problem.clone();
    let claim = &mut false_everywhere.statement.claim;
    claim.body = Condition::truth(false);
    claim.fails = false;
    claim.by_move = None;

    let mut fuel = Fuel::new(units(AUTOMATA_ROUND), deadline);
    let case = mexcert_automata::prove(&false_everywhere, params, &mut fuel)?;
    Ok(match case.counterexample {
        Some(text) => Tuples {
            tuples: Vec::from_iter(position_at(&problem.statement, &text, params)),
            complete: false,
        },
        None => Tuples {
            tuples: Vec::new(),
            complete: true,
        },
    })
}
