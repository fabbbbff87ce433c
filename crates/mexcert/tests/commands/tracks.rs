//! One case by automata for all values of parameters that occur linearly.

use crate::common::Folder;
use serde_json::{Value, json};

/// A move takes one or two tokens, and must leave k.
const FLOOR: &str = "game g
param k
position (n)
move (n - t) for 1 <= t <= 2 where n - t >= k
";

fn certificate(folder: &Folder, flags: &str) -> Value {
    let run = folder.run(&format!("prove g.game --json {flags}"));
    let line = run.lines().remove(0);
    let path = line["certificate"].as_str().expect(&run.out);
    serde_json::from_str(&folder.read(path)).unwrap()
}

/// The verdict by automata, and the parameter values of each case. A general case has null.
fn cases(claim: &str) -> (Value, Value) {
    let folder = Folder::with(&[("g.game", &format!("{FLOOR}claim c: {claim}"))]);
    let certificate = certificate(&folder, "--method automata");
    let cases = certificate["cases"].as_array().unwrap();
    let params = cases.iter().map(|case| case["params"].clone());
    (certificate["verdict"].clone(), params.collect())
}

#[test]
fn automata_have_a_turn_beside_induction() {
    let certificate = certificate(&Folder::with_game("wythoff-wk"), "");
    assert_eq!(certificate["verdict"], "proved");
    let case = &certificate["cases"][0];
    assert!(case["params"].is_null());
    let proof = &case["evidence"]["invariant"]["by"];
    assert_eq!(proof["automata"]["numeration"], "fibonacci");
}

#[test]
fn a_formula_that_is_stated_completed_or_guessed_serves_at_all_values() {
    for claim in [
        "P iff n < k or (n - k) mod 3 = 0",
        "P iff (n - k) mod 3 = 0 where n >= k",
        "P(n + 3) iff P where n >= k",
        "N(k + 1000)",
    ] {
        assert_eq!(cases(claim), (json!("proved"), json!([null])), "{claim}");
    }
}

#[test]
fn a_value_at_which_the_formula_is_no_invariant_gets_its_own_case() {
    let claim = "P iff n < k or (n - k) mod 3 = 0 or (k = 500 and n = 501) where n != k + 1";
    assert_eq!(cases(claim), (json!("proved"), json!([[500], null])));
}

#[test]
fn a_false_claim_is_refuted_at_its_least_parameter_value() {
    // At k = 300 the formula is wrong at a far smaller position.
    let claim =
        "P iff (n < k or (n - k) mod 3 = 0) and (k, n) != (200, 3200) and (k, n) != (300, 0)";
    assert_eq!(cases(claim), (json!("refuted"), json!([[200]])));
    let claim = "P(n + 3) iff P where n >= min(k, 300)";
    assert_eq!(cases(claim), (json!("refuted"), json!([[301]])));
}

#[test]
fn a_parameter_that_is_not_linear_is_given_as_the_reason() {
    let game = "game g param k where k >= 1 position (n) move (n - t) for 1 <= t <= k
claim c: P iff n mod (k + 1) = 0";
    let run = Folder::with(&[("g.game", game)]).run("prove g.game --method automata");
    let reason =
        "automata over the parameters: automata in this numeration cannot express `n mod (k + 1)`";
    assert!(run.out.contains(reason), "{}", run.out);
}

#[test]
fn a_quantifier_with_no_bound_need_not_mention_its_variable() {
    for claim in [
        "P iff (exists m: n < k) or (n - k) mod 3 = 0",
        "(P iff n < k or (n - k) mod 3 = 0) and ((exists m: n < k) iff n < k)",
        "P iff n < k or (n - k) mod 3 = (least m: m >= 0)",
    ] {
        assert_eq!(cases(claim), (json!("proved"), json!([null])), "{claim}");
    }
}
