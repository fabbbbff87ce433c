//! Cuts the tokens into declarations. Each starts with a reserved word, so none can swallow the next.

use crate::fault::{Fault, Result};
use crate::token::{HINTS, Token};
use mexcheck_language::syntax::{DECLARATIONS, FUNCTIONS, KEYWORDS};

const MAX_NESTING: usize = 64;

pub(super) const BRACKETS: [(&str, &str); 5] =
    [("(", ")"), ("{", "}"), ("[", "]"), ("⌊", "⌋"), ("⌈", "⌉")];

/// Words with a meaning inside a `proof`.
pub(super) const PROOF_WORDS: [&str; 5] = ["lemma", "induction", "on", "using", "try"];

#[derive(Default)]
pub(super) struct Sections {
    pub declarations: Vec<Vec<Token>>,
    pub measures: Vec<Vec<Token>>,
    /// Each `proof`, followed by its `let`s and lemmas.
    pub proofs: Vec<Vec<Vec<Token>>>,
}

pub(super) fn sections(tokens: Vec<Token>) -> Sections {
    let mut sections = Sections::default();
    // A `let` after a `proof` belongs to it only if a lemma follows.
    let mut lets = 0;
    for tokens in cut(tokens, false) {
        let is_let = tokens[0].text == "let";
        match (tokens[0].text.as_str(), sections.proofs.last_mut()) {
            ("lemma", Some(proof)) => {
                let first = sections.declarations.len() - lets;
                proof.extend(sections.declarations.drain(first..));
                proof.push(tokens);
            }
            ("proof", _) => sections.proofs.push(vec![tokens]),
            ("measure", _) => sections.measures.push(tokens),
            _ => sections.declarations.push(tokens),
        }
        lets = if is_let { lets + 1 } else { 0 };
    }
    sections
}

/// The name after `let rec`. With none, `rec` is itself a name.
pub(super) fn recursive_name(declaration: &[Token]) -> Option<&Token> {
    match declaration {
        [keyword, rec, name, ..] if keyword.text == "let" && rec.text == "rec" => {
            Some(name).filter(|name| name.is_word())
        }
        _ => None,
    }
}

pub(super) fn proof_items(tokens: Vec<Token>) -> Vec<Vec<Token>> {
    cut(tokens, true)
}

/// It also puts keywords in lower case, since only here is it known which words are titles.
fn cut(tokens: Vec<Token>, mut in_proof: bool) -> Vec<Vec<Token>> {
    let mut declarations: Vec<Vec<Token>> = Vec::new();
    for mut token in tokens {
        let before = declarations.last().map_or(&[][..], Vec::as_slice);
        let previous = before.last().map_or("", |token| token.text.as_str());
        let is_title = before.len() == 1 && ["game", "claim", "proof"].contains(&previous);
        let lower = token.text.to_ascii_lowercase();
        let in_context = previous == "play" || in_proof && PROOF_WORDS.contains(&lower.as_str());
        if !is_title && (in_context || is_reserved(&lower)) {
            token.text = lower;
        }
        let word = token.text.as_str();
        let starts =
            DECLARATIONS.contains(&word) || HINTS.contains(&word) || in_proof && word == "lemma";
        let is_by_move =
            word == "move" && previous == "by" && before.len() > 2 && before[0].text == "claim";
        match declarations.last_mut() {
            Some(declaration) if !starts || is_title || is_by_move => declaration.push(token),
            _ => {
                in_proof = word == "proof" || in_proof && ["let", "lemma"].contains(&word);
                declarations.push(vec![token]);
            }
        }
    }
    declarations
}

fn is_reserved(word: &str) -> bool {
    let lists = [
        &DECLARATIONS[..],
        &KEYWORDS,
        &FUNCTIONS,
        &HINTS,
        &["floor", "ceil"],
    ];
    lists.iter().any(|words| words.contains(&word))
}

/// A bracket with no partner is reported before anything else, as the errors that follow from it would mislead.
pub(super) fn check_brackets(tokens: &[Token]) -> Result<()> {
    let mut unclosed: Vec<&Token> = Vec::new();
    for token in tokens {
        if BRACKETS.iter().any(|(open, _)| *open == token.text) {
            if unclosed.len() == MAX_NESTING {
                return Err(Fault::Nesting.at(&token.place));
            }
            unclosed.push(token);
        } else if let Some((open, _)) = BRACKETS.iter().find(|(_, close)| *close == token.text)
            && unclosed.pop().is_none_or(|last| last.text != *open)
        {
            return Err(Fault::Unopened {
                close: token.text.clone(),
                open,
            }
            .at(&token.place));
        }
    }
    match unclosed.pop() {
        Some(open) => Err(Fault::Unclosed(open.text.clone()).at(&open.place)),
        None => Ok(()),
    }
}
