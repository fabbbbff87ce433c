//! Looks for a short formula that gives the values of a table, on all of it or piece by piece.
//!
//! Formulas are fitted to a sample of the rows, and only then compared with the whole table.
//!
//! | module | job |
//! |---|---|
//! | `sample`, `column`, `short_terms` | The rows, and short terms with their values on those rows. |
//! | `fit`, `piecewise` | One formula for some of the rows, and several under guards. |
//! | `condition`, `facts` | A condition for P. |
//! | `term` | A term for the Grundy value. |
//! | `period`, `nim_sum`, `elimination` | Patterns that both use. |
//! | `trend`, `lines` | A term that the Grundy values stay close to. |
//! | `write` | Readable forms, and how hard a formula is to read. |

mod column;
mod condition;
mod elimination;
mod facts;
mod fit;
mod lines;
mod nim_sum;
mod period;
mod piecewise;
mod sample;
mod short_terms;
mod term;
mod trend;
mod write;

pub(crate) use lines::{Lines, lines};
pub use period::Period;
pub(crate) use trend::trend;

use crate::subject::Subject;
use crate::table::Table;
use fit::{Fitted, fit};
use mexcert_problem::{Fuel, Stop};
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck_language::tree::{Condition, Term};
use piecewise::{Side, Splits};
use sample::Sample;
use write::lightest;

/// So many times, rows that a formula gets wrong join the sample, and so many of them each time.
const MAX_RETRIES: usize = 3;
const MISFITS_PER_RETRY: usize = 16;

/// Looking for a formula in several pieces takes some tens of times longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pieces {
    One,
    Several,
}

/// Formulas that agree with the whole table.
#[derive(Default)]
pub struct Found {
    pub whole: Option<ValueFormula>,
    /// Failing that, formulas for parts of it. The largest part is first.
    pub parts: Vec<Piece>,
}

/// A formula for the positions that satisfy the guard.
pub struct Piece {
    pub guard: Condition,
    pub formula: ValueFormula,
}

pub fn describe(table: &Table, pieces: Pieces, fuel: &mut Fuel) -> Result<Found, Stop> {
    match table.subject {
        Subject::Outcome => describe_as::<Condition>(table, pieces, fuel),
        Subject::Grundy => describe_as::<Term>(table, pieces, fuel),
    }
}

/// A condition that every P-position of the table satisfies, and that rules out many of the others.
pub fn necessary(table: &Table, fuel: &mut Fuel) -> Result<Option<Condition>, Stop> {
    let Some(sample) = Sample::new(table, &[], fuel)? else {
        return Ok(None);
    };
    let Some(fact) = condition::strongest_fact(&sample, fuel)? else {
        return Ok(None);
    };
    let is_n = ValueFormula::P(Condition::truth(false));
    let misfits = table.misfits(&!fact.clone(), &is_n, 1, fuel)?;
    Ok(misfits.is_empty().then_some(fact))
}

fn describe_as<F: Fitted>(table: &Table, pieces: Pieces, fuel: &mut Fuel) -> Result<Found, Stop> {
    let period = Period::of(table, fuel)?;
    let periodic = period.and_then(|period| F::periodic(&period, &table.instance.coordinates()[0]));
    let mut misfits = Vec::new();
    for _ in 0..=MAX_RETRIES {
        let Some(sample) = Sample::new(table, &misfits, fuel)? else {
            // At most one row is left to describe.
            let only_value = table.values().first();
            return Ok(found_whole(
                only_value.map(|value| F::constant((*value).into())),
            ));
        };
        let rows = sample.rows();
        let in_one_piece = lightest([fit(&sample, &rows, fuel)?, periodic.clone()]);
        let whole = match in_one_piece {
            Some(whole) => whole,
            None if pieces == Pieces::One => return Ok(Found::default()),
            None => {
                let splits = Splits::<F>::new(&sample, &rows, fuel)?;
                match splits.joined(&sample, fuel)? {
                    Some(whole) => whole,
                    None => return found_parts(table, splits.worth_showing(&sample), fuel),
                }
            }
        };
        let whole = whole.into_value_formula();
        let wrong = table.misfits(&Condition::truth(true), &whole, MISFITS_PER_RETRY, fuel)?;
        if wrong.is_empty() {
            return Ok(Found {
                whole: Some(whole),
                parts: Vec::new(),
            });
        }
        misfits.extend(wrong);
    }
    Ok(found_whole(periodic))
}

fn found_whole(formula: Option<impl Fitted>) -> Found {
    Found {
        whole: formula.map(Fitted::into_value_formula),
        parts: Vec::new(),
    }
}

/// Those of the sides that the whole table confirms.
fn found_parts<F: Fitted>(
    table: &Table,
    sides: Vec<Side<F>>,
    fuel: &mut Fuel,
) -> Result<Found, Stop> {
    let mut parts = Vec::new();
    for Side { guard, formula, .. } in sides {
        let formula = formula.into_value_formula();
        if table.misfits(&guard, &formula, 1, fuel)?.is_empty() {
            parts.push(Piece { guard, formula });
        }
    }
    Ok(Found { whole: None, parts })
}
