//! What terms and conditions mean.

use crate::outcome::{assert_each, described, scope_after, value_in};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::{Budget, Limits};
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::meaning::{File, Scope};
use mexcheck_language::syntax::Grammar;

fn scope() -> Scope {
    let text = "game g let twice(a) = sum 1 <= i <= 2: a + 0 * i position (n)";
    File::read(text, Grammar::First, &[]).unwrap().scope
}

fn value(text: &str) -> Result<Int, String> {
    let term = scope().term(text).unwrap();
    let budget = Budget::new(Limits::default());
    Evaluator::new(&budget).value(&term).map_err(described)
}

fn truth(text: &str) -> Result<bool, String> {
    let condition = scope().condition(text).unwrap();
    let budget = Budget::new(Limits::default());
    Evaluator::new(&budget).holds(&condition).map_err(described)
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
        assert_eq!(truth(text), Ok(expected), "{text}");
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

/// Proofs by automata cite these numbers, so they are part of the format.
#[test]
fn variables_are_numbered_as_they_are_declared() {
    let text = "game g param k let f(a) = sum 0 <= i <= a: i position (x, y)
        move ((count 0 <= r < x: r = u), y) for 0 <= u < (sum 0 <= e <= k: e) where exists w in {1}: w = f(u)
        claim c for (all 0 <= p < k: p < 9): (all 0 <= b < x: P) where exists 0 <= d < y: d = x";
    let names = File::read(text, Grammar::First, &[])
        .unwrap()
        .scope
        .names()
        .join(" ");
    assert_eq!(names, "k a i x y e u w r p b d");
}

#[test]
fn the_functions_of_the_second_grammar_have_their_values() {
    #[rustfmt::skip]
    let cases = [
        ("digit(123, 10, 1)", "2"), ("digit(123, 10, 200)", "0"), ("valuation(24, 2)", "3"), ("fib(10)", "55"),
        ("floor_sqrt(3, 2)", "4"), ("floor_sqrt(-3, 2)", "-5"), ("floor_sqrt(-3, 4)", "-6"),
    ];
    let scope = scope_after("");
    assert_each(&cases, |text| value_in(&scope, text));
}

#[test]
fn a_let_may_be_applied_to_its_own_result() {
    let scope = scope_after(
        "param k
         let next(a) = least 0 <= u <= 9: a + 1 <= u
         let top(a) = max 0 <= u <= 2: a - u
         let total(a, m) = sum 1 <= i <= m: a + [5, 6, 7][i]
         let most(a, m) = max 1 <= i <= m: a + [5, 6, 7][i]",
    );
    let cases = [
        ("next(next(3))", "5"),
        ("top(top(5))", "5"),
        // The outer range is unrolled, and the inner one is not.
        ("total(total(0, k), 2)", "47"),
        ("most(most(0, k), 2)", "13"),
    ];
    assert_each(&cases, |text| value_in(&scope, text));
}

#[test]
fn a_search_with_no_bound_ends_only_where_the_other_variables_let_it() {
    let scope = scope_after("param k");
    let cases = [
        ("least m: m = 5 * k", "15"),
        ("if (exists m: m = 5 * k) then 1 else 0", "1"),
        ("if (exists m: 2 * m = 5 * k) then 1 else 0", "0"),
    ];
    assert_each(&cases, |text| value_in(&scope, text));
}
