//! What terms mean, and which texts are refused.

use mexcheck::Limits;
use mexcheck::budget::Budget;
use mexcheck::evaluate::Machine;
use mexcheck::language::{Scope, parse};
use mexcheck::statement::show_follower;

fn value(text: &str) -> Result<i128, String> {
    let mut scope = parse("game g let twice(a) = sum 1 <= i <= 2: a + 0 * i position (n)")
        .unwrap()
        .scope;
    let expr = scope
        .clone()
        .term(text)
        .or_else(|_| scope.condition(text))
        .map_err(|error| error.to_string())?;
    Machine::new(&Budget::new(Limits::default()))
        .value(&expr)
        .map_err(|error| error.to_string())
}

pub fn error(text: &str) -> String {
    parse(text)
        .err()
        .map_or("accepted".into(), |error| error.to_string())
}

#[test]
fn terms_have_their_values() {
    #[rustfmt::skip]
    let cases = [
        ("7 - 2 - 1", 4), ("2 + 3 * 4", 14), ("2 * 7 div 4", 3), ("1 + 7 div 2", 4), ("2 * 7 mod 4", 2), ("--3", 3),
        ("-7 div 2", -4), ("-7 mod 3", 2), ("7 div 1", 7), ("-1 xor -1", 0), ("5 xor 6 xor 1", 2), ("-2 & 7", 6),
        ("6 | 3", 7), ("-8 | 3", -5), ("min(4, 2, 3)", 2), ("max(1, 5, 3)", 5), ("abs(-3)", 3), ("abs(3)", 3),
        ("gcd(-12, 18)", 6), ("gcd(0, 0)", 0), ("pow(-2, 3)", -8), ("pow(0, 0)", 1), ("pow(-1, pow(2, 70) + 1)", -1), ("pow(-1, pow(2, 70))", 1),
        ("isqrt(24)", 4), ("isqrt(0)", 0),
        ("popcount(13)", 3), ("bit_length(8)", 4), ("bit_length(0)", 0), ("odd_part(12)", 3), ("odd_part(1)", 1),
        ("floor_phi(8)", 12), ("floor_phi(13)", 21), ("floor_phi(1000000000000)", 1_618_033_988_749),
        ("if 1 < 2 then 3 else 1 div 0", 3), ("if 2 < 1 then 1 div 0 else 4", 4),
        ("count 0 < u < 5: u mod 2 = 1", 2), ("count u in {2, 1, 2}: u > 0", 2), ("sum 1 <= u <= 3, u <= v < 3: v", 5),
        ("sum 3 <= u <= 2: 1", 0), ("twice(twice(3))", 12),
    ];
    for (text, expected) in cases {
        assert_eq!(value(text), Ok(expected), "{text}");
    }
}

#[test]
fn conditions_are_true_or_false() {
    #[rustfmt::skip]
    let cases = [
        ("1 <= 1 < 2", true), ("1 < 1", false), ("2 >= 2 > 1", true), ("1 > 1", false), ("1 >= 2", false),
        ("1 = 1 < 1", false), ("1 != 2", true), ("1 != 1", false), ("3 in {1, 3}", true), ("2 in {1, 3}", false),
        ("not 1 = 2 and 1 = 2", false), ("1 = 1 or 1 = 1 and 1 = 2", true), ("1 = 2 implies 1 = 2 implies 1 = 2", true),
        ("1 = 1 implies 1 = 2", false), ("1 = 2 iff 2 = 3", true), ("1 = 1 iff 2 = 3", false),
        ("1 = 2 and 1 div 0 = 0", false), ("1 = 1 or 1 div 0 = 0", true), ("1 = 1 iff exists 0 <= u < 3: u = 2", true),
        ("exists u in {1, 0}: 1 div (1 - u) = 1", true), ("all 0 <= u <= 1: 1 div (1 - u) = 0", false),
        ("exists 0 <= u <= pow(10, 30): u = 3", true), ("exists 0 <= u < 0: 1 = 1", false), ("all 0 <= u < 3: u < 3", true),
        ("if 1 = 1 then 1 = 2 else 1 = 1", false),
    ];
    for (text, expected) in cases {
        assert_eq!(value(text), Ok(expected.into()), "{text}");
    }
}

#[test]
fn undefined_terms_and_overflows_have_no_value() {
    for (text, least, got) in [
        ("1 div 0", 1, 0),
        ("1 mod -2", 1, -2),
        ("pow(2, -1)", 0, -1),
        ("odd_part(0)", 1, 0),
    ] {
        assert_eq!(
            value(text),
            Err(format!(
                "undefined: `{text}` needs at least {least} but gets {got}"
            ))
        );
    }
    for function in ["isqrt", "popcount", "bit_length", "floor_phi"] {
        assert_eq!(
            value(&format!("{function}(-1)")),
            Err(format!(
                "undefined: `{function}(-1)` needs at least 0 but gets -1"
            ))
        );
    }
    for text in [
        "pow(2, 127)",
        "pow(2, 126) + pow(2, 126)",
        "pow(-2, 127) - 1",
        "pow(2, 64) * pow(2, 63)",
        "floor_phi(pow(2, 63))",
    ] {
        assert_eq!(
            value(text),
            Err(format!("overflow: `{text}` needs more than 127 bits"))
        );
    }
}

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
            error(&format!("game g position (x) claim c: {body}")),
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
            error(&format!("game g {text}")),
            format!("syntax: {message}"),
            "{text}"
        );
    }
    assert_eq!(
        error("position (x)"),
        "syntax: expected `game NAME` first, found `position`"
    );
    assert_eq!(
        Scope::default().term("1 2").unwrap_err().to_string(),
        "syntax: expected the end, found `2`"
    );
    assert_eq!(
        Scope::default().bind("a b").unwrap_err().to_string(),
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
        let error = parse(&format!("game g {text}")).err().unwrap();
        assert_eq!(
            error.span().map(|span| span.as_str()),
            Some(cause),
            "{text}"
        );
    }
}

#[test]
fn a_move_is_played_from_the_given_position() {
    let game = parse("game g position (n) move (u) for 0 <= u < n")
        .unwrap()
        .game;
    let budget = Budget::new(Limits::default());
    assert_eq!(
        Machine::new(&budget)
            .play(&game, &[3], &game.moves[0], &[2])
            .unwrap(),
        Some(vec![vec![2]])
    );
    assert_eq!(budget.spent(), 12);
}

#[test]
fn octal_digits_give_their_moves() {
    let cases = [
        ("0.1", 1, "(0)"),
        ("0.1", 2, ""),
        ("0.2", 1, ""),
        ("0.02", 5, "(3)"),
        ("0.4", 5, "(1) + (3), (2) + (2)"),
        ("4.3", 3, "(1) + (2), (2)"),
        ("0.77", 2, "(1), (0)"),
    ];
    for (code, heap, expected) in cases {
        let game = parse(&format!("game g let a = 1 octal {code}"))
            .unwrap()
            .game;
        let (budget, mut found) = (Budget::new(Limits::default()), Vec::new());
        let mut note = |follower: Vec<_>| {
            found.push(show_follower(&follower));
            Ok(())
        };
        Machine::new(&budget)
            .followers(&game, &[heap], &mut note)
            .unwrap();
        assert_eq!(found.join(", "), expected, "{code}");
    }
}
