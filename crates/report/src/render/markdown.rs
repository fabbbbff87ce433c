//! CommonMark with tables. Formulas are in Unicode, which every viewer shows.

use crate::characters::visible;
use crate::document::{Block, Document, Inline, Line};

pub(crate) fn render(document: &Document) -> String {
    let blocks = [format!("# {}", line(&document.title))]
        .into_iter()
        .chain(document.blocks.iter().map(block));
    blocks.collect::<Vec<_>>().join("\n\n") + "\n"
}

fn block(block: &Block) -> String {
    let lines: Vec<String> = match block {
        Block::Heading(heading) => vec![format!("## {}", line(heading))],
        Block::Paragraph(text) => vec![opening(text)],
        Block::Display(formula) => vec![format!("> {}", opening(formula))],
        Block::Numbered(items) => (1..)
            .zip(items)
            .map(|(n, item)| format!("{n}. {}", opening(item)))
            .collect(),
        Block::Bullets(items) => items
            .iter()
            .map(|item| format!("- {}", opening(item)))
            .collect(),
        Block::Verbatim(lines) => {
            let text = lines
                .iter()
                .map(|text| visible(text))
                .collect::<Vec<_>>()
                .join("\n");
            let fence = fence(&text, 3);
            vec![fence.clone(), text, fence]
        }
        Block::Pairs(heads, rows) => {
            table([heads].into_iter().chain(rows).map(|row| &row[..]), "---")
        }
        Block::Grid(rows) => table(rows.iter().map(Vec::as_slice), "--:"),
    };
    lines.join("\n")
}

fn table<'a>(rows: impl Iterator<Item = &'a [Line]>, rule: &str) -> Vec<String> {
    let mut rows: Vec<Vec<String>> = rows.map(|row| row.iter().map(line).collect()).collect();
    rows.insert(1, vec![rule.into(); rows[0].len()]);
    rows.iter()
        .map(|row| format!("| {} |", row.join(" | ")))
        .collect()
}

/// A line that starts a block, where a dash or a number would start a list.
fn opening(text: &Line) -> String {
    let mut text = line(text).trim_start().to_string();
    let digits = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(0);
    if text[digits..].starts_with(if digits == 0 { ['-', '+'] } else { ['.', ')'] }) {
        text.insert(digits, '\\');
    }
    text
}

fn line(line: &Line) -> String {
    let inline = |inline: &Inline| match inline {
        Inline::Text(text) => escape(text),
        Inline::Math(math) => escape(&math.plain),
        Inline::Strong(text) => format!("**{}**", escape(text)),
        Inline::Code(text) => {
            let fence = fence(text, 1);
            let text = visible(text);
            let pad = if text.starts_with(['`', ' ']) || text.ends_with(['`', ' ']) {
                " "
            } else {
                ""
            };
            format!("{fence}{pad}{text}{pad}{fence}")
        }
    };
    line.iter().map(inline).collect()
}

/// More backticks than the text has in a row.
fn fence(text: &str, least: usize) -> String {
    "`".repeat(
        text.split(|c| c != '`')
            .map(|run| run.len() + 1)
            .fold(least, usize::max),
    )
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in visible(text).chars() {
        if r"\`*_{}[]<>#|&~$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::render;
    use crate::document::{Block, Document, Inline};
    use pulldown_cmark::{Event, Options, Parser, Tag};

    #[test]
    fn a_markdown_reader_gets_the_users_text_back() {
        let samples = [
            r"_a_ % &amp; # \ {x} <b>b</b> *c* [d](e) ![f](g) $h$ ~~i~~ | é 中",
            "``` `x` ",
            "# heading #",
            "- item",
            "+ item",
            "12. item",
            "1) item",
            "---",
            "> quote",
            "[a]: b",
            "<!-- x",
        ];
        for sample in samples {
            let (text, code) = (
                vec![Inline::Text(sample.trim().into())],
                vec![Inline::Code(sample.into())],
            );
            let blocks = vec![
                Block::Paragraph(text.clone()),
                Block::Paragraph(code),
                Block::Verbatim(vec![sample.into()]),
            ];
            let markdown = render(&Document {
                title: text,
                blocks,
            });
            let options =
                Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
            let mut read: Vec<String> = Vec::new();
            for event in Parser::new_ext(&markdown, options) {
                match event {
                    Event::Start(Tag::Heading { .. } | Tag::Paragraph | Tag::CodeBlock(_)) => {
                        read.push(String::new())
                    }
                    Event::Text(text) | Event::Code(text) => {
                        read.last_mut().unwrap().push_str(&text)
                    }
                    Event::End(_) => {}
                    markup => panic!("{sample:?} gave {markup:?}"),
                }
            }
            assert_eq!(
                read,
                [sample.trim(), sample.trim(), sample, &format!("{sample}\n")]
            );
        }
    }
}
