//! Recursive functions.

use crate::outcome::{assert_each, reading_in, scope_after, value_in};
use mexcheck_language::syntax::Grammar;

#[test]
fn a_function_gives_a_condition_if_its_body_is_one() {
    let cases = [
        ("f(m) = m > 0 implies f(m - 1)", true),
        ("f(m) = m > 0 iff m > 1", true),
        ("f(m) = all 0 <= u < m: f(u)", true),
        ("f(m) = (m = 0)", true),
        ("f(m) = if m = 0 then true else f(m - 1)", true),
        ("f(m) = if m > 0 then f(m - 1) else false", true),
        ("f(m) = even(m)", true),
        ("f(m) = later(m) let rec later(m) = m = 0", true),
        ("f(m) = (m)", false),
        ("f(m) = if m > 0 then f(m - 1) else 0", false),
        ("f(true) = true", false),
    ];
    assert_each(&cases, |group| {
        let scope = scope_after(&format!("let even(a) = a mod 2 = 0 let rec {group}"));
        let mut definitions = scope
            .recursive_functions()
            .map(|function| function.definition());
        definitions
            .find(|definition| definition.name == "f")
            .unwrap()
            .gives_condition
    });
}

#[test]
fn a_circle_is_shown_with_at_most_eight_calls() {
    let eight = "f(0) needs f(1) needs f(2) needs f(3) needs f(4) needs f(5) needs f(6) needs f(7)";
    for (length, rest) in [(8, "f(0)"), (9, "... needs f(0)"), (20, "... needs f(0)")] {
        let scope = scope_after(&format!("let rec f(m) = f((m + 1) mod {length})"));
        assert_eq!(
            value_in(&scope, "f(-1)"),
            format!("undefined: a call needs itself: {eight} needs {rest}")
        );
    }
}

#[test]
fn a_call_counts_as_deep_as_the_bodies_of_its_group() {
    let with_levels = |levels| {
        let group = format!(
            "let rec f(m) = m let rec deep(m) = m{}",
            " + 1".repeat(levels)
        );
        reading_in(
            Grammar::Second,
            &format!("game g {group} position (x) move (f(x))"),
        )
    };
    assert_eq!(with_levels(297), "accepted");
    assert_eq!(
        with_levels(298),
        "size-limit: written out, a formula has over 200000 operations or 300 levels"
    );
}
