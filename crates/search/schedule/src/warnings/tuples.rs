//! A fixed, endless scatter of tuples: mostly small numbers, some large ones, and some near the statement's numerals.

use mexcert_problem::expr::{in_rules, subexpressions};
use mexcheck_language::arithmetic::Int;
use mexcheck::language::Kind;
use mexcheck::statement::Statement;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// The ends of the ranges from which the entries of a tuple are drawn, one for the whole tuple.
const SCALES: [u32; 8] = [4, 8, 2, 16, 3, 64, 6, 4096];

pub struct Scatter<'a> {
    random: Pcg32,
    numerals: &'a [Int],
}

/// The numerals that the statement has, and the values of `--set`.
pub fn numerals(statement: &Statement) -> Vec<Int> {
    let of_claim = [&statement.admits, &statement.covers, &statement.claim.body];
    let mut numerals = vec![0];
    for part in subexpressions(in_rules(&statement.game).chain(of_claim)) {
        if let Kind::Num(value) = part.kind() {
            numerals.push(*value);
        }
    }
    numerals.sort_unstable();
    numerals.dedup();
    numerals
}

impl<'a> Scatter<'a> {
    pub fn new(numerals: &'a [Int]) -> Scatter<'a> {
        Scatter {
            random: Pcg32::seed_from_u64(0),
            numerals,
        }
    }

    pub fn tuple(&mut self, length: usize) -> Vec<Int> {
        let scale = SCALES[self.random.random_range(0..SCALES.len())];
        let mut tuple: Vec<Int> = (0..length).map(|_| self.entry(scale)).collect();
        // Many games keep their coordinates in order.
        match self.random.random_range(0..4) {
            0 => tuple.sort_unstable(),
            1 => tuple.sort_unstable_by(|a, b| b.cmp(a)),
            _ => {}
        }
        tuple
    }

    pub fn toss(&mut self) -> bool {
        self.random.random()
    }

    fn entry(&mut self, scale: u32) -> Int {
        let offset = Int::from(self.random.random_range(0..scale));
        if self.random.random_ratio(3, 4) {
            return offset;
        }
        let index = self.random.random_range(0..self.numerals.len());
        self.numerals[index].saturating_add(offset - 1).max(0)
    }
}
