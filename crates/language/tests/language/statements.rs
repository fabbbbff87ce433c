//! Which parameters and positions a statement ranges over.

use crate::outcome::assert_each;
use crate::printer::Printer;
use mexcheck_language::statement::{Narrowing, Parameters, Statement};
use mexcheck_language::syntax::Grammar;

#[test]
fn a_length_is_open_unless_the_narrowing_sets_it() {
    let source = "game g param k param m param n position (x[1..m], y[1..n]) claim c: sum(x) = k";
    let cases = [("k", vec![1, 2]), ("m", vec![2]), ("n", vec![1])];
    assert_each(&cases, |name| {
        let narrowing = Narrowing {
            set: vec![(name.into(), 2)],
            up_to: None,
        };
        Parameters::new(source, Grammar::Second, &narrowing)
            .unwrap()
            .open_lengths
    });
}

#[test]
fn a_bound_is_on_each_number_and_on_each_entry_of_a_code() {
    let source = "game g param n position (p, x[1..2], y[1..n]) claim c: P";
    let narrowing = Narrowing {
        set: Vec::new(),
        up_to: Some(7),
    };
    let statement = Statement::with_codes(source, Grammar::Second, &narrowing).unwrap();
    assert_eq!(
        Printer(&statement.scope).condition(&statement.covers),
        "and(p <= 7, x[1] <= 7, x[2] <= 7, not(exists(1 <= i <= n: not(entry(y, i) <= 7))), true, true)"
    );
}

fn free_variables(grammar: Grammar, body: &str) -> usize {
    let source = format!("game g let zero(a) = 0 position (p) claim c: zero(0) = {body}");
    Statement::new(&source, grammar, &Narrowing::default())
        .unwrap()
        .free
        .len()
}

#[test]
fn the_first_grammar_looks_for_a_coordinate_in_the_tree_and_the_second_in_the_text() {
    assert_eq!(free_variables(Grammar::First, "p"), 1);
    assert_eq!(free_variables(Grammar::First, "zero(p)"), 0);
    let cases = [
        ("zero(p)", 1),
        ("[0, 1][p]", 1),
        ("[0, 1][p := 0][1]", 1),
        ("[0, 1][1 := p][2]", 1),
        ("[0, 1][1]", 0),
        ("grundy(0)", 0),
    ];
    assert_each(&cases, |body| free_variables(Grammar::Second, body));
}
