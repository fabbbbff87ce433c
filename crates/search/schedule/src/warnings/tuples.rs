//! A fixed, endless supply of tuples: mostly small numbers, some large ones, and some near the statement's numerals.

use mexcert_problem::formulas::{in_rules, terms};
use mexcert_problem::scatter::Scatter;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Part, Term};

/// The ends of the ranges from which the entries of a tuple are drawn, one for the whole tuple.
const SCALES: [usize; 8] = [4, 8, 2, 16, 3, 64, 6, 4096];

pub struct SampleTuples<'a> {
    scatter: Scatter,
    numerals: &'a [Int],
}

/// The numerals that the statement has, and the values of `--set`.
pub fn numerals(statement: &Statement) -> Vec<Int> {
    let mut formulas = in_rules(&statement.game);
    formulas
        .extend([&statement.admits, &statement.covers, &statement.claim.body].map(Part::Condition));
    let mut numerals = vec![0];
    numerals.extend(terms(formulas).filter_map(Term::as_number));
    numerals.sort_unstable();
    numerals.dedup();
    numerals
}

impl<'a> SampleTuples<'a> {
    pub fn new(numerals: &'a [Int]) -> SampleTuples<'a> {
        SampleTuples {
            scatter: Scatter::new(),
            numerals,
        }
    }

    pub fn tuple(&mut self, length: usize) -> Vec<Int> {
        let scale = SCALES[self.scatter.below(SCALES.len())];
        let mut tuple: Vec<Int> = (0..length).map(|_| self.entry(scale)).collect();
        // Many games keep their coordinates in order.
        match self.scatter.below(4) {
            0 => tuple.sort_unstable(),
            1 => tuple.sort_unstable_by(|a, b| b.cmp(a)),
            _ => {}
        }
        tuple
    }

    /// True about every other time.
    pub fn toss(&mut self) -> bool {
        self.scatter.below(2) == 0
    }

    fn entry(&mut self, scale: usize) -> Int {
        let offset = self.scatter.below(scale) as Int;
        if self.scatter.below(4) > 0 {
            return offset;
        }
        let numeral = self.numerals[self.scatter.below(self.numerals.len())];
        numeral.saturating_add(offset - 1).max(0)
    }
}
