//! ```text
//! lemma NAME(a, b) [over integers] [for C]: [exists v, w:] C [by induction on a, b] [using L, L(T, T)] [try T, T]
//! ```

use super::Parser;
use crate::fault::{Fault, Result};
use crate::token::Token;
use crate::tree::Kind;

impl<'a> Parser<'a> {
    pub(super) fn lemma(&mut self) -> Result<Kind> {
        self.word(Kind::Title)?;
        let variables = if self.at(&["("]) {
            self.new_names()?
        } else {
            Vec::new()
        };
        let outer = self.scope.depth();
        self.scope.declare_variables(&variables)?;
        let start = self.start();
        if self.eat("over") {
            self.expect("integers")?;
            self.finish(start, Kind::OverIntegers);
        }
        self.clause("for", Kind::For)?;
        self.expect(":")?;

        let witnesses = self.witnesses()?;
        let without_witnesses = self.scope.depth();
        self.scope.declare_variables(&witnesses)?;
        self.node(Kind::Body, Self::expression)?;
        self.scope.leave(without_witnesses);

        if self.at(&["by"]) {
            self.node(Kind::Induction, |this| this.induction(&variables))?;
        }
        if self.at(&["using"]) {
            self.node(Kind::Instance, Self::instance)?;
            while self.at(&[","]) {
                self.node(Kind::Instance, Self::instance)?;
            }
        }
        let start = self.start();
        if self.eat("try") {
            self.scope.declare_variables(&witnesses)?;
            self.list(Self::expression)?;
            self.finish(start, Kind::Try);
        }
        self.scope.leave(outer);
        Ok(Kind::Lemma)
    }

    /// An `exists` with a range is part of the conclusion.
    fn witnesses(&mut self) -> Result<Vec<&'a Token>> {
        if !self.at(&["exists"]) || ![",", ":"].contains(&self.peek(2)) {
            return Ok(Vec::new());
        }
        self.node(Kind::Witnesses, |this| {
            this.take();
            let names = this.list(Self::new_name)?;
            this.expect(":")?;
            Ok(names)
        })
    }

    fn induction(&mut self, variables: &[&Token]) -> Result<()> {
        self.take();
        self.expect("induction")?;
        self.expect("on")?;
        for name in self.list(|this| this.word(Kind::Name))? {
            if variables.iter().all(|variable| variable.text != name.text) {
                return Err(Fault::NoVariable(name.text.clone()).at(&name.place));
            }
        }
        Ok(())
    }

    fn instance(&mut self) -> Result<()> {
        self.take();
        self.word(Kind::Title)?;
        if self.eat("(") {
            self.list(Self::expression)?;
            self.expect(")")?;
        }
        Ok(())
    }
}
