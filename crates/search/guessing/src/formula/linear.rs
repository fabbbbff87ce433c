//! The linear equations that some rows satisfy, by elimination in integers.

use super::pool::Pool;
use super::write::{number, plus, times};
use mexcheck_language::arithmetic::{Int, gcd};
use mexcheck::language::{Expr, Op};

const MAX_COEFFICIENT: Int = 64;

/// Coefficients for the columns and then a constant, with which every row sums to zero. They are a basis.
pub fn equations(columns: &[&[i64]], rows: &[usize]) -> Vec<Vec<i64>> {
    let unit = |index| {
        (0..=columns.len())
            .map(|other| Int::from(other == index))
            .collect()
    };
    let mut basis: Vec<Vec<Int>> = (0..=columns.len()).map(unit).collect();
    for row in rows {
        let entries = || {
            columns
                .iter()
                .map(|column| Int::from(column[*row]))
                .chain([1])
        };
        let residual = |equation: &[Int]| {
            equation
                .iter()
                .zip(entries())
                .map(|(a, b)| a * b)
                .sum::<Int>()
        };
        let Some(index) = basis.iter().rposition(|equation| residual(equation) != 0) else {
            continue;
        };
        let pivot = basis.remove(index);
        for equation in &mut basis {
            let (own, other) = (residual(equation), residual(&pivot));
            equation
                .iter_mut()
                .zip(&pivot)
                .for_each(|(a, b)| *a = *a * other - b * own);
            let divisor = equation.iter().fold(0, |divisor, a| gcd(divisor, a.abs()));
            equation.iter_mut().for_each(|a| *a /= divisor);
        }
        // Dropping an equation only loses a guess, and keeps the products above within range.
        basis.retain(|equation| equation.iter().all(|a| a.abs() < 1 << 40));
        if basis.is_empty() {
            break;
        }
    }
    basis.retain(|equation| equation.iter().all(|a| a.abs() <= MAX_COEFFICIENT));
    basis
        .iter()
        .map(|equation| equation.iter().map(|a| *a as i64).collect())
        .collect()
}

/// The coordinates whose coefficients have this sign, times their sizes.
pub fn side(pool: &Pool, coefficients: &[i64], sign: i64) -> Option<Expr> {
    let terms = pool
        .coordinates
        .iter()
        .zip(coefficients)
        .filter(|(_, a)| a.signum() == sign);
    terms
        .map(|(x, a)| times(a.abs(), x.expr.clone()))
        .reduce(|sum, term| Expr::op(Op::Add, [sum, term]))
}

/// The coordinates times their coefficients, plus the constant.
pub fn term(pool: &Pool, coefficients: &[i64], constant: i64) -> Expr {
    let positive = side(pool, coefficients, 1).map_or(number(constant), |sum| plus(sum, constant));
    side(pool, coefficients, -1)
        .into_iter()
        .fold(positive, |sum, negative| Expr::op(Op::Sub, [sum, negative]))
}
