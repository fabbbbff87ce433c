//! The names that the file has declared at the point being read.

use crate::fault::{Fault, Result};
use crate::token::Token;
use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    /// A parameter, a coordinate, a variable, or a `let` with no arguments.
    Plain,
    /// A `let` with arguments.
    Function,
    Set,
}

#[derive(Default)]
pub(super) struct Scope {
    /// For each name, the last meaning counts.
    meanings: HashMap<String, Vec<Meaning>>,
    /// The names in the order of their declaration.
    declared: Vec<String>,
    /// They are in scope only where `show_coordinates` says so.
    pub coordinates: Vec<Token>,
    /// Whether any name may have been declared elsewhere.
    is_open: bool,
}

impl Scope {
    pub(super) fn open() -> Scope {
        Scope {
            is_open: true,
            ..Scope::default()
        }
    }

    pub(super) fn meaning(&self, name: &str) -> Option<Meaning> {
        let declared = self
            .meanings
            .get(name)
            .and_then(|meanings| meanings.last().copied());
        declared.or(self.is_open.then_some(Meaning::Function))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.meaning(name).is_some()
    }

    pub(super) fn is_coordinate(&self, name: &str) -> bool {
        self.coordinates
            .iter()
            .any(|coordinate| coordinate.text == name)
    }

    /// The checker's parser refuses a name that is declared twice, but it never sees the name of a set.
    pub(super) fn declare(&mut self, name: &Token, meaning: Meaning) -> Result<()> {
        let old = self.meaning(&name.text);
        if old == Some(Meaning::Set) || old.is_some() && meaning == Meaning::Set {
            return Err(Fault::Taken(name.text.clone()).at(&name.place));
        }
        self.meanings
            .entry(name.text.clone())
            .or_default()
            .push(meaning);
        self.declared.push(name.text.clone());
        Ok(())
    }

    pub(super) fn declare_variables(&mut self, names: &[&Token]) -> Result<()> {
        names
            .iter()
            .try_for_each(|name| self.declare(name, Meaning::Plain))
    }

    pub(super) fn show_coordinates(&mut self) -> Result<()> {
        for name in self.coordinates.clone() {
            self.declare(&name, Meaning::Plain)?;
        }
        Ok(())
    }

    pub(super) fn depth(&self) -> usize {
        self.declared.len()
    }

    /// Forgets the names that were declared since the scope had this depth.
    pub(super) fn leave(&mut self, depth: usize) {
        for name in self.declared.split_off(depth) {
            self.meanings.entry(name).or_default().pop();
        }
    }
}
