//! Looks for a short formula that gives the values of a table, on all of it or piece by piece.
//!
//! Formulas are fitted to a sample of the rows, and only then compared with the whole table.

mod condition;
mod linear;
mod nim_sum;
mod period;
mod pool;
mod value;
mod write;

pub use period::Period;

use crate::{Subject, Table};
use mexcert_problem::{Fuel, Stop};
use mexcheck::language::{Expr, Kind};
use pool::Pool;
use write::{choice, negated, weight};

/// A formula has at most so many `if`s around its pieces.
const MAX_GUARDS: usize = 3;
/// So many times, rows that a formula gets wrong join the sample.
const MAX_RETRIES: usize = 3;

/// Formulas that agree with the whole table.
#[derive(Default)]
pub struct Found {
    pub whole: Option<Expr>,
    /// Failing that: conditions, each with a formula for the positions that satisfy it. The largest part is first.
    pub parts: Vec<(Expr, Expr)>,
}

/// Looking for a formula in pieces takes some tens of times longer.
pub fn describe(table: &Table, in_pieces: bool, fuel: &mut Fuel) -> Result<Found, Stop> {
    let (everywhere, mut misfits) = (Expr::truth(true), Vec::new());
    let periodic = Period::of(table, fuel)?
        .and_then(|period| period.formula(&table.instance.coordinates()[0], table.subject));
    for _ in 0..=MAX_RETRIES {
        let pool = Pool::new(table, &misfits, fuel)?;
        let rows: Vec<usize> = (0..pool.values.len()).collect();
        let mut parts = Vec::new();
        let whole = match (fit(&pool, &rows, fuel)?, &periodic) {
            (None, None) if in_pieces => piecewise(&pool, &rows, MAX_GUARDS, &mut parts, fuel)?,
            (fitted, periodic) => fitted
                .into_iter()
                .chain(periodic.clone())
                .min_by_key(weight),
        };
        let Some(whole) = whole else {
            let mut found = Found::default();
            for (_, guard, formula) in parts {
                if table.misfits(&guard, &formula, 1, fuel)?.is_empty() {
                    found.parts.push((guard, formula));
                }
            }
            return Ok(found);
        };
        match &table.misfits(&everywhere, &whole, 16, fuel)?[..] {
            [] => {
                return Ok(Found {
                    whole: Some(whole),
                    parts: Vec::new(),
                });
            }
            wrong => misfits.extend(wrong),
        }
    }
    Ok(Found {
        whole: periodic,
        parts: Vec::new(),
    })
}

/// A condition that every P-position of the table satisfies, and that rules out many of the others.
pub fn necessary(table: &Table, fuel: &mut Fuel) -> Result<Option<Expr>, Stop> {
    let pool = Pool::new(table, &[], fuel)?;
    let (p, n): (Vec<usize>, Vec<usize>) =
        (0..pool.values.len()).partition(|row| pool.values[*row] == 1);
    let Some(fact) = condition::strongest(&pool, &p, &n, fuel)? else {
        return Ok(None);
    };
    Ok(table
        .misfits(&!fact.clone(), &Expr::num(0), 1, fuel)?
        .is_empty()
        .then_some(fact))
}

/// One formula, with no guard, for these rows of the sample.
fn fit(pool: &Pool, rows: &[usize], fuel: &mut Fuel) -> Result<Option<Expr>, Stop> {
    let plain = match pool.subject {
        _ if rows.is_empty() => None,
        Subject::Outcome => condition::fit(pool, rows, fuel)?,
        Subject::Grundy => value::fit(pool, rows, fuel)?,
    };
    Ok(plain
        .into_iter()
        .chain(period::fit(pool, rows))
        .min_by_key(weight))
}

/// Splits the rows by each guard. If no split has a formula on both sides, the largest side that has one is taken, and
/// the other is split again. `parts` gets those sides, each with the number of its values that are not 0.
fn piecewise(
    pool: &Pool,
    rows: &[usize],
    guards: usize,
    parts: &mut Vec<(usize, Expr, Expr)>,
    fuel: &mut Fuel,
) -> Result<Option<Expr>, Stop> {
    let (mut both, mut sides) = (Vec::new(), Vec::new());
    for guard in &pool.guards {
        let (yes, no): (Vec<usize>, Vec<usize>) =
            rows.iter().partition(|row| guard.values[**row] == 1);
        if yes.is_empty() || no.is_empty() {
            continue;
        }
        let (guard, formula, own, rest) = match (fit(pool, &yes, fuel)?, fit(pool, &no, fuel)?) {
            (Some(then), Some(otherwise)) => {
                both.push(choice(&guard.expr, then, otherwise));
                continue;
            }
            (Some(formula), None) => (guard.expr.clone(), formula, yes, no),
            (None, Some(formula)) => (negated(&guard.expr), formula, no, yes),
            (None, None) => continue,
        };
        let share = own.iter().filter(|row| pool.values[**row] != 0).count();
        let is_constant = matches!(formula.kind(), Kind::Bool(_) | Kind::Num(_));
        if !is_constant
            && own
                .iter()
                .any(|row| pool.is_far(*row) && pool.values[*row] != 0)
        {
            parts.push((share, guard.clone(), formula.clone()));
        }
        sides.push(((share, own.len()), guard, formula, rest));
    }
    parts.sort_by_key(|(share, ..)| std::cmp::Reverse(*share));
    match sides.into_iter().rev().max_by_key(|(share, ..)| *share) {
        Some((_, guard, formula, rest)) if both.is_empty() && guards > 1 => {
            let otherwise = piecewise(pool, &rest, guards - 1, &mut Vec::new(), fuel)?;
            Ok(otherwise.map(|otherwise| choice(&guard, formula, otherwise)))
        }
        _ => Ok(both.into_iter().min_by_key(weight)),
    }
}
