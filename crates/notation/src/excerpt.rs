//! Tidy text that remembers where each token stood in the user's file.

use crate::Diagnostic;
use crate::token::Token;
use mexcheck::Error;
use mexcheck::language::Span;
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

/// An error of the checker's kind, at a place in the user's file.
pub(crate) fn error_in(file: &Arc<str>, place: Range<usize>, message: impl Into<String>) -> Error {
    Span {
        text: file.clone(),
        start: place.start,
        end: place.end,
    }
    .error(message)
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
        parse(&self.text).map_err(|error| match self.diagnose(&error).place {
            Some(place) => error_in(&self.file, place, error.message()),
            None => self.error(error.message()),
        })
    }

    /// An error about all of it, with its place in the user's file.
    pub fn error(&self, message: impl Into<String>) -> Error {
        error_in(&self.file, self.place(), message)
    }

    pub(crate) fn place(&self) -> Range<usize> {
        self.origin(0..self.text.len())
    }

    /// The error has a place only if it points into this very text.
    pub(crate) fn diagnose(&self, error: &Error) -> Diagnostic {
        let span = error.span().filter(|span| *span.text == self.text);
        Diagnostic {
            message: error.message().into(),
            place: span.map(|span| self.origin(span.start..span.end)),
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
    let is_call = last.is_name() && next.text == "(";
    !(is_sign
        || is_call
        || ["(", "{"].contains(&last.text.as_str())
        || [")", "}", ",", ":"].contains(&next.text.as_str()))
}
