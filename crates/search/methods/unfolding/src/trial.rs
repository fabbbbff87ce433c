//! Rules out a guess by evaluating what it owes at small numbers.

use crate::list::List;
use mexcert_problem::scatter::Scatter;
use mexcert_problem::scatter::small_tuple;
use mexcert_problem::{Fuel, Stop, evaluator};
use mexcheck::obligation::Obligation;
use mexcheck_language::tree::{Condition, Var};

/// Tuples at which each obligation is evaluated, at each sample of parameter values.
const TUPLES: usize = 40;
/// An evaluation that takes more steps, or meets an undefined term, counts for nothing.
const STEPS: u64 = 20_000;

pub fn is_falsified(list: &List, owed: &[Obligation], fuel: &mut Fuel) -> Result<bool, Stop> {
    let goals = owed.iter().map(|each| (&each.vars[..], &each.formula));
    is_any_false(list, &Vec::from_iter(goals), fuel)
}

/// Each goal is a condition, with its free variables.
pub fn is_any_false(
    list: &List,
    goals: &[(&[Var], &Condition)],
    fuel: &mut Fuel,
) -> Result<bool, Stop> {
    let game = &list.problem().statement.game;
    let mut scatter = Scatter::new();
    for number in 0..TUPLES {
        for (vars, formula) in goals {
            let tuple = small_tuple(vars.len(), number, &mut scatter);
            for params in list.samples {
                let budget = fuel.budget(STEPS);
                let mut evaluator = evaluator(game, params, &budget);
                evaluator.set_all(vars, &tuple);
                let truth = evaluator.holds(formula);
                fuel.burn(500 + 4 * budget.spent().min(STEPS))?;
                if matches!(truth, Ok(false)) {
                    return Ok(true);
                }
            }
        }
    }
    Ok(false)
}
