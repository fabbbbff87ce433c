//! Evidence `large_table`: its box, its first P-positions, and how the other positions are reached. Also evidence
//! `grundy_table`: its box, and the rank that moves lower.

use super::case::CaseContext;
use super::table::first_positions;
use crate::document::{Block, Line, count, filled, formula, listed, prose};
use crate::math::Math;
use crate::typeset::Typesetter;
use mexcheck::evidence::grundy_table::GrundyTable;
use mexcheck::evidence::large_table::{LargeTable, Template, TupleBox};
use mexcheck_language::arithmetic::Int;

/// So many of the reversed moves are written out.
const TEMPLATES: usize = 12;

pub(super) fn account(context: &mut CaseContext, table: &LargeTable) -> Vec<Block> {
    let mut blocks = vec![listed_positions(context, table)];
    let mut method = prose(
        "The checker takes them in turn, and confirms that all followers of each are already known to be in $N$.",
    );
    if table.templates.is_empty() {
        blocks.push(Block::Paragraph(method));
        return blocks;
    }
    method.extend(filled(
        " From each $P$-position @ it then goes back to the positions in this list. Each that is seen to have a \
         legal move to it is in $N$.",
        [formula(Math::tuple(context.coordinates()))],
    ));
    let mut items = Vec::new();
    for each in table.templates.iter().take(TEMPLATES) {
        items.push(template(&mut context.typesetter, each));
    }
    if table.templates.len() > TEMPLATES {
        let others = table.templates.len() - TEMPLATES;
        items.push(prose(&format!("and {others} more")));
    }
    blocks.extend([Block::Paragraph(method), Block::Bullets(items)]);
    blocks
}

pub(super) fn account_of_values(context: &mut CaseContext, table: &GrundyTable) -> Vec<Block> {
    let weights: Vec<Math> = table
        .weights
        .iter()
        .map(|weight| Math::number(Int::from(*weight)))
        .collect();
    vec![Block::Paragraph(filled(
        "The certificate lists Grundy values of positions with @. The rank of a position is the sum of its \
         coordinates, taken with the weights @. The checker confirms that each move from a listed position leaves only \
         listed positions of lower rank, and that each value is the least natural number that no follower has.",
        [
            bounds(context, &TupleBox::new(&table.sides)),
            formula(Math::tuple(weights)),
        ],
    ))]
}

fn bounds(context: &mut CaseContext, tuple_box: &TupleBox) -> Line {
    let mut bounds = Vec::new();
    for (name, side) in context.coordinates().into_iter().zip(tuple_box.sides()) {
        bounds.push(formula(name.at_most(Math::number(side - 1))));
    }
    if bounds.is_empty() {
        bounds.push(prose("no coordinate"));
    }
    listed(&bounds)
}

fn listed_positions(context: &mut CaseContext, table: &LargeTable) -> Block {
    let tuple_box = TupleBox::new(&table.sides);
    let bounds = bounds(context, &tuple_box);
    let mut cell: Int = 0;
    let positions = table.gaps.iter().map(|gap| {
        cell += Int::from(*gap);
        tuple_box.tuple(cell)
    });
    let outcome = if context.statement.game.misere {
        "Each is in $P$, or has no move and so is in $N$."
    } else {
        "They are in $P$."
    };
    let all = count(table.gaps.len(), "position", "positions");
    Block::Paragraph(filled(
        &format!("Among the positions with @, the certificate lists {all}: @. {outcome}"),
        [bounds, first_positions(positions)],
    ))
}

fn template(typesetter: &mut Typesetter, template: &Template) -> Line {
    let mut line = formula(typesetter.read_tuple(&template.from));
    let mut ranges = Vec::new();
    for [name, least, greatest] in &template.ranges {
        let range = typesetter
            .read_bound(least)
            .at_most(typesetter.read_expression(name))
            .at_most(typesetter.read_bound(greatest));
        ranges.push(formula(range));
    }
    if !ranges.is_empty() {
        line.extend(filled(" for @", [listed(&ranges)]));
    }
    line
}
