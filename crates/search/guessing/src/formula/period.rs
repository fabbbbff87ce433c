//! Sequences that repeat from some point on, perhaps with a constant gain in each period.

use super::pool::Pool;
use super::write::{among, choice, number, times};
use crate::{Subject, Table};
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck::language::{Expr, Op};
use std::collections::BTreeMap;

/// A period counts once it has come so many times, over at least so many terms and half of the sequence.
const MIN_REPEATS: usize = 4;
const MIN_TERMS: usize = 24;
/// The most terms, and the most distinct values, that a formula spells out.
const MAX_SPELT: usize = 2000;
const MAX_BRANCHES: usize = 32;

/// From `start` on, the value at `n + length` is that at `n` plus `gain`.
pub struct Period {
    pub start: i64,
    pub length: i64,
    pub gain: i64,
    /// The sequence up to the end of the first period, and the `n` of its first term.
    terms: Vec<i64>,
    first: i64,
}

impl Period {
    /// The least period of a table in one coordinate, with its least start.
    pub fn of(table: &Table, fuel: &mut Fuel) -> Result<Option<Period>, Stop> {
        if table.instance.dimension() > 1 {
            return Ok(None);
        }
        fuel.burn(20 * table.values().len() as u64)?;
        let period = Period::find(table.rows().map(|(at, value)| (at[0] as i64, value.into())));
        let last = table
            .rows()
            .last()
            .map(|(at, _)| at[0] - table.position(0)[0] + 1);
        Ok(period.filter(|_| last == Some(table.values().len() as Int)))
    }

    /// Reads pairs of an `n` and a value for as long as the `n` are consecutive.
    fn find(pairs: impl Iterator<Item = (i64, i64)>) -> Option<Period> {
        let mut pairs = pairs.peekable();
        let first = pairs.peek()?.0;
        let mut terms: Vec<i64> = pairs
            .zip(first..)
            .map_while(|((n, value), due)| (n == due).then_some(value))
            .collect();
        let steps: Vec<i64> = terms
            .windows(2)
            .rev()
            .map(|pair| pair[1] - pair[0])
            .collect();
        // As in Knuth, Morris and Pratt: a word's least period is its length less its longest border.
        let (mut borders, mut found) = (vec![0; steps.len() + 1], None);
        for end in 2..=steps.len() {
            let mut border = borders[end - 1];
            while border > 0 && steps[border] != steps[end - 1] {
                border = borders[border];
            }
            borders[end] = border + usize::from(steps[border] == steps[end - 1]);
            let length = end - borders[end];
            if end
                >= (MIN_REPEATS * length)
                    .max(MIN_TERMS)
                    .max(steps.len() * 2 / 3)
            {
                found = Some((steps.len() - end, length));
            }
        }
        let (skipped, length) = found?;
        let gain = terms[skipped + length] - terms[skipped];
        terms.truncate(skipped + length);
        Some(Period {
            start: first + skipped as i64,
            length: length as i64,
            gain,
            terms,
            first,
        })
    }

    fn value(&self, n: i64) -> i64 {
        let (periods, rest) = (
            (n - self.start).div_euclid(self.length),
            (n - self.start).rem_euclid(self.length),
        );
        self.terms[(self.start + rest - self.first) as usize] + self.gain * periods
    }

    /// The sequence as a formula in `n`, unless that would be very long.
    pub fn formula(&self, n: &Expr, subject: Subject) -> Option<Expr> {
        let residue = Expr::op(Op::Mod, [n.clone(), number(self.length)]);
        let (trend, slope) = match self.gain {
            0 => (None, 0),
            gain if gain == self.length => (Some(n.clone()), 1),
            gain => (
                Some(times(
                    gain,
                    Expr::op(Op::Div, [n.clone(), number(self.length)]),
                )),
                0,
            ),
        };
        let regular = lookup(
            &residue,
            (0..self.length).map(|r| (r, self.value(r) - slope * r)),
            None,
            subject,
        )?;
        let regular = trend
            .into_iter()
            .fold(regular, |rest, trend| Expr::op(Op::Add, [trend, rest]));
        let early = (self.first..self.start).zip(self.terms.iter().copied());
        lookup(
            n,
            early.filter(|(n, value)| self.value(*n) != *value),
            Some(regular),
            subject,
        )
    }
}

/// A period in the only coordinate that varies among these rows.
pub fn fit(pool: &Pool, rows: &[usize]) -> Option<Expr> {
    let mut varying = pool
        .coordinates
        .iter()
        .filter(|x| rows.iter().any(|row| x.values[*row] != x.values[rows[0]]));
    let (Some(n), None) = (varying.next(), varying.next()) else {
        return None;
    };
    let period = Period::find(rows.iter().map(|row| (n.values[*row], pool.values[*row])))?;
    let mut later = rows.iter().filter(|row| n.values[**row] >= period.start);
    later
        .all(|row| period.value(n.values[*row]) == pool.values[*row])
        .then(|| period.formula(&n.expr, pool.subject))?
}

/// The formula that has these values at these values of the key, and is `otherwise` elsewhere.
pub fn lookup(
    key: &Expr,
    entries: impl Iterator<Item = (i64, i64)>,
    otherwise: Option<Expr>,
    subject: Subject,
) -> Option<Expr> {
    let mut keys: BTreeMap<i64, Vec<i64>> = BTreeMap::new();
    entries.for_each(|(key, value)| keys.entry(value).or_default().push(key));
    let mut branches: Vec<_> = keys.into_iter().collect();
    // The longest list need not be written.
    branches.sort_by_key(|(value, keys)| (keys.len(), -value));
    let constant = |value| {
        if subject == Subject::Outcome {
            Expr::truth(value == 1)
        } else {
            number(value)
        }
    };
    let otherwise = otherwise.or_else(|| branches.pop().map(|(value, _)| constant(value)))?;
    if branches.len() > MAX_BRANCHES
        || branches.iter().map(|(_, keys)| keys.len()).sum::<usize>() > MAX_SPELT
    {
        return None;
    }
    branches.sort();
    Some(
        branches
            .into_iter()
            .rfold(otherwise, |rest, (value, keys)| {
                choice(&among(key, keys), constant(value), rest)
            }),
    )
}
