//! Invariants read off the claim's own formula, each with a measure that goes with it.
//!
//! Each is tried on a few small positions first, so that a prover spends its fuel on the likely ones.

use crate::measures::{MAX_PERMUTED, measures};
use crate::suggestions::suggestions;
use crate::{Fuel, Problem, Stop, budget, full_budget};
use mexcert_notation::print;
use mexcheck::Error;
use mexcheck_language::arithmetic::Int;
use mexcheck::context::{Context, Goal, Params};
use mexcheck::evaluate::Machine;
use mexcheck::invariant::{self, Formula, Invariant};
use mexcheck::language::Expr;
use mexcheck::obligation::{Obligation, Proof};
use std::fmt;

/// Tuples on which a candidate is tried, at each sample of parameter values.
const SAMPLES: usize = 48;
/// Steps of evaluation that one trial may take. A candidate that needs more is given the benefit of the doubt.
const TRIAL_WORK: u64 = 150_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub region: Option<String>,
    pub formula: Formula,
    pub measure: Vec<String>,
}

/// Why a claim has no candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoCandidate {
    NoFormula,
    /// Small positions rule out each formula that it suggests.
    NoInvariant,
}

impl NoCandidate {
    pub fn of(problem: &Problem) -> NoCandidate {
        if suggestions(problem).is_empty() {
            NoCandidate::NoFormula
        } else {
            NoCandidate::NoInvariant
        }
    }
}

impl fmt::Display for NoCandidate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            NoCandidate::NoFormula => "the claim gives no formula for the values",
            NoCandidate::NoInvariant => {
                "what the claim says of small positions is no invariant, which does not refute it"
            }
        })?;
        f.write_str(
            "; this method needs `P iff CONDITION`, `N iff CONDITION` or `grundy = TERM`, \
             true at every position that play can reach",
        )
    }
}

impl Candidate {
    pub fn invariant(&self, by: Proof) -> Invariant {
        Invariant {
            region: self.region.clone(),
            formula: self.formula.clone(),
            measure: self.measure.clone(),
            by,
        }
    }

    /// What has to be shown for the invariant to reach the goal.
    pub fn obligations(
        &self,
        context: &mut Context,
        goal: &Goal,
    ) -> Result<Vec<Obligation>, Error> {
        invariant::obligations(context, goal, &self.invariant(Proof::Evaluation))
    }

    /// The rule of the first obligation that is false at a small position, at one of these parameter values.
    fn flaw(
        &self,
        problem: &Problem,
        samples: &[Vec<Int>],
        fuel: &mut Fuel,
    ) -> Result<Option<&'static str>, Stop> {
        let coordinates = &problem.statement.game.coordinates;
        for params in samples {
            let full = full_budget();
            let mut context = problem.context(&full, Params::Fixed(params.clone()));
            let Ok(obligations) = self.obligations(&mut context, &Goal::Holds) else {
                return Ok(Some("invariant"));
            };
            fuel.burn(
                obligations
                    .iter()
                    .map(|obligation| 500 * obligation.formula.size())
                    .sum(),
            )?;
            let budget = budget(TRIAL_WORK);
            let mut machine = Machine::new(&budget);
            let flaw = small_tuples(coordinates.len()).find_map(|tuple| {
                machine.set_all(coordinates, &tuple);
                let is_false = |obligation: &&Obligation| {
                    machine
                        .value(&obligation.formula)
                        .is_ok_and(|value| value == 0)
                };
                obligations
                    .iter()
                    .find(is_false)
                    .map(|obligation| obligation.rule)
            });
            fuel.burn(4 * budget.spent().min(TRIAL_WORK))?;
            if flaw.is_some() {
                return Ok(flaw);
            }
        }
        Ok(None)
    }
}

/// A fixed scatter of tuples, from the origin outwards. Every other one is sorted, since many games ask for that.
fn small_tuples(length: usize) -> impl Iterator<Item = Vec<Int>> {
    let mut state: u64 = 1;
    // With many coordinates a trial is slow, and there are few measures to tell apart.
    (0..SAMPLES)
        .step_by(if length > MAX_PERMUTED { 3 } else { 1 })
        .map(move |index| {
            let mut next = || {
                state = state
                    .wrapping_mul(6_364_136_223_846_793_005)
                    .wrapping_add(1_442_695_040_888_963_407);
                Int::from((state >> 33) % (1 + index.div_ceil(5) as u64))
            };
            let mut tuple: Vec<Int> = (0..length).map(|_| next()).collect();
            if index % 2 == 1 {
                tuple.sort_unstable();
            }
            if length == 1 {
                vec![index as Int]
            } else {
                tuple
            }
        })
}

/// The invariants that the claim suggests and that small positions do not contradict, likeliest first. They may
/// mention parameters; `samples` are the parameter values at which they are tried.
pub fn candidates(
    problem: &Problem,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Vec<Candidate>, Stop> {
    let (measures, scope) = (measures(problem), &problem.statement.scope);
    let mut found = Vec::new();
    for (region, formula) in suggestions(problem) {
        let region = (region != Expr::truth(true)).then(|| print(&region, scope));
        let text = print(&formula, scope);
        let formula = if formula.is_condition() {
            Formula::P(text)
        } else {
            Formula::Grundy(text)
        };
        let mut kept = 0;
        for measure in &measures {
            let candidate = Candidate {
                region: region.clone(),
                formula: formula.clone(),
                measure: measure.clone(),
            };
            match candidate.flaw(problem, samples, fuel)? {
                None => {
                    found.push(candidate);
                    kept += 1;
                }
                Some("stable" | "changes" | "reply") => {}
                Some(_) => break,
            }
            // Beyond the first that fits, only the user's own measures are worth a prover's time.
            if kept > problem.hints.measures.len() {
                break;
            }
        }
    }
    Ok(found)
}
