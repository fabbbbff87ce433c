//! Splits text into names, numerals and symbols. A token is its span.

use super::grammar::Grammar;
use crate::error::{Error, Result, SizeError, SyntaxError};
use crate::span::Span;
use std::sync::Arc;

const MAX_TEXT: usize = 1 << 20;
const MAX_WORD: usize = 255;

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

const TWO_CHARACTER_SYMBOLS: [&str; 4] = ["<=", ">=", "!=", "->"];
const SYMBOLS: &str = "(){},:+-*&|=<>!";
/// The second grammar has these as well.
const LIST_SYMBOLS: [&str; 4] = ["[", "]", ":=", ".."];

/// Whether the text is one word: a name or a keyword.
pub(super) fn is_word(text: &str) -> bool {
    text.starts_with(starts_word) && text.chars().all(continues_word) && text.len() <= MAX_WORD
}

/// Whether the text is one word that the grammar has not taken.
pub fn is_name(text: &str) -> bool {
    is_word(text)
        && !DECLARATIONS.contains(&text)
        && !KEYWORDS.contains(&text)
        && !FUNCTIONS.contains(&text)
}

fn starts_word(character: char) -> bool {
    character.is_ascii_alphabetic() || character == '_'
}

fn continues_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// A point belongs to the token, for the sake of octal codes.
fn continues_numeral(character: char) -> bool {
    character.is_ascii_digit() || character == '.'
}

/// The tokens of the text, and an empty one that marks its end.
pub(super) fn tokens(text: &str, grammar: Grammar) -> Result<Vec<Span>> {
    if text.len() > MAX_TEXT {
        return Err(SizeError::Text(MAX_TEXT).into());
    }
    let shared: Arc<str> = text.into();
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let list_symbol = LIST_SYMBOLS
            .iter()
            .find(|symbol| grammar != Grammar::First && rest.starts_with(**symbol));
        let end =
            start + list_symbol.map_or_else(|| length(first, rest, grammar), |symbol| symbol.len());
        if first != ' ' && first != '\n' {
            let token = Span {
                text: shared.clone(),
                start,
                end,
            };
            if let (None, Some(fault)) = (list_symbol, fault(first, end - start)) {
                return Err(Error::new(fault, &token));
            }
            tokens.push(token);
        }
        start = end;
    }
    tokens.push(Span {
        text: shared,
        start,
        end: start,
    });
    Ok(tokens)
}

/// The length of the token at the start of the text.
fn length(first: char, text: &str, grammar: Grammar) -> usize {
    let run_of = |member: fn(char) -> bool| text.find(|c| !member(c)).unwrap_or(text.len());
    if starts_word(first) {
        run_of(continues_word)
    } else if first.is_ascii_digit() {
        // The numeral in `x[1..n]` ends before the points.
        let numeral = &text[..run_of(continues_numeral)];
        numeral
            .find("..")
            .filter(|_| grammar != Grammar::First)
            .unwrap_or(numeral.len())
    } else if TWO_CHARACTER_SYMBOLS
        .iter()
        .any(|symbol| text.starts_with(symbol))
    {
        2
    } else {
        first.len_utf8()
    }
}

fn fault(first: char, length: usize) -> Option<SyntaxError> {
    match first {
        '^' => Some(SyntaxError::Caret),
        '/' => Some(SyntaxError::Slash),
        _ if length > MAX_WORD => Some(SyntaxError::LongWord(MAX_WORD)),
        _ if continues_word(first) || SYMBOLS.contains(first) => None,
        _ => Some(SyntaxError::Character(first)),
    }
}
