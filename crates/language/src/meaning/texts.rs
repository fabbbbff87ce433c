//! Reads the pieces of text that evidence holds, with the names of a statement in scope.

use super::expressions::Reader;
use super::scope::{Meaning, Scope};
use crate::error::Result;
use crate::syntax::{self, Let};
use crate::tree::{Condition, Term};

impl Scope {
    pub fn term(&mut self, text: &str) -> Result<Term> {
        Reader::new(self).term(&syntax::expression(text)?)
    }

    pub fn condition(&mut self, text: &str) -> Result<Condition> {
        Reader::new(self).condition(&syntax::expression(text)?)
    }

    /// A tuple of so many terms, such as `(k - 1, 2)`.
    pub fn tuple(&mut self, text: &str, length: usize) -> Result<Vec<Term>> {
        Reader::new(self).tuple(&syntax::tuple(text)?, length)
    }

    /// Declares a `let`, given without its keyword.
    pub fn abbreviate(&mut self, text: &str) -> Result<()> {
        self.declare_let(&syntax::abbreviation(text)?)
    }

    /// The name comes into scope after the body is read, so a `let` cannot mention itself.
    pub(super) fn declare_let(&mut self, written: &Let) -> Result<()> {
        let arguments = self.declare_all(&written.arguments)?;
        let body = Reader::new(self).value(&written.body)?;
        self.hide(&arguments);
        let name = written.name.as_str();
        self.await_mention(name);
        self.define(name, Meaning::Let { arguments, body })
            .map_err(|error| error.pointing(Some(&written.name)))
    }
}
