//! Declarations in the checker's grammar, and which of them a statement needs.

use crate::token::{Role, Token};
use std::collections::HashSet;

#[derive(Clone, Debug)]
pub(crate) struct Declaration {
    pub tokens: Vec<Token>,
    /// The `let rec`s that are adjacent in the file share a number. No other declaration has one.
    pub group: Option<usize>,
}

impl Declaration {
    pub(crate) fn keyword(&self) -> &str {
        &self.tokens[0].text
    }

    fn place_of_name(&self) -> usize {
        if self.group.is_some() { 2 } else { 1 }
    }

    /// That of a game, a parameter, a `let` or a claim.
    pub(crate) fn name(&self) -> &str {
        &self.tokens[self.place_of_name()].text
    }

    /// The tokens that may mention a name, or give one to a variable.
    pub(crate) fn body(&self) -> &[Token] {
        match self.keyword() {
            "param" | "let" | "claim" => &self.tokens[self.place_of_name() + 1..],
            "position" | "move" => &self.tokens[1..],
            _ => &[],
        }
    }

    pub(crate) fn has_keyword(&self, keyword: &str) -> bool {
        self.body().iter().any(|token| token.text == keyword)
    }

    /// Whether it is a parameter or a `let`, which a statement holds only if it is needed.
    pub(crate) fn is_optional(&self) -> bool {
        ["param", "let"].contains(&self.keyword())
    }
}

/// The texts of the tokens that may be names of the file's own.
pub(crate) fn own_words(tokens: &[Token]) -> impl Iterator<Item = &str> {
    let own = tokens.iter().filter(|token| token.role == Role::Plain);
    own.map(|token| token.text.as_str())
}

/// The wanted declarations, with the parameters and `let`s that they or the further tokens use. A group of `let rec`s
/// is kept or left out as a whole.
pub(crate) fn needed<'d>(
    declarations: &'d [Declaration],
    is_wanted: impl Fn(&Declaration) -> bool,
    further: &[Token],
) -> Vec<&'d Declaration> {
    let mut mentioned: HashSet<&str> = own_words(further).collect();
    let mut needed = Vec::new();
    let groups = declarations.chunk_by(|a, b| a.group.is_some() && a.group == b.group);
    for group in groups.rev() {
        let is_needed = |declaration: &Declaration| {
            is_wanted(declaration)
                || declaration.is_optional() && mentioned.contains(declaration.name())
        };
        if group.iter().any(is_needed) {
            for declaration in group.iter().rev() {
                mentioned.extend(own_words(declaration.body()));
                needed.push(declaration);
            }
        }
    }
    needed.reverse();
    needed
}
