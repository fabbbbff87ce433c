//! Formulas and periods that are read off the tables: for all positions, or failing that for some.

use super::{Discovery, FULL_EFFORT, Pattern, STEP_FUEL, attempted};
use crate::conjecture::{Conjecture, LeastPeriod};
use crate::finding::Finding;
use crate::proposer::Effort;
use mexcert_guessing::Subject;
use mexcert_guessing::formula::{self, Period, Piece, Pieces};
use mexcert_schedule::{Activity, Failure};
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck_language::tree::Condition;
use std::time::Duration;

/// The search for formulas in pieces ends once it has failed at so many samples.
const PIECEWISE_SAMPLES: usize = 2;
/// A formula as short as `n mod (k + 1) = 0` shows its period.
const MAX_PLAIN_SIZE: u64 = 7;
/// A longer formula for a periodic sequence says less than its period does.
const MAX_PERIODIC_SIZE: u64 = 120;
/// For the proof of a partial pattern.
const LESSER_EFFORT: Effort = Effort {
    rounds: 6,
    time: Duration::from_secs(20),
};

/// Formulas for some positions of a sample that has no formula for all.
pub(super) struct Partial {
    sample: usize,
    pieces: Vec<Piece>,
}

impl Discovery<'_> {
    /// Returns what was found for some of the samples that are still without a formula.
    pub(super) fn try_formulas(&mut self) -> Result<Vec<Partial>, Failure> {
        let mut partial = Vec::new();
        for pieces in [Pieces::One, Pieces::Several] {
            for sample in 0..self.samples.len() {
                if self.samples[sample].is_described || partial.len() == PIECEWISE_SAMPLES {
                    continue;
                }
                self.announce(Activity::SeekingFormula);
                let table = &self.samples[sample].table;
                let found = formula::describe(table, pieces, &mut self.fuel(STEP_FUEL));
                let found = attempted(found)?.unwrap_or_default();
                match found.whole {
                    Some(formula) => self.try_formula(sample, formula)?,
                    None => _ = self.try_period(sample)?,
                }
                if matches!(pieces, Pieces::Several) && !self.samples[sample].is_described {
                    partial.push(Partial {
                        sample,
                        pieces: found.parts,
                    });
                }
            }
        }
        Ok(partial)
    }

    fn try_formula(&mut self, sample: usize, formula: ValueFormula) -> Result<(), Failure> {
        self.formulas.push(formula.clone());
        let is_periodic = formula.size() > MAX_PLAIN_SIZE && self.try_period(sample)?;
        if is_periodic && formula.size() > MAX_PERIODIC_SIZE {
            return Ok(());
        }
        let table = &self.samples[sample].table;
        let conjecture = Conjecture::describing(table, formula, Condition::truth(true));
        self.try_description(Pattern::Formula, conjecture, sample, None)
    }

    /// Returns whether the table has a period.
    fn try_period(&mut self, sample: usize) -> Result<bool, Failure> {
        let table = &self.samples[sample].table;
        let Some(Some(period)) = attempted(Period::of(table, &mut self.fuel(STEP_FUEL)))? else {
            return Ok(false);
        };
        let least = LeastPeriod {
            period: period.length.into(),
            preperiod: period.start.into(),
        };
        let heap = &table.instance.coordinates()[0];
        let conjecture = Conjecture::period(self.subject, heap, least, period.gain.into());
        self.try_description(Pattern::Period, conjecture, sample, Some(least))?;
        Ok(true)
    }

    pub(super) fn try_partial_patterns(&mut self, partial: Partial) -> Result<(), Failure> {
        let sample = partial.sample;
        if self.subject == Subject::Outcome {
            let table = &self.samples[sample].table;
            if let Some(Some(fact)) =
                attempted(formula::necessary(table, &mut self.fuel(STEP_FUEL)))?
            {
                let body = Condition::p(table.instance.coordinates()).implies(fact);
                self.try_partial_pattern(
                    Pattern::Necessary,
                    &Conjecture::everywhere(body),
                    sample,
                )?;
            }
        }
        for Piece { guard, formula } in partial.pieces {
            let conjecture = Conjecture::describing(&self.samples[sample].table, formula, guard);
            self.try_partial_pattern(Pattern::InPart, &conjecture, sample)?;
        }
        Ok(())
    }

    fn try_partial_pattern(
        &mut self,
        pattern: Pattern,
        conjecture: &Conjecture,
        sample: usize,
    ) -> Result<(), Failure> {
        if self.reported.contains(&pattern) {
            return Ok(());
        }
        // What follows from an automaton has a proof, which is worth the wait.
        let effort = if self.samples[sample].is_described {
            FULL_EFFORT
        } else {
            LESSER_EFFORT
        };
        if let Some(claimed) = self.claim(pattern, conjecture, sample, effort)? {
            (self.report)(Finding::Claim {
                claim: claimed.claim,
                period: None,
            });
            self.reported.push(pattern);
        }
        Ok(())
    }
}
