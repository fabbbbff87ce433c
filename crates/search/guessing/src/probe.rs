//! Tests a description beyond its table, at the price of a few lists of followers.
//!
//! The true values satisfy the definition of P or `grundy` at every position, so a description that does not is wrong.

use crate::scatter::scatter;
use crate::{Description, Subject, Table};
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;

const PROBES: usize = 40;

/// Whether the description meets the definition at these positions.
pub fn survives(
    table: &mut Table,
    description: &Description,
    at: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<bool, Stop> {
    let mut pending = at.to_vec();
    while let Some(position) = pending.pop() {
        let Some(followers) = table.few_followers(&position, fuel)? else {
            continue;
        };
        let instance = &table.instance;
        let values = instance.evaluate(fuel, |machine| {
            let mut value = |at: &[Int]| description.value(instance, machine, at);
            let own = value(&position);
            let sum = |parts: &[Vec<Int>]| {
                parts
                    .iter()
                    .try_fold(0, |sum, part| Some(sum ^ value(part)?))
            };
            let values: Option<Vec<Int>> = followers
                .iter()
                .map(|follower| &follower.parts[..])
                .map(sum)
                .collect();
            Ok(own.zip(values))
        })?;
        let Some((own, mut values)) = values else {
            return Ok(false);
        };
        let expected = match table.subject {
            Subject::Outcome => {
                // P-positions are too rare to be met by chance, so the one that a reply leads to is tested as well.
                let reply = values.iter().position(|value| *value == 1);
                pending.extend(reply.map(|index| followers[index].parts[0].clone()));
                Int::from(reply.is_none() && !(instance.game.misere && values.is_empty()))
            }
            Subject::Grundy => {
                values.sort_unstable();
                values
                    .iter()
                    .fold(0, |mex, value| mex + Int::from(*value == mex))
            }
        };
        if own != expected {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Rows of the table with most of their coordinates scaled up, as far as that leaves them in the region.
pub fn beyond(table: &Table, fuel: &mut Fuel) -> Result<Vec<Vec<Int>>, Stop> {
    let (mut numbers, mut found) = (scatter(), Vec::new());
    let mut below = |end: usize| numbers.next().unwrap_or(0) % end;
    for _ in 0..(8 * PROBES).min(table.values().len()) {
        let (row, factor) = (table.position(below(table.values().len())), 2 + below(6));
        let scaled = |x: &Int| {
            if below(4) == 0 {
                *x
            } else {
                x * factor as Int + below(factor) as Int
            }
        };
        let at: Vec<Int> = row.iter().map(scaled).collect();
        if found.len() < PROBES && table.contains(&at, fuel)? {
            found.push(at);
        }
    }
    Ok(found)
}
