//! An attempt that leaves the quantifiers, the definitions and the induction hypothesis to `instantiation`.

use super::Attempt;
use crate::derivation::facts::{FactId, Rule};
use crate::derivation::failure::{Failure, Result, Unproved};
use crate::derivation::goal::Descent;
use crate::derivation::instantiation::{Instantiation, Means};
use crate::derivation::refutation::Pattern;
use crate::derivation::write;
use mexcheck::proof::induction::Step;

/// Witnesses are chosen on so many samples, with at most so much work.
const SAMPLES: usize = 120;
const SAMPLING_WORK: u64 = 200_000_000;
/// More witnesses than this for one quantifier fit the samples by chance.
const MAX_WITNESSES: usize = 4;

/// How much an attempt draws on.
#[derive(Clone, Copy, PartialEq)]
pub enum Plan {
    /// The instances and the witnesses that the user gives.
    Advised,
    /// The definitions, and the induction hypothesis at the values before.
    PreviousValues,
    /// The lemmas, the definitions and the induction hypothesis, wherever they match.
    Matched,
    /// Those, and witnesses for the goal's own `exists` that samples suggest.
    Sampled,
}

impl Attempt<'_> {
    pub fn derive_by_instantiation(&mut self, plan: Plan) -> Result<Vec<Step>> {
        for lemma in self.goal.plain_lemmas(self.refutation.facts.schemas) {
            let pattern = Pattern::new(self.facts(), lemma)?;
            if pattern.is_about_xor() {
                self.refutation.patterns.push(pattern);
            }
        }
        let premises = match plan {
            Plan::PreviousValues => {
                let previous = self.smaller_values(Descent::Decrement)?;
                vec![
                    self.facts().make(Rule::NegatedGoal)?,
                    self.facts().make(Rule::Induct(previous))?,
                ]
            }
            Plan::Advised | Plan::Matched => vec![self.facts().make(Rule::NegatedGoal)?],
            Plan::Sampled => self.negations()?,
        };
        let means = match plan {
            Plan::Advised => Means::Advised,
            Plan::PreviousValues => Means::Definitions,
            Plan::Matched | Plan::Sampled => Means::All,
        };
        let mut search = Instantiation::new(
            self.goal,
            self.params,
            &premises,
            means,
            &mut self.refutation,
            &mut self.scope,
        )?;
        search.state_choices(&self.goal.advice.choices)?;
        match search.run(&mut self.allowance) {
            Ok(empty) => write::steps(
                &mut self.refutation.facts,
                &self.refutation.clauses,
                empty,
                &mut self.scope,
                &mut self.allowance,
            ),
            Err(Failure::Unproved(why)) if why.may_yield_to_more_search() => {
                let case = search.open_case()?.map(Box::new);
                Err(case.map_or(why, Unproved::Open).into())
            }
            Err(failure) => Err(failure),
        }
    }

    /// The negated goal and, if a few terms are witnesses at all samples, its instance at those.
    fn negations(&mut self) -> Result<Vec<FactId>> {
        let opened = self.open_negated_goal()?;
        let held_back = self.allowance.hold_back_all_but(SAMPLING_WORK);
        let mut negations = Vec::new();
        let result = self.draw(&opened, SAMPLES).and_then(|samples| {
            self.samples = samples;
            negations.push(self.obtain_from_goal(Rule::NegatedGoal)?);
            negations.extend(self.at_sampled_witnesses(negations[0])?);
            Ok(())
        });
        self.allowance.give_back(held_back);
        if let Err(Failure::Stop(stop)) = result {
            return Err(Failure::Stop(stop));
        }
        if negations.is_empty() {
            negations.push(self.facts().make(Rule::NegatedGoal)?);
        }
        Ok(negations)
    }

    fn at_sampled_witnesses(&mut self, mut fact: FactId) -> Result<Option<FactId>> {
        while let Some(lists) = self.witnesses(fact, &[], &[])? {
            if lists.iter().any(|list| list.len() > MAX_WITNESSES) {
                return Ok(None);
            }
            fact = self.obtain_from_goal(Rule::Witness(fact, lists))?;
        }
        Ok(Some(fact))
    }
}
