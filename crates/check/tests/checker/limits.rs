//! Each documented limit, from both sides.

use crate::{command::CERTIFICATE, language::error};
use mexcheck::{Limits, check};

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
            error(&format!("game g {}", text(most))),
            "accepted",
            "{message}"
        );
        assert_eq!(
            error(&format!("game g {}", text(most + 1))),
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
    assert_eq!(error(&copies(5)), "accepted");
    assert_eq!(
        error(&copies(6)),
        "size-limit: the text expands past 2000000 operations"
    );
}

#[test]
fn the_limits_are_enforced() {
    let rejection = |bytes: &[u8], limits| check(bytes, limits).unwrap_err().to_string();
    let mut limits = Limits::default();
    limits.memory = 100;
    assert_eq!(
        rejection(CERTIFICATE.as_bytes(), limits),
        "memory-limit: this takes more than 100 bytes of memory"
    );
    let mut padded = CERTIFICATE.as_bytes().to_vec();
    padded.resize(64 << 20, b' ');
    assert!(check(&padded, Limits::default()).is_ok());
    padded.push(b' ');
    assert_eq!(
        rejection(&padded, Limits::default()),
        "size-limit: the file has more than 67108864 bytes"
    );
}
