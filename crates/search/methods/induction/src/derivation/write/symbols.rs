//! Writes a symbol so that the checker reads the text as the same atom.
//!
//! The reader works out what is constant, and writes out a short range with numerals as its ends. That would change the
//! shape of a term that binds a variable, so there every argument is a name of its own.

use super::Writer;
use super::terms::symbol_term;
use crate::derivation::failure::{Result, Unproved};
use crate::derivation::symbol::SymbolKind;
use mexcert_notation::print_term;
use mexcheck::proof::induction::{AtomNumber, Bindings, Polynomial, SymbolNumber};
use mexcheck_language::tree::Term;
use std::rc::Rc;

impl Writer<'_, '_, '_> {
    pub(super) fn symbol(
        &mut self,
        atom: AtomNumber,
        number: SymbolNumber,
        arguments: &[Polynomial],
    ) -> Result<Term> {
        let symbol = Rc::clone(self.facts.normalizer.symbol(number));
        let mut terms = Vec::new();
        for argument in arguments {
            terms.push(self.term(argument)?);
        }
        if SymbolKind::of(&symbol) != SymbolKind::Binder {
            return Ok(symbol_term(&symbol, &terms));
        }

        let mut values = Bindings::new();
        let mut names = Vec::new();
        for (term, argument) in terms.iter().zip(arguments) {
            let var = self.define(term);
            values.insert(var, Rc::new(argument.clone()));
            names.push(Term::var(var));
        }
        let named = symbol_term(&symbol, &names);
        let text = print_term(&named, self.scope);
        // The reading only checks the text, so that a fault of the printer is not taken for one of the proof.
        if let Ok(read) = self.scope.term(&text)
            && self.facts.normalizer.term(&read, &values)?.as_atom() == Some(atom)
        {
            return Ok(named);
        }
        Err(Unproved::Unwritable(text).into())
    }
}
