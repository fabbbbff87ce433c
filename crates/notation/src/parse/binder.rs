//! The forms over ranges: quantifiers, `sum R: T` and its kin, the same with limits as in LaTeX, and `mex`.
//!
//! `sum`, `xor`, `min` and `max` are also functions of a list. White space decides nothing: such a word starts a form
//! over ranges if what follows binds a new name and reaches a `:`.

use super::range::{Bounds, is_order};
use super::scope::Meaning;
use super::{Closers, Parser};
use crate::fault::{Fault, Result};
use crate::token::{FOLDS, POWER, SUBSCRIPT};
use crate::tree::Kind;
use mexcheck_language::syntax::MAX_ITEMS;

/// The words that no range holds outside brackets.
const AFTER_A_RANGE: [&str; 9] = [
    "and", "or", "iff", "implies", "then", "else", "where", "for", "by",
];

const BEFORE_AN_EXPRESSION: [&str; 7] = [",", "if", "then", "else", "iff", "implies", "->"];

impl Parser<'_> {
    /// Whether the token so far ahead starts a form over ranges with a `:`, if it starts an expression.
    pub(super) fn is_binder(&self, ahead: usize) -> bool {
        match (self.peek(ahead), self.peek(ahead + 1)) {
            ("exists" | "all" | "count", _) => true,
            ("least", _) => self.is_undeclared(ahead),
            (_, SUBSCRIPT | "{") => false,
            (word, "(") => FOLDS.contains(&word) && self.binds_after_group(ahead + 1),
            ("sum", _) => true,
            (word, _) => FOLDS.contains(&word) && self.reaches_colon(ahead + 1),
        }
    }

    /// For `(a + 1) <= i <= n:` and `(a, b) in S:`.
    fn binds_after_group(&self, group: usize) -> bool {
        for ahead in self.outside_brackets(group) {
            let has_new_name = match self.peek(ahead) {
                "in" => self.is_new(group + 1) && self.peek(group + 2) == ",",
                relation if is_order(relation) => {
                    self.is_new(ahead + 1) && is_order(self.peek(ahead + 2))
                }
                "," | ":" | "=" | "!=" => return false,
                word if AFTER_A_RANGE.contains(&word) => return false,
                _ => continue,
            };
            return has_new_name && self.reaches_colon(ahead);
        }
        false
    }

    fn is_new(&self, ahead: usize) -> bool {
        self.is_undeclared(ahead) && !self.scope.names_an_entry(self.peek(ahead))
    }

    fn reaches_colon(&self, from: usize) -> bool {
        let mut ranges = 1;
        for ahead in self.outside_brackets(from) {
            match self.peek(ahead) {
                ":" => return true,
                "," if ranges == MAX_ITEMS => break,
                "," => ranges += 1,
                word if AFTER_A_RANGE.contains(&word) => break,
                _ => {}
            }
        }
        false
    }

    pub(super) fn quantifier(&mut self) -> Result<()> {
        let bounds = match self.take().text.as_str() {
            "exists" | "all" | "least" => Bounds::Optional,
            _ => Bounds::Required,
        };
        let outer = self.scope.depth();
        self.nested(Closers::default(), |this| this.ranges(bounds))?;
        self.expect(":")?;
        self.nested(self.closers, Self::iff)?;
        self.scope.leave(outer);
        Ok(())
    }

    pub(super) fn at_big_operator(&self) -> bool {
        self.at(&FOLDS) && self.peek(1) == SUBSCRIPT
    }

    /// `\sum_{i=1}^{n} T` or `\max_{h \in x} T`. As in print, T is one product.
    pub(super) fn big_operator(&mut self) -> Result<Kind> {
        let start = self.take().place.start;
        let outer = self.scope.depth();
        self.nested(Closers::default(), |this| {
            this.node(Kind::Ranges, Self::ranges_in_subscript)
        })?;
        let is_braced = self.at(&["{"]);
        if is_braced {
            self.braced()?;
        } else {
            self.nested(self.closers, |this| {
                this.chain(Kind::Product, &["*"], Self::signed)
            })?;
        }
        self.scope.leave(outer);

        let is_enclosed = is_braced
            || self
                .last_node()
                .is_some_and(|body| body.kind == Kind::Group);
        // LaTeX shows no braces, so in print a power or a factor after them is part of the body.
        let extends_body = self.at(&[POWER, "*"]);
        // Parentheses do not end a product: `(x_i + 1) mod 3` may be all of the body.
        let divides = self.at(&["div"]) || self.at(&["mod"]) && !self.closers.modulus;
        let goes_on = self.at(&["+", "-", "/", "xor", "&"]) || self.at(&["|"]) && !self.closers.bar;
        let another_follows = FOLDS.contains(&self.peek(1)) && self.peek(2) == SUBSCRIPT;
        if extends_body || divides || goes_on && !is_enclosed && !another_follows {
            let operator = &self.tokens[self.next];
            let fault = Fault::EndOfBigOperator(self.shown(operator));
            return Err(fault.at(&(start..operator.place.end)));
        }
        Ok(Kind::BigOperator)
    }

    fn ranges_in_subscript(&mut self) -> Result<()> {
        let after_subscript = self.outside_brackets(1).nth(1);
        if after_subscript.is_some_and(|ahead| self.peek(ahead) == POWER) {
            return self.node(Kind::Limits, Self::limits);
        }
        self.take();
        self.expect("{")?;
        self.list(|this| this.range(Bounds::Required))?;
        self.expect("}")
    }

    /// `_{i=1}^{n}`
    fn limits(&mut self) -> Result<()> {
        self.take();
        self.expect("{")?;
        let name = self.new_name()?;
        self.expect("=")?;
        self.term()?;
        let meaning = Meaning::above(self.last_node());
        self.expect("}")?;
        self.expect(POWER)?;
        // With no braces LaTeX takes one character, and what follows is the body.
        match self.token(0) {
            Some(limit) if limit.is_numeral() && limit.text.len() == 1 => {
                self.leaf(Kind::Numeral);
            }
            Some(limit) if self.scope.has(&limit.text) && limit.text.chars().count() == 1 => {
                self.leaf(Kind::Name);
            }
            _ => self.braced()?,
        }
        self.scope.declare(name, meaning)
    }

    /// How far ahead the `for`, `:` or `∣` of the set that opens so far ahead stands, if it has ranges.
    pub(super) fn set_separator(&self, brace: usize) -> Option<usize> {
        let inside = || self.outside_brackets(brace + 1);
        let first = |text| inside().find(|ahead| self.peek(*ahead) == text);
        // A `:` may belong to a form over ranges in a member, and a `∣` to a condition there.
        let has_binder_before = |end: &usize| {
            let starts_expression = |ahead: &usize| {
                *ahead == brace + 1 || BEFORE_AN_EXPRESSION.contains(&self.peek(ahead - 1))
            };
            let mut starts = inside()
                .take_while(|ahead| ahead < end)
                .filter(starts_expression);
            starts.any(|ahead| self.is_binder(ahead))
        };
        let colon = || first(":").filter(|colon| !has_binder_before(colon));
        let bar = || {
            let bar = first("∣").filter(|bar| !has_binder_before(bar))?;
            let mut later = inside().skip_while(|ahead| *ahead <= bar);
            (!later.any(|ahead| ["∣", "then"].contains(&self.peek(ahead)))).then_some(bar)
        };
        first("for").or_else(colon).or_else(bar)
    }

    /// `mex {T, T}` or `mex {T, T for R, R where C}`, perhaps with parentheses round the set.
    pub(super) fn mex(&mut self) -> Result<Kind> {
        self.take();
        let is_enclosed = self.eat("(");
        let separator = self.set_separator(0);
        self.expect("{")?;
        let members = |this: &mut Self| this.list(Self::expression).map(drop);
        match separator {
            None => members(self)?,
            Some(ahead) => self.later_part_first(ahead - 1, members, |this| {
                this.take();
                this.nested(Closers::default(), |this| this.ranges(Bounds::Required))?;
                this.clause("where", Kind::Where)
            })?,
        }
        self.expect("}")?;
        if is_enclosed {
            self.expect(")")?;
        }
        Ok(Kind::Mex)
    }

    /// `max {T : R}`, whose separator is so far ahead.
    pub(super) fn extreme_of_set(&mut self, separator: usize) -> Result<Kind> {
        self.take();
        self.take();
        self.later_part_first(separator - 2, Self::expression, |this| {
            this.take();
            this.nested(Closers::default(), |this| this.ranges(Bounds::Required))
        })?;
        self.expect("}")?;
        Ok(Kind::BigOperator)
    }
}
