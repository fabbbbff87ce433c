//! Evidence `large_table` and `grundy_table`, written out as the rows of a plain table. So only small ones are covered.

use crate::error::{NotCovered, Result};
use crate::setting::{Conclusion, Setting};
use crate::table::{self, MOST_ROWS, Reason, Rows};
use mexcheck::context::Goal;
use mexcheck::evidence::grundy_table::GrundyTable;
use mexcheck::evidence::large_table::LargeTable;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::game::Game;
use mexcheck_language::play::{Choices, Followers, result};
use std::collections::BTreeMap;
use std::num::NonZeroU32;

/// The tuples of the box, in the order of their cells.
fn cells(sides: &[NonZeroU32]) -> Result<Vec<Vec<Int>>> {
    let mut tuples = vec![Vec::new()];
    for side in sides {
        if tuples.len() as u64 * u64::from(side.get()) > MOST_ROWS as u64 {
            return Err(NotCovered::Positions(MOST_ROWS));
        }
        let longer = |tuple: &Vec<Int>| -> Vec<Vec<Int>> {
            (0..side.get())
                .map(|last| [&tuple[..], &[last.into()]].concat())
                .collect()
        };
        tuples = tuples.iter().flat_map(longer).collect();
    }
    Ok(tuples)
}

pub fn of_values(setting: &mut Setting, goal: &Goal, table: &GrundyTable) -> Result<Conclusion> {
    let cells = cells(&table.sides)?;
    let numbers = table
        .packed
        .unpack(cells.len() as u64, setting.context.budget)?;
    let mut listed: Vec<_> = cells
        .into_iter()
        .zip(numbers)
        .filter(|(_, number)| *number > 0)
        .collect();
    let rank = |at: &[Int]| -> Int {
        at.iter()
            .zip(&table.weights)
            .map(|(x, weight)| x * Int::from(*weight))
            .sum()
    };
    listed.sort_by_key(|(at, _)| rank(at));
    let mut rows = Rows::default();
    for (at, number) in listed {
        rows.add(at, Reason::Mex(u32::from(number) - 1))?;
    }
    table::conclude_from_rows(setting, goal, &rows)
}

/// The templates are not needed. Each position of the box replies with its move to the earliest entry.
pub fn of_outcomes(setting: &mut Setting, goal: &Goal, table: &LargeTable) -> Result<Conclusion> {
    let game = &setting.context.statement.game;
    let mut evaluator = setting.context.evaluator()?;
    let cells = cells(&table.sides)?;
    let mut entries = Vec::new();
    let mut places = BTreeMap::new();
    let mut cell = 0;
    for gap in &table.gaps {
        cell += gap;
        let at = &cells[cell as usize];
        if game.misere && Followers::new(game, at).next(&mut evaluator)?.is_none() {
            entries.push(vec![(at, Reason::Terminal)]);
        } else {
            places.entry(at).or_insert(entries.len());
            entries.push(vec![(at, Reason::P)]);
        }
    }
    for at in &cells {
        // The checker has not looked at a tuple where the rules are undefined, so the claim does not need it.
        if let Ok(Some((place, reply))) = earliest_reply(&mut evaluator, game, at, &places) {
            entries[place].push((at, reply));
        }
    }
    let mut rows = Rows::default();
    for (at, reason) in entries.into_iter().flatten() {
        rows.add(at.clone(), reason)?;
    }
    table::conclude_from_rows(setting, goal, &rows)
}

/// The place of the first P-position that the tuple has a move to, and that move.
fn earliest_reply(
    evaluator: &mut Evaluator,
    game: &Game,
    at: &[Int],
    places: &BTreeMap<&Vec<Int>, usize>,
) -> Result<Option<(usize, Reason)>> {
    let mut earliest: Option<(usize, Reason)> = None;
    if !evaluator.satisfies(&game.coordinates, at, &game.position)? {
        return Ok(None);
    }
    for (move_number, rule) in (1..).zip(&game.moves) {
        evaluator.set_all(&game.coordinates, at);
        let mut all = Choices::new(&rule.ranges);
        while all.advance(evaluator)? {
            let choices = rule
                .choices()
                .iter()
                .map(|var| evaluator.values()[*var])
                .collect();
            if let Ok(Some(parts)) = result(evaluator, game, rule, at)
                && let Some(place) = places.get(&parts[0])
                && earliest.as_ref().is_none_or(|(other, _)| place < other)
            {
                earliest = Some((
                    *place,
                    Reason::Reply {
                        move_number,
                        choices,
                    },
                ));
            }
        }
    }
    Ok(earliest)
}
