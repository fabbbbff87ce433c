//! Derives one goal, a lemma or an obligation, from the axioms and the lemmas before it.
//!
//! | modules | job |
//! |---|---|
//! | `goal`, `failure`, `open_case`, `allowance` | What is asked for, why it may not be found, and how long to look. |
//! | `attempt` | Chooses the hypotheses, and replaces the quantifiers of the negated goal. |
//! | `sample`, `witness` | Evaluate the goal at small integers, and choose terms that work there. |
//! | `facts`, `normal_form` | The facts, in the checker's own normal form. |
//! | `clauses` | The same facts as the integer solver sees them. |
//! | `refutation` | Adds instances of axioms and lemmas until the solver finds no model. |
//! | `instantiation` | The same for facts with quantifiers and symbols, which it instantiates and unfolds as models need. |
//! | `symbol`, `symbol_values` | What the search needs to know of `P`, `grundy`, calls and terms over ranges. |
//! | `write` | Turns the solver's refutation into the checker's steps. |

mod allowance;
mod attempt;
mod clauses;
mod facts;
mod failure;
mod goal;
mod instantiation;
pub mod normal_form;
mod open_case;
mod refutation;
mod sample;
mod symbol;
mod symbol_values;
#[cfg(test)]
mod tests;
mod witness;
mod write;

pub use failure::{Failure, NamedValues, Result, Unproved};
pub use goal::{Advice, Choice, Effort, Goal, Instance, UsableLemma};
pub use write::XOR_LAWS;

use crate::setting::Setting;
use allowance::Allowance;
use attempt::{Attempt, Plan};
use facts::Facts;
use mexcert_problem::Fuel;
use mexcheck::Limits;
use mexcheck::proof::induction::{Schemas, Step};
use mexcheck_language::meaning::Scope;
use std::cell::RefCell;
use symbol_values::SymbolValues;

/// Witnesses are chosen on so many samples, and in a second attempt on so many.
pub const SAMPLES: usize = 400;
const MANY_SAMPLES: usize = 2000;
/// A goal with symbols is tried at no more samples than this before the search, since they take long to evaluate.
const FEW_SAMPLES: usize = 40;
/// Where witnesses chosen beforehand have failed, `instantiation` gets the allowance divided by this.
const SECOND_TRY_DIVISOR: u64 = 2;
/// A plan that another follows gets the allowance divided by one of these.
const EARLY_PLAN_DIVISOR: u64 = 15;
const PREVIOUS_VALUES_DIVISOR: u64 = 60;

/// What all derivations of one proof share.
pub struct Deriver<'d> {
    pub setting: &'d Setting<'d>,
    /// It has every variable of the goal and of the schemas.
    pub scope: &'d Scope,
    /// The axioms and the lemmas.
    pub schemas: &'d Schemas,
}

impl Deriver<'_> {
    pub fn derive(&self, goal: &Goal, fuel: &mut Fuel) -> Result<Vec<Step>> {
        let symbol_values = RefCell::new(SymbolValues::new(self.setting, fuel.deadline()));
        let mut attempts = Attempts {
            deriver: self,
            goal,
            symbol_values: &symbol_values,
            fuel,
        };
        let params = &self.setting.problem.statement.game.params;
        if !goal.is_plain(params, self.schemas) {
            return attempts.by_instantiation(goal.effort.allowance);
        }
        attempts.at_plain_goal()
    }
}

/// The attempts at one goal.
struct Attempts<'a> {
    deriver: &'a Deriver<'a>,
    goal: &'a Goal<'a>,
    symbol_values: &'a RefCell<SymbolValues>,
    fuel: &'a mut Fuel,
}

impl Attempts<'_> {
    /// Witnesses chosen beforehand give the shorter derivations, and are far the quicker way with binary digits. With
    /// other goals that way soon succeeds if it does at all, so it does not keep `instantiation` waiting for long.
    fn at_plain_goal(&mut self) -> Result<Vec<Step>> {
        let Effort {
            allowance, retries, ..
        } = self.goal.effort;
        if !retries {
            return self.with_witnesses_beforehand(allowance);
        }
        let last_try = allowance / SECOND_TRY_DIVISOR;
        if !self.goal.is_about_binary_digits() {
            match self.with_witnesses_beforehand(allowance / EARLY_PLAN_DIVISOR) {
                Err(Failure::Unproved(Unproved::AllowanceSpent)) => {}
                Err(Failure::Unproved(why)) if why.may_yield_to_more_search() => {
                    return self.by_instantiation(last_try);
                }
                settled => return settled,
            }
            match self.instantiate(allowance / EARLY_PLAN_DIVISOR) {
                Err(Failure::Unproved(_)) => {}
                settled => return settled,
            }
        }
        match self.with_witnesses_beforehand(allowance) {
            Err(Failure::Unproved(why)) if why.may_yield_to_more_search() => {
                self.by_instantiation(last_try)
            }
            settled => settled,
        }
    }

    /// Looks for a counterexample, then for a derivation, and then harder for a counterexample.
    fn by_instantiation(&mut self, units: u64) -> Result<Vec<Step>> {
        let first_samples = self.goal.effort.first_samples.min(FEW_SAMPLES);
        // The witness of an `exists` may well be out of the reach of samples.
        if let Some(Unproved::False(values)) = self.falsify(first_samples)? {
            return Err(Unproved::False(values).into());
        }
        let mut why = match self.instantiate(units) {
            Err(Failure::Unproved(why)) if self.goal.effort.retries => why,
            settled => return settled,
        };
        if let Some(against) = self.falsify(SAMPLES)? {
            return Err(against.into());
        }
        if let Unproved::Open(case) = &mut why {
            case.borne_out_at = match self.attempt(units, |attempt| attempt.count_true(SAMPLES)) {
                Err(Failure::Unproved(_)) => 0,
                counted => counted?,
            };
        }
        Err(why.into())
    }

    /// Tries the plans that suit the goal, from the narrowest on. The last has the whole allowance.
    fn instantiate(&mut self, units: u64) -> Result<Vec<Step>> {
        let with = |plan| move |attempt: &mut Attempt| attempt.derive_by_instantiation(plan);
        let mut plans = Vec::new();
        if !self.goal.advice.instances.is_empty() {
            plans.push((Plan::Advised, EARLY_PLAN_DIVISOR));
        }
        if !self.goal.advice.induction.is_empty() {
            plans.push((Plan::PreviousValues, PREVIOUS_VALUES_DIVISOR));
        }
        let mut last = Plan::Matched;
        if self.attempt(units, |attempt| attempt.needs_witnesses())? {
            plans.push((Plan::Matched, EARLY_PLAN_DIVISOR));
            last = Plan::Sampled;
        }
        for (plan, divisor) in plans {
            match self.attempt(units / divisor, with(plan)) {
                Err(Failure::Unproved(_)) => {}
                settled => return settled,
            }
        }
        self.attempt(units, with(last))
    }

    /// What so many samples say against the goal.
    fn falsify(&mut self, samples: usize) -> Result<Option<Unproved>> {
        let units = self.goal.effort.allowance / 4;
        match self.attempt(units, |attempt| attempt.try_to_falsify(samples)) {
            Err(Failure::Unproved(why)) => Ok((!why.may_yield_to_more_search()).then_some(why)),
            result => result.map(|()| None),
        }
    }

    /// Makes an attempt with each descent in turn, first with few samples and then with many.
    fn with_witnesses_beforehand(&mut self, full: u64) -> Result<Vec<Step>> {
        let goal = self.goal;
        let needs_witnesses = self.attempt(full, |attempt| attempt.needs_witnesses())?;
        let mut plans = Vec::new();
        for descent in goal.descents() {
            plans.push((descent, SAMPLES));
            if needs_witnesses {
                plans.push((descent, MANY_SAMPLES));
            }
        }
        if !goal.effort.retries {
            plans.truncate(1);
        }

        let mut last_reason = Unproved::NoUsefulInstance;
        for (index, (descent, samples)) in plans.into_iter().enumerate() {
            let is_first = index == 0;
            // Witnesses that fit few samples by chance would otherwise use up the whole allowance.
            let has_better_sequel = needs_witnesses && samples == SAMPLES && goal.effort.retries;
            let units = if has_better_sequel { full / 4 } else { full };
            // A witness that the user has to give is out of the reach of samples.
            let is_tried_first = is_first && goal.advice.tries.is_empty();
            let first_samples = if is_tried_first {
                goal.effort.first_samples
            } else {
                0
            };

            let result = self.attempt(units, |attempt| {
                attempt.try_to_falsify(first_samples)?;
                attempt.derive(descent, samples)
            });
            match result {
                Err(Failure::Unproved(reason)) if reason.may_yield_to_more_search() => {
                    if !matches!(last_reason, Unproved::AllowanceSpent) {
                        last_reason = reason;
                    }
                }
                settled => return settled,
            }
            if is_first {
                self.attempt(goal.effort.allowance, |attempt| {
                    attempt.try_to_falsify(MANY_SAMPLES)
                })?;
            }
        }
        Err(last_reason.into())
    }

    /// Does the work on a new attempt, with an allowance of so many units.
    fn attempt<T>(
        &mut self,
        units: u64,
        work: impl FnOnce(&mut Attempt) -> Result<T>,
    ) -> Result<T> {
        let Deriver {
            setting,
            scope,
            schemas,
        } = *self.deriver;
        let budget = self.fuel.budget(Limits::default().work);
        let normalizer = setting.normalizer(&budget)?;
        let facts = Facts::new(normalizer, self.goal.schema, schemas, self.symbol_values);
        let allowance = Allowance::new(self.fuel, units);
        let mut scope = scope.clone();
        scope.allow_consulting(setting.problem.statement.game.coordinates.len());
        let mut attempt = Attempt::new(self.goal, setting.symbols(), facts, scope, allowance);
        work(&mut attempt)
    }
}
