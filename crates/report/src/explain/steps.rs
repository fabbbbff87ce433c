//! What a reader can be told of the steps of a derivation: the lemmas that they use, and their terms without the
//! names that the search has given to parts of them.

use mexcheck::proof::induction::Step;
use std::collections::{BTreeMap, BTreeSet};

/// A longer term would teach nothing.
const LONGEST_TERM: usize = 160;

/// The names of the axioms and lemmas that the steps use.
pub(super) fn used(steps: &[Step]) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    for step in steps {
        if let Step::Use { name, .. } = step {
            names.insert(name.as_str());
        }
    }
    names
}

/// The names that the steps `define`, each with its term written out unless that is too long.
pub(super) struct Definitions<'a>(BTreeMap<&'a str, Option<String>>);

impl<'a> Definitions<'a> {
    pub fn of(steps: &'a [Step]) -> Definitions<'a> {
        let mut definitions = Definitions(BTreeMap::new());
        for step in steps {
            if let Step::Define { name, term } = step {
                let written_out = definitions.write_out(term);
                definitions.0.insert(name, written_out);
            }
        }
        definitions
    }

    /// Each pair has an old name and its new one.
    pub fn renaming(pairs: &'a [(String, String)]) -> Definitions<'a> {
        let pairs = pairs
            .iter()
            .map(|(old, new)| (old.as_str(), Some(new.clone())));
        Definitions(pairs.collect())
    }

    /// A term or a tuple with its definition in place of each defined name, unless that is too long.
    pub fn write_out(&self, text: &str) -> Option<String> {
        let mut written = String::new();
        let mut rest = text.trim();
        while let Some(first) = rest.chars().next() {
            let word_length = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
            let (piece, after) = rest.split_at(word_length.max(first.len_utf8()));
            match self.0.get(piece) {
                None => written += piece,
                Some(term) => {
                    let term = term.as_deref()?;
                    if term.chars().all(is_in_word) || stands_alone(&written, after) {
                        written += term;
                    } else {
                        written += &format!("({term})");
                    }
                }
            }
            if written.len() > LONGEST_TERM {
                return None;
            }
            rest = after;
        }
        Some(written)
    }
}

/// The names and numerals in a text.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_in_word(c))
}

fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Whether what stands between these texts is a whole term, which needs no parentheses.
fn stands_alone(before: &str, after: &str) -> bool {
    let (before, after) = (before.trim_end(), after.trim_start());
    (before.is_empty() || before.ends_with(['(', ',']))
        && (after.is_empty() || after.starts_with([')', ',']))
}

#[cfg(test)]
mod tests {
    use super::Definitions;
    use mexcheck::proof::induction::Step;

    fn define(name: &str, term: &str) -> Step {
        Step::Define {
            name: name.into(),
            term: term.into(),
        }
    }

    #[test]
    fn a_definition_keeps_its_meaning_where_it_is_put() {
        let steps = [define("t1", "x - 1"), define("t12", "y - t1")];
        let written = Definitions::of(&steps).write_out("(t12, 2 * t1, f(t1), t123)");
        assert_eq!(
            written.unwrap(),
            "(y - (x - 1), 2 * (x - 1), f(x - 1), t123)"
        );
    }

    #[test]
    fn a_term_that_doubles_with_each_definition_is_given_up() {
        let doubled = |n: u32| define(&format!("t{}", n + 1), &format!("t{n} * t{n}"));
        let steps: Vec<Step> = (0..200).map(doubled).collect();
        assert_eq!(Definitions::of(&steps).write_out("t200"), None);
    }
}
