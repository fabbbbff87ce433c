//! Tidy text that remembers where each token stood in the user's file.

use crate::fault::Diagnostic;
use crate::fault::Fault;
use crate::token::{Role, Token};
use mexcheck_language::error::Error;
use mexcheck_language::span::Span;
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Excerpt {
    text: String,
    /// The offset of each token in the text, and its place in the file.
    origins: Vec<(usize, Range<usize>)>,
    file: Arc<str>,
}

/// The tokens of one line as text.
pub(crate) fn spaced_out(tokens: &[Token]) -> String {
    Excerpt::new(&Arc::default(), [tokens]).text
}

impl Excerpt {
    /// One declaration to a line, always spaced the same way, so that layout never changes a certificate.
    pub(crate) fn new<'a>(
        file: &Arc<str>,
        lines: impl IntoIterator<Item = &'a [Token]>,
    ) -> Excerpt {
        let mut text = String::new();
        let mut origins = Vec::new();
        for line in lines {
            for (index, token) in line.iter().enumerate() {
                if index == 0 && !text.is_empty() {
                    text.push('\n');
                } else if spaced(&line[..index], token) {
                    text.push(' ');
                }
                origins.push((text.len(), token.place.clone()));
                text += &token.text;
            }
        }
        Excerpt {
            text,
            origins,
            file: file.clone(),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Hands the text to the checker's parser, and moves the place of any error into the user's file.
    pub fn parse<T>(&self, parse: impl FnOnce(&str) -> Result<T, Error>) -> Result<T, Error> {
        parse(&self.text).map_err(|error| {
            let place = self.place_of(error.span()).unwrap_or_else(|| self.place());
            Error::new(error.fault().clone(), &self.span_at(place))
        })
    }

    /// Where all of it stands in the user's file, for an error that [`crate::GameFile::locate`] is to place.
    pub fn span(&self) -> Span {
        self.span_at(self.place())
    }

    fn span_at(&self, place: Range<usize>) -> Span {
        Span {
            text: self.file.clone(),
            start: place.start,
            end: place.end,
        }
    }

    pub(crate) fn place(&self) -> Range<usize> {
        self.origin(0..self.text.len())
    }

    /// A span has a place only if it is of this text, or of a text that adds lines to it.
    pub(crate) fn place_of(&self, span: Option<&Span>) -> Option<Range<usize>> {
        let span = span.filter(|span| span.end <= self.text.len())?;
        let added = span.text.strip_prefix(&self.text)?;
        (added.is_empty() || added.starts_with('\n')).then(|| self.origin(span.start..span.end))
    }

    pub(crate) fn diagnose(&self, error: &Error) -> Diagnostic {
        Diagnostic {
            fault: Fault::Language(Box::new(error.fault().clone())),
            place: self.place_of(error.span()),
        }
    }

    /// The place in the file of a part of the text.
    fn origin(&self, part: Range<usize>) -> Range<usize> {
        let place = |offset| {
            let after = self.origins.partition_point(|(start, _)| *start <= offset);
            after
                .checked_sub(1)
                .map_or(0..0, |index| self.origins[index].1.clone())
        };
        let (first, last) = (place(part.start), place(part.end.saturating_sub(1)));
        if part.is_empty() {
            last.end..last.end
        } else {
            first.start..last.end.max(first.end)
        }
    }
}

fn spaced(before: &[Token], next: &Token) -> bool {
    let Some((last, earlier)) = before.split_last() else {
        return false;
    };
    let is_sign = last.text == "-" && !earlier.last().is_some_and(Token::ends_operand);
    let is_call = (last.is_name() || last.role == Role::Fold) && next.text == "(";
    let is_subscript = last.ends_operand() && next.text == "[";
    !(is_sign
        || is_call
        || is_subscript
        || ["(", "{", "[", ".."].contains(&last.text.as_str())
        || [")", "}", "]", "..", ",", ":"].contains(&next.text.as_str()))
}
