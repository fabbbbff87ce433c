//! Which remainders a reader could take for congruences.

use crate::outcome::assert_each;
use mexcheck_language::syntax::{self, Grammar};

fn doubtful(declarations: &str) -> String {
    let text = format!("game g {declarations}");
    syntax::file(&text, Grammar::Second).unwrap();
    let found = syntax::remainders_like_congruences(&text, Grammar::Second);
    found
        .iter()
        .map(|span| span.as_str())
        .collect::<Vec<_>>()
        .join("; ")
}

#[test]
fn a_bare_remainder_after_an_equation_is_doubtful_unless_nobody_would_write_a_congruence_so() {
    #[rustfmt::skip]
    let cases = [
        ("k = 1 mod 4", "1 mod 4"), ("k != n mod 4", "n mod 4"), ("k + 1 = n mod 4", "n mod 4"),
        ("5 = 1 mod 4", "1 mod 4"), ("3 = -1 mod 4", "-1 mod 4"), ("0 <= k = n mod 4", "n mod 4"),
        ("k = (1 mod 4)", ""), ("k <= 1 mod 4", ""), ("k = 1 div 4", ""), ("k mod 4 = 1", ""),
        ("grundy = n mod 4", ""), ("k mod 4 = n mod 4", ""), ("1 = k mod 2", ""),
    ];
    assert_each(&cases, |body| doubtful(&format!("claim c: {body}")));
}

#[test]
fn one_is_found_wherever_it_stands() {
    for declaration in [
        "param k where #",
        "position (x[1..#])",
        "position (x) where #",
        "let a = #",
        "let rec f(a) = #",
        "move (0) + (#)",
        "move (0) for 0 <= u <= #",
        "move (0) where #",
        "claim c for #: P",
        "claim c: #",
        "claim c: P where #",
        "claim c: fails P by move (#) -> (0)",
        "claim c: fails P by move (0) -> (#)",
        "claim c: x[#] = 0",
    ] {
        let text = declaration.replace('#', "(if k = 1 mod 4 then 1 else 0)");
        assert_eq!(doubtful(&text), "1 mod 4", "{declaration}");
    }
}
