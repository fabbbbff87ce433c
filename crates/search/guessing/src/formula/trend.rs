//! A linear term, perhaps divided by a constant, that the Grundy values stay close above.

use super::column::Column;
use super::sample::Sample;
use super::write::{number, plus};
use crate::table::{MAX_AUTOMATON_VALUE, Table};
use mexcert_problem::linear::Linear;
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::tree::Term;

const MAX_DIVISOR: i64 = 24;
/// So many times, each slope is fitted to what the others leave.
const SWEEPS: usize = 60;
/// The values have to spread so many times as far as their distances from the trend.
const CLOSENESS: i64 = 3;

struct Trend {
    term: Term,
    /// Between the least and the greatest distance of a value from it.
    spread: i64,
}

/// The closest one, in all the coordinates or in one short term such as their maximum.
pub fn trend(table: &Table, fuel: &mut Fuel) -> Result<Option<Term>, Stop> {
    let Some(sample) = Sample::new(table, &[], fuel)? else {
        return Ok(None);
    };
    let mut trends = Vec::new();
    let single_terms = sample.plain.chunks(1);
    for columns in single_terms.chain([&sample.coordinates[..]]) {
        let passes = columns.len() * (SWEEPS + MAX_DIVISOR as usize);
        fuel.burn((4 * passes * sample.values.len()) as u64)?;
        let slopes = slopes(columns, &sample.values);
        let divided = |divisor| rounded(columns, &slopes, divisor, &sample.values);
        trends.extend((1..=MAX_DIVISOR).map(divided));
    }
    let greatest = sample.values.iter().copied().max().unwrap_or(0);
    let widest = (greatest / CLOSENESS).min(MAX_AUTOMATON_VALUE.into());
    let closest = trends.into_iter().min_by_key(|trend| trend.spread);
    Ok(closest
        .filter(|trend| trend.spread <= widest)
        .map(|trend| trend.term))
}

/// By least squares.
fn slopes(columns: &[Column], values: &[i64]) -> Vec<f64> {
    let columns: Vec<Vec<f64>> = columns.iter().map(|c| centred(&c.values)).collect();
    let mut rest = centred(values);
    let mut slopes = vec![0.0; columns.len()];
    for _ in 0..SWEEPS {
        for (column, slope) in columns.iter().zip(&mut slopes) {
            let change = dot(column, &rest) / dot(column, column).max(1.0);
            *slope += change;
            for (value, x) in rest.iter_mut().zip(column) {
                *value -= change * x;
            }
        }
    }
    slopes
}

fn centred(values: &[i64]) -> Vec<f64> {
    let mean = values.iter().sum::<i64>() as f64 / values.len() as f64;
    values.iter().map(|value| *value as f64 - mean).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The trend whose slopes are the nearest fractions with this divisor.
fn rounded(columns: &[Column], slopes: &[f64], divisor: i64, values: &[i64]) -> Trend {
    let nearest = |slope: &f64| (slope * divisor as f64).round() as i64;
    let factors: Vec<i64> = slopes.iter().map(nearest).collect();
    let mut least = i64::MAX;
    let mut greatest = i64::MIN;
    for (row, value) in values.iter().enumerate() {
        let products = columns.iter().zip(&factors).map(|(c, a)| a * c.values[row]);
        let distance = value - products.sum::<i64>().div_euclid(divisor);
        least = least.min(distance);
        greatest = greatest.max(distance);
    }
    let multiples = factors.iter().zip(columns);
    let multiples = multiples.map(|(factor, column)| (Int::from(*factor), column.formula.clone()));
    Trend {
        term: plus(
            divided(Linear::combination(multiples, 0).term(), divisor),
            least,
        ),
        spread: greatest - least,
    }
}

pub fn divided(term: Term, divisor: i64) -> Term {
    if divisor == 1 {
        term
    } else {
        Term::binary(Binary::Div, term, number(divisor))
    }
}
