//! The linear equations that some rows satisfy, by elimination in integers.

use super::column::Column;
use mexcert_problem::linear::Linear;
use mexcheck_language::arithmetic::{Int, gcd};

const MAX_COEFFICIENT: Int = 64;
/// An equation is dropped once a coefficient gets here. That only loses a guess, and keeps products within range.
const TOO_LARGE: Int = 1 << 40;

/// The columns, each times its coefficient, and the constant add up to zero.
pub struct Equation {
    pub coefficients: Vec<i64>,
    pub constant: i64,
}

impl Equation {
    /// Its left side, for these columns.
    pub fn linear_form(&self, columns: &[Column]) -> Linear {
        let multiples = self.coefficients.iter().zip(columns);
        let terms = multiples.map(|(factor, column)| (Int::from(*factor), column.formula.clone()));
        Linear::combination(terms, self.constant.into())
    }

    pub fn holds(&self, columns: &[Column], row: usize) -> bool {
        let multiples = self.coefficients.iter().zip(columns);
        let sum: i64 = multiples
            .map(|(factor, column)| factor * column.values[row])
            .sum();
        sum + self.constant == 0
    }
}

/// Those with small coefficients in a basis of the equations that hold in all these rows.
pub fn equations(columns: &[&[i64]], rows: &[usize]) -> Vec<Equation> {
    // The constant comes last, as the coefficient of a column of ones.
    let width = columns.len() + 1;
    let unit = |index| (0..width).map(|other| Int::from(other == index)).collect();
    let mut basis: Vec<Vec<Int>> = (0..width).map(unit).collect();
    let mut entries = Vec::new();
    for &row in rows {
        entries.clear();
        entries.extend(columns.iter().map(|column| Int::from(column[row])));
        entries.push(1);
        eliminate(&mut basis, &entries);
        if basis.is_empty() {
            break;
        }
    }
    basis.retain(|equation| equation.iter().all(|a| a.abs() <= MAX_COEFFICIENT));
    let equation = |factors: &Vec<Int>| Equation {
        coefficients: factors[..columns.len()].iter().map(|a| *a as i64).collect(),
        constant: factors[columns.len()] as i64,
    };
    basis.iter().map(equation).collect()
}

/// Leaves a basis of the equations that also hold of these entries.
fn eliminate(basis: &mut Vec<Vec<Int>>, entries: &[Int]) {
    let residual =
        |equation: &[Int]| -> Int { equation.iter().zip(entries).map(|(a, b)| a * b).sum() };
    let Some(index) = basis.iter().rposition(|equation| residual(equation) != 0) else {
        return;
    };
    let pivot = basis.remove(index);
    let pivot_residual = residual(&pivot);
    for equation in basis.iter_mut() {
        let own_residual = residual(equation);
        let mut divisor = 0;
        for (a, b) in equation.iter_mut().zip(&pivot) {
            *a = *a * pivot_residual - b * own_residual;
            divisor = gcd(divisor, a.abs());
        }
        for a in equation {
            *a /= divisor;
        }
    }
    basis.retain(|equation| equation.iter().all(|a| a.abs() < TOO_LARGE));
}
