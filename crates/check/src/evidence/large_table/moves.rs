//! The moves from the current position and to it, as sets of tuples. The coordinates stand for that position.

use super::error::LargeTableError;
use super::tuple_set::TupleSet;
use super::written::Template;
use crate::context::Context;
use crate::error::Result;
use crate::obligation::Blocks;
use mexcheck_language::fold::{and, fold_condition};
use mexcheck_language::game::{Game, Move};
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Condition, Range, Term, Values, Var};
use mexcheck_language::walk::Walk;
use std::num::NonZeroU32;

const MAX_RANGES: usize = 64;

/// The text of a template, as trees.
struct ReadTemplate {
    ranges: Vec<Range>,
    start: Vec<Term>,
    choices: Vec<Term>,
}

/// All the followers that one move gives.
pub fn followers(context: &Context, game_move: &Move, stride: NonZeroU32) -> Result<TupleSet> {
    let result = single_result(game_move)?;
    let blocks = Blocks::new(context);
    Ok(TupleSet {
        ranges: game_move.ranges.clone(),
        stride,
        before: game_move.condition.clone(),
        tuple: result.to_vec(),
        after: blocks.at(&context.statement.game.position, result)?,
    })
}

/// The starts that a template names and that do have a move to the current position.
pub fn starts(context: &mut Context, template: &Template) -> Result<TupleSet> {
    let game = &context.statement.game;
    let game_move = game.numbered_move(template.move_number)?;
    let read = read_template(&mut context.scope, game, game_move, template)?;
    let replays = move_leads_here(game, game_move, &read)?;
    let blocks = Blocks::new(context);
    Ok(TupleSet {
        ranges: read.ranges,
        stride: template.stride,
        before: Condition::truth(true),
        tuple: read.start,
        after: blocks.charged(replays)?,
    })
}

/// Rule `large-table`: the outcome of a sum does not follow from the outcomes of its parts.
fn single_result(game_move: &Move) -> Result<&[Term]> {
    match game_move.parts.as_slice() {
        [result] => Ok(result),
        _ => Err(LargeTableError::MoveToSum.into()),
    }
}

/// Rule `template`: the start is a position, the move is legal there with these choices, and its result is the current
/// position. The template is only a hint, so all of this comes from the game.
fn move_leads_here(game: &Game, game_move: &Move, template: &ReadTemplate) -> Result<Condition> {
    let vars = [game.coordinates.clone(), game_move.choices()].concat();
    let terms = [template.start.clone(), template.choices.clone()].concat();

    let mut tests = vec![game.position.substitute(&vars, &terms)];
    for range in &game_move.ranges {
        let choice_is_in_range = range.contains(&Term::var(range.var));
        tests.push(choice_is_in_range.substitute(&vars, &terms));
    }
    tests.push(game_move.condition.substitute(&vars, &terms));
    for (result, coordinate) in single_result(game_move)?.iter().zip(&game.coordinates) {
        let result = result.substitute(&vars, &terms);
        tests.push(fold_condition(result.equals(&Term::var(*coordinate))));
    }
    Ok(and(tests))
}

/// The names of the coordinates and of the ranges are in scope for this template alone.
fn read_template(
    scope: &mut Scope,
    game: &Game,
    game_move: &Move,
    template: &Template,
) -> Result<ReadTemplate> {
    if template.ranges.len() > MAX_RANGES {
        return Err(LargeTableError::TooManyRanges(MAX_RANGES).into());
    }
    scope.show(&game.coordinates)?;
    let mut ranges = Vec::new();
    for [name, low, high] in &template.ranges {
        let values = Values::Between(scope.term(low)?, scope.term(high)?);
        let var = scope.bind(name)?;
        ranges.push(Range { var, values });
    }
    let start = scope.tuple(&template.from, game.coordinates.len())?;
    let choices = scope.tuple(&template.choices, game_move.ranges.len())?;

    let range_vars: Vec<Var> = ranges.iter().map(|range| range.var).collect();
    scope.hide(&game.coordinates);
    scope.hide(&range_vars);
    Ok(ReadTemplate {
        ranges,
        start,
        choices,
    })
}
