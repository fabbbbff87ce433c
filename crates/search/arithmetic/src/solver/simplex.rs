//! A rational point within given bounds on linear forms, or a sum of those bounds that is absurd.
//!
//! The point is where as many forms as there are unknowns, the columns, take integer values. Only the unknowns have
//! rows, so a form that is not bounded at the moment costs nothing.

use super::{Assignment, Form, LARGEST, Literal, TooLarge, sign};
use num_integer::Integer;

/// A linear combination of the columns, over a positive denominator.
#[derive(Clone)]
struct Row {
    entries: Vec<i64>,
    denominator: i64,
}

/// Entries stay below this, so that a pivot does not overflow.
const LARGEST_ENTRY: i128 = 1 << 30;

impl Row {
    fn reduce(&mut self) -> Result<(), TooLarge> {
        let divisor =
            self.entries.iter().fold(
                self.denominator,
                |d, entry| if d == 1 { 1 } else { d.gcd(entry) },
            );
        if divisor > 1 {
            self.entries.iter_mut().for_each(|entry| *entry /= divisor);
            self.denominator /= divisor;
        }
        let largest = self
            .entries
            .iter()
            .fold(self.denominator, |largest, entry| largest.max(entry.abs()));
        (i128::from(largest) < LARGEST_ENTRY)
            .then_some(())
            .ok_or(TooLarge)
    }
}

pub struct Simplex {
    rows: Vec<Row>,
    /// The form of each column, and its value.
    columns: Vec<(usize, i128)>,
    /// The unknowns' values, times `scale`.
    point: Vec<i128>,
    scale: i128,
}

impl Default for Simplex {
    fn default() -> Self {
        Simplex {
            rows: Vec::new(),
            columns: Vec::new(),
            point: Vec::new(),
            scale: 1,
        }
    }
}

impl Simplex {
    pub fn size(&self) -> usize {
        self.rows.len()
    }

    pub fn scale(&self) -> i128 {
        self.scale
    }

    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.columns.iter().map(|&(form, _)| form)
    }

    /// Adds an unknown, which is the form `form`.
    pub fn grow(&mut self, form: usize, value: i128) {
        self.rows.iter_mut().for_each(|row| row.entries.push(0));
        let mut entries = vec![0; self.size()];
        entries.push(1);
        self.rows.push(Row {
            entries,
            denominator: 1,
        });
        self.columns.push((form, value));
        self.point.push(value * self.scale);
    }

    /// Forgets all pivots, and starts again at a point. The form of each unknown comes with its value.
    pub fn restart(&mut self, point: impl Iterator<Item = (usize, i128)>) {
        *self = Simplex::default();
        point.for_each(|(form, value)| self.grow(form, value));
    }

    /// The value of a form at the point, times `scale`.
    pub fn scaled(&self, form: &Form) -> i128 {
        form.iter()
            .map(|&(unknown, coefficient)| coefficient * self.point[unknown])
            .sum()
    }

    pub fn satisfies(&self, forms: &[Form], literal: Literal) -> bool {
        sign(literal.side) * self.scaled(&forms[literal.side / 2]) >= literal.bound * self.scale
    }

    pub fn integers(&self) -> Option<Vec<i128>> {
        (self.scale == 1).then(|| self.point.clone())
    }

    /// The columns that have a fractional coefficient in a form, with their values.
    pub fn fractional_columns(&self, form: &Form) -> Result<Vec<(usize, i128)>, TooLarge> {
        let row = self.express(form, 1)?;
        let fractional = row
            .entries
            .iter()
            .zip(&self.columns)
            .filter(|(entry, _)| *entry % row.denominator != 0);
        Ok(fractional.map(|(_, &column)| column).collect())
    }

    /// Moves the point within the bounds of the trail, or returns bounds and factors whose sum is absurd.
    pub fn repair(
        &mut self,
        forms: &[Form],
        lower: &[i128],
        trail: &[Assignment],
        work: &mut u64,
    ) -> Result<Option<Vec<(i128, Literal)>>, TooLarge> {
        for round in 0..10_000 {
            *work += 12 * trail.len() as u64;
            let bounds = trail
                .iter()
                .map(|entry| entry.literal)
                .filter(|literal| lower[literal.side] == literal.bound);
            let Some(violated) = bounds
                .filter(|&literal| !self.satisfies(forms, literal))
                .min()
            else {
                return Ok(None);
            };
            let row = self.express(&forms[violated.side / 2], sign(violated.side))?;
            // The bound that keeps a column from raising the violated side.
            let stop = |column: usize| {
                let side = 2 * self.columns[column].0 + usize::from(row.entries[column] > 0);
                Literal {
                    side,
                    bound: lower[side],
                }
            };
            let used = || (0..self.size()).filter(|&column| row.entries[column] != 0);
            let movable = used().filter(|&column| {
                sign(stop(column).side) * self.columns[column].1 > stop(column).bound
            });
            // Roomy columns with unit entries keep the point integral. Bland's rule then ensures termination.
            let entering = movable.min_by_key(|&column| {
                let (form, value) = self.columns[column];
                let cramped = sign(stop(column).side) * value - stop(column).bound < LARGEST;
                let preference = (
                    form != violated.side / 2,
                    row.entries[column].abs(),
                    cramped,
                    usize::MAX - form,
                );
                ((round < 50).then_some(preference), form)
            });
            let Some(column) = entering else {
                let stops = used().map(|column| (row.entries[column].abs().into(), stop(column)));
                return Ok(Some(
                    stops.chain([(row.denominator.into(), violated)]).collect(),
                ));
            };
            *work += self.pivot(column, &row, violated)?;
        }
        Err(TooLarge)
    }

    /// A form, times `sign`, in terms of the columns.
    fn express(&self, form: &Form, sign: i128) -> Result<Row, TooLarge> {
        let denominator = form.iter().try_fold(1, |common: i64, &(unknown, _)| {
            Some(common.lcm(&self.rows[unknown].denominator))
                .filter(|&common| i128::from(common) < LARGEST_ENTRY)
        });
        let mut row = Row {
            entries: vec![0; self.size()],
            denominator: denominator.ok_or(TooLarge)?,
        };
        for &(unknown, coefficient) in form {
            let factor =
                sign * coefficient * i128::from(row.denominator / self.rows[unknown].denominator);
            if factor.abs() * form.len() as i128 >= LARGEST_ENTRY {
                return Err(TooLarge);
            }
            for (sum, entry) in row.entries.iter_mut().zip(&self.rows[unknown].entries) {
                *sum += factor as i64 * entry;
            }
        }
        row.reduce()?;
        Ok(row)
    }

    /// Puts the violated form, whose side is `row`, in place of a column and at its bound. Returns the work done.
    fn pivot(&mut self, column: usize, row: &Row, violated: Literal) -> Result<u64, TooLarge> {
        let pivot = row.entries[column];
        self.columns[column] = (violated.side / 2, sign(violated.side) * violated.bound);
        let mut values: Vec<(i128, i128)> = Vec::with_capacity(self.size());
        let mut changed = 2;
        for (other, &old) in self.rows.iter_mut().zip(&self.point) {
            let factor = other.entries[column] * pivot.signum();
            if factor == 0 {
                values.push((old, self.scale));
                continue;
            }
            changed += 1;
            for (entry, subtracted) in other.entries.iter_mut().zip(&row.entries) {
                *entry = *entry * pivot.abs() - factor * subtracted;
            }
            other.entries[column] = factor * row.denominator * sign(violated.side) as i64;
            other.denominator *= pivot.abs();
            other.reduce()?;
            let terms = other
                .entries
                .iter()
                .zip(&self.columns)
                .filter(|(entry, _)| **entry != 0);
            values.push((
                terms
                    .map(|(&entry, column)| i128::from(entry) * column.1)
                    .sum(),
                other.denominator.into(),
            ));
        }
        self.place(&mut values)?;
        Ok((40 + 5 * changed) * self.size() as u64)
    }

    /// Sets the point to these fractions.
    fn place(&mut self, values: &mut [(i128, i128)]) -> Result<(), TooLarge> {
        self.scale = 1;
        for (numerator, denominator) in values
            .iter_mut()
            .filter(|(_, denominator)| *denominator != 1)
        {
            let divisor = numerator.gcd(denominator);
            (*numerator, *denominator) = (*numerator / divisor, *denominator / divisor);
            if *denominator != 1 {
                self.scale = Some(self.scale.lcm(denominator))
                    .filter(|&scale| scale < LARGEST_ENTRY)
                    .ok_or(TooLarge)?;
            }
        }
        for (value, &mut (numerator, denominator)) in self.point.iter_mut().zip(values) {
            *value = numerator
                * if denominator == 1 {
                    self.scale
                } else {
                    self.scale / denominator
                };
            if value.abs() >= LARGEST << 10 {
                return Err(TooLarge);
            }
        }
        Ok(())
    }
}
