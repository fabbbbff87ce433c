//! The followers that moves give.

use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::{Budget, Limits};
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::game::Game;
use mexcheck_language::meaning::File;
use mexcheck_language::play::{Followers, play};
use mexcheck_language::syntax::Grammar;
use mexcheck_language::tuple::show_follower;

fn game(declarations: &str) -> Game {
    File::read(&format!("game g {declarations}"), Grammar::First, &[])
        .unwrap()
        .game
}

fn followers(game: &Game, from: &[Int]) -> String {
    let budget = Budget::new(Limits::default());
    let mut evaluator = Evaluator::new(&budget);
    let mut followers = Followers::new(game, from);
    let mut found = Vec::new();
    while let Some(follower) = followers.next(&mut evaluator).unwrap() {
        found.push(show_follower(&follower));
    }
    found.join(", ")
}

#[test]
fn a_move_is_played_only_with_legal_choices() {
    let game = game("position (n) move (u) for 0 <= u < n");
    let budget = Budget::new(Limits::default());
    let mut evaluator = Evaluator::new(&budget);
    let mut played =
        |choices: &[Int]| play(&mut evaluator, &game, &game.moves[0], &[3], choices).unwrap();
    assert_eq!(played(&[2]), Some(vec![vec![2]]));
    for choices in [&[3][..], &[-1], &[], &[2, 2]] {
        assert_eq!(played(choices), None, "{choices:?}");
    }
}

#[test]
fn an_empty_range_hides_no_later_choice_or_move() {
    let game = game(
        "position (x, y) move (u, v) for 0 <= u <= x, 1 <= v <= 2 * (u mod 2) move (u, 0) for 1 <= u < y move (x, 9)",
    );
    assert_eq!(
        followers(&game, &[3, 0]),
        "(1, 1), (1, 2), (3, 1), (3, 2), (3, 9)"
    );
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
        let game = game(&format!("let a = 1 octal {code}"));
        assert_eq!(followers(&game, &[heap]), expected, "{code}");
    }
}
