//! Sets formulas in the notation of a paper, from the syntax trees of the checker's own parser.
//!
//! Those trees keep the author's `let`s, parentheses and order, so the result can be compared with the game file.

mod calls;
mod expressions;
mod lists;
mod names;
mod position;
mod ranges;
mod symbols;

pub(crate) use position::Position;

use crate::math::Math;
use crate::remainder::Remainders;
use mexcheck_language::syntax::{self, Grammar, Let};
use std::collections::BTreeSet;

/// What the look of a formula depends on, beyond the formula itself.
#[derive(Clone, Default)]
pub(crate) struct Typesetter {
    grammar: Grammar,
    /// Then a subscript is an index, and `x1` must not look like `x[1]`.
    has_lists: bool,
    /// Then the Fibonacci numbers cannot have that letter.
    names_f: bool,
    /// The `let`s so far. They hide the built-in functions that the second grammar adds.
    functions: BTreeSet<String>,
    /// The names that may stand for lists.
    list_names: BTreeSet<String>,
    /// The current position, where its coordinates are in scope.
    position: Option<Position>,
    /// Those of the text that is being set.
    remainders: Remainders,
}

/// The two sides of a `let`.
pub(crate) struct Definition {
    pub defined: Math,
    pub body: Math,
}

impl Typesetter {
    /// For the declarations of this statement, which have to be set in their order, and then for its evidence.
    pub fn for_statement(text: &str, grammar: Grammar, remainders: Remainders) -> Typesetter {
        let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        Typesetter {
            grammar,
            has_lists: text.contains('['),
            names_f: words.any(|word| word.trim_end_matches(|c: char| c.is_ascii_digit()) == "F"),
            remainders,
            ..Typesetter::default()
        }
    }

    /// For the formulas in our own sentences. There a bare `P` is the set of P-positions.
    pub fn for_prose() -> Typesetter {
        Typesetter {
            grammar: Grammar::Second,
            ..Typesetter::default()
        }
    }

    /// From here on, a call of this name is not a call of a built-in function.
    pub fn declare_function(&mut self, name: &str) {
        self.functions.insert(name.into());
    }

    /// Sets a `let`, and declares it.
    pub fn definition(&mut self, written: &Let) -> Definition {
        let mut defined = self.name(written.name.as_str());
        let arguments = written.arguments.iter().map(|name| name.as_str());
        if !written.arguments.is_empty() {
            let names = arguments.clone().map(|name| self.name(name));
            defined = defined.then(Math::tuple(names.collect()));
        }
        let outer_list_names = self.list_names.clone();
        if self.has_lists {
            self.list_names.extend(arguments.map(String::from));
        }
        let body = self.expression(&written.body);
        let gives_list = self.may_be_list(&written.body);
        self.list_names = outer_list_names;
        if gives_list {
            self.list_names.insert(written.name.as_str().into());
        }
        self.declare_function(written.name.as_str());
        Definition { defined, body }
    }

    /// A term or a condition in evidence.
    pub fn read_expression(&mut self, text: &str) -> Math {
        self.remainders = Remainders::in_expression(text, self.grammar);
        match syntax::expression(text, self.grammar) {
            Ok(written) => self.expression(&written),
            Err(_) => unread(),
        }
    }

    /// The terms of a tuple in evidence.
    pub fn read_terms(&mut self, text: &str) -> Vec<Math> {
        self.remainders = Remainders::in_tuple(text, self.grammar);
        match syntax::tuple(text, self.grammar) {
            Ok(written) => self.each(&written.items),
            Err(_) => vec![unread()],
        }
    }

    pub fn read_tuple(&mut self, text: &str) -> Math {
        Math::tuple(self.read_terms(text))
    }

    /// A `let` in evidence, which has no keyword.
    pub fn read_definition(&mut self, text: &str) -> Definition {
        self.remainders = Remainders::in_abbreviation(text, self.grammar);
        match syntax::abbreviation(text, self.grammar) {
            Ok(written) => self.definition(&written),
            Err(_) => Definition {
                defined: unread(),
                body: unread(),
            },
        }
    }

    /// An end of a range in evidence, which needs parentheses if it has no visible end of its own.
    pub fn read_bound(&mut self, text: &str) -> Math {
        let bound = self.read_expression(text);
        match syntax::expression(text, self.grammar).map(|written| written.form) {
            Ok(syntax::Form::If(..) | syntax::Form::Over(..)) => bound.parenthesized(),
            _ => bound,
        }
    }
}

/// Stands for a text that does not parse. The verdict cannot rest on one, since the checker has the same parser.
fn unread() -> Math {
    Math::new("…", r"\dots ")
}

#[cfg(test)]
mod tests;
