//! What it takes to run the checker's own routines within a search.

use mexcheck::Limits;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use mexcheck::certificate::Number;
use mexcheck::evaluate::Machine;
use mexcheck::language::Game;

/// A budget of so many steps.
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
pub fn machine<'a>(game: &Game, params: &[Int], budget: &'a Budget) -> Machine<'a> {
    let mut machine = Machine::new(budget);
    machine.set_all(&game.params, params);
    machine
}

/// Integers as a certificate holds them.
pub fn numbers(values: &[Int]) -> Vec<Number> {
    values.iter().copied().map(Number).collect()
}
