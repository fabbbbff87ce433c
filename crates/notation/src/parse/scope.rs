//! The names that the file has declared at the point being read.

use crate::fault::{Fault, Result};
use crate::token::{SubscriptedName, Token};
use crate::tree::Node;
use std::collections::{BTreeSet, HashMap};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    /// A parameter, or a coordinate that is no list.
    Number,
    /// A list of coordinates, or a variable that can be seen to be a list of natural numbers.
    List,
    /// A variable that is never negative.
    Natural,
    /// Any other variable, or a `let` with no arguments.
    Plain,
    /// A `let` with arguments.
    Function,
    Set,
    Irrational,
}

impl Meaning {
    /// That of a variable whose range has this low end.
    pub(super) fn above(low: Option<&Node>) -> Meaning {
        if low.is_some_and(Node::is_natural) {
            Meaning::Natural
        } else {
            Meaning::Plain
        }
    }

    /// Whether what the name stands for is copied to wherever it is used.
    fn is_written_out(self) -> bool {
        matches!(self, Meaning::Set | Meaning::Irrational)
    }
}

#[derive(Clone)]
pub(super) struct Coordinate {
    pub name: Token,
    pub meaning: Meaning,
}

#[derive(Default)]
pub(super) struct Scope {
    /// For each name, the last meaning counts.
    meanings: HashMap<String, Vec<Meaning>>,
    /// The names in the order of their declaration.
    declared: Vec<String>,
    /// They are in scope only where `show_coordinates` says so.
    pub coordinates: Vec<Coordinate>,
    /// The names of the variables that moves and claims bind, which the hints for an obligation may use.
    pub inner_names: BTreeSet<String>,
    /// Whether a move or a claim is being read.
    pub notes_inner_names: bool,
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
            .any(|coordinate| coordinate.name.text == name)
    }

    pub(super) fn may_be_list(&self, name: &str) -> bool {
        matches!(
            self.meaning(name),
            Some(Meaning::List | Meaning::Natural | Meaning::Plain)
        )
    }

    /// Whether the name is such as `x_i`, where x is known to be a list.
    pub(super) fn names_an_entry(&self, name: &str) -> bool {
        SubscriptedName::of(name)
            .is_some_and(|entry| self.meaning(&entry.list) == Some(Meaning::List))
    }

    /// The checker's parser refuses a name that is declared twice, but it never sees a name that is written out.
    pub(super) fn declare(&mut self, name: &Token, meaning: Meaning) -> Result<()> {
        let old = self.meaning(&name.text);
        if !self.is_open && old.is_some_and(|old| old.is_written_out() || meaning.is_written_out())
        {
            return Err(Fault::Taken(name.text.clone()).at(&name.place));
        }
        if self.notes_inner_names && !self.is_coordinate(&name.text) {
            self.inner_names.insert(name.text.clone());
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
        for Coordinate { name, meaning } in self.coordinates.clone() {
            self.declare(&name, meaning)?;
        }
        Ok(())
    }

    /// Declares each of the inner names that has no meaning here.
    pub(super) fn show_inner_names(&mut self) {
        for name in &self.inner_names {
            let meanings = self.meanings.entry(name.clone()).or_default();
            if meanings.is_empty() {
                meanings.push(Meaning::Plain);
                self.declared.push(name.clone());
            }
        }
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
