//! Lists, and the ways to take or replace an entry.

use super::range::Bounds;
use super::{Closers, Parser};
use crate::fault::{Fault, Result};
use crate::token::{SUBSCRIPT, SubscriptedName, Token};
use crate::tree::Kind;

impl Parser<'_> {
    /// `[]`, `[T, T]` or `[T for R]`
    pub(super) fn list_in_brackets(&mut self) -> Result<Kind> {
        let bracket = self.take();
        let first = |text| {
            self.outside_brackets(0)
                .find(|ahead| self.peek(*ahead) == text)
        };
        if let Some(ahead) = first("for") {
            self.later_part_first(ahead, Self::expression, |this| {
                this.take();
                this.nested(Closers::default(), |this| this.ranges(Bounds::Required))
            })?;
            self.expect("]")?;
            return Ok(Kind::ListOver);
        }
        if first("/").or(first(r"\frac")).is_some() {
            return Err(Fault::BracketAsFloor.at(&bracket.place));
        }
        if first("…").is_some() {
            return Err(Fault::DotsInList.at(&bracket.place));
        }
        if !self.at(&["]"]) {
            self.list(Self::expression)?;
        }
        self.expect("]")?;
        Ok(Kind::List)
    }

    pub(super) fn at_subscript(&self) -> bool {
        use Kind::{Builtin, Call, Group, List, ListOver, Name, Natural, Subscripted};
        let may_be_list = self.last_node().is_none_or(|last| {
            [
                Name,
                Natural,
                Call,
                Builtin,
                Group,
                List,
                ListOver,
                Subscripted,
            ]
            .contains(&last.kind)
        });
        may_be_list && self.at(&["[", SUBSCRIPT])
    }

    /// `[i]`, `[i := u, j := v]` or `_{i + 1}`
    pub(super) fn subscript(&mut self) -> Result<()> {
        if self.eat(SUBSCRIPT) {
            return self.braced();
        }
        self.take();
        self.expression()?;
        if self.eat(":=") {
            self.expression()?;
            while self.eat(",") {
                self.expression()?;
                self.expect(":=")?;
                self.expression()?;
            }
        }
        self.expect("]")
    }

    /// Whether an undeclared name such as `x_i` or `x_{2i}` is an entry of a list.
    pub(super) fn is_entry(&self, name: &Token) -> bool {
        let Some(entry) = SubscriptedName::of(&name.text) else {
            return false;
        };
        // In LaTeX, `x_2i` is a product.
        let typed = self.typed(&name.place);
        let is_whole = entry.factors.len() == 1 || !typed.contains('_') || typed.ends_with('}');
        let is_known = |factor: &&str| factor.parse::<u64>().is_ok() || self.scope.has(factor);
        self.scope.may_be_list(&entry.list) && is_whole && entry.factors.iter().all(is_known)
    }
}
