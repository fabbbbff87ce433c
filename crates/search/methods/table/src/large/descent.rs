//! Sees from the rules alone that moves only lower coordinates.
//!
//! Then every follower of a position comes before it in the box. If one were P it would have marked the position, so an
//! unmarked position is P with no look at its followers.

use crate::bounds::{enter_range, is_natural, of_term};
use mexcert_problem::linear::{Linear, Multiple, apply, difference, simplify};
use mexcheck::evidence::large_table::TupleSet;
use mexcheck_language::arithmetic::{Binary, Int, Unary};
use mexcheck_language::game::{Game, Move};
use mexcheck_language::interval::Bounds;
use mexcheck_language::tree::{Condition, ConditionKind, Term, TermKind, Values, Var};
use mexcheck_language::walk::Walk;

/// The steps for showing that one coordinate falls.
const MAX_STEPS: u32 = 200;

/// Whether each move is defined in the box, raises no coordinate and lowers one. `bounds` has the coordinates.
pub fn always_descends(game: &Game, bounds: &mut Bounds) -> bool {
    game.moves
        .iter()
        .all(|game_move| descends(game, game_move, bounds))
}

fn descends(game: &Game, game_move: &Move, bounds: &mut Bounds) -> bool {
    if !is_defined(game, game_move, bounds) {
        return false;
    }
    let mut falls = |term: &Term, var: Var, by: Int| {
        let mut proof = SignProof {
            game_move,
            bounds,
            steps: MAX_STEPS,
        };
        proof.is_at_most_zero(&difference(term, &Term::var(var), by))
    };
    let results = || game_move.parts[0].iter().zip(&game.coordinates);
    results().all(|(term, var)| falls(term, *var, 0))
        && results().any(|(term, var)| falls(term, *var, 1))
}

/// Whether all that is evaluated in playing the move is defined. It leaves bounds on the choices.
fn is_defined(game: &Game, game_move: &Move, bounds: &mut Bounds) -> bool {
    for range in &game_move.ranges {
        enter_range(bounds, range);
        if range
            .terms()
            .into_iter()
            .any(|term| bounds.interval(term).is_none())
        {
            return false;
        }
    }
    let result = &game_move.parts[0];
    let is_position = game.position.substitute(&game.coordinates, result);
    result.iter().all(|term| bounds.interval(term).is_some())
        && bounds.truth(&game_move.condition).is_some()
        && bounds.truth(&is_position).is_some()
}

/// Drops the comparisons from a template's test that are sure to hold. All its terms must be defined, or the checker
/// would meet an undefined one that the search did not.
pub fn drop_sure_tests(starts: &mut TupleSet, bounds: &mut Bounds) {
    for range in &starts.ranges {
        enter_range(bounds, range);
    }
    let shorter = simplify(&starts.after).rewrite_conditions(|test| match test.kind() {
        ConditionKind::AtMost(a, b) if is_natural(&mut bounds.clone(), &margin(a, b)) => {
            Condition::truth(true)
        }
        _ => test,
    });
    starts.after = simplify(&shorter);
}

/// A term that is at least 0 only if `a <= b`.
fn margin(a: &Term, b: &Term) -> Term {
    match b.kind() {
        TermKind::Unary(Unary::Isqrt, square) => difference(square, &apply(Binary::Mul, a, a), 0),
        TermKind::Binary(Binary::Div, dividend, divisor) => {
            difference(dividend, &apply(Binary::Mul, a, divisor), 0)
        }
        _ => difference(b, a, 0),
    }
}

/// A search of so many steps for a proof that a term is never positive.
struct SignProof<'a> {
    game_move: &'a Move,
    bounds: &'a mut Bounds,
    steps: u32,
}

/// Terms to put for one term of a sum, so that the sum does not get less.
enum Replacements<'a> {
    /// Any one of them will do.
    Any(Vec<&'a Term>),
    /// The term is one of them, so each has to be tried.
    All(Vec<&'a Term>),
}

impl<'a> SignProof<'a> {
    /// Tries putting something larger for each part of the sum in turn.
    fn is_at_most_zero(&mut self, sum: &Term) -> bool {
        self.steps = self.steps.saturating_sub(1);
        if of_term(self.bounds, sum).high.is_some_and(|high| high <= 0) {
            return true;
        }
        if self.steps == 0 {
            return false;
        }
        let linear = Linear::new(sum);
        for multiple in &linear.multiples {
            let replacements = self.replacements(multiple);
            let holds = |new: &Term| self.is_at_most_zero(&linear.replacing(&multiple.term, new));
            let is_shown = match replacements {
                Some(Replacements::Any(terms)) => terms.into_iter().any(holds),
                Some(Replacements::All(terms)) => terms.into_iter().all(holds),
                None => false,
            };
            if is_shown {
                return true;
            }
        }
        false
    }

    fn replacements<'b>(&mut self, multiple: &'b Multiple) -> Option<Replacements<'b>>
    where
        'a: 'b,
    {
        let is_added = multiple.factor > 0;
        match multiple.term.kind() {
            TermKind::Binary(Binary::Min, a, b) if is_added => Some(Replacements::Any(vec![a, b])),
            TermKind::Binary(Binary::Max, a, b) if !is_added => Some(Replacements::Any(vec![a, b])),
            TermKind::Binary(Binary::Min | Binary::Max, a, b) | TermKind::If(_, a, b) => {
                Some(Replacements::All(vec![a, b]))
            }
            TermKind::Binary(Binary::Div, dividend, divisor)
                if is_added
                    && divisor.as_number().is_some()
                    && is_natural(self.bounds, dividend) =>
            {
                Some(Replacements::Any(vec![dividend]))
            }
            TermKind::Var(var) => {
                let range = self
                    .game_move
                    .ranges
                    .iter()
                    .find(|range| range.var == *var)?;
                match &range.values {
                    Values::Between(_, high) if is_added => Some(Replacements::Any(vec![high])),
                    Values::Between(low, _) => Some(Replacements::Any(vec![low])),
                    Values::Among(members) => Some(Replacements::All(members.iter().collect())),
                    Values::From(_) => None,
                }
            }
            _ => None,
        }
    }
}
