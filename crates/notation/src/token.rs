//! Tokens, and the kinds of word among them.

use mexcheck_language::builtin::Builtin;
use mexcheck_language::syntax::{DECLARATIONS, KEYWORDS};
use std::ops::Range;

/// The keywords that stand for the value of a position: of the current one, or of the one in parentheses after them.
pub const VALUE_WORDS: [&str; 3] = ["P", "N", "grundy"];

/// The declarations that are no part of a statement.
pub(crate) const HINTS: [&str; 2] = ["measure", "proof"];

/// The sign of a power, where it cannot be taken for xor: a superscript, `**`, or `^` in LaTeX.
pub(crate) const POWER: &str = "↑";

/// Whether the second grammar gives the word a meaning wherever no declared name hides it.
pub(crate) fn is_new_word(word: &str) -> bool {
    ["true", "false", "least", "mex", "sorted"].contains(&word)
        || Builtin::ALL.iter().any(|function| function.name() == word)
}

/// What stands between a token and the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    None,
    Space,
    Line,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    /// One spelling for all the ways to type it, and the checker's if that has one.
    pub text: String,
    /// Where it stands in the user's file.
    pub place: Range<usize>,
    pub gap: Gap,
}

impl Token {
    /// A token that the user did not type, blamed on this place.
    pub(crate) fn made(text: &str, place: &Range<usize>) -> Token {
        Token {
            text: text.into(),
            place: place.clone(),
            gap: Gap::Space,
        }
    }

    pub(crate) fn is_numeral(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_digit())
    }

    pub(crate) fn is_word(&self) -> bool {
        self.text
            .starts_with(|c: char| c.is_alphabetic() || c == '_')
    }

    /// A word that can be a term or take arguments.
    pub(crate) fn is_name(&self) -> bool {
        let text = self.text.as_str();
        let is_keyword = DECLARATIONS.contains(&text) || KEYWORDS.contains(&text);
        self.is_word() && !is_keyword || VALUE_WORDS.contains(&text)
    }

    /// Whether a `-` after this token subtracts.
    pub(crate) fn ends_operand(&self) -> bool {
        self.is_name() || self.is_numeral() || self.text == ")"
    }
}
