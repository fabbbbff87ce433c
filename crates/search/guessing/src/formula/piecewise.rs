//! A formula in pieces, each under a guard.
//!
//! The rows are split by each guard. If no split has a formula on both sides, the largest side that has one is taken,
//! and the other is split again.

use super::fit::{Fitted, fit};
use super::sample::Sample;
use super::write::{negated, weight};
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::tree::Condition;
use std::cmp::Reverse;

/// A formula has at most so many `if`s around its pieces.
const MAX_GUARDS: usize = 3;

/// What came of splitting some rows by each guard.
pub struct Splits<F> {
    /// From the splits with a formula on both sides.
    complete: Vec<F>,
    /// From those with a formula on one side only.
    sides: Vec<Side<F>>,
}

pub struct Side<F> {
    pub guard: Condition,
    pub formula: F,
    rows: Vec<usize>,
    other_rows: Vec<usize>,
}

impl<F> Side<F> {
    /// Its rows whose value is not 0. They are what a formula has to explain.
    fn nonzero_rows(&self, sample: &Sample) -> impl Iterator<Item = usize> {
        self.rows
            .iter()
            .copied()
            .filter(|row| sample.values[*row] != 0)
    }
}

impl<F: Fitted> Splits<F> {
    pub fn new(sample: &Sample, rows: &[usize], fuel: &mut Fuel) -> Result<Self, Stop> {
        let mut complete = Vec::new();
        let mut sides = Vec::new();
        for guard in &sample.guards {
            let (yes, no): (Vec<usize>, Vec<usize>) =
                rows.iter().partition(|row| guard.values[**row] == 1);
            if yes.is_empty() || no.is_empty() {
                continue;
            }
            match (fit(sample, &yes, fuel)?, fit(sample, &no, fuel)?) {
                (Some(then), Some(otherwise)) => {
                    complete.push(F::choice(&guard.formula, then, otherwise));
                }
                (Some(formula), None) => sides.push(Side {
                    guard: guard.formula.clone(),
                    formula,
                    rows: yes,
                    other_rows: no,
                }),
                (None, Some(formula)) => sides.push(Side {
                    guard: negated(&guard.formula),
                    formula,
                    rows: no,
                    other_rows: yes,
                }),
                (None, None) => {}
            }
        }
        Ok(Splits { complete, sides })
    }

    /// A formula for all the rows.
    pub fn joined(&self, sample: &Sample, fuel: &mut Fuel) -> Result<Option<F>, Stop> {
        self.joined_with(MAX_GUARDS, sample, fuel)
    }

    fn joined_with(
        &self,
        guards: usize,
        sample: &Sample,
        fuel: &mut Fuel,
    ) -> Result<Option<F>, Stop> {
        if !self.complete.is_empty() || guards == 1 {
            return Ok(self
                .complete
                .iter()
                .min_by_key(|formula| weight(*formula))
                .cloned());
        }
        let size = |side: &&Side<F>| (side.nonzero_rows(sample).count(), side.rows.len());
        let Some(largest) = self.sides.iter().min_by_key(|side| Reverse(size(side))) else {
            return Ok(None);
        };
        let rest = Splits::new(sample, &largest.other_rows, fuel)?;
        let otherwise = rest.joined_with(guards - 1, sample, fuel)?;
        Ok(
            otherwise
                .map(|otherwise| F::choice(&largest.guard, largest.formula.clone(), otherwise)),
        )
    }

    /// The sides whose formula is no constant and says something far from the origin, largest first.
    pub fn worth_showing(self, sample: &Sample) -> Vec<Side<F>> {
        let mut sides = self.sides;
        sides.retain(|side| {
            !side.formula.is_constant() && side.nonzero_rows(sample).any(|row| sample.is_far(row))
        });
        sides.sort_by_key(|side| Reverse(side.nonzero_rows(sample).count()));
        sides
    }
}
