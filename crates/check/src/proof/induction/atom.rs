//! Atoms: the parts of a term that a polynomial cannot express. Each stands for some integer.

use super::polynomial::{AtomNumber, Polynomial};
use super::symbol::SymbolNumber;
use mexcheck_language::arithmetic::{Binary, Unary};
use mexcheck_language::tree::Var;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Atom {
    Var(Var),
    Application(Application),
}

/// An operation with polynomials as its arguments.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Application {
    Binary(Binary, [Polynomial; 2]),
    Unary(Unary, Polynomial),
    /// `[test, yes, no]` stands for `if test >= 0 then yes else no`.
    If([Polynomial; 3]),
    /// Any other function, such as `grundy` or a sum.
    Symbol(SymbolNumber, Vec<Polynomial>),
}

impl Application {
    pub fn arguments(&self) -> &[Polynomial] {
        match self {
            Application::Binary(_, arguments) => arguments,
            Application::Unary(_, argument) => std::slice::from_ref(argument),
            Application::If(arguments) => arguments,
            Application::Symbol(_, arguments) => arguments,
        }
    }

    /// The same operation on other arguments.
    ///
    /// # Panics
    ///
    /// If the operation takes another number of arguments.
    pub fn with_arguments(&self, others: &[Polynomial]) -> Application {
        assert_eq!(others.len(), self.arguments().len());
        let other = |index: usize| others[index].clone();
        match self {
            Application::Binary(op, _) => Application::Binary(*op, [other(0), other(1)]),
            Application::Unary(op, _) => Application::Unary(*op, other(0)),
            Application::If(_) => Application::If([other(0), other(1), other(2)]),
            Application::Symbol(number, _) => Application::Symbol(*number, others.to_vec()),
        }
    }
}

/// The atoms met so far. Two have the same number just if they are equal.
#[derive(Default)]
pub(super) struct Atoms {
    by_number: Vec<Atom>,
    numbers: BTreeMap<Atom, AtomNumber>,
}

impl Atoms {
    pub(super) fn by_number(&self) -> &[Atom] {
        &self.by_number
    }

    /// The atom's number, which is the next one if the atom is new.
    pub(super) fn number(&mut self, atom: Atom) -> AtomNumber {
        match self.numbers.entry(atom) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let number = self.by_number.len();
                self.by_number.push(new.key().clone());
                new.insert(number);
                number
            }
        }
    }
}
