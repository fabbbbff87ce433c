//! Evidence `move`: one move between two positions that would both have to be P.

use super::case::CaseContext;
use super::choices::{Chosen, choices};
use super::obligations;
use crate::document::{Block, Line, filled, formula, prose};
use crate::math::Math;
use mexcheck::evidence::move_argument::MoveArgument;

pub(super) fn account(context: &mut CaseContext, argument: &MoveArgument) -> Vec<Block> {
    obligations::declare_predicates(context, &argument.by);
    let played = played_move(context, argument);
    let from = formula(context.typesetter.read_tuple(&argument.from));
    let to = formula(context.typesetter.read_tuple(&argument.to));
    let mut blocks = vec![Block::Paragraph(filled(
        "@ leads from @ to @. The claim covers both positions, and at each its condition is false unless the \
         position is in $P$. No move joins two $P$-positions, so the condition fails at one of them.",
        [played, from, to],
    ))];
    blocks.extend(obligations::account(context, &argument.by));
    blocks
}

/// The move by its number in the text, with its choices.
fn played_move(context: &mut CaseContext, argument: &MoveArgument) -> Line {
    // The moves of an octal code are not listed, so their numbers would mean nothing.
    if context.source.is_octal() {
        return prose("A move");
    }
    let index = argument.move_number - 1;
    let mut line = prose(&format!(
        "Move {}",
        context.statement.game.moves[index].declared
    ));
    let given = context.typesetter.read_terms(&argument.choices);
    let mut names = Vec::new();
    let mut values = Vec::new();
    for choice in choices(context, index).unwrap_or_default() {
        names.push(context.typesetter.read_expression(&choice.name));
        values.push(match choice.value {
            Chosen::ByNumberOfMove(value) => Math::number(value),
            Chosen::InEvidence(place) => given[place].clone(),
        });
    }
    let equation = match names.len() {
        0 => return line,
        1 => names.remove(0).equals(values.remove(0)),
        _ => Math::tuple(names).equals(Math::tuple(values)),
    };
    line.extend(filled(" with @", [formula(equation)]));
    line
}
