//! A document before it has a format. It holds no markup, so whatever a user wrote can only come out as text.

use crate::math::{self, Math};

pub(crate) struct Document {
    pub title: Line,
    pub blocks: Vec<Block>,
}

pub(crate) enum Block {
    Heading(Line),
    Paragraph(Line),
    /// A formula on a line of its own.
    Display(Line),
    Numbered(Vec<Line>),
    Bullets(Vec<Line>),
    /// Lines to be read letter by letter.
    Verbatim(Vec<String>),
    /// Two narrow columns under their heads. A page sets them as two rows, as papers do.
    Pairs([Line; 2], Vec<[Line; 2]>),
    /// Rows of numbers. The first row and the first column are heads.
    Grid(Vec<Vec<Line>>),
}

pub(crate) type Line = Vec<Inline>;

#[derive(Clone)]
pub(crate) enum Inline {
    Text(String),
    Strong(String),
    Code(String),
    Math(Math),
}

/// Our own prose, in which `$` stands around a formula in the checker's grammar, `` ` `` around code and `*` around
/// strong words. Nothing may be put into it but numbers and text that the checker has parsed.
pub(crate) fn prose(template: &str) -> Line {
    let (mut line, mut rest) = (Vec::new(), template);
    while let Some(start) = rest.find(['$', '`', '*']) {
        let mark = &rest[start..=start];
        let Some((inner, after)) = rest[start + 1..].split_once(mark) else {
            break;
        };
        line.push(text(&rest[..start]));
        line.push(match mark {
            "$" => Inline::Math(math::typeset(inner)),
            "`" => Inline::Code(inner.into()),
            _ => Inline::Strong(inner.into()),
        });
        rest = after;
    }
    line.push(text(rest));
    line
}

pub(crate) fn paragraph(template: &str) -> Block {
    Block::Paragraph(prose(template))
}

pub(crate) fn text(text: &str) -> Inline {
    Inline::Text(text.into())
}

/// Such as `1 entry` or `12,000 entries`.
pub(crate) fn count(number: usize, one: &str, many: &str) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy)
        .collect();
    format!(
        "{} {}",
        groups.join(","),
        if number == 1 { one } else { many }
    )
}

/// Such as `a, b and c`.
pub(crate) fn listed(items: &[String]) -> String {
    match items {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        _ => items.concat(),
    }
}
