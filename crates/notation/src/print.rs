//! The one printer: writes a tree in the checker's grammar, with the short forms that a person would use.
//!
//! The text reads back, in the same scope, as a tree with the same value wherever the one has a value, and with none
//! elsewhere. It is the very same tree if the grammar has a form for each node.

mod condition;
mod range;
mod term;

use crate::level::Level;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::game::Game;
use mexcheck_language::meaning::Scope;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Condition, Term, Var};
use std::fmt::Display;

/// The text of a term whose free variables are those of the scope.
pub fn print_term(term: &Term, scope: &Scope) -> String {
    Printer::new(scope).term(term).text
}

/// The same, where the predicates that the evidence supplies have these names, by their numbers.
pub fn print_term_with(term: &Term, scope: &Scope, given: &[String]) -> String {
    let mut printer = Printer::new(scope);
    printer.given = given;
    printer.term(term).text
}

/// The text of a condition whose free variables are those of the scope.
pub fn print_condition(condition: &Condition, scope: &Scope) -> String {
    Printer::new(scope).condition(condition).text
}

/// The same, where the predicates that the evidence supplies have these names, by their numbers.
pub fn print_condition_with(condition: &Condition, scope: &Scope, given: &[String]) -> String {
    let mut printer = Printer::new(scope);
    printer.given = given;
    printer.condition(condition).text
}

/// The text of a condition as a claim of a game file has it: the current position goes unsaid, and any other has its
/// lists in brackets.
pub fn print_in_claim(condition: &Condition, statement: &Statement) -> String {
    let mut printer = Printer::new(&statement.scope);
    printer.game = Some(&statement.game);
    printer.condition(condition).text
}

/// Such as `(k - 1, 2)`.
pub fn print_tuple(terms: &[Term], scope: &Scope) -> String {
    format!("({})", Printer::new(scope).terms(terms))
}

/// Such as `k = 5, m = 2` or `k = 5 and m = 2`.
pub fn show_values(
    pairs: impl IntoIterator<Item = (impl Display, Int)>,
    separator: &str,
) -> String {
    let equations: Vec<String> = pairs
        .into_iter()
        .map(|(name, value)| format!("{name} = {value}"))
        .collect();
    equations.join(separator)
}

struct Printer<'a> {
    scope: &'a Scope,
    /// The game, if the text is for one of its claims. In evidence a position is flat.
    game: Option<&'a Game>,
    /// The names of the predicates that the evidence supplies.
    given: &'a [String],
    /// The variables of the ranges that the text is inside, from the outermost.
    bound: Vec<Bound>,
}

struct Bound {
    var: Var,
    name: String,
}

struct Printed {
    text: String,
    /// How tightly it binds.
    level: Level,
}

impl Printed {
    fn new(text: impl Into<String>, level: Level) -> Printed {
        Printed {
            text: text.into(),
            level,
        }
    }

    /// Fit to stand where this level is wanted.
    fn at(self, level: Level) -> String {
        if self.level < level {
            format!("({})", self.text)
        } else {
            self.text
        }
    }
}

impl<'a> Printer<'a> {
    fn new(scope: &'a Scope) -> Printer<'a> {
        Printer {
            scope,
            game: None,
            given: &[],
            bound: Vec::new(),
        }
    }

    /// With commas between them.
    fn terms<'t>(&mut self, terms: impl IntoIterator<Item = &'t Term>) -> String {
        let texts: Vec<String> = terms.into_iter().map(|term| self.term(term).text).collect();
        texts.join(", ")
    }

    /// `P`, `N` or `grundy` at a position.
    fn value_at(&mut self, word: &str, at: &[Term]) -> Printed {
        let Some(game) = self.game else {
            return self.call(word, at);
        };
        if at == Term::vars(&game.coordinates) {
            return Printed::new(word, Level::Atom);
        }
        let mut entries = at.iter();
        let mut components = Vec::new();
        for component in &game.shape {
            components.push(match component.length {
                Some(length) => format!("[{}]", self.terms(entries.by_ref().take(length))),
                None => self.terms(entries.next()),
            });
        }
        Printed::new(format!("{word}({})", components.join(", ")), Level::Atom)
    }

    fn call<'t>(&mut self, name: &str, arguments: impl IntoIterator<Item = &'t Term>) -> Printed {
        Printed::new(format!("{name}({})", self.terms(arguments)), Level::Atom)
    }
}
