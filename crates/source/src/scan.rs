//! Splits as-typed text into tokens, spelt as the checker spells them.

use crate::Diagnostic;
use mexcheck::language::{DECLARATIONS, FUNCTIONS, KEYWORDS};
use std::ops::Range;

/// The keywords that stand for the value of a position: of the current one, or of the one in parentheses after them.
pub const VALUE_WORDS: [&str; 3] = ["P", "N", "grundy"];

/// The declarations that are no part of a statement.
const HINTS: [&str; 2] = ["measure", "proof"];

/// Words with a meaning inside a `proof`.
const PROOF_WORDS: [&str; 5] = ["lemma", "induction", "on", "using", "try"];

/// Other ways to write a token. Where one begins with another, the longer comes first.
#[rustfmt::skip]
const SPELLINGS: [(&str, &[&str]); 21] = [
    ("iff", &["<=>", "<->", "⇔", "⟺", "↔", "⟷"]),
    ("implies", &["==>", "=>", "⇒", "⟹"]),
    ("->", &["->", "→", "⟶"]),
    ("<=", &["<=", "≤", "⩽", "≦"]),
    (">=", &[">=", "≥", "⩾", "≧"]),
    ("!=", &["!=", "≠", "=\u{338}", "\u{338}="]),
    ("=", &["=="]),
    ("and", &["&&", "∧"]),
    ("or", &["||", "∨"]),
    ("not", &["¬"]),
    ("xor", &["⊕"]),
    ("div", &["//"]),
    ("mod", &["%"]),
    ("in", &["∈"]),
    ("all", &["∀"]),
    ("exists", &["∃"]),
    ("-", &["−", "–"]),
    ("*", &["×", "·", "⋅", "∗"]),
    ("P", &["𝒫"]),
    ("N", &["𝒩"]),
    ("misere", &["misère", "Misère", "MISÈRE", "mise\u{300}re", "Mise\u{300}re", "MISE\u{300}RE"]),
];

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub text: String,
    /// Where it stands in the user's file.
    pub place: Range<usize>,
}

impl Token {
    /// A token that the user did not type, blamed on this one.
    pub(crate) fn beside(&self, text: &str) -> Token {
        Token {
            text: text.into(),
            place: self.place.clone(),
        }
    }

    pub(crate) fn is_numeral(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_digit())
    }

    /// A word that can be a term or take arguments.
    pub(crate) fn is_name(&self) -> bool {
        let text = self.text.as_str();
        let keyword = DECLARATIONS.contains(&text) || KEYWORDS.contains(&text);
        text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && !keyword
            || VALUE_WORDS.contains(&text)
    }

    /// Whether a `-` after this token subtracts.
    pub(crate) fn ends_operand(&self) -> bool {
        self.is_name() || self.is_numeral() || self.text == ")"
    }
}

/// The tokens of each declaration. A `proof` is cut at each `let` like anything else.
pub(crate) fn declarations(text: &str) -> Result<Vec<Vec<Token>>, Diagnostic> {
    let mut declarations: Vec<Vec<Token>> = Vec::new();
    let mut in_proof = false;
    for mut token in tokens(text)? {
        let before = declarations.last().map_or(&[][..], Vec::as_slice);
        let previous = before.last().map_or("", |token| token.text.as_str());
        let is_title = before.len() == 1 && ["game", "claim", "proof"].contains(&previous);
        let lower = token.text.to_ascii_lowercase();
        let known = [
            &DECLARATIONS[..],
            &KEYWORDS,
            &FUNCTIONS,
            &HINTS,
            &["floor", "ceil"],
        ];
        let in_context = previous == "play" || in_proof && PROOF_WORDS.contains(&lower.as_str());
        if !is_title && (in_context || known.iter().any(|words| words.contains(&lower.as_str()))) {
            token.text = lower;
        }
        let word = token.text.as_str();
        let starts =
            DECLARATIONS.contains(&word) || HINTS.contains(&word) || in_proof && word == "lemma";
        let continues = !starts || is_title || previous == "by" && before.len() > 2;
        match declarations.last_mut().filter(|_| continues) {
            Some(declaration) => declaration.push(token),
            None => {
                in_proof = word == "proof" || in_proof && ["let", "lemma"].contains(&word);
                declarations.push(vec![token]);
            }
        }
    }
    Ok(declarations)
}

fn tokens(text: &str) -> Result<Vec<Token>, Diagnostic> {
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let run = |member: fn(char) -> bool| rest.find(|c| !member(c)).unwrap_or(rest.len());
        let respelt = SPELLINGS.iter().find_map(|(plain, typed)| {
            typed
                .iter()
                .find(|typed| rest.starts_with(**typed))
                .map(|typed| (*plain, typed.len()))
        });
        let length = match (respelt, first) {
            (Some((_, length)), _) => length,
            (_, '#') => run(|c| c != '\n'),
            (_, 'a'..='z' | 'A'..='Z' | '_') => run(|c| c.is_ascii_alphanumeric() || c == '_'),
            (_, '0'..='9') => run(|c| c.is_ascii_digit() || c == '.'),
            _ => first.len_utf8(),
        };
        let place = start..start + length;
        start += length;
        if first == '#' || first.is_whitespace() {
            continue;
        }
        if respelt.is_none() && !first.is_ascii_graphic() && !"⌊⌋⌈⌉".contains(first) {
            return Err(Diagnostic::at(&place, unexpected(first)));
        }
        tokens.push(Token {
            text: respelt.map_or(&rest[..length], |(plain, _)| plain).into(),
            place,
        });
    }
    Ok(tokens)
}

fn unexpected(character: char) -> String {
    match character {
        '\u{fffd}' => "this is not UTF-8; save the file as UTF-8".into(),
        '\0' => "the file holds a zero byte; if it is UTF-16, save it with a byte-order mark or as UTF-8".into(),
        _ if character.is_alphabetic() => format!("names are in ASCII, and `{character}` is not"),
        _ => format!("unexpected character `{}` (U+{:04X})", character.escape_debug(), u32::from(character)),
    }
}
