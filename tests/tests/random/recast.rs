//! Recasts a small table as a large one, from the naive solver's outcomes. The search writes large tables only for
//! thousands of positions, which is too slow for forging many.

use crate::dice::Dice;
use crate::generate::BOUNDS;
use crate::judge::boxed;
use crate::naive::Naive;
use crate::puzzle::{Move, Puzzle};
use crate::term::Term::Name;
use crate::term::{Int, tuple};
use serde_json::{Value, json};

/// The certificate with large tables for its tables. It is good if the box holds all that the claim needs.
pub fn as_large_tables(dice: &mut Dice, puzzle: &Puzzle, certificate: &Value) -> Option<Value> {
    let (mut certificate, puzzle) = (certificate.clone(), puzzle.stated());
    if puzzle.has_sums()
        || !puzzle.octal.is_empty()
        || puzzle.body.has(&|term| term.head() == "grundy")
    {
        return None;
    }
    let side = BOUNDS[puzzle.coordinates.len()] + 1;
    for case in certificate["cases"].as_array_mut()? {
        case["evidence"].get("table")?;
        let params: Vec<Int> = serde_json::from_value(case["params"].clone()).ok()?;
        let templates: Vec<_> = (1..)
            .zip(&puzzle.moves)
            .map(|(number, rule)| template(dice, rule, number, side))
            .collect();
        case["evidence"] = json!({"large_table": {
            "sides": vec![side; puzzle.coordinates.len()],
            "stride": dice.between(1, 3),
            "templates": templates,
            "gaps": gaps(&puzzle, &params, side),
        }});
    }
    Some(certificate)
}

/// The entries are the P-positions and those with no follower, by the sum of their coordinates.
fn gaps(puzzle: &Puzzle, params: &[Int], side: Int) -> Vec<Int> {
    let mut naive = Naive::new(puzzle, params);
    let mut entries: Vec<_> = (0..)
        .zip(boxed(&vec![side - 1; puzzle.coordinates.len()]))
        .collect();
    entries.retain(|(_, at)| naive.is_p(at) == Ok(true) || naive.is_terminal(at));
    entries.sort_by_key(|(_, at)| at.iter().sum::<Int>());
    entries
        .iter()
        .scan(0, |before, (cell, _)| {
            Some(cell - std::mem::replace(before, *cell))
        })
        .collect()
}

/// It tries every position of the box with all small choices.
fn template(dice: &mut Dice, rule: &Move, number: usize, side: Int) -> Value {
    let (from, choices) = (
        &['r', 's', 't'][..rule.parts[0].len()],
        &['o', 'w'][..rule.ranges.len()],
    );
    let range = |name: &char, low: Int| [name.to_string(), low.to_string(), (side - 1).to_string()];
    let mut ranges: Vec<_> = from.iter().map(|name| range(name, 0)).collect();
    ranges.extend(choices.iter().map(|name| range(name, -3)));
    let first = dice.below(ranges.len());
    ranges.rotate_left(first);
    let [from, choices] =
        [from, choices].map(|names| tuple(&names.iter().copied().map(Name).collect::<Vec<_>>()));
    json!({"ranges": ranges, "stride": dice.between(1, 3), "from": from, "move": number, "choices": choices})
}
