//! Derives one goal, a lemma or an obligation, from the axioms and the lemmas before it.
//!
//! | modules | job |
//! |---|---|
//! | `goal`, `failure`, `allowance` | What is asked for, why it may not be found, and how long to look. |
//! | `attempt` | Chooses the hypotheses, and replaces the quantifiers of the negated goal. |
//! | `sample`, `witness` | Evaluate the goal at small integers, and choose terms that work there. |
//! | `facts`, `normal_form` | The facts, in the checker's own normal form. |
//! | `clauses` | The same facts as the integer solver sees them. |
//! | `refutation` | Adds instances of axioms and lemmas until the solver finds no model. |
//! | `write` | Turns the solver's refutation into the checker's steps. |

mod allowance;
mod attempt;
mod clauses;
mod facts;
mod failure;
mod goal;
pub mod normal_form;
mod refutation;
mod sample;
mod witness;
mod write;

pub use failure::{Failure, NamedValues, Result, Unproved};
pub use goal::{Advice, Effort, Goal, Instance, UsableLemma};
pub use write::{XOR_LAWS, application_term, polynomial_term};

use crate::setting::Setting;
use crate::unhandled;
use allowance::Allowance;
use attempt::Attempt;
use facts::Facts;
use mexcert_problem::Fuel;
use mexcheck::Limits;
use mexcheck::proof::induction::{Schemas, Step};
use mexcheck_language::meaning::Scope;

/// Witnesses are chosen on so many samples, and in a second attempt on so many.
pub const SAMPLES: usize = 400;
const MANY_SAMPLES: usize = 2000;

/// What all derivations of one proof share.
pub struct Deriver<'d> {
    pub setting: &'d Setting<'d>,
    /// It has every variable of the goal and of the schemas.
    pub scope: &'d Scope,
    /// The axioms and the lemmas.
    pub schemas: &'d Schemas,
}

impl Deriver<'_> {
    /// Makes an attempt with each descent in turn, first with few samples and then with many.
    pub fn derive(&self, goal: &Goal, fuel: &mut Fuel) -> Result<Vec<Step>> {
        if let Some(form) = unhandled::in_goal(goal.schema.statement()) {
            return Err(Unproved::NotHandled(form).into());
        }
        let full = goal.effort.allowance;
        let needs_witnesses =
            self.attempt(goal, full, fuel, |attempt| attempt.needs_witnesses())?;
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

            let result = self.attempt(goal, units, fuel, |attempt| {
                attempt.try_to_falsify(first_samples)?;
                attempt.derive(descent, samples)
            });
            match result {
                Err(Failure::Unproved(reason)) if may_yield_to_another_attempt(&reason) => {
                    last_reason = reason;
                }
                settled => return settled,
            }
            if is_first {
                self.attempt(goal, full, fuel, |attempt| {
                    attempt.try_to_falsify(MANY_SAMPLES)
                })?;
            }
        }
        Err(last_reason.into())
    }

    /// Does the work on a new attempt, with an allowance of so many units.
    fn attempt<T>(
        &self,
        goal: &Goal,
        units: u64,
        fuel: &mut Fuel,
        work: impl FnOnce(&mut Attempt) -> Result<T>,
    ) -> Result<T> {
        let budget = fuel.budget(Limits::default().work);
        let facts = Facts::new(self.setting.normalizer(&budget)?, goal.schema, self.schemas);
        let symbols = self.setting.symbols();
        let allowance = Allowance::new(fuel, units);
        let mut attempt = Attempt::new(goal, symbols, facts, self.scope.clone(), allowance);
        work(&mut attempt)
    }
}

fn may_yield_to_another_attempt(reason: &Unproved) -> bool {
    matches!(
        reason,
        Unproved::NoUsefulInstance | Unproved::AllowanceSpent | Unproved::TooLarge
    )
}
