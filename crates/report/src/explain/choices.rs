//! The choices of a move, as the game file declares it.
//!
//! The checker writes out a move over the indices of a list as one move for each index, in the lexicographic order.
//! Evidence gives the number of a written-out move and the choices that are left, so the indices are worked out here.

use super::case::CaseContext;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::{Budget, Limits};
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::game::Move;
use mexcheck_language::meaning::Scope;
use mexcheck_language::play::Choices;
use mexcheck_language::statement::Statement;
use mexcheck_language::syntax;
use mexcheck_language::tree::{Range, Term, Values};
use mexcheck_language::walk::Walk;

pub(super) struct Choice {
    /// Such as `u` or `y[1]`.
    pub name: String,
    pub value: Chosen,
}

pub(super) enum Chosen {
    ByNumberOfMove(Int),
    /// At this place among the choices that the evidence gives.
    InEvidence(usize),
}

/// For the written-out move with this index. There are none to show if the file has no name for one of them.
pub(super) fn choices(context: &CaseContext, index: usize) -> Option<Vec<Choice>> {
    let statement = &*context.statement;
    let played = &statement.game.moves[index];
    let declared = context.source.moves().nth(played.declared - 1)?;
    let mut written_out = Vec::new();
    for range in &declared.ranges {
        // The checker goes through the indices of that list, which the text does not name.
        if matches!(range.choice, syntax::Choice::EntryOf(_)) {
            return None;
        }
        if places_of(range, played, &statement.scope).is_empty() {
            written_out.push(range);
        }
    }
    let mut indices = indices(statement, index, &written_out)?.into_iter();

    let mut choices = Vec::new();
    for range in &declared.ranges {
        let places = places_of(range, played, &statement.scope);
        if places.is_empty() {
            choices.push(Choice {
                name: range.name.as_str().into(),
                value: Chosen::ByNumberOfMove(indices.next()?),
            });
        }
        for place in places {
            choices.push(Choice {
                name: statement.scope.name(played.ranges[place].var).into(),
                value: Chosen::InEvidence(place),
            });
        }
    }
    Some(choices)
}

/// Where the variable of a declared range stands among the choices of a written-out move. A list has several places.
fn places_of(range: &syntax::Range, played: &Move, scope: &Scope) -> Vec<usize> {
    let mut places = Vec::new();
    for (place, kept) in played.ranges.iter().enumerate() {
        if scope.name(kept.var).split('[').next() == Some(range.name.as_str()) {
            places.push(place);
        }
    }
    places
}

/// The values that these ranges have in the written-out move with this index.
fn indices(statement: &Statement, index: usize, written: &[&syntax::Range]) -> Option<Vec<Int>> {
    if written.is_empty() {
        return Some(Vec::new());
    }
    let moves = &statement.game.moves;
    let is_alike = |other: &&Move| other.declared == moves[index].declared;
    let earlier = moves[..index].iter().filter(is_alike).count();
    let all = moves.iter().filter(is_alike).count();
    // The place of a move tells its indices only if the same ranges are written out in each.
    let mut alike = moves.iter().filter(is_alike);
    if alike.any(|other| other.choices() != moves[index].choices()) {
        return None;
    }

    let ranges = constant_ranges(statement, written)?;
    let budget = Budget::new(Limits::default());
    let mut evaluator = Evaluator::new(&budget);
    let mut choices = Choices::new(&ranges);
    let mut tuples = Vec::new();
    while tuples.len() <= all && choices.advance(&mut evaluator).ok()? {
        let values = ranges.iter().map(|range| evaluator.values()[range.var]);
        tuples.push(values.collect());
    }
    (tuples.len() == all).then(|| tuples.swap_remove(earlier))
}

/// The ranges as trees, if their ends depend on nothing but one another and the lengths of the lists.
fn constant_ranges(statement: &Statement, written: &[&syntax::Range]) -> Option<Vec<Range>> {
    let mut scope = statement.scope.clone();
    let constant = |scope: &mut Scope, end: &syntax::Expression| {
        let term = scope.term(end.span.as_str()).ok()?;
        (!term.mentions(&statement.game.params)).then_some(term)
    };
    let step = |end: &syntax::RangeEnd| Term::number(end.strict.into());
    let mut ranges = Vec::new();
    for range in written {
        let syntax::Choice::Between(low, high) = &range.choice else {
            return None;
        };
        let least = constant(&mut scope, &low.term)? + step(low);
        let greatest = constant(&mut scope, &high.term)? - step(high);
        ranges.push(Range {
            var: scope.bind(range.name.as_str()).ok()?,
            values: Values::Between(least, greatest),
        });
    }
    Some(ranges)
}
