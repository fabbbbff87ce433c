//! Each documented limit of the grammar, from both sides.

use crate::outcome::{reading, reading_in};
use mexcheck_language::budget::{Budget, Limits};
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::fold::folded;
use mexcheck_language::interval::Bounds;
use mexcheck_language::meaning::Scope;
use mexcheck_language::syntax::Grammar;
use std::thread;

type OfSize<'a> = &'a dyn Fn(usize) -> String;

fn names(count: usize, form: fn(usize) -> String, glue: &str) -> String {
    (0..count).map(form).collect::<Vec<_>>().join(glue)
}

/// The declarations are accepted at this size, and refused at the next.
#[track_caller]
fn assert_exact(grammar: Grammar, text: OfSize, most: usize, message: &str) {
    let at = |size| reading_in(grammar, &format!("game g {}", text(size)));
    assert_eq!(at(most), "accepted", "{}", text(2));
    assert_eq!(
        at(most + 1),
        format!("size-limit: {message}"),
        "{}",
        text(2)
    );
}

#[test]
fn each_limit_of_the_grammar_is_exact() {
    let formula = "written out, a formula has over 200000 operations or 300 levels";
    let cases: [(OfSize, usize, &str); 9] = [
        (
            &|n| format!("position (x) where {}x > 0{}", "(".repeat(n), ")".repeat(n)),
            64,
            "more than 64 levels of nesting",
        ),
        (
            &|n| format!("position (x) where {}x > 0", "not ".repeat(n)),
            64,
            "more than 64 levels of nesting",
        ),
        (
            &|n| format!("position ({})", names(n, |i| format!("x{i}"), ", ")),
            64,
            "more than 64 items in a list",
        ),
        (
            &|n| format!("{} position (x)", names(n, |i| format!("param k{i}"), " ")),
            64,
            "more than 64 parameters",
        ),
        (
            &|n| format!("position (x) move {}", names(n, |_| "(0)".into(), " + ")),
            64,
            "more than 64 parts in a sum",
        ),
        (
            &|n| format!("octal 0.{}", "7".repeat(n)),
            64,
            "more than 64 digits in an octal code",
        ),
        (
            &|n| format!("position (x) move (x{})", " + 1".repeat(n)),
            300,
            formula,
        ),
        (
            &|n| {
                format!(
                    "position (x) where x in {{{}}}",
                    names(n, |_| "1".into(), ",")
                )
            },
            66_666,
            formula,
        ),
        (
            &|n| format!("position (x){}", " ".repeat(n - 19)),
            1 << 20,
            "the text is longer than 1048576 bytes",
        ),
    ];
    for (text, most, message) in cases {
        assert_exact(Grammar::First, text, most, message);
    }
    let doubling = names(16, |i| format!("let a{} = a{i} + a{i}", i + 1), " ");
    let copies = |n| {
        format!(
            "game g let a0 = 1 {doubling} position (x) {}",
            "move (a16) ".repeat(n)
        )
    };
    assert_eq!(reading(&copies(5)), "accepted");
    assert_eq!(
        reading(&copies(6)),
        "size-limit: the text expands past 2000000 operations"
    );
}

#[test]
fn each_kind_of_nesting_has_64_levels() {
    // In `before`, a `#` stands for the level, which keeps the names apart.
    for (grammar, before, innermost, after, last) in [
        (Grammar::First, "- ", "x", "", " = 0"),
        (Grammar::First, "x = 0 implies ", "x = 0", "", ""),
        (Grammar::First, "if x = # then x = 0 else ", "x = 0", "", ""),
        (Grammar::First, "exists u# in {0}: ", "x = 0", "", ""),
        (Grammar::First, "isqrt(", "x", ")", " = 0"),
        (Grammar::Second, "[", "x", "][1]", " = 0"),
        (Grammar::Second, "[1][", "1", "]", " = 0"),
        (Grammar::Second, "mex {", "x", "}", " = 0"),
    ] {
        let text = |levels: usize| {
            let opening: String = (0..levels)
                .map(|level| before.replace('#', &level.to_string()))
                .collect();
            format!(
                "position (x) where {opening}{innermost}{}{last}",
                after.repeat(levels)
            )
        };
        assert_exact(grammar, &text, 64, "more than 64 levels of nesting");
    }
}

#[test]
fn each_limit_on_a_number_of_items_is_exact() {
    let items = "more than 64 items in a list";
    let arguments = |n| {
        format!(
            "let f({}) = 0 position (x)",
            names(n, |i| format!("a{i}"), ", ")
        )
    };
    assert_exact(Grammar::First, &arguments, 64, items);
    let choices = |n| names(n, |i| format!("u{i} in {{0}}"), ", ");
    let ranges = |n| format!("position (x) move (0) for {}", choices(n));
    assert_exact(Grammar::First, &ranges, 64, items);

    let group = |n| names(n, |i| format!("let rec f{i}(m) = m "), "") + "position (x)";
    assert_exact(Grammar::Second, &group, 64, items);
    let between_lists = |n| format!("position (x) move (0) for 0 <= y <= [0 for 1 <= i <= {n}]");
    assert_exact(Grammar::Second, &between_lists, 64, items);
    let with_entries = |n: usize| {
        let second = format!("0 <= z <= [0 for 1 <= i <= {}]", n.saturating_sub(65));
        format!("{}, {second}, u in {{0}}", between_lists(64))
    };
    assert_exact(
        Grammar::Second,
        &with_entries,
        128,
        "more than 128 items in a list",
    );
    let entries = |n: usize| format!("position (p, x[1..{}])", n - 1);
    let coordinates = "more than 64 coordinates, with each entry of a list counted";
    assert_exact(Grammar::Second, &entries, 64, coordinates);
}

#[test]
fn a_length_takes_at_most_100_000_steps() {
    let summed = |terms| {
        reading_in(
            Grammar::Second,
            &format!("game g position (x[1..(sum 1 <= i <= {terms}: 0)])"),
        )
    };
    // Each term takes two steps.
    assert_eq!(summed(49_900), "accepted");
    assert_eq!(
        summed(50_000),
        "size-limit: the length of this list takes more than 100000 steps to work out"
    );
}

/// Each of these `let`s is read anew within the next.
#[test]
fn the_longest_chain_of_lets_on_lists_fits_on_a_small_stack() {
    let read_each = || {
        for (body, most) in [("f#(w)", 218), ("sum 0 <= u <= 0: f#(w)", 163)] {
            let chain = |length: usize| {
                let link = |i: usize| {
                    format!("let f{}(w) = {} ", i + 1, body.replace('#', &i.to_string()))
                };
                let lets: String = (0..length).map(link).collect();
                format!("let f0(w) = w[1] {lets} position (x) where f{length}([x]) = 0")
            };
            assert_exact(
                Grammar::Second,
                &chain,
                most,
                "more than 64 levels of nesting",
            );
        }
    };
    let small_stack = thread::Builder::new().stack_size(2 << 20);
    small_stack.spawn(read_each).unwrap().join().unwrap();
}

/// A library's user may check a certificate on any thread, and Rust gives a new one 2 MiB.
#[test]
fn the_deepest_formulas_fit_on_a_small_stack() {
    let nested = |before: &str, after: &str, levels: usize| {
        format!("{}1{} = 1", before.repeat(levels), after.repeat(levels))
    };
    let mut quantifiers = String::new();
    for level in 0..64 {
        quantifiers += &format!("all 1 <= u{level} <= 1: ");
    }
    let texts = [
        nested("(", ")", 64),
        nested("-", "", 64),
        nested("0 + 1 * (", ")", 64),
        nested("0 + 1 * same(", ")", 64),
        nested("0 + 1 * min(2, ", ")", 64),
        nested("(if 1 = 1 and 0 < ", " then 1 else 0)", 32),
        nested("", " * 1", 299),
        format!("same(1{}) = 1", " * 1".repeat(299)),
        quantifiers + "1 = 1",
    ];
    let walk_each = move || {
        for text in texts {
            let mut scope = Scope::default();
            scope.abbreviate("same(a) = a").unwrap();
            let condition = scope.condition(&text).unwrap();
            let budget = Budget::new(Limits::default());
            assert!(
                Evaluator::new(&budget).holds(&folded(&condition)).unwrap(),
                "{text}"
            );
            assert!(Evaluator::new(&budget).holds(&condition).unwrap(), "{text}");
            assert!(Bounds::default().truth(&condition).is_some(), "{text}");
        }
    };
    let small_stack = thread::Builder::new().stack_size(2 << 20);
    small_stack.spawn(walk_each).unwrap().join().unwrap();
}
