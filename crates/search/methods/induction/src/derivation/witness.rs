//! Terms for the variables that a goal asks to exist. In the negated goal, those are the variables of the `all`s.
//!
//! At each sample some value works. The witnesses are a few simple combinations of the `goal_terms` that between them
//! work at all samples.

mod goal_terms;
mod set_cover;
pub mod thinning;

pub use goal_terms::{GoalTerms, at_multiples};

use super::failure::Result;
use super::normal_form::shifted;
use super::sample::{Opened, OpenedQuantifier, Sample, SampleEvaluator};
use mexcheck::proof::induction::{Polynomial, Quantifier};
use mexcheck_language::arithmetic::Int;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

/// More terms than this for one variable suggest that they fit the samples by chance.
const FEW: usize = 3;
/// More than this nearly always do.
const MANY: usize = 6;
/// Sums and differences are tried of so many terms.
const MAX_PAIRED: usize = 24;
/// Larger values are not combined, so that nothing overflows.
const LARGEST_VALUE: u128 = 1 << 60;

pub struct Witnesses {
    /// The terms for each outermost `all`.
    pub terms: Vec<Vec<Polynomial>>,
    pub work_at_all_samples: bool,
}

impl Witnesses {
    pub fn are_doubtful(&self) -> bool {
        !self.work_at_all_samples || self.terms.iter().any(|list| list.len() > MANY)
    }
}

/// `terms[first] + sign * terms[second] + shift`.
#[derive(Clone, Copy)]
struct Combination {
    first: usize,
    second: usize,
    sign: Int,
    shift: Int,
}

impl Combination {
    fn value(self, term_values: &[Option<Int>]) -> Option<Int> {
        let first = term_values[self.first]?;
        let second = term_values[self.second]?;
        if first.unsigned_abs().max(second.unsigned_abs()) >= LARGEST_VALUE {
            return None;
        }
        Some(first + self.sign * second + self.shift)
    }

    fn term(self, terms: &[Polynomial]) -> Result<Polynomial> {
        Ok(shifted(&terms[self.first], self.shift)?.plus(self.sign, &terms[self.second])?)
    }
}

struct Selection {
    /// The combinations for each quantifier.
    combinations: Vec<Vec<Combination>>,
    meets_every_need: bool,
}

impl Selection {
    fn size(&self) -> usize {
        self.combinations.iter().map(Vec::len).sum()
    }

    fn is_convincing(&self) -> bool {
        self.meets_every_need && self.combinations.iter().all(|list| list.len() <= FEW)
    }

    fn is_better_than(&self, other: &Selection) -> bool {
        !other.meets_every_need || (self.meets_every_need && self.size() < other.size())
    }
}

/// A sample that has to be refuted, by an instance of any one of these quantifiers.
struct Need {
    sample: Sample,
    quantifiers: Vec<usize>,
    term_values: Vec<Option<Int>>,
}

pub struct WitnessSearch<'s> {
    negated_goal: &'s Opened,
    quantifiers: Vec<&'s OpenedQuantifier>,
    /// The offsets of the goal's substitutions come first.
    terms: Vec<Polynomial>,
    /// The sign that goes with each of those offsets.
    signs: Vec<Int>,
}

impl<'s> WitnessSearch<'s> {
    /// The witnesses are to be made of these terms, which come simplest first.
    pub fn new(negated_goal: &'s Opened, goal_terms: &GoalTerms, others: Vec<Polynomial>) -> Self {
        let mut terms = Vec::new();
        let mut signs = Vec::new();
        for substitution in &goal_terms.substitutions {
            terms.push(substitution.offset.clone());
            signs.push(substitution.sign);
        }
        terms.extend(others);
        WitnessSearch {
            negated_goal,
            quantifiers: negated_goal.outermost(Quantifier::All),
            terms,
            signs,
        }
    }

    pub fn choose(&self, evaluator: &mut SampleEvaluator, samples: &[Sample]) -> Result<Witnesses> {
        let mut needs = self.needs(evaluator, samples)?;
        let mut combinations = self.substituted_terms();
        let mut best = self.select(evaluator, &mut needs, &combinations)?;
        if !best.is_convincing() {
            combinations.extend(self.sums_and_differences());
            let wider = self.select(evaluator, &mut needs, &combinations)?;
            if wider.is_better_than(&best) {
                best = wider;
            }
        }
        let mut terms = Vec::new();
        for list in &best.combinations {
            let list = list.iter().map(|combination| combination.term(&self.terms));
            terms.push(list.collect::<Result<_>>()?);
        }
        Ok(Witnesses {
            terms,
            work_at_all_samples: best.meets_every_need,
        })
    }

    fn substituted_terms(&self) -> Vec<Combination> {
        let mut combinations = Vec::new();
        for shift in [0, 1, -1, 2, -2] {
            for (first, &sign) in self.signs.iter().enumerate() {
                for second in self.signs.len()..self.terms.len() {
                    combinations.push(Combination {
                        first,
                        second,
                        sign,
                        shift,
                    });
                }
            }
        }
        combinations
    }

    fn sums_and_differences(&self) -> Vec<Combination> {
        let paired = self.terms.len().min(MAX_PAIRED);
        let mut combinations = Vec::new();
        for shift in [0, 1, -1] {
            for sign in [-1, 1] {
                for first in 0..paired {
                    combinations.extend((0..paired).map(|second| Combination {
                        first,
                        second,
                        sign,
                        shift,
                    }));
                }
            }
        }
        combinations
    }

    fn needs(&self, evaluator: &mut SampleEvaluator, samples: &[Sample]) -> Result<Vec<Need>> {
        let mut needs = Vec::new();
        for mut sample in samples.iter().cloned() {
            if !evaluator.may_hold(self.negated_goal, &mut sample)? {
                continue;
            }
            let groups = self.quantifier_groups(evaluator, &mut sample)?;
            evaluator.spend(100 * self.terms.len() as u64)?;
            let term_values: Vec<Option<Int>> = self
                .terms
                .iter()
                .map(|term| evaluator.term(term, &sample))
                .collect();
            for quantifiers in groups {
                needs.push(Need {
                    sample: sample.clone(),
                    quantifiers,
                    term_values: term_values.clone(),
                });
            }
        }
        Ok(needs)
    }

    /// To refute the sample, one quantifier of each group needs an instance that is false there.
    fn quantifier_groups(
        &self,
        evaluator: &mut SampleEvaluator,
        sample: &mut Sample,
    ) -> Result<Vec<Vec<usize>>> {
        let mut decisive = Vec::new();
        for (index, quantifier) in self.quantifiers.iter().enumerate() {
            if !evaluator.may_hold_without(self.negated_goal, sample, quantifier)? {
                decisive.push(index);
            }
        }
        if !decisive.is_empty() {
            return Ok(vec![decisive]);
        }
        // Several must fail together, so each that can fail needs its term.
        let mut groups = Vec::new();
        for (index, quantifier) in self.quantifiers.iter().enumerate() {
            if !evaluator.quantified_holds(quantifier, &mut sample.clone())? {
                groups.push(vec![index]);
            }
        }
        Ok(groups)
    }

    fn select(
        &self,
        evaluator: &mut SampleEvaluator,
        needs: &mut [Need],
        combinations: &[Combination],
    ) -> Result<Selection> {
        let count = self.quantifiers.len();
        // For each combination at each quantifier, the needs that it meets.
        let mut needs_met = vec![Vec::new(); combinations.len() * count];
        for (number, need) in needs.iter_mut().enumerate() {
            for quantifier in need.quantifiers.clone() {
                for index in self.refuting(evaluator, need, quantifier, combinations)? {
                    needs_met[index * count + quantifier].push(number);
                }
            }
        }
        let cover = set_cover::greedy(&needs_met, needs.len(), evaluator)?;
        let mut chosen = vec![Vec::new(); count];
        for set in cover.sets {
            chosen[set % count].push(combinations[set / count]);
        }
        Ok(Selection {
            combinations: chosen,
            meets_every_need: cover.is_complete,
        })
    }

    /// The indices of the combinations that make the body of the quantifier false at the need's sample.
    fn refuting(
        &self,
        evaluator: &mut SampleEvaluator,
        need: &mut Need,
        quantifier: usize,
        combinations: &[Combination],
    ) -> Result<Vec<usize>> {
        evaluator.spend(25 * combinations.len() as u64)?;
        let OpenedQuantifier { var, body, .. } = self.quantifiers[quantifier];
        let length = need.sample.len();
        let mut truth_by_value = BTreeMap::new();
        let mut indices = Vec::new();
        for (index, combination) in combinations.iter().enumerate() {
            let Some(value) = combination.value(&need.term_values) else {
                continue;
            };
            let body_holds = match truth_by_value.entry(value) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    need.sample.push((*var, value));
                    let truth = evaluator.holds(body, &mut need.sample)?;
                    need.sample.truncate(length);
                    *new.insert(truth)
                }
            };
            if !body_holds {
                indices.push(index);
            }
        }
        Ok(indices)
    }
}
