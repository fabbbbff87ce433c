//! What the checker's own routines may take while the planner uses them, and what they cost in fuel.

use crate::error::Obstacle;
use mexcert_problem::{Fuel, Stop};
use mexcheck::Limits;
use mexcheck_language::budget::Budget;
use mexcheck_language::error::Fault;

/// Fuel for each step of the checker's budget.
pub const FUEL_PER_STEP: u64 = 4;
/// Fuel for each state that the checker will meet. Its walks are paid for in advance.
pub const FUEL_PER_WALKED: u64 = 100;
/// The fuel runs out at least this many steps before the budget does, so that it is the fuel that stops a search.
const MARGIN: u64 = 1 << 20;
const MAX_STEPS: u64 = 1 << 30;
const MAX_BYTES: u64 = 384 << 20;

/// The budget for a planner that has this fuel.
pub fn budget_for(fuel: &Fuel) -> Budget {
    let mut limits = Limits::default();
    limits.work = (fuel.left() / FUEL_PER_STEP + MARGIN).min(MAX_STEPS);
    limits.memory = MAX_BYTES;
    fuel.deadline().budget_within(limits)
}

/// What it means for the search that the checker's routines refuse a formula.
pub fn refusal(error: mexcheck::Error) -> Stop {
    match error.fault() {
        Some(Fault::WorkLimit(_) | Fault::MemoryLimit(_)) => Obstacle::TooManyCases.into(),
        _ => Stop::bad_guess(error),
    }
}
