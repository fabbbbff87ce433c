//! Tests a description beyond its table, at the price of a few lists of followers.
//!
//! The true values satisfy the definition of P or `grundy` at every position, so a description that does not is wrong.

use crate::description::Description;
use crate::subject::Subject;
use crate::table::Table;
use mexcert_positions::Follower;
use mexcert_problem::scatter::Scatter;
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::evaluate::Evaluator;

const PROBES: usize = 40;

/// What a description says of a position and of its followers.
struct Values {
    own: Int,
    followers: Vec<Int>,
}

/// Whether the description meets the definition at these positions.
pub fn meets_definition(
    table: &mut Table,
    description: &Description,
    positions: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<bool, Stop> {
    let mut pending = positions.to_vec();
    while let Some(position) = pending.pop() {
        let Some(followers) = table.few_followers(&position, fuel)? else {
            continue;
        };
        let instance = &table.instance;
        let values = instance.evaluate(fuel, |evaluator| {
            Ok(values(description, table, evaluator, &position, &followers))
        })?;
        let Some(values) = values else {
            return Ok(false);
        };
        let expected = match table.subject {
            Subject::Outcome => {
                // P-positions are too rare to be met by chance, so the one that a reply leads to is tested as well.
                let reply = values.followers.iter().position(|value| *value == 1);
                pending.extend(reply.map(|index| followers[index].parts[0].clone()));
                let is_misere_end = instance.game.misere && followers.is_empty();
                Int::from(reply.is_none() && !is_misere_end)
            }
            Subject::Grundy => table.reduction.least_alike(mex(values.followers)),
        };
        if values.own != expected {
            return Ok(false);
        }
    }
    Ok(true)
}

/// There are none if the description is undefined at one of the positions.
fn values(
    description: &Description,
    table: &Table,
    evaluator: &mut Evaluator,
    position: &[Int],
    followers: &[Follower],
) -> Option<Values> {
    let mut value_at = |at: &[Int]| {
        let entry = description.value(&table.instance, evaluator, at)?;
        table.reduction.value(&table.instance, evaluator, at, entry)
    };
    let mut values = Values {
        own: value_at(position)?,
        followers: Vec::new(),
    };
    for follower in followers {
        let mut nim_sum = 0;
        for part in &follower.parts {
            nim_sum ^= value_at(part)?;
        }
        values.followers.push(nim_sum);
    }
    Some(values)
}

fn mex(mut values: Vec<Int>) -> Int {
    values.sort_unstable();
    let mut mex = 0;
    for value in values {
        if value == mex {
            mex += 1;
        }
    }
    mex
}

/// Rows of the table with most of their coordinates scaled up, as far as that leaves them in the region.
pub fn positions_beyond(table: &Table, fuel: &mut Fuel) -> Result<Vec<Vec<Int>>, Stop> {
    let rows = table.values().len();
    let mut scatter = Scatter::new();
    let mut found = Vec::new();
    for _ in 0..(8 * PROBES).min(rows) {
        let mut at = table.position(scatter.below(rows)).to_vec();
        let factor = 2 + scatter.below(6);
        for coordinate in &mut at {
            if scatter.below(4) != 0 {
                *coordinate = *coordinate * factor as Int + scatter.below(factor) as Int;
            }
        }
        if table.contains(&at, fuel)? {
            found.push(at);
        }
        if found.len() == PROBES {
            break;
        }
    }
    Ok(found)
}
