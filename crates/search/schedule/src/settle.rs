//! The entry to the search.

use crate::coverage::{Coverage, coverage};
use crate::options::Options;
use crate::outcome::{Failure, Halt, Outcome};
use crate::unknown::{Point, Unknown};
use crate::{over_lengths, over_params};
use mexcert_problem::Question;
use mexcheck::certificate::Example;
use mexcheck_language::tree::{Function, TermKind};
use mexcheck_language::walk::Walk;

pub fn settle(question: &Question, options: &Options) -> Result<Outcome, Failure> {
    settle_with(question, coverage(question, &options.deadline)?, options)
}

/// For a caller that has the question's [`Coverage`] already.
pub fn settle_with(
    question: &Question,
    coverage: Coverage,
    options: &Options,
) -> Result<Outcome, Failure> {
    let timed_out = Point::TimedOut(options.timeout);
    let points = match coverage {
        Coverage::Example(example) => match search(question, &example, options) {
            Ok(outcome) => return Ok(outcome),
            Err(Halt::Failed(failure)) => return Err(failure),
            Err(Halt::Timeout) => vec![timed_out, Point::TimeWentIntoParams],
        },
        Coverage::NoParams | Coverage::NoPosition => return Err(Failure::CoversNothing),
        Coverage::OutOfTime => vec![timed_out, Point::TimeWentIntoCoverage],
        Coverage::Unclear => why_unclear(question),
        Coverage::TooLong(params) => vec![Point::TooLong(params)],
    };
    Ok(Outcome::Unknown(Unknown { points }))
}

fn why_unclear(question: &Question) -> Vec<Point> {
    let may_not_end = |kind: &TermKind| {
        matches!(
            kind,
            TermKind::Least(..) | TermKind::Call(Function::Recursive(_), _)
        )
    };
    let mut conditions = vec![question.parameters.admits.clone()];
    conditions.extend(question.problem().map(|problem| problem.statement.covers));
    let mut points = vec![Point::NoPositionFound];
    if conditions
        .iter()
        .any(|condition| condition.has_term(may_not_end))
    {
        points.push(Point::CoverageMayNotEnd);
    }
    points
}

/// Once the parameter values are listed, a timeout is an outcome that says how far the search got.
fn search(question: &Question, example: &Example, options: &Options) -> Result<Outcome, Halt> {
    if question.has_open_lengths() {
        over_lengths::search(question, example, options)
    } else {
        over_params::search(question, example, options)
    }
}
