//! A formula together with its value in each row of a sample, so that formulas are compared without evaluating them.

use super::write::{number, weight};
use mexcheck_language::arithmetic::{Binary, Unary};
use mexcheck_language::tree::{Condition, Term};
use mexcheck_language::walk::Walk;
use rustc_hash::FxHashSet;

/// Columns are told apart by their values on so many rows.
const FINGERPRINT_ROWS: usize = 32;

/// The values of a condition are 1 and 0. An operation on columns gives none if it is undefined in some row.
#[derive(Clone)]
pub struct Column<F = Term> {
    pub formula: F,
    pub values: Vec<i64>,
    /// The coordinates that it mentions, a bit for each.
    pub uses: u64,
}

impl Column {
    pub fn varies_in(&self, rows: &[usize]) -> bool {
        rows.iter()
            .any(|row| self.values[*row] != self.values[rows[0]])
    }

    /// A column as long as this one, for a term that has one value.
    pub fn constant(&self, formula: Term, value: i64) -> Column {
        Column {
            formula,
            values: vec![value; self.values.len()],
            uses: 0,
        }
    }

    pub fn number(&self, value: i64) -> Column {
        self.constant(number(value), value)
    }

    pub fn unary(&self, op: Unary) -> Option<Column> {
        let apply = |a: &i64| op.apply((*a).into()).ok()?.try_into().ok();
        Some(Column {
            values: self.values.iter().map(apply).collect::<Option<_>>()?,
            formula: Term::unary(op, self.formula.clone()),
            uses: self.uses,
        })
    }

    pub fn binary(&self, op: Binary, other: &Column) -> Option<Column> {
        let apply = |(a, b): (&i64, &i64)| op.apply((*a).into(), (*b).into()).ok()?.try_into().ok();
        let pairs = self.values.iter().zip(&other.values);
        Some(Column {
            values: pairs.map(apply).collect::<Option<_>>()?,
            formula: Term::binary(op, self.formula.clone(), other.formula.clone()),
            uses: self.uses | other.uses,
        })
    }

    pub fn with_number(&self, op: Binary, value: i64) -> Option<Column> {
        self.binary(op, &self.number(value))
    }

    /// The absolute value of the difference.
    pub fn distance(&self, other: &Column) -> Option<Column> {
        let difference = self.binary(Binary::Sub, other)?;
        let negated = self.number(0).binary(Binary::Sub, &difference)?;
        difference.binary(Binary::Max, &negated)
    }

    pub fn equals(&self, other: &Column) -> Column<Condition> {
        self.compared(other, self.formula.equals(&other.formula), |a, b| a == b)
    }

    pub fn at_most(&self, other: &Column) -> Column<Condition> {
        self.compared(other, self.formula.at_most(&other.formula), |a, b| a <= b)
    }

    fn compared(
        &self,
        other: &Column,
        formula: Condition,
        holds: impl Fn(i64, i64) -> bool,
    ) -> Column<Condition> {
        let pairs = self.values.iter().zip(&other.values);
        Column {
            formula,
            values: pairs.map(|(a, b)| holds(*a, *b).into()).collect(),
            uses: self.uses | other.uses,
        }
    }
}

/// Easiest to read first, and without those that are constant or repeat an earlier one.
pub fn distinct<F: Walk>(mut columns: Vec<Column<F>>) -> Vec<Column<F>> {
    columns.sort_by_cached_key(|column| weight(&column.formula));
    let mut seen = FxHashSet::default();
    columns.retain(|Column { values, .. }| {
        values.iter().any(|value| *value != values[0]) && seen.insert(values.clone())
    });
    columns
}

/// A few of the rows, spread over all of them.
pub fn spread(rows: &[usize]) -> Vec<usize> {
    let stride = rows.len().div_ceil(FINGERPRINT_ROWS).max(1);
    rows.iter().copied().rev().step_by(stride).collect()
}

/// A hash of the values on these rows that ignores an added constant. That of a sum is the sum of the hashes.
pub fn fingerprint(values: &[i64], rows: &[usize]) -> i64 {
    let mut hash: i64 = 0;
    for &row in rows {
        let change = values[row] - values[rows[0]];
        hash = hash
            .wrapping_mul(0x2545_f491_4f6c_dd1d)
            .wrapping_add(change);
    }
    hash
}
