//! Splits text into names, numerals and symbols.

use crate::error::{Error, Result};
use std::sync::Arc;

const MAX_TEXT: usize = 1 << 20;

pub const DECLARATIONS: [&str; 8] = [
    "game", "param", "let", "position", "move", "octal", "play", "claim",
];

pub const KEYWORDS: [&str; 23] = [
    "where", "for", "in", "fails", "by", "if", "then", "else", "exists", "all", "count", "sum",
    "iff", "implies", "or", "and", "not", "xor", "div", "mod", "P", "N", "grundy",
];

pub const FUNCTIONS: [&str; 10] = [
    "min",
    "max",
    "abs",
    "gcd",
    "pow",
    "isqrt",
    "popcount",
    "bit_length",
    "odd_part",
    "floor_phi",
];

/// A piece of a text. A token is a span.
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

    pub fn is_word(&self) -> bool {
        self.as_str()
            .starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
    }

    /// An error here, if the fault is there.
    pub fn refuse(&self, fault: bool, message: &str) -> Result<()> {
        if fault {
            Err(self.error(message))
        } else {
            Ok(())
        }
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::new("syntax", message).pointing(Some(self))
    }
}

/// The tokens of the text, and an empty one that marks its end.
pub fn tokens(text: &str) -> Result<Vec<Span>> {
    ensure!(
        text.len() <= MAX_TEXT,
        "size-limit",
        "the text is longer than {MAX_TEXT} bytes"
    );
    let shared: Arc<str> = text.into();
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let run = |member: fn(char) -> bool| rest.find(|c| !member(c)).unwrap_or(rest.len());
        let length = match first {
            'a'..='z' | 'A'..='Z' | '_' => run(|c| c.is_ascii_alphanumeric() || c == '_'),
            '0'..='9' => run(|c| c.is_ascii_digit() || c == '.'),
            _ if ["<=", ">=", "!=", "->"]
                .iter()
                .any(|pair| rest.starts_with(pair)) =>
            {
                2
            }
            _ => first.len_utf8(),
        };
        let token = Span {
            text: shared.clone(),
            start,
            end: start + length,
        };
        match first {
            ' ' | '\n' => {}
            '^' => {
                return Err(token.error(
                    "`^` is a power to some and xor to others: write `pow(x, y)` or `x xor y`",
                ));
            }
            '/' => {
                return Err(token.error(
                    "`/` may be exact or rounded: write `a div b`, or multiply both sides",
                ));
            }
            _ if length > 255 => {
                return Err(token.error("a name or numeral has at most 255 characters"));
            }
            _ if first.is_ascii_alphanumeric() || "_(){},:+-*&|=<>!".contains(first) => {
                tokens.push(token)
            }
            _ => {
                return Err(
                    token.error(format!("unexpected character `{}`", first.escape_default()))
                );
            }
        }
        start += length;
    }
    tokens.push(Span {
        text: shared,
        start,
        end: start,
    });
    Ok(tokens)
}
