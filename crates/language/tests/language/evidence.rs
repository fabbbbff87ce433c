//! What the text in evidence sees, and what it may say.

use crate::outcome::{assert_each, described, scope_after, value_in};
use crate::printer::Printer;
use mexcheck_language::budget::{Budget, Limits};
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::meaning::{File, Scope};
use mexcheck_language::syntax::Grammar;

const NUMBER_FOR_LIST: &str = "syntax: expected a list, found a number";

fn coded(declarations: &str) -> Result<File, String> {
    let text = format!("game g param n position (x[1..n]) {declarations}");
    File::read_with_codes(&text, Grammar::Second, &[]).map_err(described)
}

#[test]
fn only_evidence_for_a_coded_statement_speaks_of_codes() {
    let scope = coded("").unwrap().scope;
    let cases = [
        ("13[2]", "2"),
        ("[1, 2]", "13"),
        ("[u for 1 <= u <= 2]", "13"),
        ("sum([u for 1 <= u <= 2])", NUMBER_FOR_LIST),
    ];
    assert_each(&cases, |text| value_in(&scope, text));

    let list_for_number = "syntax: expected a number, found a list; take an entry, as in `x[1]`, or a fold, as in `sum(x)`";
    let cases = [("13[2]", NUMBER_FOR_LIST), ("[1, 2]", list_for_number)];
    assert_each(&cases, |text| value_in(&scope_after(""), text));
    assert_eq!(coded("claim c: 13[2] = 2").unwrap_err(), NUMBER_FOR_LIST);
    assert_eq!(
        coded("claim c: (count 0 <= y <= x: P(y)) = 1").unwrap_err(),
        "syntax: lists of an open length cannot be counted"
    );
}

#[test]
fn such_evidence_may_be_read_with_lists_for_a_while() {
    let mut scope = coded("").unwrap().scope;
    let total = "sum([u for 1 <= u <= 2])";
    let cases = [
        (total, "3"),
        ("13[2]", "2"),
        // Its entries are those of the code n, but not at their own indices. 3 holds 2, and 27 holds 2 and 2.
        ("[n[1] for 1 <= u <= 2]", "27"),
    ];
    scope.with_lists(|scope| assert_each(&cases, |text| value_in(scope, text)));
    assert_eq!(value_in(&scope, total), NUMBER_FOR_LIST);
}

#[test]
fn a_position_may_be_read_with_its_lists() {
    let text = "game g position (x[1..2], p)";
    let File {
        game, mut scope, ..
    } = File::read(text, Grammar::Second, &[]).unwrap();
    let terms = scope.position("([4, 5], 6)", &game).unwrap();
    assert_eq!(Printer(&scope).terms(&terms), "4, 5, 6");
}

#[test]
fn a_name_is_free_if_it_is_a_name_and_has_no_meaning() {
    let scope = scope_after("param k let one = 1");
    let cases = [
        ("u", true),
        ("k", false),
        ("one", false),
        ("mod", false),
        ("a b", false),
    ];
    assert_each(&cases, |name| scope.is_free_name(name));
}

#[test]
fn a_hidden_variable_does_not_come_back_over_another_of_its_name() {
    let mut scope = Scope::default();
    let first = scope.bind("u").unwrap();
    scope.hide(&[first]);
    scope.bind("u").unwrap();
    assert_eq!(
        described(scope.show(&[first]).unwrap_err()),
        "syntax: `u` already has a meaning here; use another name, or drop this one"
    );
}

#[test]
fn hidden_lets_come_back() {
    let mut scope = scope_after("let one = 1");
    let lets = scope.hide_lets();
    assert_eq!(value_in(&scope, "one"), "syntax: unknown name `one`");
    scope.show_lets(lets);
    assert_eq!(value_in(&scope, "one"), "1");
}

#[test]
fn evaluation_alone_knows_nothing_of_positions_or_given_predicates() {
    let mut scope = scope_after("");
    scope.allow_consulting(1);
    scope.bind_given("safe", 0, 1).unwrap();
    let budget = Budget::new(Limits::default());
    for text in ["P(4)", "grundy(4) = 0", "safe(4)"] {
        let truth = Evaluator::new(&budget).holds(&scope.condition(text).unwrap());
        assert_eq!(
            truth.map_err(described),
            Err("consult: nothing is known here about (4)".into()),
            "{text}"
        );
    }
}

#[test]
fn a_let_of_the_evidence_may_take_a_list() {
    let mut scope = scope_after("");
    scope.abbreviate("second(w) = w[2]").unwrap();
    assert_eq!(value_in(&scope, "second([4, 5])"), "5");
}
