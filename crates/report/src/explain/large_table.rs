//! A large table: its box, its first P-positions, and how the other positions are reached.

use super::table::first_positions;
use crate::document::{Block, count, listed, paragraph, prose};
use mexcheck::Verified;
use mexcheck_language::arithmetic::Int;
use mexcheck::large_table::board::Board;
use mexcheck::large_table::{LargeTable, Template};
use mexcheck::statement::show;

/// So many of the reversed moves are written out.
const TEMPLATES: usize = 12;

pub(crate) fn large_table(verified: &Verified, table: &LargeTable) -> Vec<Block> {
    let statement = verified.statement();
    let board = Board {
        sides: table.sides.iter().map(|side| side.get().into()).collect(),
        axes: vec![],
        marks: vec![],
    };
    let names = statement
        .game
        .coordinates
        .iter()
        .map(|var| &statement.scope.names[*var]);
    let bounds: Vec<_> = names
        .zip(&board.sides)
        .map(|(name, side)| format!("${name} <= {}$", side - 1))
        .collect();
    let positions = table.gaps.iter().scan(0, |cell, gap| {
        *cell += Int::from(*gap);
        Some(show(&board.tuple(*cell)))
    });
    let what = match statement.game.misere {
        true => "Each is in $P$, or has no move and so is in $N$.",
        false => "They are in $P$.",
    };
    let mut blocks = vec![paragraph(&format!(
        "Among the positions with {}, the certificate lists {}: {}. {what}",
        listed(&bounds),
        count(table.gaps.len(), "position", "positions"),
        first_positions(positions, table.gaps.len()),
    ))];
    let mut method = "The checker takes them in turn, and confirms that all followers of each are already known to be \
        in $N$."
        .to_string();
    if !table.templates.is_empty() {
        method += &format!(
            " From each $P$-position ${}$ it then goes back to the positions in this list. Each that is seen to have a legal \
             move to it is in $N$.",
            super::statement::current(verified)
        );
    }
    blocks.push(paragraph(&method));
    let mut items: Vec<_> = table
        .templates
        .iter()
        .take(TEMPLATES)
        .map(template)
        .collect();
    items.extend(
        (table.templates.len() > TEMPLATES)
            .then(|| format!("and {} more", table.templates.len() - TEMPLATES)),
    );
    blocks.extend(
        (!items.is_empty()).then(|| Block::Bullets(items.iter().map(|item| prose(item)).collect())),
    );
    blocks
}

fn template(template: &Template) -> String {
    let end = |term: &String| {
        if term.starts_with("if ") {
            format!("({term})")
        } else {
            term.clone()
        }
    };
    let range =
        |[name, low, high]: &[String; 3]| format!("${} <= {name} <= {}$", end(low), end(high));
    let ranges: Vec<_> = template.ranges.iter().map(range).collect();
    format!(
        "${}${}{}",
        template.from,
        if ranges.is_empty() { "" } else { " for " },
        listed(&ranges)
    )
}
