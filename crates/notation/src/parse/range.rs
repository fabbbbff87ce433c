//! Ranges, which declare names, and sets.

use super::expression::LOOSEST;
use super::scope::Meaning;
use super::{Closers, Parser};
use crate::fault::Diagnostic;
use crate::fault::{Fault, Result};
use crate::token::Token;
use crate::tree::Kind;

const RISING: [&str; 2] = ["<", "<="];
const FALLING: [&str; 2] = [">", ">="];

impl<'a> Parser<'a> {
    /// Their names stay in scope until the caller leaves it.
    pub(super) fn ranges(&mut self) -> Result<()> {
        self.node(Kind::Ranges, |this| this.list(Self::range))?;
        Ok(())
    }

    fn range(&mut self) -> Result<()> {
        let starts_with_name = self.is_undeclared(0) && !self.has_name_between(2);
        let names = match self.peek(1) {
            _ if self.at(&["("]) && self.peek(2) == "," => self.node(Kind::Among, Self::among)?,
            "in" => self.node(Kind::Among, Self::among)?,
            "=" if starts_with_name => self.node(Kind::Among, Self::counted)?,
            "<" | "<=" if starts_with_name => self.node(Kind::Below, Self::below)?,
            "," if starts_with_name && self.peek(3) == "in" => {
                let ranges = format!("{} in S, {} in S", self.peek(0), self.peek(2));
                return Err(Fault::SharedRange(ranges).at(self.place()));
            }
            ">" | ">=" | "," | ":" | "" if starts_with_name => {
                return Err(Fault::Unbounded(self.peek(0).into()).at(self.place()));
            }
            _ => self.node(Kind::Between, Self::between)?,
        };
        self.scope.declare_variables(&names)
    }

    /// Whether a new name stands so far ahead, with a further bound after it.
    fn has_name_between(&self, ahead: usize) -> bool {
        let next = self.peek(ahead + 1);
        self.is_undeclared(ahead) && (RISING.contains(&next) || FALLING.contains(&next))
    }

    fn among(&mut self) -> Result<Vec<&'a Token>> {
        let names = self.new_names()?;
        self.expect("in")?;
        self.set()?;
        Ok(names)
    }

    /// `i = 1..n` or `i = 1, 2, ..., n`
    fn counted(&mut self) -> Result<Vec<&'a Token>> {
        let names = self.new_names()?;
        if self.tokens[self.next..]
            .iter()
            .all(|token| token.text != "…")
        {
            return Err(self.expected(&format!("a range such as `{} in {{1, 2}}`", names[0].text)));
        }
        self.take();
        self.node(Kind::Interval, |this| {
            while !this.eat("…") {
                this.term()?;
                if !this.at(&["…"]) {
                    this.expect(",")?;
                }
            }
            this.eat(",");
            this.term()
        })?;
        Ok(names)
    }

    fn below(&mut self) -> Result<Vec<&'a Token>> {
        let name = self.new_name()?;
        self.take();
        self.term()?;
        Ok(vec![name])
    }

    fn between(&mut self) -> Result<Vec<&'a Token>> {
        let start = self.place().start;
        self.term()?;
        let first_bound = self.last_typed();
        let direction = if self.at(&FALLING) { FALLING } else { RISING };
        if !self.at(&direction) {
            return Err(Fault::NoRange.at(&(start..self.tokens[self.next - 1].place.end)));
        }
        let relation = self.take();
        let mut names = vec![self.new_name()?];
        if self.at(&[","]) && self.is_undeclared(1) {
            return Err(self.shared_range(&format!("{first_bound} {}", relation.text), names[0]));
        }
        loop {
            if !self.at(&direction) {
                let name = names[names.len() - 1];
                if self.scope.has(&name.text) {
                    return Err(self.expected("`<` or `<=`, as in `0 <= u < x`"));
                }
                return Err(Fault::Unbounded(name.text.clone()).at(&name.place));
            }
            self.take();
            if !self.has_name_between(0) {
                self.term()?;
                return Ok(names);
            }
            names.push(self.new_name()?);
        }
    }

    /// The error for `0 <= a, b <= 1`, which may also be `0 <= a` and `b <= 1`.
    fn shared_range(&mut self, lower: &str, first: &'a Token) -> Diagnostic {
        let mut names = vec![first];
        while self.eat(",") && self.is_undeclared(0) {
            names.push(self.take());
        }
        let relation = self.peek(0);
        if !(self.eat("<") || self.eat("<=")) || self.term().is_err() {
            return Fault::Unbounded(first.text.clone()).at(&first.place);
        }
        let upper = self.last_typed();
        let ranges: Vec<String> = names
            .iter()
            .map(|name| format!("{lower} {} {relation} {upper}", name.text))
            .collect();
        Fault::SharedRange(ranges.join(", "))
            .at(&(first.place.start..names[names.len() - 1].place.end))
    }

    /// What may follow `in`.
    pub(super) fn set(&mut self) -> Result<()> {
        let start = self.start();
        let first = self.place();
        if self.at_set_builder() {
            return Err(Fault::SetBuilder.at(first));
        }
        let kind = if self.eat("{") {
            let kind = self.members()?;
            self.expect("}")?;
            kind
        } else if self.eat("[") {
            if self.members()? == Kind::Listed {
                return Err(Fault::Brackets.at(first));
            }
            self.expect("]")?;
            Kind::Interval
        } else if self.at(&["P", "N"]) {
            self.take();
            Kind::Outcomes
        } else if self.scope.meaning(self.peek(0)) == Some(Meaning::Set) {
            self.take();
            Kind::SetName
        } else {
            self.nested(Closers::default(), Self::term)?;
            if !self.eat("…") {
                return Err(Fault::NoSet.at(first));
            }
            self.nested(self.closers, Self::term)?;
            Kind::Interval
        };
        self.finish(start, kind);
        Ok(())
    }

    /// Whether a set such as `{2j : j < k}` comes next. A `:` after a quantifier is that quantifier's.
    fn at_set_builder(&self) -> bool {
        let texts = self.tokens[self.next..]
            .iter()
            .map(|token| token.text.as_str());
        let mut members = texts.take_while(|text| *text != "}" && !LOOSEST.contains(text));
        members.next() == Some("{") && members.any(|text| [":", "∣"].contains(&text))
    }

    /// Terms with commas between them, and perhaps dots once.
    fn members(&mut self) -> Result<Kind> {
        let mut kind = Kind::Listed;
        loop {
            self.expression()?;
            let has_comma = self.eat(",");
            if self.at(&["…"]) {
                let dots = self.take();
                self.eat(",");
                if kind == Kind::Interval || self.at(&["}", "]"]) {
                    return Err(Fault::Dots.at(&dots.place));
                }
                kind = Kind::Interval;
            } else if !has_comma {
                return Ok(kind);
            }
        }
    }
}
