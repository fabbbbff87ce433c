//! Terms for the variables that a goal asks to exist.
//!
//! At each sample some value works. The witnesses are a few simple terms that between them work at all samples.

use crate::facts::shifted;
use crate::failure::{Meter, Result};
use crate::sample::{Evaluator, Sample, Test};
use mexcheck_language::arithmetic::Int;
use mexcheck::induction::normal::Atom;
use mexcheck::induction::polynomial::Polynomial;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

const MAX_WITNESSES: usize = 24;
/// More terms than this for one variable suggest that they fit the samples by chance.
const FEW: usize = 3;
/// Sums and differences are tried of so many terms.
const MAX_PAIRED: usize = 24;

/// `terms[first] + sign * terms[second] + shift`.
#[derive(Clone, Copy)]
struct Combination {
    first: usize,
    second: usize,
    sign: Int,
    shift: Int,
}

/// The choice of terms for the outermost `all`s of a negated goal.
pub struct Cover<'c> {
    pub test: &'c Test,
    pub terms: &'c [Polynomial],
    /// The first terms are the offsets of frames with these signs.
    pub signs: &'c [Int],
}

/// Combinations, each with the quantifier that it is for.
struct Selection {
    picks: Vec<(usize, Combination)>,
    /// Whether they meet every need.
    is_complete: bool,
}

impl Selection {
    fn is_crowded(&self) -> bool {
        let count = |quantifier| {
            self.picks
                .iter()
                .filter(|(other, _)| *other == quantifier)
                .count()
        };
        self.picks
            .iter()
            .any(|&(quantifier, _)| count(quantifier) > FEW)
    }
}

/// A sample that has to be refuted, by an instance of any one of these quantifiers.
struct Need {
    sample: Sample,
    quantifiers: Vec<usize>,
    values: Vec<Option<Int>>,
}

impl Cover<'_> {
    /// The terms for each quantifier, and whether they serve at all samples.
    pub fn choose(
        &self,
        atoms: &[Atom],
        samples: &[Sample],
        meter: &mut Meter,
    ) -> Result<(Vec<Vec<Polynomial>>, bool)> {
        let mut evaluator = Evaluator { atoms, meter };
        let mut needs = self.needs(&mut evaluator, samples)?;
        let mut combinations = Vec::new();
        for shift in [0, 1, -1, 2, -2] {
            for (first, &sign) in self.signs.iter().enumerate() {
                let seconds = self.signs.len()..self.terms.len();
                combinations.extend(seconds.map(|second| Combination {
                    first,
                    second,
                    sign,
                    shift,
                }));
            }
        }
        let mut chosen = self.greedy(&mut evaluator, &mut needs, &combinations)?;
        if !chosen.is_complete || chosen.is_crowded() {
            let paired = self.terms.len().min(MAX_PAIRED);
            for (shift, sign) in [0, 1, -1]
                .into_iter()
                .flat_map(|shift| [(shift, -1), (shift, 1)])
            {
                let pairs =
                    (0..paired).flat_map(|first| (0..paired).map(move |second| (first, second)));
                combinations.extend(pairs.map(|(first, second)| Combination {
                    first,
                    second,
                    sign,
                    shift,
                }));
            }
            let wider = self.greedy(&mut evaluator, &mut needs, &combinations)?;
            if !chosen.is_complete || wider.is_complete && wider.picks.len() < chosen.picks.len() {
                chosen = wider;
            }
        }
        let mut terms = vec![Vec::new(); self.test.quantifiers(false).len()];
        for (
            quantifier,
            Combination {
                first,
                second,
                sign,
                shift,
            },
        ) in chosen.picks
        {
            terms[quantifier]
                .push(shifted(&self.terms[first], shift)?.plus(sign, &self.terms[second])?);
        }
        Ok((terms, chosen.is_complete))
    }

    fn needs(&self, evaluator: &mut Evaluator, samples: &[Sample]) -> Result<Vec<Need>> {
        let (quantifiers, mut needs) = (self.test.quantifiers(false), Vec::new());
        for mut sample in samples.iter().cloned() {
            if !evaluator.holds_without(self.test, &mut sample, &[])? {
                continue;
            }
            let mut decisive = Vec::new();
            for (index, quantifier) in quantifiers.iter().enumerate() {
                decisive.extend(
                    (!evaluator.holds_without(self.test, &mut sample, &[quantifier.var])?)
                        .then_some(index),
                );
            }
            // If no one quantifier decides, several must fail together, and each that can fail needs its term.
            let mut groups = vec![decisive];
            if groups[0].is_empty() {
                groups.clear();
                for (index, quantifier) in quantifiers.iter().enumerate() {
                    groups.extend(
                        (!evaluator.quantified(quantifier, &mut sample.clone())?)
                            .then(|| vec![index]),
                    );
                }
            }
            evaluator.meter.spend(100 * self.terms.len() as u64)?;
            let values: Vec<_> = self
                .terms
                .iter()
                .map(|term| evaluator.term(term, &sample))
                .collect();
            needs.extend(groups.into_iter().map(|quantifiers| Need {
                sample: sample.clone(),
                quantifiers,
                values: values.clone(),
            }));
        }
        Ok(needs)
    }

    /// Picks the combination that meets the most open needs, again and again, and then drops those that are spare.
    fn greedy(
        &self,
        evaluator: &mut Evaluator,
        needs: &mut [Need],
        combinations: &[Combination],
    ) -> Result<Selection> {
        let quantifiers = self.test.quantifiers(false);
        // For each combination at each quantifier, the needs that it meets.
        let mut meets = vec![Vec::new(); combinations.len() * quantifiers.len()];
        for (number, need) in needs.iter_mut().enumerate() {
            for &quantifier in &need.quantifiers {
                evaluator.meter.spend(25 * combinations.len() as u64)?;
                let (mut works, length) = (BTreeMap::new(), need.sample.len());
                for (
                    index,
                    &Combination {
                        first,
                        second,
                        sign,
                        shift,
                    },
                ) in combinations.iter().enumerate()
                {
                    let values = need.values[first]
                        .zip(need.values[second])
                        .filter(|(a, b)| a.abs().max(b.abs()) < 1 << 60);
                    let Some(value) = values.map(|(a, b)| a + sign * b + shift) else {
                        continue;
                    };
                    if let Entry::Vacant(entry) = works.entry(value) {
                        need.sample.push((quantifiers[quantifier].var, value));
                        entry.insert(
                            !evaluator.holds(&quantifiers[quantifier].body, &mut need.sample)?,
                        );
                        need.sample.truncate(length);
                    }
                    meets[index * quantifiers.len() + quantifier]
                        .extend(works[&value].then_some(number));
                }
            }
        }
        // How many of the chosen terms meet each need.
        let (mut met, mut chosen) = (vec![0; needs.len()], Vec::new());
        while chosen.len() < MAX_WITNESSES {
            evaluator
                .meter
                .spend(meets.iter().map(|needs| 2 + needs.len() as u64).sum())?;
            let gain = |&pick: &usize| meets[pick].iter().filter(|&&need| met[need] == 0).count();
            // Of two terms that gain as much, the one that works more often is the less likely to do so by chance.
            let merit = |pick: &usize| (gain(pick), meets[*pick].len());
            let Some(best) = (0..meets.len())
                .rev()
                .max_by_key(merit)
                .filter(|best| gain(best) > 0)
            else {
                break;
            };
            meets[best].iter().for_each(|&need| met[need] += 1);
            chosen.push(best);
        }
        let is_complete = !met.contains(&0);
        chosen.retain(|&pick| {
            let spare = meets[pick].iter().all(|&need| met[need] > 1);
            meets[pick]
                .iter()
                .for_each(|&need| met[need] -= i32::from(spare));
            !spare
        });
        let split = |pick: usize| {
            (
                pick % quantifiers.len(),
                combinations[pick / quantifiers.len()],
            )
        };
        Ok(Selection {
            picks: chosen.into_iter().map(split).collect(),
            is_complete,
        })
    }
}
