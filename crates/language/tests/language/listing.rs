//! The listing of the tuples that satisfy a condition.

use crate::outcome::{assert_each, scope_after};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::{Budget, Limits};
use mexcheck_language::error::Fault;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::interval::{Bounds, Interval, Truth};
use mexcheck_language::listing::Listing;
use mexcheck_language::statement::{Narrowing, Statement};
use mexcheck_language::syntax::Grammar;
use mexcheck_language::tuple::show;

fn statement(condition: &str) -> Statement {
    let source = format!("game g position (x, y) claim c: P where {condition}");
    Statement::new(&source, Grammar::First, &Narrowing::default()).unwrap()
}

/// The pairs that satisfy a condition, in order.
fn listed(condition: &str) -> Result<Vec<String>, Fault> {
    let statement = statement(condition);
    let budget = Budget::new(Limits::default());
    let mut evaluator = Evaluator::new(&budget);
    let mut listing = Listing::new(&evaluator, &statement.free, &statement.covers);
    let mut found = Vec::new();
    while let Some(at) = listing
        .next(&mut evaluator)
        .map_err(|error| error.fault().clone())?
    {
        found.push(at);
    }
    found.sort();
    Ok(found.iter().map(|at| show(at)).collect())
}

#[test]
fn listing_misses_no_tuple() {
    #[rustfmt::skip]
    let terms = [
        "x - y", "y - x", "x * y", "(x - 5) * y", "x * (y - 5)", "x div (y + 1)", "(x - 9) div (y + 1)", "x mod (y + 1)",
        "min(x, y - 3)", "max(x - 3, y)", "pow(x + 1, y)", "pow(x, y)", "pow(x - 2, y)", "isqrt(x + y)", "bit_length(x)",
        "floor_phi(y)", "popcount(x)", "odd_part(x + 1)", "gcd(x, y)", "x xor y", "(if x < y then x else 9 - y)",
        "(sum x <= u <= y: u - 4)", "(count u in {x, y}: u = 3)", "(if (exists x <= u <= y: u = 6) then 2 else 0)",
        "(if x = 3 iff y < 5 then 2 else 0)", "(if x = 3 or not y < 5 then 2 else 0)",
    ];
    for term in terms {
        for test in ["= 0", "= 2", "<= -1", "<= 3", ">= 4", "!= 1"] {
            let condition = format!("{term} {test}");
            let pairs = (0..10).flat_map(|x| (0..10).map(move |y| [x, y]));
            let Statement { free, covers, .. } = statement(&condition);
            let budget = Budget::new(Limits::default());
            let is_true = |at: &[Int; 2]| {
                Evaluator::new(&budget)
                    .satisfies(&free, at, &covers)
                    .unwrap()
            };
            let expected = pairs.filter(is_true).map(|at| show(&at)).collect();
            assert_eq!(
                listed(&format!("x < 10 and y < 10 and {condition}")),
                Ok(expected),
                "{condition}"
            );
        }
    }
}

#[test]
fn listing_sees_bounds_in_any_form() {
    #[rustfmt::skip]
    let cases = [
        ("x + y <= 2", 6), ("max(x, y) < 3", 9), ("x <= y and y <= 2", 6), ("x = y and not y > 4", 5),
        ("x in {3, 1000000000000} and y = 7", 2), ("(x + 1) * (y + 1) <= 4", 8), ("x div 2 + isqrt(y) = 0", 2),
        ("pow(2, x) + bit_length(y) <= 2", 3), ("min(x, 5) + (x mod 2) + floor_phi(y) < 2", 2),
        ("(all 2 <= d < x: x mod d != 0) and x < 6 and y = 0", 5), ("if y = 0 then x < 2 else y < 0", 2),
        ("if x > 1 then x < 0 else y = 0", 2), ("x - y <= 0 and 2 - y >= 0", 6), ("x + (5 xor 6) <= 4 and y = 0", 2),
        ("(not (x > 1 or y > 0)) iff 1 = 1", 2),
    ];
    for (condition, count) in cases {
        assert_eq!(
            listed(condition).map(|found| found.len()),
            Ok(count),
            "{condition}"
        );
    }
    for condition in [
        "x < 3",
        "x = y",
        "x * y <= 4",
        "min(x, y) < 1",
        "x mod 2 = 0 and y = 0",
        "x div (y + 1) = 0 and x = 3",
    ] {
        assert_eq!(listed(condition), Err(Fault::NoBound), "{condition}");
    }
}

#[test]
fn a_condition_that_may_go_either_way_is_not_settled() {
    for condition in ["x = y", "not x <= y", "x = 0 iff y = 0"] {
        let statement = statement(condition);
        let mut bounds = Bounds::default();
        for var in &statement.free {
            bounds.set(*var, Interval::between(0, 5));
        }
        assert_eq!(
            bounds.truth(&statement.claim.domain),
            Some(Truth::Either),
            "{condition}"
        );
    }
}

/// The tuples as they come, where the parameter k is 3.
fn in_turn(condition: &str) -> String {
    let mut scope = scope_after("param k");
    let vars = ["x", "y"].map(|name| scope.bind(name).unwrap());
    let condition = scope.condition(condition).unwrap();
    let budget = Budget::new(Limits::default());
    let mut evaluator = Evaluator::new(&budget);
    evaluator.set(0, 3);
    let mut listing = Listing::new(&evaluator, &vars, &condition);
    let mut found = Vec::new();
    while let Some(at) = listing.next(&mut evaluator).unwrap() {
        found.push(show(&at));
    }
    found.join(" ")
}

#[test]
fn listing_sees_the_values_of_the_parameters() {
    assert_eq!(in_turn("x < k and y = k"), "(2, 3) (1, 3) (0, 3)");
}

/// The order settles which position an error names.
#[test]
fn the_longest_side_is_halved_and_its_upper_half_comes_first() {
    assert_eq!(
        in_turn("3 <= x <= 6 and 1 <= y <= 2"),
        "(6, 2) (5, 2) (6, 1) (5, 1) (4, 2) (3, 2) (4, 1) (3, 1)"
    );
}

#[test]
fn intervals_know_the_terms_of_the_second_grammar() {
    let cases = [
        ("[5, 6, 8, 7][x - 2]", Some(Interval::between(5, 8))),
        ("[5, 6, 8][x - 2]", None),
        ("digit(7, 2, x)", Some(Interval::point(0))),
        ("digit(8, 2, x)", Some(Interval::NATURALS)),
        ("valuation(x, 2)", Some(Interval::NATURALS)),
        ("valuation(x - 3, 2)", None),
        ("fib(x)", Some(Interval::between(2, 8))),
        ("floor_sqrt(x, x)", Some(Interval::between(5, 14))),
        ("floor_sqrt(x - 4, x)", Some(Interval::INTEGERS)),
    ];
    assert_each(&cases, |text| {
        let term = scope_after("param x").term(text).unwrap();
        let mut bounds = Bounds::default();
        bounds.set(0, Interval::between(3, 6));
        bounds.interval(&term)
    });
}
