//! Writes a document in one of the formats.

mod latex;
mod latex_text;
mod markdown;
mod text;

use crate::document::Document;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Markdown,
    /// A file that compiles alone, and that another document can `\input`.
    Latex,
}

impl Document {
    pub(crate) fn render(&self, format: Format) -> String {
        match format {
            Format::Text => text::render(self),
            Format::Markdown => markdown::render(self),
            Format::Latex => latex::render(self),
        }
    }
}

fn code_point(c: char) -> String {
    format!("[U+{:04X}]", u32::from(c))
}

/// The text on one line, with code points for what would steer a terminal, reorder the line or break an XML file.
pub(crate) fn visible(text: &str) -> String {
    let is_hidden = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.replace('\t', " ")
        .chars()
        .map(|c| {
            if is_hidden(c) {
                code_point(c)
            } else {
                c.into()
            }
        })
        .collect()
}

/// Breaks at spaces only, so that no token or checksum is cut.
fn wrap(text: &str, width: usize, first: &str, later: &str) -> String {
    let options = textwrap::Options::new(width)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options.initial_indent(first).subsequent_indent(later))
}
