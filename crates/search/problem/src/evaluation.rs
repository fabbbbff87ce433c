//! What it takes to run the checker's own routines within a search.

use mexcheck::json::Number;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::{Budget, Limits};
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::game::Game;

/// A budget of so many steps, for work that is too short to need a deadline.
pub fn budget(steps: u64) -> Budget {
    let mut limits = Limits::default();
    limits.work = steps;
    Budget::new(limits)
}

/// The budget that a check has unless the user raises it.
pub fn full_budget() -> Budget {
    Budget::new(Limits::default())
}

/// The checker's evaluator, with the parameters at these values.
pub fn evaluator<'a>(game: &Game, params: &[Int], budget: &'a Budget) -> Evaluator<'a> {
    let mut evaluator = Evaluator::new(budget);
    evaluator.set_all(&game.params, params);
    evaluator
}

/// Integers as a certificate holds them.
pub fn numbers(values: &[Int]) -> Vec<Number> {
    values.iter().copied().map(Number).collect()
}
