//! The hints of a proof, but for lemmas.
//!
//! ```text
//! invariant P iff C [where C]          invariant grundy = T [where C]
//! region C
//! winning move (T, T), (T, T) [ADVICE]
//! obligation [NAME [NUMBER]] ADVICE
//! counterexample (T, T)                counterexample move (T, T) -> (T, T)
//! function f(a, b) [for C] [decreasing T, T] [ensures C]
//! ```

use super::lemma::Advised;
use super::{Closers, Parser};
use crate::fault::Result;
use crate::token::Token;
use crate::tree::Kind;

/// What the obligation `reaches` calls the value that a move has to reach.
pub(super) const SMALLER_VALUE: &str = "smaller";

const ADVICE: [&str; 3] = ["using", "cases", "try"];

impl Parser<'_> {
    /// What follows the keyword.
    pub(super) fn hint(&mut self, keyword: &str) -> Result<Kind> {
        let outer = self.scope.depth();
        if !["counterexample", "function"].contains(&keyword) {
            self.scope.show_coordinates()?;
        }
        let kind = match keyword {
            "invariant" => self.invariant()?,
            "region" => self.expression().map(|()| Kind::Region)?,
            "winning" => self.winning_move()?,
            "obligation" => self.obligation()?,
            "counterexample" => self.counterexample()?,
            _ => self.function()?,
        };
        self.scope.leave(outer);
        Ok(kind)
    }

    fn invariant(&mut self) -> Result<Kind> {
        let is_grundy = self.at(&["grundy"]) || self.at(&["G"]) && self.is_undeclared(0);
        let is_outcome = self.at(&["P", "N"]) && self.peek(1) == "iff";
        if !(is_outcome || is_grundy && self.peek(1) == "=") {
            return Err(self.expected("`P iff CONDITION`, `N iff CONDITION` or `grundy = TERM`"));
        }
        self.take();
        self.take();
        self.expression()?;
        self.clause("where", Kind::Where)?;
        Ok(Kind::Invariant)
    }

    /// The targets come first, but may use the names that `using` brings in.
    fn winning_move(&mut self) -> Result<Kind> {
        self.scope.show_inner_names();
        let targets = |this: &mut Self| {
            this.node(Kind::Targets, |this| {
                this.expect("move")?;
                this.targets()
            })
        };
        let is_advice = |ahead: &usize| ADVICE.contains(&self.peek(*ahead));
        let advice = self.outside_brackets(0).find(is_advice);
        match advice {
            None => targets(self)?,
            Some(ahead) => {
                self.later_part_first(ahead, targets, |this| this.advice(Advised::Obligation))?
            }
        }
        Ok(Kind::Obligation)
    }

    /// Positions with commas between them. One with a single coordinate needs no parentheses.
    pub(super) fn targets(&mut self) -> Result<()> {
        self.list(|this| {
            this.node(Kind::Follower, |this| {
                this.nested(Closers::default(), Self::iff)
            })
        })?;
        Ok(())
    }

    fn obligation(&mut self) -> Result<Kind> {
        if !self.at(&ADVICE) && self.token(0).is_some_and(Token::is_word) {
            let start = self.start();
            self.take();
            while self.at(&["-"]) && self.token(1).is_some_and(Token::is_word) {
                self.take();
                self.take();
            }
            self.finish(start, Kind::Title);
            if self.token(0).is_some_and(Token::is_numeral) {
                self.leaf(Kind::MoveNumber);
            }
        }
        if !self.at(&ADVICE) {
            return Err(self.expected("`using`, `cases` or `try`"));
        }
        self.scope.show_inner_names();
        self.advice(Advised::Obligation)?;
        Ok(Kind::Obligation)
    }

    fn counterexample(&mut self) -> Result<Kind> {
        if self.eat("move") {
            self.follower()?;
            self.expect("->")?;
        }
        self.follower()?;
        Ok(Kind::Counterexample)
    }

    fn function(&mut self) -> Result<Kind> {
        self.word(Kind::Title)?;
        if !self.at(&["("]) {
            return Err(self.expected("the arguments in parentheses"));
        }
        let arguments = self.new_names()?;
        self.scope.declare_variables(&arguments)?;
        self.clause("for", Kind::For)?;
        self.decreasing()?;
        self.clause("ensures", Kind::Ensures)?;
        Ok(Kind::Function)
    }
}
