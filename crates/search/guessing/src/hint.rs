//! Tries an automaton that the user gives as the invariant.

use crate::describer::Describer;
use crate::description::Description;
use crate::error::Obstacle;
use crate::prove::prove_on;
use crate::region::closed_region;
use crate::subject::Subject;
use crate::table::Table;
use mexcert_automata::{Attempt, ValueAutomaton, check_statement};
use mexcert_problem::{Fuel, Problem, Stop};
use mexcheck::certificate::Case;
use mexcheck_language::arithmetic::Int;

/// The measure is judged on the moves from so many positions.
const ROWS: usize = 400;

/// The automaton may give P or the Grundy value. It need be right only in the region that the claim suggests.
pub fn prove_with_hint(
    problem: &Problem,
    params: &[Int],
    hint: &ValueAutomaton,
    fuel: &mut Fuel,
) -> Result<Case, Stop> {
    check_statement(problem, params)?;
    let coordinates = problem.statement.game.coordinates.len();
    if hint.tracks != coordinates {
        let tracks = hint.tracks;
        return Err(Obstacle::HintHasOtherTracks {
            tracks,
            coordinates,
        }
        .into());
    }
    let subject = if problem.needs_grundy() {
        Subject::Grundy
    } else {
        Subject::Outcome
    };
    let region = closed_region(problem, params, subject, fuel)?;
    let mut table = Table::new(problem, params, subject, &region);
    table.fill(ROWS, fuel)?;
    let automaton = match subject {
        Subject::Grundy => hint.clone(),
        Subject::Outcome => for_outcomes(hint, &table),
    };
    let numeration = automaton.numeration;
    let description = Description::Automaton(automaton);
    let mut describer = Describer::new(table, &[]);
    match prove_on(
        &region,
        problem,
        &mut describer,
        &description,
        numeration,
        fuel,
    )? {
        Attempt::Proved(case) => Ok(case),
        Attempt::Fails(failure) => Err(Obstacle::HintFails {
            position: failure.position,
        }
        .into()),
    }
}

/// A P-position has the value 1 in an automaton for P, and 0 in one for Grundy values. The table tells which it is.
fn for_outcomes(hint: &ValueAutomaton, table: &Table) -> ValueAutomaton {
    let matches = |p_value: u32| {
        let is_right = |(at, is_p): &(&[Int], u32)| u32::from(hint.value(at) == p_value) == *is_p;
        table.rows().filter(is_right).count()
    };
    let p_value = u32::from(matches(1) >= matches(0));
    ValueAutomaton {
        values: hint
            .values
            .iter()
            .map(|value| u32::from(*value == p_value))
            .collect(),
        ..hint.clone()
    }
}
