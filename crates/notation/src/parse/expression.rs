//! Conditions and terms, one function to a level, from the loosest to products.

use super::{Closers, Parser};
use crate::fault::{Fault, Result};
use crate::tree::Kind;

pub(super) const RELATIONS: [&str; 8] = ["=", "!=", "<", "<=", ">", ">=", "≡", "≢"];

impl Parser<'_> {
    /// An expression that only a bracket or a keyword ends.
    pub(super) fn expression(&mut self) -> Result<()> {
        self.nested(Closers::default(), Self::iff)
    }

    pub(super) fn iff(&mut self) -> Result<()> {
        let start = self.start();
        self.implies()?;
        if self.eat("iff") {
            self.implies()?;
            if self.at(&["iff"]) {
                return Err(Fault::IffChain.at(self.place()));
            }
            self.finish(start, Kind::Iff);
        }
        Ok(())
    }

    fn implies(&mut self) -> Result<()> {
        if self.at(&["if"]) {
            return self.node(Kind::If, Self::conditional);
        }
        if self.is_binder(0) {
            return self.node(Kind::Quantifier, Self::quantifier);
        }
        let start = self.start();
        self.chain(Kind::Or, &["or"], Self::and)?;
        if self.eat("implies") || !self.closers.arrow && self.eat("->") {
            self.nested(self.closers, Self::implies)?;
            self.finish(start, Kind::Implies);
        }
        Ok(())
    }

    fn conditional(&mut self) -> Result<()> {
        let keyword = self.take();
        self.expression()?;
        let test = self.last_typed().into();
        self.expect("then")?;
        self.expression()?;
        if self.at(&["", ")", "where", ".", ";"]) {
            let consequence = self.last_typed().into();
            return Err(Fault::NoElse { test, consequence }.at(&keyword.place));
        }
        self.expect("else")?;
        self.nested(self.closers, Self::iff)
    }

    /// Operands with these operators between them. One operand alone gets no node of this kind.
    pub(super) fn chain(
        &mut self,
        kind: Kind,
        operators: &[&str],
        operand: fn(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let start = self.start();
        operand(self)?;
        if self.at(operators) {
            while self.at(operators) {
                self.take();
                operand(self)?;
            }
            self.finish(start, kind);
        }
        Ok(())
    }

    fn and(&mut self) -> Result<()> {
        self.chain(Kind::And, &["and"], Self::not)
    }

    fn not(&mut self) -> Result<()> {
        let start = self.start();
        if !self.eat("not") {
            return self.comparison();
        }
        self.nested(self.closers, Self::not)?;
        self.finish(start, Kind::Not);
        Ok(())
    }

    fn comparison(&mut self) -> Result<()> {
        let start = self.start();
        self.term()?;
        let bar_closes = self.closers.bar || self.later_part == Some(self.next);
        if self.at(&["in", "∉"]) || self.at(&["not"]) && self.peek(1) == "in" {
            self.eat("not");
            self.take();
            self.set()?;
            self.finish(start, Kind::Membership);
        } else if self.at(&["∤", "divides"]) || self.at(&["∣"]) && !bar_closes {
            self.take();
            self.term()?;
            self.finish(start, Kind::Divides);
        } else if self.at(&RELATIONS) {
            self.relations()?;
            self.finish(start, Kind::Comparison);
        }
        Ok(())
    }

    /// All of a comparison that follows its first term.
    fn relations(&mut self) -> Result<()> {
        let outer = self.closers;
        let mut congruence = None;
        while self.at(&RELATIONS) {
            if self.at(&["≡", "≢"]) {
                congruence = Some(self.place());
                self.closers.modulus = true;
            }
            self.take();
            self.term()?;
        }
        self.closers = outer;
        if self.at_modulus() || self.at(&["mod"]) {
            self.node(Kind::Modulus, Self::modulus)
        } else if let Some(place) = congruence {
            Err(Fault::NoModulus.at(place))
        } else {
            Ok(())
        }
    }

    pub(super) fn at_modulus(&self) -> bool {
        self.at(&[r"\pmod"]) || self.at(&["("]) && self.peek(1) == "mod"
    }

    /// `(mod m)`, `\pmod{m}` or `mod m`
    fn modulus(&mut self) -> Result<()> {
        if self.eat("(") {
            self.take();
            self.expression()?;
            return self.expect(")");
        }
        self.take();
        if self.at(&["{"]) {
            return self.braced();
        }
        self.signed()?;
        if self.at(&["+", "-", "*", "div", "mod"]) {
            return Err(Fault::LooseModulus.at(self.place()));
        }
        Ok(())
    }

    /// A side of a comparison, or an end of a range.
    pub(super) fn term(&mut self) -> Result<()> {
        let operators: &[&str] = if self.closers.bar {
            &["xor", "&"]
        } else {
            &["xor", "&", "|"]
        };
        self.chain(Kind::Bitwise, operators, Self::sum)
    }

    fn sum(&mut self) -> Result<()> {
        self.chain(Kind::Sum, &["+", "-"], Self::product)
    }

    fn product(&mut self) -> Result<()> {
        let operators: &[&str] = if self.closers.modulus {
            &["*", "/", "div"]
        } else {
            &["*", "/", "div", "mod"]
        };
        self.chain(Kind::Product, operators, Self::signed)
    }
}
