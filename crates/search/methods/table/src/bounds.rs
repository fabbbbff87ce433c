//! Bounds on variables and terms, by the checker's interval arithmetic.

use mexcheck_language::arithmetic::Int;
use mexcheck_language::interval::{Bounds, Interval, Truth};
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Range, Term, Values, Var};

/// So many of the least values of a coordinate are tried, to see whether no position has them.
const LEAST_VALUES: Int = 16;

/// An interval for each variable, with the parameters at their values.
pub fn at_params(statement: &Statement, params: &[Int]) -> Bounds {
    let mut bounds = Bounds::at_point(&vec![0; statement.scope.names().len()]);
    for (var, value) in statement.game.params.iter().zip(params) {
        bounds.set(*var, Interval::point(*value));
    }
    bounds
}

/// Lets each variable go through the natural numbers below its side.
pub fn set_sides(bounds: &mut Bounds, vars: &[Var], sides: &[Int]) {
    for (var, side) in vars.iter().zip(sides) {
        bounds.set(*var, Interval::between(0, side - 1));
    }
}

/// Bounds on the variables at the positions of a box. A coordinate that is a divisor needs its lower one.
pub fn at_positions(statement: &Statement, params: &[Int], sides: &[Int]) -> Bounds {
    let game = &statement.game;
    let mut bounds = at_params(statement, params);
    set_sides(&mut bounds, &game.coordinates, sides);
    for (var, side) in game.coordinates.iter().zip(sides) {
        let mut least = 0;
        while least < LEAST_VALUES.min(side - 1) {
            bounds.set(*var, Interval::point(least));
            if bounds.truth(&game.position) != Some(Truth::Never) {
                break;
            }
            least += 1;
        }
        bounds.set(*var, Interval::between(least, side - 1));
    }
    bounds
}

/// Bounds on a term. There are none unless it is sure to be defined.
pub fn of_term(bounds: &mut Bounds, term: &Term) -> Interval {
    bounds.interval(term).unwrap_or(Interval::INTEGERS)
}

/// Bounds the variable of a range by the ends or the members, and returns that interval.
pub fn enter_range(bounds: &mut Bounds, range: &Range) -> Interval {
    let interval = match &range.values {
        // One end is worth having even if nothing is known of the other.
        Values::Between(low, high) => Interval {
            low: of_term(bounds, low).low,
            high: of_term(bounds, high).high,
        },
        Values::From(_) | Values::Among(_) => bounds.range(range).unwrap_or(Interval::INTEGERS),
    };
    bounds.set(range.var, interval);
    interval
}

/// Whether the term is seen to be defined and at least 0.
pub fn is_natural(bounds: &mut Bounds, term: &Term) -> bool {
    of_term(bounds, term).is_at_least(0)
}
