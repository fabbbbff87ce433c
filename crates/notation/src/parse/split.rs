//! Cuts the tokens into declarations. Each starts with a reserved word, so none can swallow the next.
//!
//! The hints of a proof start with words that are not reserved. Such a word starts one only where it cannot be a name.

use crate::fault::{Fault, Result};
use crate::token::{Gap, HINTS, Token};
use mexcheck_language::syntax::{DECLARATIONS, FUNCTIONS, KEYWORDS};
use std::collections::HashSet;

const MAX_NESTING: usize = 64;

pub(super) const BRACKETS: [(&str, &str); 5] =
    [("(", ")"), ("{", "}"), ("[", "]"), ("⌊", "⌋"), ("⌈", "⌉")];

/// Words with a meaning inside a `proof`.
pub(super) const PROOF_WORDS: [&str; 5] = ["lemma", "induction", "on", "using", "try"];

/// The words that start a hint inside a `proof`, apart from `lemma` and `measure`.
pub(super) const PROOF_HINTS: [&str; 6] = [
    "invariant",
    "region",
    "winning",
    "obligation",
    "counterexample",
    "function",
];

/// Words that are not reserved, and that a name or a term may follow.
const BEFORE_OPERANDS: [&str; 11] = [
    "lemma",
    "on",
    "using",
    "try",
    "cases",
    "as",
    "ensures",
    "decreasing",
    "divides",
    "rec",
    "least",
];

#[derive(Default)]
pub(super) struct Sections {
    pub declarations: Vec<Vec<Token>>,
    pub measures: Vec<Vec<Token>>,
    /// Each `proof`, followed by its `let`s and hints.
    pub proofs: Vec<Vec<Vec<Token>>>,
}

pub(super) fn sections(tokens: Vec<Token>) -> Sections {
    let mut sections = Sections::default();
    let mut declarations = cut(tokens, false).into_iter().peekable();
    while let Some(first) = declarations.next() {
        let mut run = vec![first];
        if keyword(&run[0]) == "proof" {
            while let Some(item) = declarations.next_if(|next| may_be_in_proof(keyword(next))) {
                run.push(item);
            }
            let rest = run.split_off(length_of_proof(&run));
            sections.proofs.push(run);
            run = rest;
        }
        for tokens in run {
            match keyword(&tokens) {
                "measure" => sections.measures.push(tokens),
                _ => sections.declarations.push(tokens),
            }
        }
    }
    sections
}

fn keyword(declaration: &[Token]) -> &str {
    &declaration[0].text
}

fn may_be_in_proof(word: &str) -> bool {
    ["let", "measure", "lemma"].contains(&word) || PROOF_HINTS.contains(&word)
}

/// How many of the declarations, from a `proof` on, belong to it. The `let`s and measures after its last other hint are
/// the file's, but for a measure that can only be meant for this proof: one that uses its `let`s, or that stands beside
/// hints other than lemmas.
fn length_of_proof(run: &[Vec<Token>]) -> usize {
    let is_shared = |item: &Vec<Token>| ["let", "measure"].contains(&keyword(item));
    let mut length = 1 + run.iter().rposition(|item| !is_shared(item)).unwrap_or(0);
    let has_other_hints = run.iter().any(|item| PROOF_HINTS.contains(&keyword(item)));
    let lets = run[..length].iter().filter(|item| keyword(item) == "let");
    let own_names: HashSet<&str> = lets
        .filter_map(|item| Some(item.get(1)?.text.as_str()))
        .collect();
    for (index, item) in run.iter().enumerate().skip(length) {
        let uses_own_name = item.iter().any(|token| own_names.contains(&*token.text));
        if keyword(item) == "measure" && (has_other_hints || uses_own_name) {
            length = index + 1;
        }
    }
    length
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
    // The words for hints that the file has had in the middle of a declaration.
    let mut used_as_names = HashSet::new();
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
        let mut starts =
            DECLARATIONS.contains(&word) || HINTS.contains(&word) || in_proof && word == "lemma";
        if PROOF_HINTS.contains(&word) {
            let may_start = token.gap == Gap::Line || !used_as_names.contains(word);
            starts = in_proof && may_start && may_end(before);
            if !starts {
                used_as_names.insert(word.to_owned());
            }
        }
        let goes_on = is_title || word == "move" && wants_move(before, &token);
        match declarations.last_mut() {
            Some(declaration) if !starts || goes_on => declaration.push(token),
            _ => {
                in_proof = word == "proof" || in_proof && may_be_in_proof(word);
                declarations.push(vec![token]);
            }
        }
    }
    declarations
}

/// Whether a declaration may end after these tokens, so that no name can come next.
fn may_end(tokens: &[Token]) -> bool {
    let [earlier @ .., last] = tokens else {
        return false;
    };
    let count = |bracket: &str| tokens.iter().filter(|token| token.text == bracket).count();
    let word = last.text.as_str();
    let ends_term = match word {
        "." | ";" | "⌋" | "⌉" => true,
        "|" | "∣" => last.gap == Gap::None,
        _ => last.ends_operand() && !BEFORE_OPERANDS.contains(&word),
    };
    let is_heading = earlier.len() == 1 && keyword(earlier) == "proof";
    let is_balanced = || {
        BRACKETS
            .iter()
            .all(|(open, close)| count(open) <= count(close))
    };
    is_heading || !earlier.is_empty() && ends_term && is_balanced()
}

/// Whether the word `move` goes on with these tokens, and declares no move of the game.
fn wants_move(tokens: &[Token], word: &Token) -> bool {
    match tokens {
        [only] => ["winning", "counterexample", "obligation"].contains(&only.text.as_str()),
        [first, .., last] => match (first.text.as_str(), last.text.as_str()) {
            ("claim", "by") => tokens.len() > 2,
            ("obligation" | "winning", "try") => true,
            // A lemma has no moves to try, which its parser will say. On a new line, `try` may have been a name.
            ("lemma", "try") => word.gap != Gap::Line,
            _ => false,
        },
        [] => false,
    }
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
