//! The document as JSON, from which the web page builds its elements. No markup is written, so none can be forged.

use crate::characters::visible;
use crate::document::{Block, Document, Inline, Line};
use serde_json::{Value, json};

pub(crate) fn render(document: &Document) -> String {
    let blocks: Vec<Value> = document.blocks.iter().map(block).collect();
    json!({"title": line(&document.title), "blocks": blocks}).to_string()
}

fn block(block: &Block) -> Value {
    match block {
        Block::Heading(text) => json!({"kind": "heading", "line": line(text)}),
        Block::Paragraph(text) => json!({"kind": "paragraph", "line": line(text)}),
        Block::Display(text) => json!({"kind": "display", "line": line(text)}),
        Block::Numbered(items) => json!({"kind": "numbered", "items": lines(items)}),
        Block::Bullets(items) => json!({"kind": "bullets", "items": lines(items)}),
        Block::Verbatim(texts) => {
            let texts: Vec<String> = texts.iter().map(|text| visible(text)).collect();
            json!({"kind": "verbatim", "text": texts.join("\n")})
        }
        Block::Pairs(heads, rows) => {
            let rows: Value = [heads]
                .into_iter()
                .chain(rows)
                .map(|row| lines(row))
                .collect();
            json!({"kind": "pairs", "rows": rows})
        }
        Block::Grid(rows) => {
            let rows: Value = rows.iter().map(|row| lines(row)).collect();
            json!({"kind": "grid", "rows": rows})
        }
    }
}

fn lines(lines: &[Line]) -> Value {
    lines.iter().map(line).collect()
}

fn line(line: &Line) -> Value {
    let inline = |inline: &Inline| match inline {
        Inline::Text(text) => json!({"kind": "text", "text": visible(text)}),
        Inline::Strong(text) => json!({"kind": "strong", "text": visible(text)}),
        Inline::Code(text) => json!({"kind": "code", "text": visible(text)}),
        Inline::Math(math) => {
            json!({"kind": "math", "text": visible(&math.plain), "tex": math.tex})
        }
    };
    line.iter().map(inline).collect()
}
