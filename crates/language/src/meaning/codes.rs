//! Lists whose length is open. Each is held by one variable, as a [code](crate::code).
//!
//! The game on codes has the values of the game on lists. Each tuple of codes stands for one tuple of lists, and is a
//! position just if that is one. Its followers stand for just the followers of that position, if some of them many times.

use super::lists::Lists;
use super::scope::{Coding, Meaning, Scope};
use super::value::{List, Needs, Value};
use crate::builtin::Builtin;
use crate::error::{Need, Result};
use crate::span::Span;
use crate::tree::{Collection, Collector, Condition, Function, Range, Term, TermKind, Values, Var};

/// The entry of a code at an index.
pub fn entry_of_code(code: Term, index: Term) -> Term {
    let function = Function::Builtin(Builtin::Entry);
    Term::new(TermKind::Call(function, vec![code, index]))
}

/// The code of the list that has this entry for each value of the range.
pub(super) fn code_over(range: Range, entry: Term) -> TermKind {
    TermKind::Collect(Collection {
        collector: Collector::Code,
        ranges: vec![range],
        condition: Condition::truth(true),
        members: vec![entry],
    })
}

/// A choice among the lists between two ends.
pub(super) struct CodedChoice {
    /// It goes through all codes.
    pub range: Range,
    pub list: List,
    /// The list does not pass the upper end.
    pub is_within: Condition,
}

impl Lists<'_> {
    /// The first so many entries of the code. The length has to be a natural number.
    pub fn decoded(&mut self, code: Var, length: &Term) -> List {
        let index = self.scope.fresh("i");
        List {
            needs: Needs::default(),
            length: length.clone(),
            index,
            entry: entry_of_code(Term::var(code), Term::var(index)),
            span: self.span.clone(),
        }
    }

    /// A code of the list, for use where the list is defined and has this length.
    pub fn coded(&mut self, list: &List, length: &Term) -> Result<Term> {
        if let TermKind::Call(Function::Builtin(Builtin::Entry), arguments) = list.entry.kind()
            && let [code, index] = &arguments[..]
            && code.as_var().is_some()
            && index.as_var() == Some(list.index)
        {
            return Ok(code.clone());
        }
        let range = self.indices(length);
        let entry = self.entry(list, &Term::var(range.var))?;
        Term::with_span(code_over(range, entry), Some(self.span.clone())).limited()
    }

    /// `A <= y <= B`. The code holds what y has more than A, so A may have negative entries.
    pub fn coded_choice(
        &mut self,
        name: &Span,
        [low, high]: [Value; 2],
        length: &Term,
    ) -> Result<CodedChoice> {
        let mut needs = Needs::default();
        let low = self.end_as_list(low, length, &mut needs)?;
        let high = self.end_as_list(high, length, &mut needs)?;
        let code = self.scope.fresh(name.as_str());
        let mut list = self.decoded(code, length);
        if low.entry.as_number() != Some(0) {
            list.entry = self.entry(&low, &Term::var(list.index))? + list.entry;
        }
        let indices = self.indices(length);
        let index = Term::var(indices.var);
        let entry_is_within = self
            .entry(&list, &index)?
            .at_most(&self.entry(&high, &index)?);
        Ok(CodedChoice {
            range: Range {
                var: code,
                values: Values::From(needs.guard(Term::number(0)).limited()?),
            },
            list,
            is_within: Condition::all(&[indices], entry_is_within).limited()?,
        })
    }

    /// A number stands for a list of copies. What the end needs is added to `needs`.
    fn end_as_list(&mut self, end: Value, length: &Term, needs: &mut Needs) -> Result<List> {
        if let Value::List(list) = end {
            needs.extend(&list.needs);
            self.require(needs, Need::SameLength, list.length.equals(length))?;
            return Ok(list);
        }
        let number = end.into_term()?;
        self.require(needs, Need::Entries, number.equals(&number))?;
        Ok(List {
            needs: Needs::default(),
            length: length.clone(),
            index: self.scope.fresh("i"),
            entry: number,
            span: self.span.clone(),
        })
    }

    fn indices(&mut self, length: &Term) -> Range {
        Range {
            var: self.scope.fresh("i"),
            values: Values::Between(Term::number(1), length.clone()),
        }
    }
}

impl Scope {
    /// Reads text as a game file has it, with lists in place of codes.
    pub fn with_lists<T>(&mut self, read: impl FnOnce(&mut Scope) -> T) -> T {
        let coding = self.coding;
        if coding == Coding::InEvidence {
            self.coding = Coding::InTrees;
        }
        let result = read(self);
        self.coding = coding;
        result
    }

    /// Lets the name of the variable stand for the list of this length that it holds. The span is where it is declared.
    pub fn show_as_list(&mut self, code: Var, length: &Term, span: &Span) -> Result<()> {
        let list = Lists { scope: self, span }.decoded(code, length);
        let name = self.name(code).to_owned();
        self.define(&name, Meaning::value(Value::List(list)))
            .map_err(|error| error.pointing(Some(span)))
    }
}
