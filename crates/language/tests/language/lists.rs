//! Where lists are defined, and how they count towards the levels of a formula.

use crate::outcome::{assert_each, described, reading_in, scope_after, value_in};
use mexcheck_language::syntax::Grammar;

type OfSize = fn(usize) -> String;

const TOO_DEEP: &str =
    "size-limit: written out, a formula has over 200000 operations or 300 levels";

#[test]
fn writing_out_keeps_a_term_undefined() {
    let scope = scope_after("param k let agrees(a) = if a = a then 1 else 0");
    let undefined = "undefined: `1 div 0` needs at least 1 but gets 0";
    let cases = [
        ("[1 div 0, 2][2]", undefined),
        ("[1, 2][1 := 1 div 0][2]", undefined),
        ("count 1 div 0 <= y <= []: true", undefined),
        ("count 1 <= y <= []: true", "1"),
        ("agrees(1 div 0)", undefined),
        ("agrees(k)", "1"),
    ];
    assert_each(&cases, |text| value_in(&scope, text));
}

#[test]
fn a_long_list_is_sorted_with_its_repeats() {
    let scope = scope_after("param k let heaps = sorted([9, k, 7, 3, 0, 9, -2, 8, 5])");
    let entries: Vec<_> = (1..=9)
        .map(|i| value_in(&scope, &format!("heaps[{i}]")))
        .collect();
    assert_eq!(entries.join(" "), "-2 0 3 3 5 7 8 9 9");
}

#[test]
fn the_ends_of_a_stated_move_have_the_lengths_of_a_position_even_with_no_coordinate() {
    let cases = [
        ("([]) -> ([])", "accepted"),
        (
            "([1]) -> ([])",
            "undefined: `([1])` is undefined: a list has another length than in a position",
        ),
    ];
    assert_each(&cases, |ends| {
        let text = format!("game g position (x[1..0]) claim c: fails P by move {ends}");
        reading_in(Grammar::Second, &text)
    });
}

/// So many changes to a list, each of which puts this term in its first place.
fn changed(count: usize, term: &str) -> String {
    format!("[0][{}]", vec![format!("1 := {term}"); count].join(", "))
}

#[test]
fn a_list_counts_as_deep_as_one_use_of_it_even_if_it_has_none() {
    let scope = scope_after("param k let ignore(w) = 0 let single(a) = [a]");
    let cases: [(OfSize, usize); 4] = [
        (|n| format!("ignore({})", changed(n, "k")), 298),
        (|n| format!("ignore(single(k{}))", " + 1".repeat(n)), 298),
        (|n| format!("[isqrt(k){}][1]", " + 1".repeat(n)), 296),
        // Each range of a collection is a level.
        (
            |n| format!("max u in {{0}}, v in {{0}}: k{}", " + 1".repeat(n)),
            297,
        ),
    ];
    for (text, most) in cases {
        let refusal = |size| scope.clone().term(&text(size)).err().map(described);
        assert_eq!(
            [refusal(most), refusal(most + 1)],
            [None, Some(TOO_DEEP.into())],
            "{}",
            text(2)
        );
    }
}

#[test]
fn what_the_lists_of_one_position_need_counts_together() {
    let with_needs = |count: usize| {
        let (x, y) = (changed(149, "isqrt(k)"), changed(count - 149, "isqrt(k)"));
        let claim = format!("claim c: fails P by move ({x}, {y}) -> ([0], [0])");
        reading_in(
            Grammar::Second,
            &format!("game g param k position (x[1..1], y[1..1]) {claim}"),
        )
    };
    assert_eq!([with_needs(297), with_needs(298)], ["accepted", TOO_DEEP]);
}
