//! The grammar of lists and of `mex`.

use super::parser::{MAX_ITEMS, Parser};
use super::written::{Form, Set, Subscript};
use crate::error::Result;

impl Parser {
    /// `[]`, `[T, T]` or `[T for R]`
    pub fn list_in_brackets(&mut self) -> Result<Form> {
        self.expect("[")?;
        let mut entries = if self.peek() == "]" {
            Vec::new()
        } else {
            self.list(usize::MAX, Parser::expression)?
        };
        let form = if entries.len() == 1 && self.eat("for") {
            Form::ListOver(entries.remove(0).into(), self.range()?.into())
        } else {
            Form::List(entries)
        };
        self.expect("]")?;
        Ok(form)
    }

    /// `[i]` or `[i := u, j := v]`
    pub fn subscript(&mut self) -> Result<Subscript> {
        self.expect("[")?;
        let index = self.expression()?;
        if self.eat("]") {
            return Ok(Subscript::Entry(index));
        }
        if !self.eat(":=") {
            return Err(self.expected("`]` or `:=`"));
        }
        let mut changes = vec![(index, self.expression()?)];
        while self.eat(",") {
            let index = self.expression()?;
            self.expect(":=")?;
            changes.push((index, self.expression()?));
        }
        self.expect("]")?;
        Ok(Subscript::Replace(changes))
    }

    /// `mex {T, T}` or `mex {T, T for R, R where C}`
    pub fn mex(&mut self) -> Result<Form> {
        self.expect("mex")?;
        self.expect("{")?;
        let members = self.list(usize::MAX, Parser::expression)?;
        let mut set = Set {
            members,
            ranges: Vec::new(),
            condition: None,
        };
        if self.eat("for") {
            set.ranges = self.list(MAX_ITEMS, Parser::range)?;
            set.condition = self.clause("where")?;
        }
        self.expect("}")?;
        Ok(Form::Mex(set.into()))
    }
}
