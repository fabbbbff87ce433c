//! The Grundy values of the heaps from 0 on, as a grid.

use crate::document::{Block, Line, formula, paragraph, prose};
use crate::math::Math;

const MOST_ROWS: usize = 16;
const MOST_COLUMNS: usize = 20;

/// There is at least one value. The opening is a template for the sentences before the grid.
pub(super) fn heaps(opening: &str, values: &[u32], period: Option<usize>) -> Vec<Block> {
    // With whole periods to a row, the columns repeat.
    let room = match period {
        Some(period) if period <= MOST_COLUMNS => MOST_COLUMNS - MOST_COLUMNS % period,
        _ => MOST_COLUMNS,
    };
    let columns = room.min(values.len());
    let shown = &values[..values.len().min(MOST_ROWS * columns)];

    let mut heads = vec![prose("+")];
    heads.extend((0..columns).map(cell));
    let mut rows = vec![heads];
    for (index, values) in shown.chunks(columns).enumerate() {
        let mut row = vec![cell(index * columns)];
        row.extend(values.iter().map(|value| cell(*value as usize)));
        rows.push(row);
    }
    let which = if shown.len() < values.len() {
        format!("the first {}", shown.len())
    } else {
        "them".into()
    };
    let how_to_read = format!(
        "{opening} The grid shows {which}, each at the sum of the heads of its row and its column."
    );
    vec![paragraph(&how_to_read), Block::Grid(rows)]
}

fn cell(number: usize) -> Line {
    formula(Math::number(number as u64))
}
