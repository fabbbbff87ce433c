//! The values that `--set` gives to parameters, and their combinations.

use super::error::{RequestError, Result};
use super::game::Game;
use mexcert_schedule::Values;
use mexcheck_language::arithmetic::Int;

/// The most values for one name, and the most combinations of them in one run.
pub const MAX_VALUES: usize = 100_000;

/// Such as `k=5,9,13`.
#[derive(Clone, Debug)]
pub struct NamedValues {
    pub name: String,
    pub values: Vec<Int>,
}

/// What all the lists together give for this name, in order and each once.
pub(super) fn given_for(name: &str, lists: &[NamedValues]) -> Vec<Int> {
    let mut values = Vec::new();
    for list in lists.iter().filter(|list| list.name == name) {
        values.extend(&list.values);
    }
    values.sort_unstable();
    values.dedup();
    values
}

/// Every combination of the values that are given for these parameters of the game, in lexicographic order.
pub(super) fn combinations(
    game: &Game,
    params: &[String],
    set: &[NamedValues],
) -> Result<Vec<Values>> {
    for NamedValues { name, .. } in set {
        if game.file.params().all(|param| param != name) {
            return Err(RequestError::UnknownParam {
                path: game.path.clone(),
                name: name.clone(),
            }
            .into());
        }
    }
    let mut combinations = vec![Values::new()];
    for param in params {
        let values = given_for(param, set);
        if combinations.len().saturating_mul(values.len()) > MAX_VALUES {
            return Err(RequestError::LargeSweep(MAX_VALUES).into());
        }
        if !values.is_empty() {
            combinations = extended(&combinations, param, &values);
        }
    }
    Ok(combinations)
}

fn extended(starts: &[Values], param: &str, values: &[Int]) -> Vec<Values> {
    let mut longer = Vec::new();
    for start in starts {
        for value in values {
            let mut combination = start.clone();
            combination.push((param.into(), *value));
            longer.push(combination);
        }
    }
    longer
}
