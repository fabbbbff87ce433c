//! The values of games that are well known, and of play that is deep, cyclic or endless.

mod against_the_checker;

use crate::PositionValues;
use mexcert_problem::{Deadline, Fuel, GameError, Host, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::statement::{Narrowing, Statement};
use mexcheck_language::syntax::Grammar;
use std::fmt::Debug;

fn statement(rules: &str, claim: &str) -> Statement {
    let source = format!("game g\n{rules}\nclaim c: {claim}");
    Statement::new(&source, Grammar::Second, &Narrowing::default())
        .unwrap_or_else(|error| panic!("{error} in {source}"))
}

fn values_of(rules: &str, claim: &str) -> PositionValues {
    PositionValues::new(&statement(rules, claim), &[])
}

fn fuel_of(units: u64) -> Fuel {
    Fuel::new(units, &Deadline::never(&Host::plain()))
}

fn fuel() -> Fuel {
    fuel_of(2_000_000_000)
}

fn game_error<T: Debug>(result: Result<T, Stop>) -> GameError {
    match result {
        Err(Stop::Game(error)) => error,
        other => panic!("expected an error in the game, got {other:?}"),
    }
}

fn reason<T: Debug>(result: Result<T, Stop>) -> String {
    match result {
        Err(Stop::Unsuitable(reason)) => reason.to_string(),
        other => panic!("expected a reason to give up, got {other:?}"),
    }
}

const NIM: &str = "position (x, y) move (u, y) for 0 <= u < x move (x, v) for 0 <= v < y";

#[test]
fn known_formulas_hold_in_any_order_of_questions() {
    let bar = "let f(x, z) = (x + z) div 3 position (x, y, z) where y <= f(x, z) \
        move (u, min(y, f(u, z)), z) for 0 <= u < x move (x, v, z) for 0 <= v < y \
        move (x, min(y, f(x, w)), w) for 0 <= w < z";
    let dollar = "position (a, b, c) where a < b < c move (u, b, c) for 0 <= u < a move (a, u, c) for 0 <= u < b \
        move (a, b, u) for b < u < c";
    let lasker = "position (n) move (u) for 0 <= u < n move (a) + (n - a) for 1 <= a < n";
    let yama =
        "position (x, y) move (x - i, y + 1) for 2 <= i <= x move (x + 1, y - i) for 2 <= i <= y";
    let cases = [
        (bar, 3, "P iff x xor y xor z = 0"),
        (dollar, 3, "grundy = a xor (c - b - 1)"),
        (dollar, 3, "P iff a = c - b - 1"),
        (
            lasker,
            1,
            "grundy = (if n mod 4 = 3 then n + 1 else if n > 0 and n mod 4 = 0 then n - 1 else n)",
        ),
        (lasker, 1, "P iff n = 0"),
        (yama, 2, "P iff abs(x - y) <= 1"),
        (
            &format!("play misere {NIM}"),
            2,
            "P iff x xor y = (if max(x, y) <= 1 then 1 else 0)",
        ),
        (
            "position (n) move (n - s) for s in {7, 2, 5, n + 1}",
            1,
            "P iff n mod 22 in {0, 1, 4, 10, 13, 14}",
        ),
    ];
    for (rules, dimension, claim) in cases {
        let mut values = values_of(rules, claim);
        for index in 0..2000 {
            let at: Vec<Int> = (0..dimension)
                .map(|place| (index * 7919 + 3000) / Int::pow(23, place) % 23)
                .collect();
            if values.covers(&at, &mut fuel()).unwrap() {
                assert!(values.holds(&at, &mut fuel()).unwrap(), "{claim} at {at:?}");
            }
        }
    }
}

#[test]
fn a_deep_game_needs_no_deep_stack() {
    let mut values = values_of("position (n) move (n - 1)", "P");
    assert!(values.is_p(&[300_000], &mut fuel()).unwrap());
    assert_eq!(values.grundy(&[300_001], &mut fuel()).unwrap(), 1);
}

#[test]
fn a_question_goes_on_after_the_fuel_ran_out() {
    let mut values = values_of(NIM, "P");
    assert!(matches!(
        values.is_p(&[40, 40], &mut fuel_of(20_000)),
        Err(Stop::OutOfFuel)
    ));
    assert!(matches!(
        values.grundy(&[40, 33], &mut fuel_of(20_000)),
        Err(Stop::OutOfFuel)
    ));
    assert!(values.is_p(&[40, 40], &mut fuel()).unwrap());
    assert_eq!(values.grundy(&[40, 33], &mut fuel()).unwrap(), 40 ^ 33);
}

#[test]
fn a_reply_makes_n_beside_cycles_and_endless_play() {
    let mut values = values_of(
        "position (n) move (n) where n > 0 move (2 * n) where n > 0 move (0) where n = 3",
        "P",
    );
    assert!(!values.is_p(&[3], &mut fuel()).unwrap());
    assert_eq!(
        reason(values.is_p(&[5], &mut fuel())),
        "play from (5) does not seem to end"
    );
}

#[test]
fn an_outcome_is_passed_back_along_a_cycle() {
    let mut values = values_of(
        "position (n) move (2) where n = 1 move (1) where n = 2 move (0) where n = 1",
        "P",
    );
    assert!(!values.is_p(&[1], &mut fuel()).unwrap());
    assert!(values.is_p(&[2], &mut fuel()).unwrap());
    let message = "(1) has no Grundy value: it hangs on the cycle of moves (1) -> (2) -> (1)";
    assert_eq!(
        game_error(values.grundy(&[1], &mut fuel())).to_string(),
        message
    );
}

#[test]
fn play_may_rise_far_before_it_ends() {
    let mut values = values_of("position (n) move (n + 1) where n < 1001", "P");
    assert!(!values.is_p(&[0], &mut fuel()).unwrap());
}

#[test]
fn a_cycle_on_which_an_outcome_hangs_is_shown() {
    let mut values = values_of(&format!("{NIM} move (x, y) where x + y > 0"), "P");
    assert!(!values.is_p(&[0, 3], &mut fuel()).unwrap());
    let message = "(1, 1) has no outcome: it hangs on the cycle of moves (1, 1) -> (1, 1)";
    assert_eq!(
        game_error(values.is_p(&[1, 1], &mut fuel())).to_string(),
        message
    );
}

#[test]
fn an_undefined_term_is_named_with_its_position() {
    let error = game_error(values_of(NIM, "x div y = 1").holds(&[2, 0], &mut fuel()));
    assert_eq!(
        error.to_string(),
        "`x div y` needs at least 1 but gets 0, at (2, 0)"
    );
    let error = game_error(values_of(NIM, "P(x - 1, y)").holds(&[0, 4], &mut fuel()));
    assert_eq!(
        error.to_string(),
        "`P(x - 1, y)` consults (-1, 4), which is not a position, at (0, 4)"
    );
    assert_eq!(error.span().unwrap().as_str(), "P(x - 1, y)");
}

#[test]
fn a_game_may_have_no_coordinate() {
    let nim = "position (x[1..0]) move (x[i := u]) for 1 <= i <= 0, 0 <= u < x[i]";
    let mut values = values_of(nim, "P");
    assert_eq!(values.grundy(&[], &mut fuel()).unwrap(), 0);
    assert_eq!(values.grundy_values(), [(vec![], 0)]);
    let mut values = values_of("position (x[1..0]) move (x) + (x)", "P");
    assert_eq!(
        values.followers(&[], &mut fuel()).unwrap()[0].parts.len(),
        2
    );
    assert_eq!(
        game_error(values.is_p(&[], &mut fuel())).to_string(),
        "() has no Grundy value: it hangs on the cycle of moves () -> ()"
    );
}

#[test]
fn the_rules_may_use_recursion_and_least() {
    let rules = "let rec top(m) = if m <= 1 then m else 2 * top(m div 2) \
        position (n) move (n - top(n)) where n > 0 move (n - (least i: i * i > n + n * n)) ";
    let mut values = values_of(rules, "grundy = popcount(n) mod 2");
    for heap in 0..300 {
        assert!(values.holds(&[heap], &mut fuel()).unwrap(), "at {heap}");
    }
}

#[test]
fn an_evaluation_that_does_not_end_uses_up_the_fuel() {
    let rules = "let rec up(m) = up(m + 1) position (n) move (n - 1) where 0 = 0 or up(n) = 0";
    for claim in [
        "all m: P(m) or N(m)",
        "up(n) = 0",
        "(least m: m * m = m + n + 1) = 0",
    ] {
        let mut fuel = fuel_of(1_000_000);
        let result = values_of(rules, claim).holds(&[0], &mut fuel);
        assert!(
            matches!(result, Err(Stop::OutOfFuel)),
            "{claim}: {result:?}"
        );
        assert_eq!(fuel.left(), 0);
    }
}

#[test]
fn an_evaluation_that_does_not_end_is_no_error_in_the_game() {
    let rules =
        "let rec up(m) = up(m + 1) let rec double(m) = double(2 * m) position (n) move (n - 1)";
    let reason_for = |claim| {
        let claim = format!("{claim} where 0 = (if 0 = 0 then 0 else up(0) + double(0))");
        reason(values_of(rules, &claim).holds(&[1], &mut Fuel::unlimited()))
    };
    assert_eq!(
        reason_for("up(n) = 0"),
        "the recursion in `up(n)` does not end within 512 MiB of memory"
    );
    assert_eq!(
        reason_for("double(n) = 0"),
        "in the recursion for `double(n)`, `2 * m` needs more than 127 bits"
    );
    assert_eq!(
        reason_for("(all i: fib(i + 2) = fib(i + 1) + fib(i))"),
        "`all i: fib(i + 2) = fib(i + 1) + fib(i)` has no bound, and is not settled before `fib(i + 2)` needs more than 127 bits"
    );
}
