//! A term for Grundy values.

use super::column::{Column, fingerprint, spread};
use super::elimination::{Equation, equations};
use super::nim_sum;
use super::sample::Sample;
use super::short_terms::Residue;
use super::write::{lightest, lookup, number, plus};
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::tree::Term;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// So many sums and differences that fit are weighed.
const MAX_PAIRS: usize = 8;

/// One term, or one each for the quotient and the remainder by some modulus.
pub fn fit(sample: &Sample, rows: &[usize], fuel: &mut Fuel) -> Result<Option<Term>, Stop> {
    let mut term_for = |values: &[i64]| {
        Target {
            sample,
            rows,
            values,
        }
        .term(fuel)
    };
    if let Some(term) = term_for(&sample.values)? {
        return Ok(Some(term));
    }
    for modulus in &sample.moduli {
        let divided = |op: fn(i64, i64) -> i64| -> Vec<i64> {
            let values = sample.values.iter();
            values.map(|value| op(*value, modulus.values[0])).collect()
        };
        if let Some(quotient) = term_for(&divided(i64::div_euclid))?
            && quotient.as_number() != Some(0)
            && let Some(remainder) = term_for(&divided(i64::rem_euclid))?
        {
            return Ok(Some(remainder + modulus.formula.clone() * quotient));
        }
    }
    Ok(None)
}

/// The values that a term has to give, on some rows of the sample. There is at least one row.
struct Target<'a> {
    sample: &'a Sample,
    rows: &'a [usize],
    values: &'a [i64],
}

impl Target<'_> {
    fn term(&self, fuel: &mut Fuel) -> Result<Option<Term>, Stop> {
        let first = self.values[self.rows[0]];
        if self.rows.iter().all(|row| self.values[*row] == first) {
            return Ok(Some(number(first)));
        }
        fuel.burn((120 * self.sample.terms.len() + 10 * self.rows.len()) as u64)?;
        let found = lightest([self.short_sum(), self.affine(), self.nim_sum(fuel)?]);
        let mut residues = self.sample.residues.iter();
        Ok(found.or_else(|| residues.find_map(|residue| self.by_residue(residue))))
    }

    /// The small constant that brings these values to the target in every row, if there is one.
    fn offset_from(&self, value: impl Fn(usize) -> i64) -> Option<i64> {
        let gap = |row: &usize| self.values[*row] - value(*row);
        let offset = gap(&self.rows[0]);
        let fits = self.sample.is_small(offset) && self.rows.iter().all(|row| gap(row) == offset);
        fits.then_some(offset)
    }

    /// One short term, or the sum or difference of two, and a constant.
    fn short_sum(&self) -> Option<Term> {
        let some_rows = spread(self.rows);
        let wanted = fingerprint(self.values, &some_rows);
        let terms = &self.sample.terms;
        let hashes: Vec<i64> = terms
            .iter()
            .map(|t| fingerprint(&t.values, &some_rows))
            .collect();

        let mut first_with_hash: FxHashMap<i64, &Column> = FxHashMap::default();
        for (term, &hash) in terms.iter().zip(&hashes) {
            if hash == wanted
                && let Some(offset) = self.offset_from(|row| term.values[row])
            {
                return Some(plus(term.formula.clone(), offset));
            }
            first_with_hash.entry(hash).or_insert(term);
        }

        let mut pairs = Vec::new();
        for (b, &hash) in terms.iter().zip(&hashes) {
            for (op, sign) in [(Binary::Add, 1), (Binary::Sub, -1)] {
                if pairs.len() < MAX_PAIRS
                    && let Some(a) =
                        first_with_hash.get(&wanted.wrapping_sub(hash.wrapping_mul(sign)))
                    && let Some(offset) =
                        self.offset_from(|row| a.values[row] + sign * b.values[row])
                {
                    let pair = Term::binary(op, a.formula.clone(), b.formula.clone());
                    pairs.push(Some(plus(pair, offset)));
                }
            }
        }
        lightest(pairs)
    }

    /// A linear form in the coordinates, perhaps divided by a constant.
    fn affine(&self) -> Option<Term> {
        let coordinates = &self.sample.coordinates;
        let mut columns = vec![self.values];
        columns.extend(coordinates.iter().map(|x| &x.values[..]));
        let mut equations = equations(&columns, self.rows).into_iter();
        let equation = equations.find(|equation| equation.coefficients[0] != 0)?;

        // It is solved for the target, which is its first column.
        let divisor = equation.coefficients[0].abs();
        let sign = -equation.coefficients[0].signum();
        let rest = Equation {
            coefficients: equation.coefficients[1..]
                .iter()
                .map(|a| sign * a)
                .collect(),
            constant: sign * equation.constant,
        };
        let dividend = rest.linear_form(coordinates).term();
        if divisor == 1 {
            return Some(dividend);
        }
        Some(Term::binary(Binary::Div, dividend, number(divisor)))
    }

    /// A nim-sum of operands and a constant, or one more or less than that.
    fn nim_sum(&self, fuel: &mut Fuel) -> Result<Option<Term>, Stop> {
        for offset in [0, 1, -1] {
            let shifted: Vec<i64> = self.values.iter().map(|value| value - offset).collect();
            let Some(sum) = nim_sum::find(self.sample, self.rows, &shifted, fuel)? else {
                continue;
            };
            let mut term = sum.term();
            let constant = sum.value(self.rows[0]) ^ shifted[self.rows[0]];
            if constant != 0 {
                term = Term::binary(Binary::Xor, term, number(constant));
            }
            return Ok(Some(plus(term, offset)));
        }
        Ok(None)
    }

    /// A value for each remainder, if there are rows enough for that to mean something.
    fn by_residue(&self, residue: &Residue) -> Option<Term> {
        if self.rows.len() as i64 <= 4 * residue.modulus {
            return None;
        }
        let mut values = BTreeMap::new();
        for &row in self.rows {
            let value = self.values[row];
            if *values.entry(residue.column.values[row]).or_insert(value) != value {
                return None;
            }
        }
        lookup(&residue.column.formula, values.into_iter(), None)
    }
}
