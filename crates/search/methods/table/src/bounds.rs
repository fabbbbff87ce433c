//! Bounds on variables and terms, by the checker's interval arithmetic.

use mexcheck_language::arithmetic::Int;
use mexcheck::cover::{FALSE, Interval, interval};
use mexcheck::language::{Domain, Expr, Range};
use mexcheck::statement::Statement;

/// An interval for each variable, with the parameters at their values.
pub fn intervals(statement: &Statement, params: &[Int]) -> Vec<Interval> {
    let mut known = vec![FALSE; statement.scope.names.len()];
    statement
        .game
        .params
        .iter()
        .zip(params)
        .for_each(|(var, value)| known[*var] = (Some(*value), Some(*value)));
    known
}

/// Bounds on a choice from the range.
pub fn choice(range: &Range, known: &mut Vec<Interval>) -> Interval {
    let (lows, highs): (Vec<_>, Vec<_>) = range
        .terms
        .iter()
        .map(|term| interval(term, known).unwrap_or_default())
        .unzip();
    match range.domain {
        Domain::Between => (lows[0], highs[1]),
        Domain::Among => (
            lows.into_iter().min().flatten(),
            highs.into_iter().try_fold(Int::MIN, |a, b| Some(a.max(b?))),
        ),
    }
}

/// Bounds on the variables at the positions of a box. A coordinate that is a divisor needs its lower one.
pub fn positions(statement: &Statement, params: &[Int], sides: &[Int]) -> Vec<Interval> {
    let (game, mut known) = (&statement.game, intervals(statement, params));
    game.coordinates
        .iter()
        .zip(sides)
        .for_each(|(var, side)| known[*var] = (Some(0), Some(side - 1)));
    for (var, side) in game.coordinates.iter().zip(sides) {
        let least = (0..16.min(side - 1)).take_while(|value| {
            known[*var] = (Some(*value), Some(*value));
            interval(&game.position, &mut known) == Some(FALSE)
        });
        known[*var] = (Some(least.count() as Int), Some(side - 1));
    }
    known
}

/// Whether the term is seen to be defined and at least 0.
pub fn is_natural(term: &Expr, known: &[Interval]) -> bool {
    interval(term, &mut known.to_vec()).is_some_and(|(low, _)| low >= Some(0))
}
