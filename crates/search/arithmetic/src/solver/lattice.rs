//! The form to split on when the point is not integral.
//!
//! Splitting on single unknowns never refutes `x = 2a, x = 2b + 1`. A change of variables that brings the rows to
//! triangular form finds `a - b`, which the first rows alone pin to a fraction.

use super::simplex::Simplex;
use super::{Form, TooLarge};

/// An integer form whose value at the point is a fraction, and which is a rational combination of as few leading rows
/// as can be. The rows span the whole space.
pub fn fractional_form(rows: &[&Form], simplex: &Simplex) -> Result<Form, TooLarge> {
    let size = simplex.size();
    // Each new variable: its coefficient in every row, and its definition by the unknowns.
    let mut variables: Vec<(Vec<i32>, Vec<i32>)> = vec![(vec![0; rows.len()], vec![0; size]); size];
    for (unknown, (_, definition)) in variables.iter_mut().enumerate() {
        definition[unknown] = 1;
    }
    for (row, form) in rows.iter().enumerate() {
        for &(unknown, coefficient) in *form {
            variables[unknown].0[row] = coefficient.try_into().map_err(|_| TooLarge)?;
        }
    }
    for row in 0..rows.len() {
        while let Some(least) = (0..variables.len())
            .filter(|&v| variables[v].0[row] != 0)
            .min_by_key(|&v| variables[v].0[row].unsigned_abs())
        {
            let (column, mut definition) = variables.remove(least);
            let mut alone = true;
            for (other, other_definition) in
                variables.iter_mut().filter(|(other, _)| other[row] != 0)
            {
                let quotient = i64::from(other[row]) / i64::from(column[row]);
                add_multiple(&mut other[row..], -quotient, &column[row..])?;
                add_multiple(&mut definition, quotient, other_definition)?;
                alone &= other[row] == 0;
            }
            if !alone {
                variables.push((column, definition));
                continue;
            }
            let form: Form = definition
                .iter()
                .map(|&c| i128::from(c))
                .enumerate()
                .filter(|&(_, c)| c != 0)
                .collect();
            if simplex.scaled(&form) % simplex.scale() != 0 {
                return Ok(form);
            }
        }
    }
    Err(TooLarge)
}

fn add_multiple(target: &mut [i32], factor: i64, source: &[i32]) -> Result<(), TooLarge> {
    for (sum, &term) in target
        .iter_mut()
        .zip(source)
        .filter(|(_, term)| **term != 0)
    {
        *sum = (i64::from(*sum) + factor * i64::from(term))
            .try_into()
            .map_err(|_| TooLarge)?;
    }
    Ok(())
}
