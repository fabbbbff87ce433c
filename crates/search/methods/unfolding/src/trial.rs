//! Rules out a guess by evaluating what it owes at small numbers.

use crate::list::List;
use mexcert_problem::scatter::Scatter;
use mexcert_problem::scatter::small_tuple;
use mexcert_problem::{Fuel, Stop, evaluator};
use mexcheck::obligation::Obligation;

/// Tuples at which each obligation is evaluated, at each sample of parameter values.
const TUPLES: usize = 40;
/// An evaluation that takes more steps, or meets an undefined term, counts for nothing.
const STEPS: u64 = 20_000;

pub fn is_falsified(list: &List, owed: &[Obligation], fuel: &mut Fuel) -> Result<bool, Stop> {
    let game = &list.problem().statement.game;
    let mut scatter = Scatter::new();
    for number in 0..TUPLES {
        for obligation in owed {
            let tuple = small_tuple(obligation.vars.len(), number, &mut scatter);
            for params in list.samples {
                let budget = fuel.budget(STEPS);
                let mut evaluator = evaluator(game, params, &budget);
                evaluator.set_all(&obligation.vars, &tuple);
                let truth = evaluator.holds(&obligation.formula);
                fuel.burn(500 + 4 * budget.spent().min(STEPS))?;
                if matches!(truth, Ok(false)) {
                    return Ok(true);
                }
            }
        }
    }
    Ok(false)
}
