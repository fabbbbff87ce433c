//! The short terms and guards that formulas are made of. Among those that are as easy to read, the earlier is preferred.

use super::column::{Column, distinct};
use mexcheck_language::arithmetic::Binary::{
    Add, BitAnd, BitOr, Div, Max, Min, Mod, Mul, Sub, Xor,
};
use mexcheck_language::arithmetic::{Binary, Unary};
use mexcheck_language::tree::Condition;

/// With more coordinates, only neighbours are paired.
const MAX_PAIRED: usize = 4;

/// A term's remainder by a constant.
pub struct Residue {
    pub column: Column,
    pub modulus: i64,
}

/// At least one coordinate, and the pairs of them that terms are made of.
pub struct Coordinates<'a> {
    all: &'a [Column],
    pairs: Vec<[&'a Column; 2]>,
}

impl<'a> Coordinates<'a> {
    pub fn new(all: &'a [Column]) -> Self {
        let reach = if all.len() <= MAX_PAIRED {
            MAX_PAIRED
        } else {
            1
        };
        let mut pairs = Vec::new();
        for (index, a) in all.iter().enumerate() {
            pairs.extend(all[index + 1..].iter().take(reach).map(|b| [a, b]));
        }
        Coordinates { all, pairs }
    }

    pub fn pair_count(&self) -> usize {
        self.pairs.len()
    }

    /// The coordinates, and their sums, differences and extremes.
    pub fn plain(&self) -> Vec<Column> {
        let mut terms = self.all.to_vec();
        for [a, b] in &self.pairs {
            for op in [Add, Min, Max] {
                terms.extend(a.binary(op, b));
            }
            terms.extend(b.binary(Sub, a));
            terms.extend(a.binary(Sub, b));
            terms.extend(a.distance(b));
        }
        for op in [Add, Min, Max, Xor] {
            terms.extend(self.combined(op));
        }
        terms.extend(self.median());
        distinct(terms)
    }

    /// What a nim-sum may be taken of: coordinates shifted or scaled, and the gaps between them.
    pub fn operands(&self, moduli: &[Column]) -> Vec<Column> {
        let mut terms = Vec::new();
        for x in self.all {
            terms.push(x.clone());
            for shift in [1, 2] {
                terms.extend(x.with_number(Sub, shift));
                terms.extend(x.with_number(Add, shift));
            }
            for modulus in moduli {
                terms.extend(x.binary(Div, modulus));
                terms.extend(x.binary(Mod, modulus));
                terms.extend(modulus.binary(Mul, x));
                terms.extend(x.binary(Add, modulus));
                terms.extend(x.binary(Sub, modulus));
                for op in [Add, Sub] {
                    let shifted = x.with_number(op, 1);
                    terms.extend(shifted.and_then(|shifted| shifted.binary(Div, modulus)));
                }
            }
        }
        for [a, b] in &self.pairs {
            for gap in [b.binary(Sub, a), a.binary(Sub, b)].into_iter().flatten() {
                if gap.values.iter().all(|value| *value >= 0) {
                    terms.extend(gap.with_number(Sub, 1));
                    terms.push(gap);
                }
            }
        }
        distinct(terms)
    }

    /// Adds quotients and odd parts of the plain terms, and bitwise operations on pairs.
    pub fn with_rarer_terms(
        &self,
        mut terms: Vec<Column>,
        plain: &[Column],
        moduli: &[Column],
    ) -> Vec<Column> {
        for term in plain {
            for modulus in moduli {
                terms.extend(term.binary(Div, modulus));
            }
            terms.extend(term.unary(Unary::OddPart));
            let successor = term.with_number(Add, 1);
            terms.extend(successor.and_then(|successor| successor.unary(Unary::OddPart)));
        }
        for [a, b] in &self.pairs {
            terms.extend(a.binary(BitAnd, b));
            terms.extend(a.binary(BitOr, b));
        }
        distinct(terms)
    }

    pub fn guards(&self) -> Vec<Column<Condition>> {
        // Beside a flag, such as whether a pass is left, the least coordinate is only an obscure name for the flag.
        let is_flag = |x: &Column| x.values.iter().all(|value| *value <= 1);
        let least = self.combined(Min).filter(|_| !self.all.iter().any(is_flag));
        let mut guards = Vec::new();
        for term in self.all.iter().chain(&least) {
            guards.extend(is_near_its_least(term, 0));
            guards.extend(is_near_its_least(term, 1));
            guards.extend(is_even(term));
        }
        if let Some(greatest) = self.combined(Max) {
            for distance in [1, 2, 3, 7] {
                guards.extend(is_near_its_least(&greatest, distance));
            }
        }
        guards.extend(self.combined(Add).as_ref().and_then(is_even));
        for [a, b] in &self.pairs {
            guards.push(a.at_most(b));
            guards.push(a.equals(b));
            guards.extend(a.distance(b).map(|gap| gap.at_most(&gap.number(1))));
        }
        distinct(guards)
    }

    /// The operation on all the coordinates.
    fn combined(&self, op: Binary) -> Option<Column> {
        let mut result = self.all[0].clone();
        for x in &self.all[1..] {
            result = result.binary(op, x)?;
        }
        Some(result)
    }

    fn median(&self) -> Option<Column> {
        let [a, b, c] = self.all else {
            return None;
        };
        let lower = a.binary(Min, b)?;
        let upper = a.binary(Max, b)?;
        lower.binary(Max, &upper.binary(Min, c)?)
    }
}

/// The terms, their doubles and their `floor_phi`s.
pub fn scaled(plain: &[Column]) -> Vec<Column> {
    let mut terms = Vec::new();
    for term in plain {
        terms.push(term.clone());
        terms.extend(term.number(2).binary(Mul, term));
        terms.extend(term.unary(Unary::FloorPhi));
    }
    distinct(terms)
}

pub fn residues(plain: &[Column], moduli: &[Column]) -> Vec<Residue> {
    let mut residues = Vec::new();
    for divisor in moduli {
        let modulus = divisor.values[0];
        let columns = plain.iter().filter_map(|term| term.binary(Mod, divisor));
        for column in distinct(columns.collect()) {
            residues.push(Residue { column, modulus });
        }
    }
    residues
}

fn is_near_its_least(term: &Column, distance: i64) -> Option<Column<Condition>> {
    let least = term.values.iter().min()?;
    let bound = term.number(least + distance);
    Some(if distance == 0 {
        term.equals(&bound)
    } else {
        term.at_most(&bound)
    })
}

fn is_even(term: &Column) -> Option<Column<Condition>> {
    Some(term.with_number(Mod, 2)?.equals(&term.number(0)))
}
