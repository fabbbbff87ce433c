//! The checker reads only ASCII, so names such as `α` and `x'` are spelt out as `alpha` and `x_prime`.

use crate::token::Token;
use mexcheck_language::syntax::{DECLARATIONS, FUNCTIONS, KEYWORDS};
use std::collections::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

#[rustfmt::skip]
pub(crate) const GREEK: [(char, &str); 24] = [
    ('α', "alpha"), ('β', "beta"), ('γ', "gamma"), ('δ', "delta"), ('ε', "epsilon"), ('ζ', "zeta"), ('η', "eta"),
    ('θ', "theta"), ('ι', "iota"), ('κ', "kappa"), ('λ', "lambda"), ('μ', "mu"), ('ν', "nu"), ('ξ', "xi"),
    ('ο', "omicron"), ('π', "pi"), ('ρ', "rho"), ('σ', "sigma"), ('τ', "tau"), ('υ', "upsilon"), ('φ', "phi"),
    ('χ', "chi"), ('ψ', "psi"), ('ω', "omega"),
];

pub(crate) fn is_greek(character: char) -> bool {
    !character.is_ascii() && greek_name(character).is_some()
}

fn greek_name(letter: char) -> Option<String> {
    let small = letter.to_lowercase().next()?;
    let (_, name) = GREEK.iter().find(|(other, _)| *other == small)?;
    let mut name = name.to_string();
    if letter != small {
        name[..1].make_ascii_uppercase();
    }
    Some(name)
}

/// The spelling of each name of one file that needs one. It differs from every other word of the file, in whatever
/// scope that stands, so no name can capture another.
pub(crate) struct AsciiNames {
    spellings: HashMap<String, String>,
    /// The words of the file, their spellings, and the keywords.
    taken: HashSet<String>,
}

impl AsciiNames {
    pub(crate) fn new(tokens: &[Token]) -> AsciiNames {
        let words = || {
            tokens
                .iter()
                .filter(|token| token.is_word())
                .map(|token| token.text.as_str())
        };
        let reserved = DECLARATIONS.into_iter().chain(KEYWORDS).chain(FUNCTIONS);
        let mut taken: HashSet<String> = words().chain(reserved).map(String::from).collect();
        let mut clashes: HashMap<String, usize> = HashMap::new();
        let mut spellings = HashMap::new();
        for word in words() {
            let stem = spelt_out(word);
            if stem == word || spellings.contains_key(word) {
                continue;
            }
            let mut spelling = stem.clone();
            let number = clashes.entry(stem.clone()).or_insert(1);
            while !taken.insert(spelling.clone()) {
                *number += 1;
                spelling = format!("{stem}_{number}");
            }
            spellings.insert(word.to_string(), spelling);
        }
        AsciiNames { spellings, taken }
    }

    /// Names that begin with the stem, and that the file does not use.
    pub(crate) fn unused(&self, stem: &str) -> impl Iterator<Item = String> {
        let numbered = (2..).map(move |number| format!("{stem}_{number}"));
        let all = std::iter::once(stem.to_string()).chain(numbered);
        all.filter(|name| !self.taken.contains(name))
    }

    pub(crate) fn respell(&self, mut tokens: Vec<Token>) -> Vec<Token> {
        for token in &mut tokens {
            if let Some(spelling) = self.spellings.get(&token.text) {
                token.text.clone_from(spelling);
            }
        }
        tokens
    }
}

/// Accents are dropped.
fn spelt_out(name: &str) -> String {
    let mut spelling = String::new();
    for character in name.nfkd() {
        match character {
            '\'' => spelling += "_prime",
            _ if character.is_ascii() => spelling.push(character),
            _ => spelling.extend(greek_name(character)),
        }
    }
    spelling
}
