//! A lemma, and the clauses that say how to prove it or an obligation.
//!
//! ```text
//! lemma NAME(a, w[1..a]) [over integers] [for C]: [exists v, w:] C [METHOD] [ADVICE]
//!
//! METHOD   by induction on T, T  |  by automata  |  by table
//! ADVICE   any of:  using L, L(T, T) as t  |  cases C, C  |  try T, T
//! ```

use super::Parser;
use super::scope::{Coordinate, Meaning};
use crate::fault::{Fault, Result};
use crate::token::Token;
use crate::tree::Kind;

/// What the advice is for.
#[derive(Clone, Copy)]
pub(super) enum Advised<'w> {
    /// In the terms to try, its witnesses stand for those that the hypothesis of the induction gives.
    Lemma {
        witnesses: &'w [&'w Token],
    },
    Obligation,
}

impl<'a> Parser<'a> {
    pub(super) fn lemma(&mut self) -> Result<Kind> {
        self.word(Kind::Title)?;
        let outer = self.scope.depth();
        let mut variables = Vec::new();
        if self.at(&["("]) {
            variables = self.new_items(Self::lemma_variable)?;
        }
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

        let advised = Advised::Lemma {
            witnesses: &witnesses,
        };
        self.advice(advised)?;
        if self.at(&["by"]) {
            self.node(Kind::Method, |this| this.method(&variables))?;
            self.advice(advised)?;
        }
        self.scope.leave(outer);
        Ok(Kind::Lemma)
    }

    /// It is declared at once, since the length of a later list may use it.
    fn lemma_variable(&mut self) -> Result<Token> {
        let Coordinate { name, meaning } = self.coordinate()?;
        match meaning {
            Meaning::List => self.scope.declare(&name, meaning)?,
            _ => self.scope.declare(&name, Meaning::Plain)?,
        }
        Ok(name)
    }

    /// An `exists` with a range is part of the conclusion.
    fn witnesses(&mut self) -> Result<Vec<&'a Token>> {
        if !self.at(&["exists"]) {
            return Ok(Vec::new());
        }
        let mut after_name = 2;
        while self.peek(after_name) == "," {
            after_name += 2;
        }
        if self.peek(after_name) != ":" {
            return Ok(Vec::new());
        }
        self.node(Kind::Witnesses, |this| {
            this.take();
            let names = this.list(Self::new_name)?;
            this.expect(":")?;
            Ok(names)
        })
    }

    fn method(&mut self, variables: &[Token]) -> Result<()> {
        self.take();
        if self.eat("automata") || self.eat("table") {
            return Ok(());
        }
        if !self.eat("induction") {
            return Err(self.expected("`induction on`, `automata` or `table`"));
        }
        self.expect("on")?;
        self.list(|this| this.term_of_induction(variables))?;
        Ok(())
    }

    /// A term that holds no variable of the lemma cannot get smaller.
    fn term_of_induction(&mut self, variables: &[Token]) -> Result<()> {
        let is_variable = |token: &Token| variables.iter().any(|own| own.text == token.text);
        let is_lone = ["", ",", ".", ";", "using", "cases", "try"].contains(&self.peek(1));
        if let Some(name) = self.token(0)
            && is_lone
            && !is_variable(name)
        {
            return Err(Fault::NoVariable(name.text.clone()).at(&name.place));
        }
        self.expression()
    }

    /// The names after `as` stay in scope.
    pub(super) fn advice(&mut self, advised: Advised) -> Result<()> {
        loop {
            let start = self.start();
            if self.at(&["using"]) {
                self.node(Kind::Instance, Self::instance)?;
                while self.at(&[","]) {
                    self.node(Kind::Instance, Self::instance)?;
                }
            } else if self.eat("cases") {
                self.list(Self::expression)?;
                self.finish(start, Kind::Cases);
            } else if self.eat("try") {
                let kind = self.tries(advised)?;
                self.finish(start, kind);
            } else {
                return Ok(());
            }
        }
    }

    fn tries(&mut self, advised: Advised) -> Result<Kind> {
        let outer = self.scope.depth();
        match advised {
            Advised::Obligation if self.eat("move") => {
                return self.targets().map(|()| Kind::Targets);
            }
            Advised::Obligation => {}
            Advised::Lemma { witnesses } => self.scope.declare_variables(witnesses)?,
        }
        self.list(Self::expression)?;
        self.scope.leave(outer);
        Ok(Kind::Try)
    }

    fn instance(&mut self) -> Result<()> {
        self.take();
        let lemma = self.word(Kind::Title)?;
        let has_arguments = self.eat("(");
        if has_arguments {
            self.list(Self::expression)?;
            self.expect(")")?;
        }
        if self.eat("as") {
            if !has_arguments {
                return Err(Fault::WitnessWithoutArguments(lemma.text.clone()).at(&lemma.place));
            }
            let names = if self.at(&["("]) {
                self.new_names()?
            } else {
                vec![self.node(Kind::NewNames, Self::new_name)?]
            };
            self.scope.declare_variables(&names)?;
        }
        Ok(())
    }
}
