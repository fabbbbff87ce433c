//! A few winning moves at small positions, worked out from an invariant's formula. They show what it says where the
//! proof names no move.

use super::case::CaseContext;
use crate::document::{Block, Line, filled, formula, prose};
use crate::math::Math;
use mexcheck::evidence::invariant::{FormulaText, Invariant};
use mexcheck::json::ints;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::{Budget, Limits};
use mexcheck_language::error::Result;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::game::Game;
use mexcheck_language::play::Followers;
use mexcheck_language::tree::{Condition, Term};

const SAMPLES: usize = 6;
const WORK: u64 = 2_000_000;
/// The tuples that are looked at. Their coordinates are below `SIDE`.
const TUPLES: Int = 200;
const SIDE: Int = 13;

struct Sampler<'a> {
    game: &'a Game,
    evaluator: Evaluator<'a>,
    /// True at the positions of the region.
    inside: Condition,
    /// True where the formula says P.
    is_p: Condition,
}

/// There are none for a game with sums, or if the formula calls a predicate or function of the certificate's own.
pub(super) fn account(context: &mut CaseContext, invariant: &Invariant) -> Option<Vec<Block>> {
    let game = &context.statement.game;
    let params = sample_params(context).filter(|_| !game.has_sums())?;
    let mut scope = context.evidence_scope()?;
    let mut inside = vec![game.position.clone()];
    if let Some(region) = &invariant.region {
        inside.push(scope.condition(region).ok()?);
    }
    let (is_p, target) = match &invariant.formula {
        FormulaText::P(text) => (scope.condition(text).ok()?, "a marked position"),
        FormulaText::Grundy(text) => (
            scope.term(text).ok()?.equals(&Term::number(0)),
            "the label 0",
        ),
    };
    let mut limits = Limits::default();
    limits.work = WORK;
    let budget = Budget::new(limits);
    let mut sampler = Sampler {
        game,
        evaluator: Evaluator::new(&budget),
        inside: Condition::and(inside),
        is_p,
    };
    sampler.evaluator.set_all(&game.params, &params);
    let rows = sampler.rows();
    if rows.is_empty() {
        return None;
    }

    let mut opening = prose(&format!(
        "*The winning move* is one to {target}. Here are some"
    ));
    if context.params.is_empty()
        && let Some(values) = context.equations(&params)
    {
        opening.extend(filled(", at @", [formula(values)]));
    }
    opening.extend(prose("."));
    let heads = [prose("from"), prose("to")];
    Some(vec![Block::Paragraph(opening), Block::Pairs(heads, rows)])
}

/// Those of the case. A general case takes those of the certificate's example, unless another case has them.
fn sample_params(context: &CaseContext) -> Option<Vec<Int>> {
    if context.params.len() == context.statement.game.params.len() {
        return Some(context.params.clone());
    }
    let certificate = context.source.verified.certificate();
    let example = ints(&certificate.example.params);
    let mut given = certificate
        .cases
        .iter()
        .filter_map(|case| case.params.as_deref());
    (!given.any(|params| ints(params) == example)).then_some(example)
}

impl Sampler<'_> {
    fn rows(&mut self) -> Vec<[Line; 2]> {
        let mut moves: Vec<[Vec<Int>; 2]> = Vec::new();
        for number in 1..=TUPLES {
            let from = scattered(number, self.game.coordinates.len());
            if moves.len() == SAMPLES {
                break;
            }
            if moves.iter().all(|[other, _]| *other != from)
                && let Ok(Some(to)) = self.winning_move(&from)
            {
                moves.push([from, to]);
            }
        }
        moves.sort();
        let row = |ends: [Vec<Int>; 2]| ends.map(|end| formula(Math::position(&end)));
        moves.into_iter().map(row).collect()
    }

    fn winning_move(&mut self, from: &[Int]) -> Result<Option<Vec<Int>>> {
        if self.says_p(from)? != Some(false) {
            return Ok(None);
        }
        let mut all = Vec::new();
        let mut followers = Followers::new(self.game, from);
        while let Some(follower) = followers.next(&mut self.evaluator)? {
            all.extend(follower);
        }
        for to in all {
            if self.says_p(&to)? == Some(true) {
                return Ok(Some(to));
            }
        }
        Ok(None)
    }

    /// The formula says nothing outside the region.
    fn says_p(&mut self, at: &[Int]) -> Result<Option<bool>> {
        self.evaluator.set_all(&self.game.coordinates, at);
        if !self.evaluator.holds(&self.inside)? {
            return Ok(None);
        }
        self.evaluator.holds(&self.is_p).map(Some)
    }
}

/// Its coordinates are the powers of the number modulo a prime, cut down to the side, so they follow no simple pattern.
fn scattered(number: Int, length: usize) -> Vec<Int> {
    const PRIME: Int = 1009;
    let mut power = 7 * number;
    let mut tuple = Vec::new();
    for _ in 0..length {
        power = power * (number + 10) % PRIME;
        tuple.push(power % SIDE);
    }
    tuple
}
