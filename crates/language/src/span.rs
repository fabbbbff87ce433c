//! Places in a text, so that an error can quote what it is about.

use std::sync::Arc;

/// A piece of a text, by its byte offsets.
#[derive(Clone, Debug)]
pub struct Span {
    pub text: Arc<str>,
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn as_str(&self) -> &str {
        &self.text[self.start..self.end]
    }

    /// From the start of this span to the end of a later one.
    pub fn to(&self, last: &Span) -> Span {
        Span {
            end: last.end,
            ..self.clone()
        }
    }
}
