//! Nim-sums of shifted or scaled coordinates.
//!
//! Each operand gets a hash that is linear over the bits, so the hash of a nim-sum is the nim-sum of the hashes, and
//! sums of up to four operands are found by matching halves.

use super::column::{Column, spread};
use super::sample::Sample;
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::tree::Term;
use mexcheck_language::walk::Walk;
use rustc_hash::{FxHashMap, FxHashSet};

/// So many halves are kept for each hash, and so many sums are checked on all rows.
const KEPT: usize = 3;
const CHECKED: usize = 12;
/// Two halves have at most so many operands.
const MAX_MATCHED: usize = 4;

pub struct NimSum<'a> {
    operands: Vec<&'a Column>,
}

impl NimSum<'_> {
    pub fn value(&self, row: usize) -> i64 {
        self.operands
            .iter()
            .fold(0, |sum, operand| sum ^ operand.values[row])
    }

    pub fn term(&self) -> Term {
        let operands = self.operands.iter().map(|operand| operand.formula.clone());
        let sum = operands.reduce(|sum, operand| Term::binary(Binary::Xor, sum, operand));
        sum.unwrap_or(Term::number(0))
    }

    fn size(&self) -> u64 {
        self.operands
            .iter()
            .map(|operand| operand.formula.size() + 1)
            .sum()
    }

    fn hash(&self, rows: &[usize]) -> u64 {
        self.operands
            .iter()
            .fold(0, |sum, operand| sum ^ hash(&operand.values, rows))
    }
}

/// One operand, or two with no coordinate in common.
#[derive(Clone, Copy)]
struct Half<'a> {
    first: &'a Column,
    second: Option<&'a Column>,
    hash: u64,
    uses: u64,
}

impl<'a> Half<'a> {
    fn operands(&self) -> impl Iterator<Item = &'a Column> {
        std::iter::once(self.first).chain(self.second)
    }
}

/// The shortest nim-sum of two or more operands whose xor with the target is the same in all these rows.
pub fn find<'a>(
    sample: &'a Sample,
    rows: &[usize],
    target: &[i64],
    fuel: &mut Fuel,
) -> Result<Option<NimSum<'a>>, Stop> {
    let few_rows = spread(rows);
    let wanted = hash(target, &few_rows);
    let singles = distinct_operands(sample, &few_rows);
    fuel.burn((100 * sample.operands.len() + 40 * singles.len().pow(2)) as u64)?;

    let mut sums = uniform(sample);
    sums.retain(|sum| sum.hash(&few_rows) == wanted);
    sums.extend(matching(&with_pairs(singles), wanted));
    fuel.burn(400 * sums.len() as u64)?;

    sums.sort_by_key(NimSum::size);
    for mut sum in sums.into_iter().take(CHECKED) {
        let rest = |row: &usize| sum.value(*row) ^ target[*row];
        let constant = rest(&rows[0]);
        if rows.iter().all(|row| rest(row) == constant) {
            sum.operands.sort_by_key(|operand| operand.uses);
            return Ok(Some(sum));
        }
    }
    Ok(None)
}

/// The operands that vary in these rows, without those that repeat an earlier one in the same coordinates.
fn distinct_operands<'a>(sample: &'a Sample, rows: &[usize]) -> Vec<Half<'a>> {
    let mut seen = FxHashSet::default();
    let mut singles = Vec::new();
    for operand in &sample.operands {
        let hash = hash(&operand.values, rows);
        if hash != 0 && seen.insert((operand.uses, hash)) {
            singles.push(Half {
                first: operand,
                second: None,
                hash,
                uses: operand.uses,
            });
        }
    }
    singles
}

fn with_pairs(singles: Vec<Half>) -> Vec<Half> {
    let mut halves = singles.clone();
    for (index, b) in singles.iter().enumerate() {
        for a in singles[..index].iter().filter(|a| a.uses & b.uses == 0) {
            halves.push(Half {
                first: a.first,
                second: Some(b.first),
                hash: a.hash ^ b.hash,
                uses: a.uses | b.uses,
            });
        }
    }
    halves
}

/// The sums of two halves that have no coordinate in common, and together have this hash.
fn matching<'a>(halves: &[Half<'a>], wanted: u64) -> Vec<NimSum<'a>> {
    let mut by_hash: FxHashMap<u64, [Option<&Half>; KEPT]> = FxHashMap::default();
    for half in halves {
        let slots = by_hash.entry(half.hash).or_default();
        if let Some(free) = slots.iter_mut().find(|slot| slot.is_none()) {
            *free = Some(half);
        }
    }
    let mut sums = Vec::new();
    for half in halves {
        let Some(slots) = by_hash.get(&(half.hash ^ wanted)) else {
            continue;
        };
        for other in slots.iter().flatten() {
            if other.uses & half.uses == 0 {
                let operands = half.operands().chain(other.operands()).collect();
                sums.push(NimSum { operands });
            }
        }
    }
    sums
}

/// With more coordinates than two halves hold: the sums that treat all of them alike.
fn uniform(sample: &Sample) -> Vec<NimSum<'_>> {
    if sample.coordinates.len() <= MAX_MATCHED {
        return Vec::new();
    }
    let first = &sample.coordinates[0];
    let mut sums = Vec::new();
    for model in sample
        .operands
        .iter()
        .filter(|operand| operand.uses == first.uses)
    {
        let like_model = |coordinate: &Column| {
            let renamed = model.formula.rewrite_terms(|term| {
                if term == first.formula {
                    coordinate.formula.clone()
                } else {
                    term
                }
            });
            sample
                .operands
                .iter()
                .find(|operand| operand.formula == renamed)
        };
        let operands: Option<Vec<&Column>> = sample.coordinates.iter().map(like_model).collect();
        sums.extend(operands.map(|operands| NimSum { operands }));
    }
    sums
}

/// It ignores an xor with a constant. Between rows it takes a step of a xorshift generator, which is linear and loses
/// no bit.
fn hash(values: &[i64], rows: &[usize]) -> u64 {
    let mut hash: u64 = 0;
    for &row in rows {
        hash ^= hash << 13;
        hash ^= hash >> 7;
        hash ^= hash << 17;
        hash ^= (values[row] ^ values[rows[0]]) as u64;
    }
    hash
}
