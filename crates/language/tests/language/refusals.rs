//! Which texts are refused, and with which words.

use crate::outcome::{assert_each, described, reading, reading_in};
use mexcheck_language::meaning::{File, Scope};
use mexcheck_language::syntax::Grammar;

#[test]
fn ambiguous_and_ill_formed_bodies_are_refused() {
    let bitwise =
        "a bitwise operator needs parentheses beside another: `(x + 1) xor y` or `x + (1 xor y)`";
    let modulo = "`mod` needs parentheses beside `+` or `-`: `(x + y) mod 3` or `x + (y mod 3)`";
    let product =
        "what follows `div` or `mod` needs parentheses: `(z div 2) * k` or `z div (2 * k)`";
    let chain = "a chain has no `!=` and runs one way: write `a < b and b > c`, or the like";
    let taken = "`x` already has a meaning here; use another name, or drop this one";
    let cases = [
        ("x + 1 xor x = 0", bitwise),
        ("x xor x * 2 = 0", bitwise),
        ("x & x xor x = 0", bitwise),
        ("x + x mod 3 = 0", modulo),
        ("x mod 3 - 1 = 0", modulo),
        ("x div 2 * x = 0", product),
        ("x mod 2 div 2 = 0", product),
        ("x != 1 != 2", chain),
        ("x < 1 != 2", chain),
        ("x < 1 > 2", chain),
        (
            "P iff P iff P",
            "`iff` does not chain: write `(a iff b) iff c` or `(a iff b) and (b iff c)`",
        ),
        ("exists 0 <= x < 3: P", taken),
        ("exists 0 <= mod < 3: P", "`mod` cannot be used as a name"),
        ("(exists 0 <= u < 3: P) and u = 0", "unknown name `u`"),
        ("exists 0 <= u < u: P", "unknown name `u`"),
        (
            "exists 3 > u > 0: P",
            "expected `<` or `<=`, as in `0 <= u < x`, found `>`",
        ),
        (
            "P and exists 0 <= u < 3: P",
            "put this `exists ...` in parentheses, to show where it ends",
        ),
        (
            "x and P",
            "expected a condition, found a number; compare it with something, as in `... = 0`",
        ),
        ("P + 1 = 2", "expected a number, found a condition"),
        (
            "(if P then 1 else P) = 1",
            "expected a number, found a condition",
        ),
        ("min(x) = 0", "wrong number of arguments for `min`"),
        ("isqrt(x, x) = 0", "wrong number of arguments for `isqrt`"),
        (
            "x (1) = 0",
            "`x` takes no arguments; for a product, write `x * (...)`",
        ),
        ("P(1, 2)", "expected 1 in parentheses, found 2"),
        ("x = 1.5", "a numeral is a whole number below 2^127"),
        (
            "x ^ 2 = 0",
            "`^` is a power to some and xor to others: write `pow(x, y)` or `x xor y`",
        ),
        (
            "x / 2 = 0",
            "`/` may be exact or rounded: write `a div b`, or multiply both sides",
        ),
        ("x = then", "expected a term, found `then`"),
        ("P where P", "`P` may appear only in the body of a claim"),
        (
            "P x",
            "expected an operator or the next declaration, found `x`",
        ),
        (
            "P by move (1) -> (0)",
            "`by move` refutes, so it needs `fails`",
        ),
        ("fails P by move (x) -> (0)", "unknown name `x`"),
    ];
    for (body, message) in cases {
        assert_eq!(
            reading(&format!("game g position (x) claim c: {body}")),
            format!("syntax: {message}"),
            "{body}"
        );
    }
}

#[test]
fn ill_formed_declarations_are_refused() {
    let taken = "`k` already has a meaning here; use another name, or drop this one";
    let cases = [
        ("", "expected `position` or `octal`, found the end"),
        ("move (0)", "declare `position` before moves and claims"),
        (
            "position (x) octal 0.77",
            "`octal` says again what is already declared",
        ),
        (
            "octal 0.77 position (x)",
            "`position` says again what is already declared",
        ),
        (
            "play normal play misere",
            "`play` says again what is already declared",
        ),
        ("position (x) claim 1: P", "expected a name, found `1`"),
        ("play well", "expected `normal` or `misere`, found `well`"),
        (
            "octal 0.78",
            "expected an octal code such as 0.77, found `0.78`",
        ),
        (
            "octal 1.7",
            "expected an octal code such as 0.77, found `1.7`",
        ),
        (
            "octal 0.77 play misere",
            "a move to a sum needs normal play, and this game is misere",
        ),
        (
            "position (x) claim c: grundy = 0 play misere",
            "`grundy` is defined for normal play only, and this game is misere",
        ),
        ("param k let f(k) = 1", taken),
        ("param k position (k)", taken),
        ("position (k) param k claim c: P", taken),
        ("position (k) move (k) for 0 <= k < 1", taken),
        ("position (x) let f = x", "unknown name `x`"),
        (
            "let f(a) = a let g = f",
            "`f` needs its arguments, in parentheses",
        ),
        ("let f(a) = f(a)", "unknown name `f`"),
        ("position (x) claim c for x = 1: P", "unknown name `x`"),
        (
            "position (x) move (x) 1 where x > 0",
            "expected `for`, `where` or the next declaration, found `1`",
        ),
        (
            "position (x) move (u) for 0 <= u < x move (u)",
            "unknown name `u`",
        ),
    ];
    for (text, message) in cases {
        assert_eq!(
            reading(&format!("game g {text}")),
            format!("syntax: {message}"),
            "{text}"
        );
    }
    assert_eq!(
        reading("position (x)"),
        "syntax: expected `game NAME` first, found `position`"
    );
    assert_eq!(
        described(Scope::default().term("1 2").unwrap_err()),
        "syntax: expected the end, found `2`"
    );
    assert_eq!(
        described(Scope::default().bind("a b").unwrap_err()),
        "syntax: `a b` cannot be used as a name"
    );
}

#[test]
fn an_error_points_at_its_cause() {
    for (text, cause) in [
        ("position (x, x)", "x"),
        ("position (x) move (x + (1 = 1))", "1 = 1"),
        ("let P = 1", "P"),
        ("position (x) where 1 < x > 2", ">"),
    ] {
        let error = File::read(&format!("game g {text}"), Grammar::First, &[]).unwrap_err();
        assert_eq!(
            error.span().map(|span| span.as_str()),
            Some(cause),
            "{text}"
        );
    }
}

#[test]
fn ill_formed_bodies_of_the_second_grammar_are_refused() {
    let strict = "syntax: `<` beside a list has two readings; for every entry, move the end by one, as in \
        `0 <= y <= [h - 1 for h in x]`; for some entry, write `0 <= y <= x` and add the condition `y != x`";
    #[rustfmt::skip]
    let cases = [
        ("x(1) = 0", "syntax: `x` takes no arguments; for a product, write `x * (...)`"),
        ("one(1) = 0", "syntax: `one` takes no arguments; for a product, write `one * (...)`"),
        ("twice(1, 2) = 0", "syntax: expected 1 in parentheses, found 2"),
        ("twice() = 0", "syntax: expected 1 in parentheses, found 0"),
        ("x[1 2] = x", "syntax: expected `]` or `:=`, found `2`"),
        ("k[1] = 0", "syntax: expected a list, found a number"),
        ("exists 0 <= y < x: P", strict),
        ("exists 0 < y <= x: P", strict),
        (
            "(sum 0 <= y <= x: 1) = 0",
            "syntax: a range between lists may stand only in `move`, `exists`, `all` and `count`",
        ),
        (
            "exists 0 <= y <= [1 for 1 <= i <= k]: P",
            "syntax: a range between lists needs a length that is a numeral, or follows from the lengths in `position`",
        ),
    ];
    assert_each(&cases, |body| {
        let lets = "let one = 1 let twice(a) = 2 * a";
        let text = format!("game g param k {lets} position (x[1..2]) claim c: {body}");
        reading_in(Grammar::Second, &text)
    });
}

#[test]
fn the_first_grammar_lacks_the_words_of_the_second_which_reserves_none() {
    let file = |body: &str| format!("game g position (mex) claim c: {body}");
    let in_first = [
        ("mex = 0", "accepted"),
        (
            "mex {0} = 1",
            "syntax: expected an operator or the next declaration, found `{`",
        ),
        ("xor(1) = 1", "syntax: expected a term, found `xor`"),
    ];
    assert_each(&in_first, |body| reading(&file(body)));
    assert_eq!(
        reading_in(Grammar::Second, &file("mex = mex {mex}")),
        "accepted"
    );
}

#[test]
fn a_misere_game_has_no_grundy_even_within_a_mex() {
    for set in [
        "grundy",
        "0 for u in {0} where grundy = 0",
        "0 for u in {grundy}",
    ] {
        let text = format!("game g position (x) play misere claim c: mex {{{set}}} = 0");
        assert_eq!(
            reading_in(Grammar::Second, &text),
            "syntax: `grundy` is defined for normal play only, and this game is misere",
            "{set}"
        );
    }
}

#[test]
fn of_two_unknown_names_the_first_is_reported() {
    assert_eq!(
        reading("game g position (x) move (y) claim c for z > 0: P"),
        "syntax: unknown name `y`"
    );
}

#[test]
fn a_misplaced_list_is_pointed_at_where_it_is_used() {
    let text = "game g let pair = [1, 2] position (x) move (pair + 1)";
    let error = File::read(text, Grammar::Second, &[]).unwrap_err();
    assert_eq!(error.span().unwrap().as_str(), "pair");
}
