//! Sees from the rules alone that moves only lower coordinates.
//!
//! Then every follower of a position comes before it in the box. If one were P it would have marked the position, so an
//! unmarked position is P with no look at its followers.

use super::linear::{Linear, apply, difference, number, simplify};
use crate::bounds::{choice, is_natural};
use mexcheck::cover::{Interval, interval};
use mexcheck::language::{Domain, Expr, Game, Kind, Move, Op, Var};
use mexcheck::large_table::sweep::Sweep;

/// Whether each move is defined in the box, raises no coordinate and lowers one. `known` bounds the coordinates.
pub fn always_descends(game: &Game, known: &mut Vec<Interval>) -> bool {
    game.moves.iter().all(|rule| {
        let is_defined = rule.ranges.iter().all(|range| {
            known[range.var] = choice(range, known);
            range
                .terms
                .iter()
                .all(|term| interval(term, known).is_some())
        });
        let terms = || rule.parts[0].iter().zip(&game.coordinates);
        let mut falls = |(term, var): (&Expr, &Var), by| {
            interval(term, known).is_some()
                && Proof {
                    rule,
                    known,
                    steps: 200,
                }
                .is_at_most_zero(&difference(term, &Expr::var(*var), by))
        };
        is_defined
            && terms().all(|pair| falls(pair, 0))
            && terms().any(|pair| falls(pair, 1))
            && interval(&rule.condition, known).is_some()
            && interval(
                &game.position.substitute(&game.coordinates, &rule.parts[0]),
                known,
            )
            .is_some()
    })
}

/// Drops the comparisons from a template's test that are sure to hold. All its terms must be defined, or the checker
/// would meet an undefined one that the search did not.
pub fn lighten(starts: &mut Sweep, known: &mut Vec<Interval>) {
    for range in &starts.ranges {
        known.resize(known.len().max(range.var + 1), (None, None));
        known[range.var] = choice(range, known);
    }
    starts.after = simplify(&simplify(&starts.after).rewrite(&|expr| {
        let Kind::Op(Op::Le, sides) = expr.kind() else {
            return expr;
        };
        let margin = match sides[1].kind() {
            Kind::Op(Op::Isqrt, args) => {
                difference(&args[0], &apply(Op::Mul, &sides[0], &sides[0]), 0)
            }
            Kind::Op(Op::Div, args) => {
                difference(&args[0], &apply(Op::Mul, &sides[0], &args[1]), 0)
            }
            _ => difference(&sides[1], &sides[0], 0),
        };
        if is_natural(&margin, known) {
            Expr::truth(true)
        } else {
            expr
        }
    }));
}

/// A search of so many steps for a proof that a term is never positive.
struct Proof<'a> {
    rule: &'a Move,
    known: &'a mut Vec<Interval>,
    steps: u32,
}

impl Proof<'_> {
    /// Tries putting something larger for each part of the sum in turn.
    fn is_at_most_zero(&mut self, sum: &Expr) -> bool {
        self.steps = self.steps.saturating_sub(1);
        if interval(sum, self.known).is_some_and(|(_, high)| high.is_some_and(|high| high <= 0)) {
            return true;
        }
        let linear = Linear::new(sum);
        let rule = self.rule;
        self.steps > 0
            && linear.terms.iter().any(|(term, factor)| {
                let (is_any, bounds) = match (term.kind(), *factor > 0) {
                    (Kind::Op(op @ (Op::Min | Op::Max), args), is_added) => {
                        ((*op == Op::Min) == is_added, &args[..])
                    }
                    (Kind::Op(Op::If, args), _) => (false, &args[1..]),
                    (Kind::Op(Op::Div, args), true)
                        if number(&args[1]).is_some() && is_natural(&args[0], self.known) =>
                    {
                        (true, &args[..1])
                    }
                    (Kind::Var(var), is_added) => {
                        match rule.ranges.iter().find(|range| range.var == *var) {
                            Some(range) if range.domain == Domain::Among => {
                                (false, &range.terms[..])
                            }
                            Some(range) => (true, &range.terms[usize::from(is_added)..][..1]),
                            None => return false,
                        }
                    }
                    _ => return false,
                };
                let holds = |bound: &Expr| self.is_at_most_zero(&linear.replacing(term, bound));
                if is_any {
                    bounds.iter().any(holds)
                } else {
                    bounds.iter().all(holds)
                }
            })
    }
}
