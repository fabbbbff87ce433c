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

/// The sign before a subscript that is no part of a name, as in `x_{i + 1}`.
pub(crate) const SUBSCRIPT: &str = "↓";

/// The words that make one number of a list, or of a term over ranges.
pub(crate) const FOLDS: [&str; 4] = ["sum", "xor", "min", "max"];

/// Whether the second grammar gives the word a meaning wherever no declared name hides it.
pub(crate) fn is_new_word(word: &str) -> bool {
    ["true", "false", "least", "mex"].contains(&word) || is_new_function(word)
}

pub(crate) fn is_new_function(word: &str) -> bool {
    word == "sorted" || Builtin::ALL.iter().any(|function| function.name() == word)
}

/// A name such as `x_i`, `x_1` or `x_2i`, taken as an entry of a list.
pub(crate) struct SubscriptedName<'a> {
    /// A prime belongs to the list wherever it is typed, as in print: `x'_i` and `x_i'` are entries of `x'`.
    pub list: String,
    /// A numeral, a name or both, whose product is the index.
    pub factors: Vec<&'a str>,
}

impl SubscriptedName<'_> {
    pub(crate) fn of(name: &str) -> Option<SubscriptedName<'_>> {
        let unprimed = name.trim_end_matches('\'');
        let (stem, index) = unprimed.rsplit_once('_')?;
        let list = [stem, &name[unprimed.len()..]].concat();
        let letters = index.trim_start_matches(|c: char| c.is_ascii_digit());
        let mut factors = vec![&index[..index.len() - letters.len()], letters];
        factors.retain(|factor| !factor.is_empty());
        (!factors.is_empty()).then_some(SubscriptedName { list, factors })
    }
}

/// What the writer knows of a word that its spelling does not tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    /// It starts a form over ranges, so the checker must find a space after it.
    Binder,
    /// `sum` or `xor` as a function, so the checker must find no space after it.
    Fold,
    /// A function of the second grammar, and not the file's own name of that spelling.
    Builtin,
    /// Likewise `true` or `false`.
    Truth,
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
    pub role: Role,
}

impl Token {
    /// A token that the user did not type, blamed on this place.
    pub(crate) fn made(text: &str, place: &Range<usize>) -> Token {
        Token {
            text: text.into(),
            place: place.clone(),
            gap: Gap::Space,
            role: Role::Plain,
        }
    }

    /// One for each piece of a text with single spaces between them.
    pub(crate) fn all_made(text: &str, place: &Range<usize>) -> Vec<Token> {
        text.split(' ')
            .map(|piece| Token::made(piece, place))
            .collect()
    }

    pub(crate) fn with_role(self, role: Role) -> Token {
        Token { role, ..self }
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
        self.is_word() && !is_keyword && self.role != Role::Binder || VALUE_WORDS.contains(&text)
    }

    /// Whether a `-` after this token subtracts.
    pub(crate) fn ends_operand(&self) -> bool {
        self.is_name() || self.is_numeral() || [")", "]", "}"].contains(&self.text.as_str())
    }
}

/// Whether some editor starts a new line after this character.
pub(crate) fn ends_line(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}
