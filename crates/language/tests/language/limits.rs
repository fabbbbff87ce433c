//! Each documented limit of the grammar, from both sides.

use crate::outcome::reading;
use mexcheck_language::budget::{Budget, Limits};
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::fold::folded;
use mexcheck_language::interval::Bounds;
use mexcheck_language::meaning::Scope;
use std::thread;

#[test]
fn each_limit_of_the_grammar_is_exact() {
    let names = |count: usize, form: fn(usize) -> String, glue| {
        (0..count).map(form).collect::<Vec<_>>().join(glue)
    };
    let formula = "written out, a formula has over 200000 operations or 300 levels";
    type OfSize<'a> = &'a dyn Fn(usize) -> String;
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
        assert_eq!(
            reading(&format!("game g {}", text(most))),
            "accepted",
            "{message}"
        );
        assert_eq!(
            reading(&format!("game g {}", text(most + 1))),
            format!("size-limit: {message}")
        );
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
