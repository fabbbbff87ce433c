//! Nim-sums of shifted or scaled coordinates.
//!
//! Each operand gets a hash that is linear over the bits, so the hash of a nim-sum is the nim-sum of the hashes, and
//! sums of up to four operands are found by matching pairs.

use super::pool::{Pool, Term, spread};
use mexcert_problem::{Fuel, Stop};
use mexcheck::language::{Expr, Op};
use rustc_hash::{FxHashMap, FxHashSet};

/// So many sums are kept for each hash, and so many are checked on all rows.
const KEPT: usize = 3;
const CHECKED: usize = 12;

pub struct NimSum<'a>(Vec<&'a Term>);

impl NimSum<'_> {
    pub fn value(&self, row: usize) -> i64 {
        self.0
            .iter()
            .fold(0, |sum, operand| sum ^ operand.values[row])
    }

    pub fn expr(&self) -> Expr {
        let operands = self.0.iter().map(|operand| operand.expr.clone());
        operands
            .reduce(|sum, operand| Expr::op(Op::Xor, [sum, operand]))
            .unwrap_or_else(|| Expr::num(0))
    }
}

/// The shortest nim-sum of two or more operands whose xor with the target is the same in all these rows.
pub fn find<'a>(
    pool: &'a Pool,
    rows: &[usize],
    target: &[i64],
    fuel: &mut Fuel,
) -> Result<Option<NimSum<'a>>, Stop> {
    let some = spread(rows);
    let hash = |values: &[i64]| {
        some.iter().fold(0, |hash, row| {
            mix(hash) ^ (values[*row] ^ values[some[0]]) as u64
        })
    };
    let mut seen = FxHashSet::default();
    let hashed = pool
        .operands
        .iter()
        .map(|operand| (operand, hash(&operand.values)));
    let operands: Vec<_> = hashed
        .filter(|(operand, hash)| *hash != 0 && seen.insert((operand.uses, *hash)))
        .collect();
    fuel.burn((100 * pool.operands.len() + 40 * operands.len().pow(2)) as u64)?;

    // One operand, or two with no coordinate in common.
    let mut halves: Vec<(u64, usize, Option<usize>)> = operands
        .iter()
        .zip(0..)
        .map(|(a, i)| (a.1, i, None))
        .collect();
    for (j, b) in operands.iter().enumerate() {
        let apart = operands[..j]
            .iter()
            .zip(0..)
            .filter(|(a, _)| a.0.uses & b.0.uses == 0);
        halves.extend(apart.map(|(a, i)| (a.1 ^ b.1, i, Some(j))));
    }
    let mut by_hash: FxHashMap<u64, [Option<usize>; KEPT]> = FxHashMap::default();
    for (index, half) in halves.iter().enumerate() {
        if let Some(free) = by_hash
            .entry(half.0)
            .or_default()
            .iter_mut()
            .find(|slot| slot.is_none())
        {
            *free = Some(index);
        }
    }
    let members = |&(_, i, j): &(u64, usize, Option<usize>)| {
        [Some(i), j].into_iter().flatten().map(|i| operands[i].0)
    };
    let uses = |half| members(half).fold(0, |uses, operand| uses | operand.uses);
    let (wanted, mut sums) = (hash(target), uniform(pool));
    for half in &halves {
        let others = by_hash
            .get(&(half.0 ^ wanted))
            .into_iter()
            .flatten()
            .flatten()
            .map(|index| &halves[*index]);
        let apart = others.filter(|other| uses(other) & uses(half) == 0);
        sums.extend(apart.map(|other| members(half).chain(members(other)).collect()));
    }
    sums.retain(|sum| {
        sum.iter()
            .fold(wanted, |rest, operand| rest ^ hash(&operand.values))
            == 0
    });
    fuel.burn(400 * sums.len() as u64)?;
    sums.sort_by_key(|sum| {
        sum.iter()
            .map(|operand| operand.expr.size() + 1)
            .sum::<u64>()
    });
    let ordered = sums.into_iter().take(CHECKED).map(|mut sum| {
        sum.sort_by_key(|operand| operand.uses);
        NimSum(sum)
    });
    let rest = |sum: &NimSum, row: usize| sum.value(row) ^ target[row];
    Ok(ordered
        .into_iter()
        .find(|sum| rows.iter().all(|row| rest(sum, *row) == rest(sum, rows[0]))))
}

/// With many coordinates: the sums that treat all of them alike.
fn uniform(pool: &Pool) -> Vec<Vec<&Term>> {
    let first = &pool.coordinates[0];
    let like = |model: &Term, coordinate: &Term| {
        let expr = model.expr.rewrite(&|expr| {
            if expr == first.expr {
                coordinate.expr.clone()
            } else {
                expr
            }
        });
        pool.operands.iter().find(|operand| operand.expr == expr)
    };
    let models = pool
        .operands
        .iter()
        .filter(|operand| pool.coordinates.len() > 4 && operand.uses == first.uses);
    models
        .filter_map(|model| {
            pool.coordinates
                .iter()
                .map(|coordinate| like(model, coordinate))
                .collect()
        })
        .collect()
}

/// A step of a xorshift generator, which is linear and loses no bit.
fn mix(mut hash: u64) -> u64 {
    hash ^= hash << 13;
    hash ^= hash >> 7;
    hash ^ hash << 17
}
