//! Looks for values at which the goal is false. They save a search, and tell the user what to mend.

use super::Attempt;
use crate::derivation::failure::{NamedValues, Result, Unproved};
use crate::derivation::sample::{Sample, SampleEvaluator};
use mexcert_problem::budget;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::walk::Walk;

/// The steps for which the checker's evaluator looks at one sample.
const CONFIRMING_WORK: u64 = 1_000_000;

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
            let values = self.named_values(&extended, sample.len());
            if !self.goal.schema.witnesses().is_empty() {
                return Err(no_witness(values).into());
            }
            if self.is_false_at(&sample) {
                return Err(Unproved::False(values).into());
            }
        }
        Ok(())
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
        let budget = budget(CONFIRMING_WORK);
        let mut evaluator = Evaluator::new(&budget);
        for (param, value) in self.refutation.facts.normalizer.values() {
            if let Some(value) = value.as_constant() {
                evaluator.set(*param, value);
            }
        }
        for (var, value) in sample {
            evaluator.set(*var, *value);
        }
        matches!(evaluator.holds(self.goal.schema.statement()), Ok(false))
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
