//! Random formulas in the second grammar, against an evaluator that follows the language reference word for word.
//!
//! It keeps lists as vectors and writes nothing out, so it shares no idea with the crate under test.

mod evaluate;
mod formula;
mod generate;

use evaluate::{Names, Value};
use formula::{Formula, Range};
use generate::Generator;
use mexcheck_language::budget::{Budget, Limits};
use mexcheck_language::error::{Error, Fault};
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::interval::{Bounds, Interval, Truth};
use mexcheck_language::meaning::File;
use mexcheck_language::play::Followers;
use mexcheck_language::syntax::Grammar;
use std::collections::BTreeSet;

const DECLARATIONS: &str = "game g param n
let pick(w, i) = w[i]
let second(a, b) = b
let pair(a) = [a, 7]
let upto(a) = [2 * i for 1 <= i <= a]
let rec steps(m) = if m <= 1 then n else 1 + steps(m div 2)
let rec is_even(m) = m <= 0 or is_odd(m - 1)
let rec is_odd(m) = m >= 1 and is_even(m - 1)
let rec gap(m) = mex {gap(m - s) for s in {1, 3} where s <= m}
position (x[1..n], p)";

/// Sorting changes its method past eight entries.
const LENGTHS: [usize; 8] = [0, 1, 2, 2, 3, 3, 4, 9];

fn seeds(default: u64) -> std::ops::Range<u64> {
    0..std::env::var("MEXCERT_CASES").map_or(default, |cases| cases.parse().unwrap())
}

/// There is none if the text is past a limit.
fn read(rest: &str, length: usize) -> Option<File> {
    let text = format!("{DECLARATIONS}\n{rest}");
    match File::read(&text, Grammar::Second, &[("n".into(), length as i128)]) {
        Ok(file) => Some(file),
        Err(error) if matches!(error.fault(), Fault::Size(_)) => None,
        Err(error) => panic!("{error}, with n = {length}, in {rest}"),
    }
}

fn defined<T>(result: Result<T, Error>) -> Option<T> {
    match result {
        Ok(value) => Some(value),
        Err(error) if error.fault().rule() == "undefined" => None,
        Err(error) => panic!("{error}"),
    }
}

fn names(position: &[i128]) -> Names {
    let (p, x) = position.split_last().unwrap();
    let n = Value::Number(x.len() as i128);
    Names::from([
        ("n".into(), n),
        ("x".into(), Value::List(x.to_vec())),
        ("p".into(), Value::Number(*p)),
    ])
}

#[test]
fn conditions_have_the_naive_truth_and_are_defined_at_the_same_positions() {
    let mut seen = [0; 3];
    for seed in seeds(1500) {
        let mut generator = Generator::new(seed);
        let length = generator.pick(&LENGTHS);
        let formula = generator.condition(3);
        let Some(file) = read(&format!("claim c: {formula}"), length) else {
            continue;
        };
        let (coordinates, body) = (&file.game.coordinates, &file.claims[0].body);
        let mut bounds = Bounds::default();
        for var in coordinates {
            bounds.set(*var, Interval::between(0, 3));
        }
        let on_the_box = bounds.truth(body);
        let budget = Budget::new(Limits::default());
        let mut evaluator = Evaluator::new(&budget);
        for _ in 0..4 {
            let position = generator.position(length + 1);
            evaluator.set_all(coordinates, &position);
            let expected = formula.truth(&names(&position));
            assert_eq!(
                defined(evaluator.holds(body)),
                expected,
                "{formula} at {position:?}"
            );
            let agrees = match on_the_box {
                None => true,
                Some(Truth::Either) => expected.is_some(),
                Some(truth) => expected == Some(truth == Truth::Always),
            };
            assert!(agrees, "{formula} is not {on_the_box:?} at {position:?}");
            seen[expected.map_or(2, usize::from)] += 1;
        }
    }
    assert!(
        seen.iter().all(|count| *count > 500),
        "false, true and undefined came {seen:?} times"
    );
}

#[test]
fn terms_have_the_naive_value() {
    let mut with_a_value = 0;
    for seed in seeds(1500) {
        let mut generator = Generator::new(seed);
        let length = generator.pick(&LENGTHS);
        let formula = generator.number(3);
        let Some(mut file) = read("", length) else {
            continue;
        };
        file.scope.show_position(&file.game).unwrap();
        let term = match file.scope.term(&formula.to_string()) {
            Ok(term) => term,
            Err(error) if error.fault().is_limit() => {
                continue;
            }
            Err(error) => panic!("{error} in {formula}"),
        };
        let budget = Budget::new(Limits::default());
        let mut evaluator = Evaluator::new(&budget);
        for _ in 0..4 {
            let position = generator.position(length + 1);
            evaluator.set_all(&file.game.coordinates, &position);
            let expected = formula.number(&names(&position));
            assert_eq!(
                defined(evaluator.value(&term)),
                expected,
                "{formula} at {position:?}"
            );
            with_a_value += usize::from(expected.is_some());
        }
    }
    assert!(with_a_value > 2000, "{with_a_value}");
}

/// The followers, if every choice is defined.
fn naive_followers(
    ranges: &[Range],
    parts: &[Formula; 3],
    position: &[i128],
) -> Option<BTreeSet<Vec<i128>>> {
    let [condition, list, number] = parts;
    let mut followers = BTreeSet::new();
    for names in evaluate::choices(ranges, &names(position))? {
        if !condition.truth(&names)? {
            continue;
        }
        let mut result = list.list(&names)?;
        // The other terms of a result with a list of the wrong length are not looked at.
        if result.len() + 1 == position.len() {
            result.push(number.number(&names)?);
            if result.iter().all(|entry| *entry >= 0) {
                followers.insert(result);
            }
        }
    }
    Some(followers)
}

#[test]
fn moves_that_are_written_out_have_the_naive_followers() {
    let mut with_followers = 0;
    for seed in seeds(1500) {
        let mut generator = Generator::new(seed);
        let length = generator.pick(&LENGTHS[..7]);
        let (ranges, parts) = generator.game_move();
        let [condition, list, number] = &parts;
        let text = format!(
            "move ({list}, {number}) for {} where {condition}",
            formula::commas(&ranges)
        );
        let Some(file) = read(&text, length) else {
            continue;
        };
        let position = generator.position(length + 1);
        let budget = Budget::new(Limits::default());
        let mut evaluator = Evaluator::new(&budget);
        let mut followers = Followers::new(&file.game, &position);
        let found: Result<BTreeSet<_>, _> =
            std::iter::from_fn(|| followers.next(&mut evaluator).transpose())
                .map(|follower| follower.map(|mut parts| parts.remove(0)))
                .collect();
        let expected = naive_followers(&ranges, &parts, &position);
        with_followers += usize::from(
            expected
                .as_ref()
                .is_some_and(|followers| !followers.is_empty()),
        );
        assert_eq!(defined(found), expected, "{text} at {position:?}");
    }
    assert!(with_followers > 150, "{with_followers}");
}
