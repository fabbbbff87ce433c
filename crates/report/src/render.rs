//! Writes a document in one of the formats.

mod latex;
pub(crate) mod latex_breaks;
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

/// Whether the character would steer a terminal, end or reorder the line, or break an XML file.
pub fn is_hidden(c: char) -> bool {
    let sets_direction = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}');
    c.is_control()
        || sets_direction
        || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
}

/// The text on one line, with a space for each tab and code points for the other hidden characters.
pub fn visible(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        match c {
            '\t' => shown.push(' '),
            _ if is_hidden(c) => shown += &code_point(c),
            _ => shown.push(c),
        }
    }
    shown
}

/// Breaks at spaces only, so that no token or checksum is cut.
fn wrap(text: &str, width: usize, first: &str, later: &str) -> String {
    let options = textwrap::Options::new(width)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options.initial_indent(first).subsequent_indent(later))
}
