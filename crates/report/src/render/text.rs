//! Plain text for a terminal.

use super::wrap::wrap;
use crate::characters::visible;
use crate::document::{Block, Document, Inline, Line};

const WIDTH: usize = 100;
/// Stands for a space inside a short formula until the lines are broken.
const TIE: &str = "\u{a0}";

pub(crate) fn render(document: &Document) -> String {
    let blocks = [underlined(&document.title, "=")]
        .into_iter()
        .chain(document.blocks.iter().map(block));
    blocks.collect::<Vec<_>>().join("\n\n").replace(TIE, " ") + "\n"
}

fn block(block: &Block) -> String {
    let hanging =
        |first: &str, item: &Line| wrap(&line(item), WIDTH, first, &" ".repeat(first.len()));
    let lines: Vec<String> = match block {
        Block::Heading(heading) => vec![underlined(heading, "-")],
        Block::Paragraph(text) => vec![hanging("", text)],
        Block::Display(formula) => vec![hanging("    ", formula)],
        Block::Numbered(items) => (1..)
            .zip(items)
            .map(|(n, item)| hanging(&format!("{n:>3}. "), item))
            .collect(),
        Block::Bullets(items) => items.iter().map(|item| hanging("  - ", item)).collect(),
        Block::Verbatim(lines) => lines
            .iter()
            .map(|text| format!("    {}", visible(text)))
            .collect(),
        Block::Pairs(heads, rows) => columns(
            [heads].into_iter().chain(rows).map(|row| &row[..]),
            Alignment::Left,
        ),
        Block::Grid(rows) => columns(rows.iter().map(Vec::as_slice), Alignment::Right),
    };
    lines.join("\n")
}

fn underlined(heading: &Line, rule: &str) -> String {
    let heading = line(heading);
    format!(
        "{heading}\n{}",
        rule.repeat(heading.chars().count().min(WIDTH))
    )
}

#[derive(Clone, Copy)]
enum Alignment {
    Left,
    Right,
}

fn columns<'a>(rows: impl Iterator<Item = &'a [Line]>, alignment: Alignment) -> Vec<String> {
    let rows: Vec<Vec<String>> = rows.map(|row| row.iter().map(line).collect()).collect();
    // The heads come first, and no row is longer.
    let mut widths = vec![0; rows[0].len()];
    for row in &rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.chars().count().max(*width);
        }
    }
    let mut lines = Vec::new();
    for row in &rows {
        let mut cells = Vec::new();
        for (cell, &width) in row.iter().zip(&widths) {
            cells.push(match alignment {
                Alignment::Left => format!("{cell:width$} "),
                Alignment::Right => format!("{cell:>width$}"),
            });
        }
        lines.push(format!("    {}", cells.join("  ").trim_end()));
    }
    lines
}

fn line(line: &Line) -> String {
    let inline = |inline: &Inline| match inline {
        Inline::Text(text) | Inline::Strong(text) | Inline::Code(text) => visible(text),
        Inline::Math(math) if math.plain.len() < WIDTH / 2 => math.plain.replace(' ', TIE),
        Inline::Math(math) => math.plain.clone(),
    };
    line.iter().map(inline).collect()
}
