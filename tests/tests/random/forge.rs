//! Forges certificates from a good one: its evidence goes under another statement or verdict, or is edited, or both.

use crate::dice::Dice;
use crate::puzzle::Puzzle;
use crate::term::Term;
use crate::vary;
use serde_json::{Value, json};

/// Pieces of text in evidence that can stand in for each other.
const ALIKE: [&[&str]; 6] = [
    &["0", "1", "2", "3", "4"],
    &["x", "y", "z", "k", "0"],
    &["+", "-"],
    &["div", "mod"],
    &["=", "!=", "<", "<=", ">", ">="],
    &["and", "or", "iff", "implies"],
];

/// A forgery, and the puzzle that it is about if that has changed.
pub fn forge(dice: &mut Dice, puzzle: &Puzzle, good: &Value) -> (Value, Option<Puzzle>) {
    let mut certificate = good.clone();
    let kind = dice.below(10);
    let other = (kind < 7).then(|| vary::slightly(dice, puzzle).stated());
    if let Some(other) = &other {
        transplant(dice, &mut certificate, other);
    }
    if kind == 7 || kind == 8 || dice.percent(10) {
        reverse(dice, &mut certificate);
    }
    for _ in 0..if kind == 9 {
        1
    } else {
        dice.pick(&[0, 0, 0, 1, 1, 2])
    } {
        let key = dice.pick(&["cases", "cases", "cases", "cases", "cases", "example"]);
        edit(dice, &mut certificate[key]);
    }
    (certificate, other)
}

fn cases(certificate: &mut Value) -> &mut Vec<Value> {
    certificate["cases"].as_array_mut().unwrap()
}

fn transplant(dice: &mut Dice, certificate: &mut Value, other: &Puzzle) {
    let set: Vec<_> = other
        .set
        .iter()
        .map(|(name, value)| json!([name, value]))
        .collect();
    certificate["statement"] = json!({"source": other.lines(), "set": set, "up_to": other.up_to});
    if dice.percent(20) {
        certificate["version"] = 2.into();
    }
    // A forger would change the evidence along with the statement, and keep only the proof.
    if let [(_, value)] = other.set[..]
        && other.params.len() == 1
    {
        certificate["example"]["params"] = json!([value]);
        cases(certificate)
            .iter_mut()
            .for_each(|case| case["params"] = json!([value]));
    }
    let mut follow = |pointer: &str, new: Value| {
        let places = cases(certificate)
            .iter_mut()
            .filter_map(|case| case.pointer_mut(pointer));
        places
            .filter(|_| dice.percent(70))
            .for_each(|place| *place = new.clone());
    };
    match (other.body.head(), other.body.parts()) {
        ("iff", [Term::Form(..), formula]) => {
            follow("/evidence/invariant/formula/p", formula.text().into())
        }
        ("=", [Term::Form(..), formula]) => {
            follow("/evidence/invariant/formula/grundy", formula.text().into())
        }
        _ => {}
    }
    for (pointer, end) in ["/evidence/move/from", "/evidence/move/to"]
        .iter()
        .zip(&other.by_move)
    {
        follow(pointer, crate::term::tuple(end).into());
    }
}

/// The opposite verdict, with the cases in the shape that it asks for.
fn reverse(dice: &mut Dice, certificate: &mut Value) {
    let (was_proved, example) = (
        certificate["verdict"] == "proved",
        certificate["example"].clone(),
    );
    certificate["verdict"] = if was_proved { "refuted" } else { "proved" }.into();
    let cases = cases(certificate);
    if was_proved && dice.percent(90) {
        *cases = vec![dice.pick(cases)];
        cases[0]
            .as_object_mut()
            .unwrap()
            .entry("params")
            .or_insert(example["params"].clone());
    }
    for case in cases.iter_mut().filter_map(Value::as_object_mut) {
        if case.remove("counterexample").is_none() && dice.percent(90) {
            let at: Vec<_> = example["position"]
                .as_array()
                .unwrap()
                .iter()
                .map(|_| dice.between(-1, 4))
                .collect();
            let at: Vec<_> = at.into_iter().map(Term::Number).collect();
            case.insert("counterexample".into(), crate::term::tuple(&at).into());
        }
    }
}

/// One edit, at a random depth.
fn edit(dice: &mut Dice, value: &mut Value) {
    match value {
        Value::Array(items) if !items.is_empty() => {
            let (index, other) = (dice.below(items.len()), dice.below(items.len()));
            // Most edits are to reach the depths of the evidence, which a short array stands in front of.
            let is_on_the_way = items.len() <= 2 && items[index].is_object();
            match dice.below(if is_on_the_way { 100 } else { 24 }) {
                0 | 1 => drop(items.remove(index)),
                2 => items.swap(index, other),
                3 => items.insert(other, items[index].clone()),
                4 => items.truncate(index),
                _ => edit(dice, &mut items[index]),
            }
        }
        Value::Object(fields) if !fields.is_empty() => {
            let mut key = dice.pick(&fields.keys().cloned().collect::<Vec<_>>());
            if fields.contains_key("evidence") && dice.percent(80) {
                key = "evidence".into();
            }
            match dice.below(if fields.len() == 1 { 200 } else { 24 }) {
                0 => drop(fields.remove(&key)),
                1..4 if key == "by" => fields[&key] = "evaluation".into(),
                _ => edit(dice, &mut fields[&key]),
            }
        }
        Value::Number(number) => {
            let number = number.as_i64().unwrap_or(0);
            let (up, down) = (number.saturating_add(1), number.saturating_sub(1));
            *value = dice
                .pick(&[up, up, down, down, 0, -number, 64, i64::MAX])
                .into();
        }
        // Packed numbers have no words.
        Value::String(text) if text.len() > 3 && text.bytes().all(|c| c.is_ascii_uppercase()) => {
            let place = dice.below(text.len());
            text.replace_range(place..=place, dice.pick(&["A", "B", "C", "D", "E"]));
        }
        Value::String(text) => {
            let spaced = text
                .replace('(', "( ")
                .replace(')', " )")
                .replace(',', " ,");
            let mut words: Vec<&str> = spaced.split(' ').collect();
            let alike = |word: &str| ALIKE.iter().find(|alike| alike.contains(&word));
            let places: Vec<_> = (0..words.len())
                .filter(|place| alike(words[*place]).is_some())
                .collect();
            if !places.is_empty() {
                let place = dice.pick(&places);
                words[place] = dice.pick(alike(words[place]).unwrap());
            }
            *text = words.join(" ");
        }
        Value::Bool(truth) => *truth ^= true,
        _ => *value = json!([0]),
    }
}
