//! Sequences that repeat from some point on, perhaps with a constant gain in each period.

use super::write::{Written, lookup, number, times};
use crate::subject::Subject;
use crate::table::Table;
use mexcert_problem::periodicity::{self, Periodicity};
use mexcert_problem::{Fuel, Stop};
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::tree::{Condition, Term};

/// A period counts once it has come so many times, over at least so many values and two thirds of the sequence.
const MIN_REPEATS: usize = 4;
const MIN_VALUES: usize = 24;

/// From `start` on, the value at `n + length` is that at `n` plus `gain`.
pub struct Period {
    pub start: i64,
    pub length: i64,
    pub gain: i64,
    /// The sequence up to the end of the first period.
    values: Vec<i64>,
    /// The `n` of its first value.
    first: i64,
}

impl Period {
    /// The least period of a table in one coordinate with no gap, and its least start.
    pub fn of(table: &Table, fuel: &mut Fuel) -> Result<Option<Period>, Stop> {
        let rows = table.values().len();
        if table.instance.dimension() != 1 || rows == 0 {
            return Ok(None);
        }
        fuel.burn(20 * rows as u64)?;
        let span = table.position(rows - 1)[0] - table.position(0)[0] + 1;
        if span != rows as Int {
            return Ok(None);
        }
        let entries = table.rows().map(|(at, value)| (at[0] as i64, value.into()));
        Ok(Period::find(entries))
    }

    /// The sequence as a formula in `n`, unless that would be very long.
    pub fn formula(&self, n: &Term, subject: Subject) -> Option<ValueFormula> {
        match subject {
            Subject::Outcome => self.condition(n).map(ValueFormula::P),
            Subject::Grundy => self.term(n).map(ValueFormula::Grundy),
        }
    }

    /// Reads pairs of an `n` and a value for as long as the `n` are consecutive.
    pub(super) fn find(entries: impl Iterator<Item = (i64, i64)>) -> Option<Period> {
        let mut entries = entries.peekable();
        let &(first, _) = entries.peek()?;
        let mut values = Vec::new();
        for (n, value) in entries {
            if n != first + values.len() as i64 {
                break;
            }
            values.push(value);
        }
        // A sequence repeats with a gain just if its differences repeat.
        let differences: Vec<i64> = values.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let fewest = MIN_VALUES.max(differences.len() * 2 / 3);
        let is_enough = |found: Periodicity| {
            differences.len() - found.preperiod >= fewest.max(MIN_REPEATS * found.period)
        };
        let Periodicity { preperiod, period } = periodicity::find(&differences, is_enough)?;
        let gain = values[preperiod + period] - values[preperiod];
        values.truncate(preperiod + period);
        Some(Period {
            start: first + preperiod as i64,
            length: period as i64,
            gain,
            values,
            first,
        })
    }

    /// The value of the periodic part, continued in both directions.
    pub(super) fn value(&self, n: i64) -> i64 {
        let periods = (n - self.start).div_euclid(self.length);
        let in_first_period = n - periods * self.length;
        self.values[(in_first_period - self.first) as usize] + self.gain * periods
    }

    /// For a sequence of outcomes, which can have no gain.
    pub(super) fn condition(&self, n: &Term) -> Option<Condition> {
        self.with_exceptions(n, self.by_residue(n, 0)?)
    }

    pub(super) fn term(&self, n: &Term) -> Option<Term> {
        let regular = if self.gain == 0 {
            self.by_residue(n, 0)?
        } else if self.gain == self.length {
            n.clone() + self.by_residue(n, 1)?
        } else {
            let periods = Term::binary(Binary::Div, n.clone(), number(self.length));
            times(self.gain, periods) + self.by_residue(n, 0)?
        };
        self.with_exceptions(n, regular)
    }

    /// The value at the residue of `n`, less `slope` times that residue.
    fn by_residue<F: Written>(&self, n: &Term, slope: i64) -> Option<F> {
        let residue = Term::binary(Binary::Mod, n.clone(), number(self.length));
        let entries = (0..self.length).map(|r| (r, self.value(r) - slope * r));
        lookup(&residue, entries, None)
    }

    /// Lists the early values that the period does not give.
    fn with_exceptions<F: Written>(&self, n: &Term, regular: F) -> Option<F> {
        let early = (self.first..self.start).zip(self.values.iter().copied());
        let exceptions = early.filter(|(n, value)| self.value(*n) != *value);
        lookup(n, exceptions, Some(regular))
    }
}
