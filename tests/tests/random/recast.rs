//! Recasts evidence in the forms that the search writes only for thousands of positions, which is too slow for forging
//! many. The tables come from the naive solver.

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
        || puzzle.coordinates.len() > 3
        || !puzzle.lengths.is_empty()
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

/// The same with Grundy tables.
pub fn as_grundy_tables(dice: &mut Dice, puzzle: &Puzzle, certificate: &Value) -> Option<Value> {
    let (mut certificate, puzzle) = (certificate.clone(), puzzle.stated());
    for case in certificate["cases"].as_array_mut()? {
        case["evidence"].get("table")?;
        let params: Vec<Int> = serde_json::from_value(case["params"].clone()).ok()?;
        let mut naive = Naive::new(&puzzle, &params);
        let dimension = naive.places().len();
        let side = BOUNDS.get(dimension)? + 1;
        let cells = boxed(&vec![side - 1; dimension]);
        let numbers = cells
            .iter()
            .map(|at| naive.grundy(at).map_or(0, |value| value + 1));
        case["evidence"] = json!({"grundy_table": {
            "sides": vec![side; dimension],
            "stride": dice.between(1, 3),
            "weights": vec![1; dimension],
            "packed": packed(numbers)?,
        }});
    }
    certificate["version"] = 2.into();
    Some(certificate)
}

/// The same with packed periods. Any mask gives the same verdict.
pub fn with_rare_values(dice: &mut Dice, certificate: &Value) -> Option<Value> {
    let mut certificate = certificate.clone();
    for case in certificate["cases"].as_array_mut()? {
        let period = case["evidence"].get_mut("period")?.as_object_mut()?;
        let values: Vec<Int> = serde_json::from_value(period.remove("values")?).ok()?;
        let count = period["start"].as_u64()? + period["period"].as_u64()?;
        let first = values.into_iter().take(count as usize);
        period.insert("packed".into(), packed(first)?);
        let rare = json!({"mask": dice.between(0, 15), "alternating": dice.percent(30)});
        period.insert("rare".into(), rare);
    }
    certificate["version"] = 2.into();
    Some(certificate)
}

/// With six bits, each number is one character.
fn packed(numbers: impl Iterator<Item = Int>) -> Option<Value> {
    let alphabet = ('A'..='Z')
        .chain('a'..='z')
        .chain('0'..='9')
        .chain(['+', '/']);
    let line: Option<String> = numbers
        .map(|number| alphabet.clone().nth(number as usize))
        .collect();
    Some(json!({"bits": 6, "lines": [line?]}))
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
