//! The solver on games with known values, and on play that is deep, cyclic or endless.

use crate::{Fuel, Narrowing, Problem, Solver, Stop};
use mexcheck_language::arithmetic::Int;

fn solver(rules: &str, claim: &str) -> Solver {
    let source = vec!["game g".into(), rules.into(), format!("claim c: {claim}")];
    Solver::new(
        &Problem::from_source(source, &Narrowing::default())
            .unwrap()
            .statement,
        &[],
    )
}

fn fuel() -> Fuel {
    Fuel::new(2_000_000_000, None)
}

fn game_error<T: std::fmt::Debug>(result: Result<T, Stop>) -> mexcheck::Error {
    match result {
        Err(Stop::Game(error)) => error,
        other => panic!("expected an error in the game, got {other:?}"),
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
        let mut solver = solver(rules, claim);
        for index in 0..2000 {
            let at: Vec<Int> = (0..dimension)
                .map(|place| (index * 7919 + 3000) / Int::pow(23, place) % 23)
                .collect();
            if solver.covers(&at, &mut fuel()).unwrap() {
                assert!(solver.holds(&at, &mut fuel()).unwrap(), "{claim} at {at:?}");
            }
        }
    }
}

#[test]
fn a_deep_game_needs_no_deep_stack() {
    let mut solver = solver("position (n) move (n - 1)", "P");
    assert!(solver.is_p(&[300_000], &mut fuel()).unwrap());
    assert_eq!(solver.grundy(&[300_001], &mut fuel()).unwrap(), 1);
}

#[test]
fn a_question_goes_on_after_the_fuel_ran_out() {
    let mut solver = solver(NIM, "P");
    assert!(matches!(
        solver.is_p(&[40, 40], &mut Fuel::new(20_000, None)),
        Err(Stop::OutOfFuel)
    ));
    assert!(matches!(
        solver.grundy(&[40, 33], &mut Fuel::new(20_000, None)),
        Err(Stop::OutOfFuel)
    ));
    assert!(solver.is_p(&[40, 40], &mut fuel()).unwrap());
    assert_eq!(solver.grundy(&[40, 33], &mut fuel()).unwrap(), 40 ^ 33);
}

#[test]
fn a_reply_makes_n_beside_cycles_and_endless_play() {
    let mut solver = solver(
        "position (n) move (n) where n > 0 move (2 * n) where n > 0 move (0) where n = 3",
        "P",
    );
    assert!(!solver.is_p(&[3], &mut fuel()).unwrap());
    assert!(matches!(
        solver.is_p(&[5], &mut fuel()),
        Err(Stop::Unsuitable(_))
    ));
}

#[test]
fn an_outcome_is_passed_back_along_a_cycle() {
    let mut solver = solver(
        "position (n) move (2) where n = 1 move (1) where n = 2 move (0) where n = 1",
        "P",
    );
    assert!(!solver.is_p(&[1], &mut fuel()).unwrap());
    assert!(solver.is_p(&[2], &mut fuel()).unwrap());
    let message =
        "cycle: (1) has no Grundy value: it hangs on the cycle of moves (1) -> (2) -> (1)";
    assert_eq!(
        game_error(solver.grundy(&[1], &mut fuel())).to_string(),
        message
    );
}

#[test]
fn play_may_rise_far_before_it_ends() {
    let mut solver = solver("position (n) move (n + 1) where n < 1001", "P");
    assert!(!solver.is_p(&[0], &mut fuel()).unwrap());
}

#[test]
fn a_cycle_on_which_an_outcome_hangs_is_shown() {
    let mut solver = solver(&format!("{NIM} move (x, y) where x + y > 0"), "P");
    assert!(!solver.is_p(&[0, 3], &mut fuel()).unwrap());
    let message = "cycle: (1, 1) has no outcome: it hangs on the cycle of moves (1, 1) -> (1, 1)";
    assert_eq!(
        game_error(solver.is_p(&[1, 1], &mut fuel())).to_string(),
        message
    );
}

#[test]
fn an_undefined_term_is_named_with_its_position() {
    let error = game_error(solver(NIM, "x div y = 1").holds(&[2, 0], &mut fuel()));
    assert_eq!(
        error.message(),
        "`x div y` needs at least 1 but gets 0, at (2, 0)"
    );
    let error = game_error(solver(NIM, "P(x - 1, y)").holds(&[0, 4], &mut fuel()));
    assert_eq!(
        error.message(),
        "`P(x - 1, y)` consults (-1, 4), which is not a position, at (0, 4)"
    );
    assert_eq!(error.span().unwrap().as_str(), "P(x - 1, y)");
}
