//! The numbered formulas that automata stand for, and the walks through their products.

use mexcheck::proof::automata::Step;
use mexcheck::proof::automata::formula::Formula;
use mexcheck::proof::automata::formulas::Formulas;
use mexcheck::proof::automata::numeration::Numeration;
use mexcheck::proof::automata::translate::failures;
use mexcheck::{Limits, check};
use mexcheck_language::budget::Budget;
use mexcheck_language::meaning::Scope;
use mexcheck_language::syntax::Grammar;
use serde_json::{Value, json};

fn in_base_two(budget: &Budget) -> Formulas<'_> {
    Formulas::new(Numeration::Base(2), &[], budget).unwrap()
}

#[test]
fn false_is_a_node_and_true_is_its_negation() {
    assert!(!Formula::FALSE.is_negated());
    assert_eq!(Formula::TRUE.unnegated(), Formula::FALSE);
}

#[test]
fn a_step_takes_the_place_of_the_automaton_for_the_negation() {
    let budget = Budget::new(Limits::default());
    let mut formulas = in_base_two(&budget);
    let always = json!({"start": 1, "accepts": [], "layers": []});
    let step = json!({"formula": -1, "tracks": [], "automaton": always});
    let step: Step = serde_json::from_value(step).unwrap();
    formulas.record(Formula::TRUE, &step);
    assert!(formulas.relation(Formula::FALSE).is_none());
    let starts = formulas.relations().map(|known| known.automaton.start);
    assert_eq!(Vec::from_iter(starts), [1]);
}

/// `translated`, or why this condition on `n` is not.
fn translation(text: &str) -> String {
    let mut scope = Scope::new(Grammar::Second);
    scope.bind("n").unwrap();
    scope.allow_consulting(1);
    let condition = scope.condition(text).unwrap();
    let budget = Budget::new(Limits::default());
    failures(&mut in_base_two(&budget), [&condition], Grammar::Second)
        .map_or_else(|error| error.to_string(), |_| "translated".into())
}

#[test]
fn the_innermost_term_with_no_translation_is_named() {
    for (text, term) in [
        ("grundy(n) = 0", "grundy(n)"),
        ("grundy(n * n) = 0", "n * n"),
    ] {
        assert_eq!(
            translation(text),
            format!("fragment: automata in this numeration cannot express `{term}`")
        );
    }
}

#[test]
fn a_variable_that_is_compared_with_a_mex_of_logarithms_is_an_exponent() {
    let text = "exists e >= 0: e = mex {valuation(n + 1, 2)}";
    assert_eq!(translation(text), "translated");
}

#[test]
fn cases_nested_too_deep_are_past_a_limit_and_a_wrong_base_is_not() {
    let is_limit = |bytes: &[u8]| check(bytes, Limits::default()).unwrap_err().is_limit();
    assert!(is_limit(include_bytes!(
        "../../../../../tests/forged/automata/cases-nested-too-deep.cert.json"
    )));
    assert!(!is_limit(include_bytes!(
        "../../../../../tests/forged/automata/base-one.cert.json"
    )));
}

/// Accepts the numerals that are ones alone, in a number that is a positive multiple of the length.
fn cycle_of_ones(length: usize) -> Value {
    let mut layer = vec![2, 3];
    layer.extend((1..=length).flat_map(|ones| [0, 3 + ones % length]));
    let accepts = Vec::from_iter((0..=length).map(|ones| ones == length));
    json!({"start": 2, "accepts": accepts, "layers": [layer]})
}

/// The least number that both predicates accept has 601 * 607 digits, and each leads to a new state. Among so many,
/// some are all but sure to have the same hash.
#[test]
fn a_walk_tells_apart_all_the_states_on_a_long_way_to_a_word() {
    let never = json!({"start": 0, "accepts": [], "layers": [[]]});
    let proof = json!({
        "numeration": {"base": 2},
        "given": [["a", cycle_of_ones(601)], ["b", cycle_of_ones(607)]],
        "steps": [{"formula": 3, "tracks": [{"free": 0}], "automaton": never}],
    });
    let invariant = json!({
        "region": "a(n) and b(n)", "formula": {"grundy": "0"}, "measure": [], "by": {"automata": proof},
    });
    let certificate = json!({
        "version": 1,
        "statement": {"source": ["game heap", "position (n)", "move (n)", "claim c: n = n"]},
        "verdict": "proved",
        "example": {"params": [], "position": [0]},
        "cases": [{"params": [], "evidence": {"invariant": invariant}}],
    });
    let answer = check(certificate.to_string().as_bytes(), Limits::default());
    assert_eq!(
        answer.unwrap_err().to_string(),
        "equivalence: the automaton of step 1 differs from its formula"
    );
}
