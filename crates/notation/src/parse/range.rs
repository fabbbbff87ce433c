//! Ranges, which declare names, and sets.

use super::scope::Meaning;
use super::{Closers, Parser};
use crate::fault::Diagnostic;
use crate::fault::{Fault, Result};
use crate::token::{Gap, Token};
use crate::tree::{Kind, Node};

const RISING: [&str; 2] = ["<", "<="];
const FALLING: [&str; 2] = [">", ">="];

pub(super) fn is_order(relation: &str) -> bool {
    RISING.contains(&relation) || FALLING.contains(&relation)
}

/// Whether a range needs an upper bound.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bounds {
    Required,
    Optional,
}

impl<'a> Parser<'a> {
    /// Their names stay in scope until the caller leaves it.
    pub(super) fn ranges(&mut self, bounds: Bounds) -> Result<()> {
        self.node(Kind::Ranges, |this| this.list(|this| this.range(bounds)))?;
        Ok(())
    }

    pub(super) fn range(&mut self, bounds: Bounds) -> Result<()> {
        let starts_with_name = self.is_undeclared(0) && !self.has_name_between(2);
        let may_share = self.is_undeclared(2)
            && ["in", "<", "<="].contains(&self.peek(3))
            && !self.has_name_between(4);
        let names = match self.peek(1) {
            _ if self.at(&["("]) && self.peek(2) == "," => self.node(Kind::Among, Self::among)?,
            "in" => self.node(Kind::Among, Self::among)?,
            "=" if starts_with_name => self.node(Kind::Among, Self::counted)?,
            "<" | "<=" if starts_with_name => self.node(Kind::Below, Self::below)?,
            "," if bounds == Bounds::Required && self.is_undeclared(0) && may_share => {
                return Err(self.bare_before_range());
            }
            ">" | ">=" | "," | ":" | "" | "}" | "]" | "where"
                if starts_with_name || self.is_bare() =>
            {
                if bounds == Bounds::Required {
                    return Err(Fault::Unbounded(self.peek(0).into()).at(self.place()));
                }
                self.node(Kind::Unbounded, Self::unbounded)?
            }
            _ => self.between(bounds)?,
        };
        let meaning = match self.last_node().map_or(Meaning::Plain, meaning_in) {
            Meaning::Natural if self.has_read_range_of_lists() => Meaning::List,
            meaning => meaning,
        };
        for name in names {
            self.scope.declare(name, meaning)?;
        }
        Ok(())
    }

    /// Whether the last node is such as `0 <= y <= x`, with an end that can be seen to be a list.
    fn has_read_range_of_lists(&self) -> bool {
        let is_list = |end: &Node| match end.kind {
            Kind::Natural => self.scope.meaning(end.word()) == Some(Meaning::List),
            Kind::Builtin => end.word() == "sorted",
            Kind::Subscripted => end.tokens().iter().any(|token| token.text == ":="),
            kind => [Kind::List, Kind::ListOver].contains(&kind),
        };
        self.last_node().is_some_and(|range| {
            [Kind::Between, Kind::Below].contains(&range.kind)
                && range
                    .children()
                    .into_iter()
                    .map(Node::ungrouped)
                    .any(is_list)
        })
    }

    /// Whether a name is all of the range.
    fn is_bare(&self) -> bool {
        self.is_undeclared(0) && [",", ":"].contains(&self.peek(1))
    }

    /// The error for `a, b in S` and `a, b < n`, where every name needs a bound.
    fn bare_before_range(&self) -> Diagnostic {
        let [first, second] = [self.peek(0), self.peek(2)];
        let rest = match self.peek(3) {
            "in" => "in S".into(),
            relation => format!("{relation} n"),
        };
        let each = format!("{first} {rest}, {second} {rest}");
        Fault::SharedRange(each).at(self.place())
    }

    fn unbounded(&mut self) -> Result<Vec<&'a Token>> {
        let name = self.new_name()?;
        if self.at(&FALLING) {
            self.take();
            self.term()?;
        }
        Ok(vec![name])
    }

    /// Whether a new name stands so far ahead, with a further bound after it.
    fn has_name_between(&self, ahead: usize) -> bool {
        self.is_undeclared(ahead) && is_order(self.peek(ahead + 1))
    }

    fn among(&mut self) -> Result<Vec<&'a Token>> {
        let names = self.new_names()?;
        self.expect("in")?;
        if self.at_pair_in_brackets() {
            self.node(Kind::Entries, |this| {
                this.nested(Closers::default(), Self::term)
            })?;
        } else {
            self.set()?;
        }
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

    fn between(&mut self, bounds: Bounds) -> Result<Vec<&'a Token>> {
        let node = self.start();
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
        if bounds == Bounds::Optional && direction == RISING && self.at(&[",", ":"]) {
            self.finish(node, Kind::Unbounded);
            return Ok(names);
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
                self.finish(node, Kind::Between);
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
        } else if self.at_interval_in_brackets() {
            self.take();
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
            if self.eat("…") {
                self.nested(self.closers, Self::term)?;
                Kind::Interval
            } else if let Some(list) = self.last_node().filter(|last| last.kind == Kind::List)
                && let [only] = list.children()[..]
            {
                return Err(Fault::OneInBrackets(self.typed(&only.place).into()).at(&list.place));
            } else if self.last_node().is_some_and(|last| self.may_be_list(last)) {
                Kind::Entries
            } else {
                return Err(Fault::NoSet.at(first));
            }
        };
        self.finish(start, kind);
        Ok(())
    }

    fn may_be_list(&self, node: &Node) -> bool {
        use Kind::{Builtin, Call, Group, List, ListOver, Name, Natural, Subscripted};
        match node.kind {
            Name | Natural => self.scope.may_be_list(node.word()),
            kind => [Call, Builtin, Group, List, ListOver, Subscripted].contains(&kind),
        }
    }

    /// Whether `[1..k]` or `[a, b]` comes next, and not a list that can be nothing else.
    fn at_interval_in_brackets(&self) -> bool {
        self.at(&["["])
            && self.count_in_brackets("for") == 0
            && (self.count_in_brackets("…") > 0 || self.count_in_brackets(",") == 1)
    }

    /// Whether `[a, b]` comes next.
    fn at_pair_in_brackets(&self) -> bool {
        self.at_interval_in_brackets() && self.count_in_brackets("…") == 0
    }

    /// How often the text stands directly inside the brackets that open here.
    fn count_in_brackets(&self, text: &str) -> usize {
        self.outside_brackets(1)
            .filter(|ahead| self.peek(*ahead) == text)
            .count()
    }

    /// Whether a set such as `{2j : j < k}` comes next.
    fn at_set_builder(&self) -> bool {
        self.at(&["{"]) && self.set_separator(0).is_some()
    }

    /// Terms with commas between them, and perhaps dots once.
    fn members(&mut self) -> Result<Kind> {
        let mut kind = Kind::Listed;
        loop {
            self.expression()?;
            self.refuse_dash()?;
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

    /// Nobody writes the member -2 as `1-3`.
    fn refuse_dash(&self) -> Result<()> {
        if let Some(member) = self.last_node()
            && let [low, dash, high] = member.leaves()[..]
            && dash.text == "-"
            && let (Ok(low), Ok(high)) = (low.text.parse(), high.text.parse())
            && low < high
            && dash.gap == Gap::None
        {
            return Err(Fault::DashInSet { low, high }.at(&member.place));
        }
        Ok(())
    }
}

/// What is known of the names that a range declares.
fn meaning_in(range: &Node) -> Meaning {
    let mut ends = range.children();
    ends.retain(|child| ![Kind::NewName, Kind::NewNames].contains(&child.kind));
    match (range.kind, &ends[..]) {
        (Kind::Below, _) | (Kind::Unbounded, []) => Meaning::Natural,
        (Kind::Between, [_, low]) if FALLING.contains(&range.word()) => Meaning::above(Some(low)),
        (Kind::Between | Kind::Unbounded, [low, ..]) => Meaning::above(Some(low)),
        (Kind::Among, [set]) if set.kind == Kind::Entries => {
            Meaning::above(set.children().first().copied())
        }
        _ => Meaning::Plain,
    }
}
