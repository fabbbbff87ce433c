//! A document before it has a format. It holds no markup, so whatever a user wrote can only come out as text.

use crate::math::Math;
use crate::sign::Sign;
use crate::typeset::Typesetter;
use std::collections::BTreeSet;

pub(crate) struct Document {
    pub title: Line,
    pub blocks: Vec<Block>,
}

#[derive(Clone)]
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

impl Block {
    /// The signs in its formulas that need a definition.
    pub fn signs(&self) -> BTreeSet<Sign> {
        let lines: Vec<&Line> = match self {
            Block::Heading(line) | Block::Paragraph(line) | Block::Display(line) => vec![line],
            Block::Numbered(items) | Block::Bullets(items) => items.iter().collect(),
            Block::Pairs(heads, rows) => heads.iter().chain(rows.iter().flatten()).collect(),
            Block::Grid(rows) => rows.iter().flatten().collect(),
            Block::Verbatim(_) => Vec::new(),
        };
        let mut signs = BTreeSet::new();
        for inline in lines.into_iter().flatten() {
            if let Inline::Math(math) = inline {
                signs.extend(&math.signs);
            }
        }
        signs
    }
}

/// Our own prose, in which `$` stands around a formula in the checker's grammar, `` ` `` around code and `*` around
/// strong words. Nothing may be put into the template but numbers and names that the checker has read.
pub(crate) fn prose(template: &str) -> Line {
    let mut line = Vec::new();
    let mut rest = template;
    while let Some(start) = rest.find(['$', '`', '*']) {
        let mark = &rest[start..=start];
        let Some((inner, after)) = rest[start + 1..].split_once(mark) else {
            break;
        };
        line.extend(text(&rest[..start]));
        line.push(match mark {
            "$" => Inline::Math(Typesetter::for_prose().read_expression(inner)),
            "`" => Inline::Code(inner.into()),
            _ => Inline::Strong(inner.into()),
        });
        rest = after;
    }
    line.extend(text(rest));
    line
}

/// [`prose`] with one of the parts in place of each `@`.
pub(crate) fn filled<const N: usize>(template: &str, parts: [Line; N]) -> Line {
    debug_assert_eq!(template.matches('@').count(), N, "{template}");
    let mut parts = parts.into_iter();
    let mut line = Vec::new();
    for piece in template.split('@') {
        line.extend(prose(piece));
        line.extend(parts.next().unwrap_or_default());
    }
    line
}

pub(crate) fn paragraph(template: &str) -> Block {
    Block::Paragraph(prose(template))
}

pub(crate) fn text(text: &str) -> Line {
    vec![Inline::Text(text.into())]
}

pub(crate) fn code(text: &str) -> Line {
    vec![Inline::Code(text.into())]
}

pub(crate) fn formula(math: Math) -> Line {
    vec![Inline::Math(math)]
}

/// The sentences one after another.
pub(crate) fn sentences(sentences: &[Line]) -> Line {
    sentences.join(&Inline::Text(" ".into()))
}

/// Such as `a, b and c`.
pub(crate) fn listed(items: &[Line]) -> Line {
    match items {
        [earlier @ .., last] if !earlier.is_empty() => {
            let earlier = earlier.join(&Inline::Text(", ".into()));
            filled("@ and @", [earlier, last.clone()])
        }
        _ => items.concat(),
    }
}

/// Such as `1 entry` or `12,000 entries`.
pub(crate) fn count(number: usize, one: &str, many: &str) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev();
    let groups: Vec<_> = groups.map(String::from_utf8_lossy).collect();
    let noun = if number == 1 { one } else { many };
    format!("{} {noun}", groups.join(","))
}
