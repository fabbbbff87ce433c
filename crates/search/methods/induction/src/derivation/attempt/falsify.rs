//! Looks for values at which the goal is false. They save a search, and tell the user what to mend.

use super::Attempt;
use crate::derivation::failure::{NamedValues, Result, Unproved};
use crate::derivation::sample::{Sample, SampleEvaluator};
use crate::derivation::symbol::has_symbol;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::walk::Walk;
use std::collections::BTreeSet;

/// A value of a counterexample is replaced only by one below this.
const MAX_LOWERED: Int = 12;

impl Attempt<'_> {
    /// Fails with the least values found that falsify the goal, among so many samples and the solver's last model.
    pub fn try_to_falsify(&mut self, count: usize) -> Result<()> {
        let negated_goal = self.open_negated_goal()?;
        let model = self.model_as_sample();
        let mut samples = self.draw(&negated_goal, count)?;
        // The values of a model are large, and so its witnesses would be out of reach.
        if !negated_goal.has_all() {
            samples.extend(model);
        }
        samples.sort_by_key(|sample| sample.iter().map(|(_, value)| value.abs()).sum::<Int>());
        samples.dedup();

        for sample in samples {
            let mut extended = sample.clone();
            let mut evaluator = SampleEvaluator::new(&self.refutation.facts, &mut self.allowance);
            if !evaluator.holds(&negated_goal, &mut extended)? {
                continue;
            }
            let is_defined = evaluator.undefined == 0;
            let values = self.named_values(&extended, sample.len());
            if !self.goal.schema.witnesses().is_empty() {
                if is_defined || !has_symbol(self.goal.schema.statement().as_part()) {
                    return Err(no_witness(values).into());
                }
            } else if self.is_false_at(&sample) {
                if has_symbol(self.goal.schema.statement().as_part()) {
                    let least = self.lowered(sample);
                    return Err(Unproved::False(self.named_values(&least, least.len())).into());
                }
                return Err(Unproved::False(values).into());
            }
        }
        Ok(())
    }

    /// Few samples are drawn for a goal with symbols, so the least of them may be far from the least there is.
    fn lowered(&self, mut sample: Sample) -> Sample {
        for index in (0..sample.len()).rev().cycle().take(2 * sample.len()) {
            let mut lower = sample.clone();
            for value in 0..sample[index].1.min(MAX_LOWERED) {
                lower[index].1 = value;
                if self.is_false_at(&lower) {
                    sample = lower;
                    break;
                }
            }
        }
        sample
    }

    /// Absent unless the model has a value for every variable.
    fn model_as_sample(&mut self) -> Option<Sample> {
        let vars = [self.params, self.goal.schema.vars()].concat();
        let atoms = self.facts().vars(&vars);
        let values = self.refutation.clauses.values(&atoms)?;
        Some(vars.into_iter().zip(values).collect())
    }

    /// Whether the checker's evaluator, which goes through the whole of each range, finds the goal false too.
    fn is_false_at(&self, sample: &Sample) -> bool {
        let mut symbol_values = self.refutation.facts.symbol_values.borrow_mut();
        symbol_values.truth(self.goal.schema.statement(), sample) == Some(false)
    }

    /// At how many of so many samples, counting each once, the goal has a truth value and is true.
    pub fn count_true(&mut self, count: usize) -> Result<usize> {
        let negated_goal = self.open_negated_goal()?;
        let samples: BTreeSet<Sample> = (0..count)
            .map(|turn| self.sampler.any_sample(turn))
            .collect();
        let mut true_ones = 0;
        for mut sample in samples {
            let mut evaluator = SampleEvaluator::new(&self.refutation.facts, &mut self.allowance);
            if !evaluator.holds(&negated_goal, &mut sample)? && evaluator.undefined == 0 {
                true_ones += 1;
            }
        }
        Ok(true_ones)
    }

    /// So many values of the sample are those of free variables. Of these, the goal may leave some out.
    fn named_values(&self, sample: &Sample, free: usize) -> NamedValues {
        let mut values = Vec::new();
        for (index, &(var, value)) in sample.iter().enumerate() {
            if index >= free || self.goal.schema.statement().mentions(&[var]) {
                values.push((self.scope.name(var).into(), value));
            }
        }
        NamedValues(values)
    }
}

/// An `exists` with no bound cannot be seen to be false.
fn no_witness(values: NamedValues) -> Unproved {
    if values.0.is_empty() {
        Unproved::NoWitness
    } else {
        Unproved::NoWitnessAt(values)
    }
}
