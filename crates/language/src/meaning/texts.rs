//! Reads the pieces of text that evidence holds, with the names of a statement in scope.

use super::reader::{Place, Reader};
use super::scope::Scope;
use crate::error::Result;
use crate::game::Game;
use crate::syntax;
use crate::tree::{Condition, Term, Var};

impl Scope {
    pub fn term(&mut self, text: &str) -> Result<Term> {
        let written = syntax::expression(text, self.text_grammar())?;
        Reader::at(self, Place::Evidence).term_or_code(&written)
    }

    pub fn condition(&mut self, text: &str) -> Result<Condition> {
        let written = syntax::expression(text, self.text_grammar())?;
        Reader::at(self, Place::Evidence).condition(&written)
    }

    /// A condition that is left out is true.
    pub fn clause(&mut self, text: Option<&str>) -> Result<Condition> {
        match text {
            Some(text) => self.condition(text),
            None => Ok(Condition::truth(true)),
        }
    }

    /// A tuple of so many terms, such as `(k - 1, 2)`.
    pub fn tuple(&mut self, text: &str, length: usize) -> Result<Vec<Term>> {
        let written = syntax::tuple(text, self.text_grammar())?;
        Reader::at(self, Place::Evidence).tuple(&written, length)
    }

    /// Declares one group of `let rec`s, each given without its keywords.
    pub fn declare_functions(&mut self, texts: &[&str], params: &[Var]) -> Result<()> {
        let mut group = Vec::new();
        for text in texts {
            group.push(syntax::abbreviation(text, self.text_grammar())?);
        }
        if group.is_empty() {
            return Ok(());
        }
        self.declare_recursive(&group.iter().collect::<Vec<_>>(), params)
    }

    /// A position as the game file would write it, with its lists as lists. Whether it is one goes unchecked.
    pub fn position(&mut self, text: &str, game: &Game) -> Result<Vec<Term>> {
        let written = syntax::tuple(text, self.text_grammar())?;
        Ok(Reader::at(self, Place::Evidence)
            .flat(game, &written)?
            .terms)
    }

    /// Declares a `let`, given without its keyword.
    pub fn abbreviate(&mut self, text: &str) -> Result<()> {
        self.declare_let_of_evidence(&syntax::abbreviation(text, self.text_grammar())?)
    }
}
