//! Puts declarations together as one text, in which every word means what it meant where the user typed it.
//!
//! Three things could change a meaning. The writer brings in words such as `floor_sqrt`, which a name of the file may
//! hide. It copies named sets to where they are used. And two groups of `let rec`s become one if what stood between
//! them is left out, so that the first sees the names of the second.

use crate::declaration::{Declaration, own_words};
use crate::excerpt::Excerpt;
use crate::token::{Role, Token};
use mexcheck_language::builtin::Builtin;
use mexcheck_language::syntax::Grammar;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

pub(crate) fn assemble(
    file: &Arc<str>,
    declarations: &[&Declaration],
    grammar: Grammar,
) -> Excerpt {
    let mut assembler = Assembler {
        grammar,
        taken: HashSet::new(),
        hidden: HashSet::new(),
        aliases: BTreeMap::new(),
    };
    for declaration in declarations {
        let texts = declaration.tokens.iter().map(|token| token.text.as_str());
        assembler.taken.extend(texts);
    }
    let mut lines = Vec::new();
    for adjacent in declarations.chunk_by(|a, b| a.group.is_some() && b.group.is_some()) {
        lines.extend(assembler.lines(adjacent));
    }
    // Straight after `game`, no name is declared yet.
    let top = lines.len().min(1);
    lines.splice(top..top, assembler.aliases.into_values());
    Excerpt::new(file, lines.iter().map(Vec::as_slice))
}

/// The tokens with `0 = 0` and `0 = 1` for `true` and `false`, which every grammar reads.
pub(crate) fn without_truths(tokens: &[Token]) -> Vec<Token> {
    let mut plain = Vec::new();
    for token in tokens {
        match token.role {
            Role::Truth => plain.extend(as_comparison(token)),
            _ => plain.push(token.clone()),
        }
    }
    plain
}

fn as_comparison(truth: &Token) -> Vec<Token> {
    let text = if truth.text == "true" {
        "0 = 0"
    } else {
        "0 = 1"
    };
    Token::all_made(text, &truth.place)
}

struct Assembler<'d> {
    grammar: Grammar,
    /// Every word of the declarations.
    taken: HashSet<&'d str>,
    /// The words that have been the file's own names so far, whether or not they are still in scope.
    hidden: HashSet<&'d str>,
    /// For each built-in function that is used where it may be hidden, a `let` that gives it another name.
    aliases: BTreeMap<&'d str, Vec<Token>>,
}

impl<'d> Assembler<'d> {
    /// One declaration, or the `let rec`s that the checker will read as one group.
    fn lines(&mut self, adjacent: &[&'d Declaration]) -> Vec<Vec<Token>> {
        for declaration in adjacent {
            self.hidden.extend(own_words(declaration.body()));
            if declaration.is_optional() {
                self.hidden.insert(declaration.name());
            }
        }
        let mut later_names: HashSet<&str> = adjacent.iter().map(|other| other.name()).collect();
        let mut lines = Vec::new();
        for group in adjacent.chunk_by(|a, b| a.group == b.group) {
            for declaration in group {
                later_names.remove(declaration.name());
            }
            for declaration in group {
                lines.push(self.line(declaration, &later_names));
            }
        }
        lines
    }

    fn line(&mut self, declaration: &'d Declaration, later_names: &HashSet<&str>) -> Vec<Token> {
        let body = declaration.body();
        let mut line = declaration.tokens[..declaration.tokens.len() - body.len()].to_vec();
        for token in body {
            let word = token.text.as_str();
            match token.role {
                Role::Truth if self.grammar == Grammar::First || self.hidden.contains(word) => {
                    line.extend(as_comparison(token));
                }
                Role::Builtin if self.hidden.contains(word) => line.push(self.alias(token)),
                // The later name is not declared yet, so this is an argument or the variable of a range.
                Role::Plain if later_names.contains(word) => line.push(self.renamed(token)),
                _ => line.push(token.clone()),
            }
        }
        line
    }

    fn renamed(&self, token: &Token) -> Token {
        let mut name = format!("{}_", token.text);
        while self.taken.contains(name.as_str()) {
            name.push('0');
        }
        Token::made(&name, &token.place)
    }

    fn alias(&mut self, function: &'d Token) -> Token {
        let name = function.text.as_str();
        let alias = self.renamed(function);
        let builtin = Builtin::ALL.into_iter().find(|other| other.name() == name);
        let arity = builtin.map_or(1, |builtin| builtin.least_arguments().len());
        let arguments = ["a", "b", "c"][..arity].join(" , ");
        let text = format!(
            "let {} ( {arguments} ) = {name} ( {arguments} )",
            alias.text
        );
        self.aliases
            .insert(name, Token::all_made(&text, &function.place));
        alias
    }
}
