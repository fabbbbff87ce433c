//! Whether a claim is about anything. A certificate has to name a position that its claim covers.

use crate::listing::{self, Lister, Listing, WORK};
use crate::methods::units;
use crate::outcome::{Failure, position_at};
use mexcert_solve::{Fuel, Problem, numbers};
use mexcheck::arithmetic::Int;
use mexcheck::certificate::Example;
use mexcheck::language::Expr;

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
}

/// Finds something that the claim is about.
pub fn coverage(problem: &Problem) -> Result<Coverage, Failure> {
    let mut complete = true;
    for wanted in [1, EXAMPLE_PARAMS] {
        let params = listing::params(problem, wanted)?;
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
            let mut positions = Lister::of_positions(problem, values)
                .least(1, work)
                .map_err(|error| Failure::game(problem, values, error))?;
            if positions.tuples.is_empty() && !positions.complete && wanted == 1 {
                positions = by_automata(problem, values).unwrap_or(positions);
            }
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

/// A covered position, or that there is none: it is a counterexample to the same claim with a false body.
fn by_automata(problem: &Problem, params: &[Int]) -> Option<Listing> {
    let mut nowhere = problem.clone();
    let claim = &mut nowhere.statement.claim;
    (claim.body, claim.fails, claim.by_move) = (Expr::truth(false), false, None);
    let case = mexcert_automata::prove(&nowhere, params, &mut Fuel::new(units(5), None)).ok()?;
    let position = case
        .counterexample
        .map(|text| position_at(&problem.statement, &text, params));
    Some(Listing {
        complete: position.is_none(),
        tuples: position.into_iter().flatten().collect(),
    })
}
