//! A rational point within given bounds on linear forms, or a sum of those bounds that is absurd.
//!
//! The point is where as many forms as there are unknowns, the columns, take integer values. Only the unknowns have
//! rows, so a form that is not bounded at the moment costs nothing.

use crate::clause::{Form, FormId, Literal, Multiple, Side};
use crate::limits::{GaveUp, LARGEST, Result};
use crate::trail::Trail;
use num_integer::Integer;
use std::cmp::Reverse;

/// Entries and denominators stay below this, so that a pivot does not overflow.
const LARGEST_ENTRY: i64 = 1 << 30;
const MAX_PIVOTS: usize = 10_000;
/// After so many pivots the least form is always taken, which is Bland's rule, and ensures an end.
const PIVOTS_BY_PREFERENCE: usize = 50;

/// A linear combination of the columns, over a positive denominator.
struct Row {
    entries: Vec<i64>,
    denominator: i64,
}

impl Row {
    /// Divides by the common factor, and refuses a row that is still large.
    fn reduce(&mut self) -> Result<()> {
        let mut divisor = self.denominator;
        for entry in &self.entries {
            if divisor == 1 {
                break;
            }
            divisor = divisor.gcd(entry);
        }
        if divisor > 1 {
            for entry in &mut self.entries {
                *entry /= divisor;
            }
            self.denominator /= divisor;
        }
        let sizes = self.entries.iter().map(|entry| entry.abs());
        if sizes.fold(self.denominator, i64::max) >= LARGEST_ENTRY {
            return Err(GaveUp::TooLarge);
        }
        Ok(())
    }

    fn value(&self, columns: &[Column]) -> Fraction {
        let mut numerator = 0;
        for (&entry, column) in self.entries.iter().zip(columns) {
            if entry != 0 {
                numerator += i128::from(entry) * column.value;
            }
        }
        Fraction {
            numerator,
            denominator: self.denominator.into(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Column {
    pub form: FormId,
    pub value: i128,
}

struct Fraction {
    numerator: i128,
    denominator: i128,
}

pub struct Simplex {
    /// Each unknown in terms of the columns.
    rows: Vec<Row>,
    columns: Vec<Column>,
    /// The values of the unknowns, times `scale`.
    point: Vec<i128>,
    /// The least common denominator of those values.
    scale: i128,
}

impl Default for Simplex {
    fn default() -> Simplex {
        Simplex {
            rows: Vec::new(),
            columns: Vec::new(),
            point: Vec::new(),
            scale: 1,
        }
    }
}

/// The point.
impl Simplex {
    /// The number of unknowns.
    pub fn size(&self) -> usize {
        self.rows.len()
    }

    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The form is the one that is just the new unknown.
    pub fn add_unknown(&mut self, form: FormId, value: i128) {
        for row in &mut self.rows {
            row.entries.push(0);
        }
        let mut entries = vec![0; self.size()];
        entries.push(1);
        self.rows.push(Row {
            entries,
            denominator: 1,
        });
        self.columns.push(Column { form, value });
        self.point.push(value * self.scale);
    }

    fn scaled_value(&self, form: &Form) -> i128 {
        let mut sum = 0;
        for &(unknown, coefficient) in form {
            sum += coefficient * self.point[unknown];
        }
        sum
    }

    /// The value of a form at the point, rounded down.
    pub fn floor(&self, form: &Form) -> i128 {
        self.scaled_value(form).div_euclid(self.scale)
    }

    pub fn is_fractional(&self, form: &Form) -> bool {
        self.scaled_value(form) % self.scale != 0
    }

    pub fn satisfies(&self, forms: &[Form], Literal { side, bound }: Literal) -> bool {
        side.sign() * self.scaled_value(&forms[side.form()]) >= bound * self.scale
    }

    pub fn integer_point(&self) -> Option<Vec<i128>> {
        (self.scale == 1).then(|| self.point.clone())
    }

    /// The columns that have a fractional coefficient in a form.
    pub fn fractional_columns(&self, form: &Form) -> Result<Vec<Column>> {
        let row = self.express(form, 1)?;
        let mut columns = Vec::new();
        for (entry, column) in row.entries.iter().zip(&self.columns) {
            if entry % row.denominator != 0 {
                columns.push(*column);
            }
        }
        Ok(columns)
    }

    /// A form, times the sign, in terms of the columns.
    fn express(&self, form: &Form, sign: i128) -> Result<Row> {
        let mut denominator: i64 = 1;
        for &(unknown, _) in form {
            denominator = denominator.lcm(&self.rows[unknown].denominator);
            if denominator >= LARGEST_ENTRY {
                return Err(GaveUp::TooLarge);
            }
        }
        let mut entries = vec![0; self.size()];
        for &(unknown, coefficient) in form {
            let own = &self.rows[unknown];
            let factor = sign * coefficient * i128::from(denominator / own.denominator);
            if factor.abs() * form.len() as i128 >= LARGEST_ENTRY.into() {
                return Err(GaveUp::TooLarge);
            }
            for (sum, entry) in entries.iter_mut().zip(&own.entries) {
                *sum += factor as i64 * entry;
            }
        }
        let mut row = Row {
            entries,
            denominator,
        };
        row.reduce()?;
        Ok(row)
    }
}

/// Moving the point.
impl Simplex {
    /// Moves the point within the bounds of the trail, or returns multiples of bounds whose sum is absurd.
    pub fn meet_bounds(
        &mut self,
        forms: &[Form],
        trail: &Trail,
        work: &mut u64,
    ) -> Result<Option<Vec<Multiple>>> {
        for pivots in 0..MAX_PIVOTS {
            *work += 12 * trail.entries().len() as u64;
            let Some(violated) = self.least_violated(forms, trail) else {
                return Ok(None);
            };
            let row = self.express(&forms[violated.side.form()], violated.side.sign())?;
            let Some(column) = self.column_to_move(&row, violated, trail, pivots) else {
                return Ok(Some(self.absurd_sum(&row, violated, trail)));
            };
            *work += self.pivot(column, &row, violated)?;
        }
        Err(GaveUp::TooLarge)
    }

    fn least_violated(&self, forms: &[Form], trail: &Trail) -> Option<Literal> {
        let literals = trail.entries().iter().map(|entry| entry.literal);
        let current = literals.filter(|literal| trail.lower_bound(literal.side) == literal.bound);
        current
            .filter(|literal| !forms[literal.side.form()].is_empty())
            .filter(|&literal| !self.satisfies(forms, literal))
            .min()
    }

    /// The bound that a column meets if it is moved so as to raise the row.
    fn opposing_bound(&self, row: &Row, column: usize, trail: &Trail) -> Literal {
        let form = self.columns[column].form;
        let side = if row.entries[column] > 0 {
            Side::negative(form)
        } else {
            Side::positive(form)
        };
        let bound = trail.lower_bound(side);
        Literal { side, bound }
    }

    /// How far a column is from that bound.
    fn room(&self, row: &Row, column: usize, trail: &Trail) -> i128 {
        let Literal { side, bound } = self.opposing_bound(row, column, trail);
        side.sign() * self.columns[column].value - bound
    }

    /// A column that can raise the row, which is the side of the violated literal.
    fn column_to_move(
        &self,
        row: &Row,
        violated: Literal,
        trail: &Trail,
        pivots: usize,
    ) -> Option<usize> {
        let movable = (0..self.size())
            .filter(|&column| row.entries[column] != 0 && self.room(row, column, trail) > 0);
        if pivots >= PIVOTS_BY_PREFERENCE {
            return movable.min_by_key(|&column| self.columns[column].form);
        }
        // Columns with no bound and a small entry keep the point integral.
        movable.min_by_key(|&column| {
            let form = self.columns[column].form;
            let is_another_form = form != violated.side.form();
            let is_bounded = self.room(row, column, trail) < LARGEST;
            (
                is_another_form,
                row.entries[column].abs(),
                is_bounded,
                Reverse(form),
            )
        })
    }

    /// No column can raise the row, so their bounds add up to one on the row that contradicts the violated literal.
    fn absurd_sum(&self, row: &Row, violated: Literal, trail: &Trail) -> Vec<Multiple> {
        let mut sum = Vec::new();
        for (column, &entry) in row.entries.iter().enumerate() {
            if entry != 0 {
                sum.push(Multiple {
                    factor: entry.unsigned_abs() as u32,
                    literal: self.opposing_bound(row, column, trail),
                });
            }
        }
        sum.push(Multiple {
            factor: row.denominator as u32,
            literal: violated,
        });
        sum
    }

    /// Puts the violated form, whose side is the row, in place of a column and at its bound. Returns the work done.
    fn pivot(&mut self, column: usize, row: &Row, violated: Literal) -> Result<u64> {
        let pivot = row.entries[column];
        let sign = violated.side.sign();
        self.columns[column] = Column {
            form: violated.side.form(),
            value: sign * violated.bound,
        };
        let mut values = Vec::with_capacity(self.size());
        let mut changed_rows = 0;
        for (other, &scaled_value) in self.rows.iter_mut().zip(&self.point) {
            let factor = other.entries[column] * pivot.signum();
            if factor == 0 {
                values.push(Fraction {
                    numerator: scaled_value,
                    denominator: self.scale,
                });
                continue;
            }
            for (entry, subtracted) in other.entries.iter_mut().zip(&row.entries) {
                *entry = *entry * pivot.abs() - factor * subtracted;
            }
            other.entries[column] = factor * row.denominator * sign as i64;
            other.denominator *= pivot.abs();
            other.reduce()?;
            values.push(other.value(&self.columns));
            changed_rows += 1;
        }
        self.set_point(values)?;
        Ok((50 + 5 * changed_rows) * self.size() as u64)
    }

    fn set_point(&mut self, mut values: Vec<Fraction>) -> Result<()> {
        self.scale = 1;
        // Most values are integers, and division is slow.
        for value in values.iter_mut().filter(|value| value.denominator != 1) {
            let divisor = value.numerator.gcd(&value.denominator);
            value.numerator /= divisor;
            value.denominator /= divisor;
            if value.denominator != 1 {
                self.scale = self.scale.lcm(&value.denominator);
            }
            if self.scale >= LARGEST_ENTRY.into() {
                return Err(GaveUp::TooLarge);
            }
        }
        for (scaled, value) in self.point.iter_mut().zip(values) {
            let factor = match value.denominator {
                1 => self.scale,
                denominator => self.scale / denominator,
            };
            *scaled = value.numerator * factor;
            if scaled.abs() >= LARGEST << 10 {
                return Err(GaveUp::TooLarge);
            }
        }
        Ok(())
    }
}
