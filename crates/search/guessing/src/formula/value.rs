//! A term for Grundy values.

use super::pool::{Pool, shape, spread};
use super::write::{number, plus, weight};
use super::{linear, nim_sum, period};
use crate::Subject;
use mexcert_problem::{Fuel, Stop};
use mexcheck::language::{Expr, Op};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// A plain term, or one each for the quotient and the remainder by some modulus.
pub fn fit(pool: &Pool, rows: &[usize], fuel: &mut Fuel) -> Result<Option<Expr>, Stop> {
    if let Some(term) = plain(pool, rows, &pool.values, fuel)? {
        return Ok(Some(term));
    }
    for modulus in &pool.moduli {
        let part = |op: fn(i64, i64) -> i64| {
            pool.values
                .iter()
                .map(|v| op(*v, modulus.values[0]))
                .collect::<Vec<_>>()
        };
        if let Some(high) =
            plain(pool, rows, &part(i64::div_euclid), fuel)?.filter(|high| *high != number(0))
            && let Some(low) = plain(pool, rows, &part(i64::rem_euclid), fuel)?
        {
            return Ok(Some(Expr::op(
                Op::Add,
                [low, Expr::op(Op::Mul, [modulus.expr.clone(), high])],
            )));
        }
    }
    Ok(None)
}

fn plain(
    pool: &Pool,
    rows: &[usize],
    target: &[i64],
    fuel: &mut Fuel,
) -> Result<Option<Expr>, Stop> {
    if rows.iter().all(|row| target[*row] == target[rows[0]]) {
        return Ok(Some(number(target[rows[0]])));
    }
    fuel.burn((120 * pool.terms.len() + 10 * rows.len()) as u64)?;
    let found = [
        sum(pool, rows, target),
        affine(pool, rows, target),
        nim_sum(pool, rows, target, fuel)?,
    ];
    Ok(found
        .into_iter()
        .flatten()
        .min_by_key(weight)
        .or_else(|| by_residue(pool, rows, target)))
}

/// One term of the pool, or the sum or difference of two, and a constant.
fn sum(pool: &Pool, rows: &[usize], target: &[i64]) -> Option<Expr> {
    let some = spread(rows);
    let shapes: Vec<i64> = pool
        .terms
        .iter()
        .map(|term| shape(&term.values, &some))
        .collect();
    let by_shape: FxHashMap<i64, _> = shapes.iter().copied().zip(&pool.terms).rev().collect();
    let wanted = shape(target, &some);
    let offset = |value: &dyn Fn(usize) -> i64| {
        let offset = target[rows[0]] - value(rows[0]);
        (pool.is_small(offset) && rows.iter().all(|row| value(*row) + offset == target[*row]))
            .then_some(offset)
    };
    let mut alike = pool
        .terms
        .iter()
        .zip(&shapes)
        .filter(|(_, shape)| **shape == wanted);
    let single =
        alike.find_map(|(term, _)| Some(plus(term.expr.clone(), offset(&|row| term.values[row])?)));
    let pair = |index: usize, op, sign: i64| {
        let (a, b) = (
            by_shape.get(&wanted.wrapping_sub(shapes[index].wrapping_mul(sign)))?,
            &pool.terms[index],
        );
        let offset = offset(&|row| a.values[row] + sign * b.values[row])?;
        Some(plus(Expr::op(op, [a.expr.clone(), b.expr.clone()]), offset))
    };
    let pairs = || {
        (0..shapes.len())
            .flat_map(|index| [pair(index, Op::Add, 1), pair(index, Op::Sub, -1)])
            .flatten()
    };
    single.or_else(|| pairs().take(8).min_by_key(weight))
}

fn affine(pool: &Pool, rows: &[usize], target: &[i64]) -> Option<Expr> {
    let columns: Vec<&[i64]> = [target]
        .into_iter()
        .chain(pool.coordinates.iter().map(|x| &x.values[..]))
        .collect();
    let equation = linear::equations(&columns, rows)
        .into_iter()
        .find(|equation| equation[0] != 0)?;
    let rest: Vec<i64> = equation[1..]
        .iter()
        .map(|a| -a * equation[0].signum())
        .collect();
    let term = linear::term(pool, &rest, rest[rest.len() - 1]);
    Some(if equation[0].abs() == 1 {
        term
    } else {
        Expr::op(Op::Div, [term, number(equation[0].abs())])
    })
}

fn nim_sum(
    pool: &Pool,
    rows: &[usize],
    target: &[i64],
    fuel: &mut Fuel,
) -> Result<Option<Expr>, Stop> {
    for offset in [0, 1, -1] {
        let shifted: Vec<i64> = target.iter().map(|value| value - offset).collect();
        if let Some(sum) = nim_sum::find(pool, rows, &shifted, fuel)? {
            let rest = Some(sum.value(rows[0]) ^ shifted[rows[0]]).filter(|rest| *rest != 0);
            let whole = rest.into_iter().fold(sum.expr(), |sum, rest| {
                Expr::op(Op::Xor, [sum, number(rest)])
            });
            return Ok(Some(plus(whole, offset)));
        }
    }
    Ok(None)
}

/// A value for each remainder of some term.
fn by_residue(pool: &Pool, rows: &[usize], target: &[i64]) -> Option<Expr> {
    pool.residues
        .iter()
        .filter(|(_, modulus)| rows.len() as i64 > 4 * modulus)
        .find_map(|(residue, _)| {
            let mut values = BTreeMap::new();
            let is_function = rows.iter().all(|row| {
                *values.entry(residue.values[*row]).or_insert(target[*row]) == target[*row]
            });
            is_function
                .then(|| period::lookup(&residue.expr, values.into_iter(), None, Subject::Grundy))?
        })
}
