//! Writes a document in one of the formats.

mod latex;
mod latex_text;
mod markdown;
mod text;
mod tree;
mod wrap;

use crate::document::Document;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Markdown,
    /// A file that compiles alone, and that another document can `\input`.
    Latex,
    /// JSON, for the web page.
    Tree,
}

impl Document {
    pub(crate) fn render(&self, format: Format) -> String {
        match format {
            Format::Text => text::render(self),
            Format::Markdown => markdown::render(self),
            Format::Latex => latex::render(self),
            Format::Tree => tree::render(self),
        }
    }
}
