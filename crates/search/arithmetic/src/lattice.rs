//! The form to split on when the point is not integral.
//!
//! Splitting on single unknowns never refutes `x = 2a, x = 2b + 1`. A change of variables that brings the rows to
//! triangular form finds `a - b`, which the first rows alone pin to a fraction.

use crate::clause::Form;
use crate::limits::{GaveUp, Result};
use crate::simplex::Simplex;

/// One of the new variables. Each step keeps them integers just where the unknowns are.
struct Variable {
    /// Its coefficient in each row.
    in_rows: Vec<i32>,
    /// The coefficient of each unknown in it.
    definition: Vec<i32>,
}

impl Variable {
    fn form(&self) -> Form {
        let coefficients = self
            .definition
            .iter()
            .map(|&coefficient| i128::from(coefficient));
        coefficients
            .enumerate()
            .filter(|&(_, coefficient)| coefficient != 0)
            .collect()
    }
}

/// An integer form whose value at the point is a fraction, and which is a rational combination of as few leading rows
/// as can be. The rows span the whole space.
pub fn fractional_form(rows: &[&Form], simplex: &Simplex) -> Result<Form> {
    let mut variables = unknowns_as_variables(rows, simplex.size())?;
    for row in 0..rows.len() {
        if let Some(variable) = isolate(&mut variables, row)? {
            let form = variable.form();
            if simplex.is_fractional(&form) {
                return Ok(form);
            }
        }
    }
    Err(GaveUp::TooLarge)
}

fn unknowns_as_variables(rows: &[&Form], size: usize) -> Result<Vec<Variable>> {
    let mut variables = Vec::with_capacity(size);
    for unknown in 0..size {
        let mut definition = vec![0; size];
        definition[unknown] = 1;
        variables.push(Variable {
            in_rows: vec![0; rows.len()],
            definition,
        });
    }
    for (row, form) in rows.iter().enumerate() {
        for &(unknown, coefficient) in *form {
            variables[unknown].in_rows[row] =
                coefficient.try_into().map_err(|_| GaveUp::TooLarge)?;
        }
    }
    Ok(variables)
}

/// Runs Euclid's algorithm on a row until only one of the variables is in it, if any is, and takes that one out.
fn isolate(variables: &mut Vec<Variable>, row: usize) -> Result<Option<Variable>> {
    loop {
        let present = (0..variables.len()).filter(|&index| variables[index].in_rows[row] != 0);
        let Some(index) = present.min_by_key(|&index| variables[index].in_rows[row].unsigned_abs())
        else {
            return Ok(None);
        };
        let mut least = variables.remove(index);
        let mut is_alone = true;
        for other in variables.iter_mut().filter(|other| other.in_rows[row] != 0) {
            let quotient = i64::from(other.in_rows[row]) / i64::from(least.in_rows[row]);
            add_multiple(&mut other.in_rows[row..], -quotient, &least.in_rows[row..])?;
            add_multiple(&mut least.definition, quotient, &other.definition)?;
            is_alone &= other.in_rows[row] == 0;
        }
        if is_alone {
            return Ok(Some(least));
        }
        variables.push(least);
    }
}

fn add_multiple(target: &mut [i32], factor: i64, source: &[i32]) -> Result<()> {
    for (sum, &summand) in target.iter_mut().zip(source) {
        if summand != 0 {
            let exact = i64::from(*sum) + factor * i64::from(summand);
            *sum = exact.try_into().map_err(|_| GaveUp::TooLarge)?;
        }
    }
    Ok(())
}
