//! What each operation on lists means, in terms of lengths and entries.

use super::scope::{Coding, Scope};
use super::value::{List, Needed, Needs};
use super::write_out::Writer;
use crate::arithmetic::{Binary, Int};
use crate::error::{Need, Result};
use crate::span::Span;
use crate::tree::{Collection, Collector, Condition, Range, Term, TermKind, Values, Var};
use crate::walk::Walk;
use std::slice;

/// A list with at most so many entries is sorted with `min` and `max`, which every method can reason about.
const MAX_SORTED_BY_INSERTION: usize = 8;

/// Makes and takes apart lists, for one piece of text.
pub(super) struct Lists<'a> {
    pub scope: &'a mut Scope,
    pub span: &'a Span,
}

/// A condition that is true just where the term is defined, and undefined elsewhere.
fn is_defined(term: &Term) -> Condition {
    term.equals(term)
}

fn count(range: Range, condition: Condition) -> Term {
    Term::new(TermKind::Sum(
        range,
        Term::if_else(condition, Term::number(1), Term::number(0)),
    ))
}

impl Lists<'_> {
    /// Adds a need, unless it is plainly met.
    pub fn require(&mut self, needs: &mut Needs, need: Need, condition: Condition) -> Result<()> {
        let condition = Writer::new(self.scope).condition(&condition.limited()?)?;
        if condition.as_truth() != Some(true) {
            needs.0.push(Needed {
                need,
                condition,
                span: self.span.clone(),
            });
            needs.are_met().limited()?;
        }
        Ok(())
    }

    fn list(&mut self, needs: Needs, length: Term, index: Var, entry: Term) -> Result<List> {
        let length = Writer::new(self.scope).term(&length.limited()?)?;
        let list = List {
            needs,
            length,
            index,
            entry,
            span: self.span.clone(),
        };
        list.as_one_term().limited()?;
        Ok(list)
    }

    /// The length, if it is a numeral.
    pub fn fixed_length(&mut self, list: &List) -> Result<Option<usize>> {
        let length = Writer::new(self.scope).term(&list.length)?.as_number();
        Ok(length.and_then(|length| usize::try_from(length).ok()))
    }

    /// The entry at an index that is known to lie in the list.
    pub fn entry(&mut self, list: &List, index: &Term) -> Result<Term> {
        match index.as_number() {
            Some(number) => Writer::with_value(self.scope, list.index, number).term(&list.entry),
            None => {
                self.scope.count_expansion(list.entry.size())?;
                list.entry
                    .substitute(&[list.index], slice::from_ref(index))
                    .limited()
            }
        }
    }

    /// The first so many entries.
    pub fn entries(&mut self, list: &List, length: usize) -> Result<Vec<Term>> {
        (1..=length)
            .map(|index| self.entry(list, &Term::number(index as Int)))
            .collect()
    }

    /// `L[i]`, for a list that is known to be defined.
    pub fn checked_entry(&mut self, list: &List, index: &Term) -> Result<Term> {
        let mut needs = Needs::default();
        self.require(
            &mut needs,
            Need::Index,
            indices_of(list, list.index).contains(index),
        )?;
        Ok(needs.guard(self.entry(list, index)?))
    }

    /// `L[i]`
    pub fn at(&mut self, list: &List, index: &Term) -> Result<Term> {
        list.needs.guard(self.checked_entry(list, index)?).limited()
    }

    /// A new variable that goes through the indices, and the entry there. The list's needs are not part of either.
    pub fn each_entry(&mut self, list: &List) -> Result<(Range, Term)> {
        let range = indices_of(list, self.scope.fresh("i"));
        let entry = self.checked_entry(list, &Term::var(range.var))?;
        Ok((range, entry))
    }

    /// `[a, b, c]`
    pub fn written(&mut self, entries: &[Term]) -> Result<List> {
        let mut needs = Needs::default();
        self.require(
            &mut needs,
            Need::Entries,
            Condition::and(entries.iter().map(is_defined)),
        )?;
        self.of_defined_entries(needs, entries)
    }

    fn of_defined_entries(&mut self, needs: Needs, entries: &[Term]) -> Result<List> {
        let index = self.scope.fresh("i");
        self.list(
            needs,
            Term::number(entries.len() as Int),
            index,
            select(&Term::var(index), 1, entries),
        )
    }

    /// `[T for R]`
    pub fn comprehension(&mut self, range: &Range, entry: &Term) -> Result<List> {
        let index = self.scope.fresh("i");
        let (length, value) = match &range.values {
            // A derivation knows a fold by its very form, so the index should stay bare.
            Values::Between(low, high)
                if self.scope.coding != Coding::Absent && low.as_number() == Some(1) =>
            {
                let length = Term::binary(Binary::Max, high.clone(), Term::number(0));
                (length, Term::var(index))
            }
            Values::Between(low, high) => {
                let before = low.clone() - Term::number(1);
                let length =
                    Term::binary(Binary::Max, high.clone() - before.clone(), Term::number(0));
                (length, before + Term::var(index))
            }
            // The value with so many values at or below it.
            _ => {
                let value = Range {
                    var: self.scope.fresh("v"),
                    values: range.values.clone(),
                };
                let other = Range {
                    var: self.scope.fresh("w"),
                    values: range.values.clone(),
                };
                let rank = count(
                    other.clone(),
                    Term::var(other.var).at_most(&Term::var(value.var)),
                );
                let length = count(other, Condition::truth(true));
                (
                    length,
                    Term::new(TermKind::Least(value, rank.equals(&Term::var(index)))),
                )
            }
        };
        let mut needs = Needs::default();
        self.require(&mut needs, Need::Entries, is_defined(&length))?;
        let each_is_defined = Writer::new(self.scope).condition(&is_defined(entry).limited()?)?;
        if each_is_defined.as_truth() != Some(true) {
            self.require(
                &mut needs,
                Need::Entries,
                Condition::all(slice::from_ref(range), each_is_defined),
            )?;
        }
        self.list(
            needs,
            length,
            index,
            entry.substitute(&[range.var], &[value]),
        )
    }

    /// `L[i := u]`
    pub fn replaced(&mut self, list: &List, index: &Term, value: &Term) -> Result<List> {
        let mut needs = list.needs.clone();
        self.require(
            &mut needs,
            Need::Index,
            indices_of(list, list.index).contains(index),
        )?;
        self.require(&mut needs, Need::Entries, is_defined(value))?;
        let entry = Term::if_else(
            Term::var(list.index).equals(index),
            value.clone(),
            list.entry.clone(),
        );
        self.list(needs, list.length.clone(), list.index, entry)
    }

    /// `if C then L else M`
    pub fn chosen(&mut self, test: &Condition, yes: &List, no: &List) -> Result<List> {
        let mut needs = Needs::default();
        let branch_is_defined =
            Condition::if_else(test.clone(), yes.needs.are_met(), no.needs.are_met());
        self.require(&mut needs, Need::Entries, branch_is_defined)?;
        let mut length = yes.length.clone();
        if no.length != length {
            length = Term::if_else(test.clone(), length, no.length.clone());
        }
        let entry = Term::if_else(
            test.clone(),
            yes.entry.clone(),
            self.entry(no, &Term::var(yes.index))?,
        );
        self.list(needs, length, yes.index, entry)
    }

    /// `sorted(L)`
    pub fn sorted(&mut self, list: &List) -> Result<List> {
        if let Some(length) = self
            .fixed_length(list)?
            .filter(|length| *length <= MAX_SORTED_BY_INSERTION)
        {
            let entries = sorted_by_insertion(self.entries(list, length)?);
            return self.of_defined_entries(list.needs.clone(), &entries);
        }
        if self.scope.coding != Coding::Absent {
            return self.sorted_by_rank(list);
        }
        // Entry k is the least entry that has k entries or more at or below it.
        let index = self.scope.fresh("i");
        let (candidates, candidate) = self.each_entry(list)?;
        let (others, other) = self.each_entry(list)?;
        let condition = Term::var(index).at_most(&count(others, other.at_most(&candidate)));
        let least = Collection {
            collector: Collector::Min,
            ranges: vec![candidates],
            condition,
            members: vec![candidate],
        };
        self.list(
            list.needs.clone(),
            list.length.clone(),
            index,
            Term::new(TermKind::Collect(least)),
        )
    }

    /// The same in a form that text can write, as a derivation needs: entry k is the least number, from the least entry
    /// on, that has k entries or more at or below it.
    fn sorted_by_rank(&mut self, list: &List) -> Result<List> {
        let (indices, entry) = self.each_entry(list)?;
        let least_entry = Term::new(TermKind::Collect(Collection {
            collector: Collector::Min,
            ranges: vec![indices],
            condition: Condition::truth(true),
            members: vec![entry],
        }));
        let values = Range {
            var: self.scope.fresh("v"),
            values: Values::From(least_entry),
        };
        let index = self.scope.fresh("i");
        let (others, other) = self.each_entry(list)?;
        let rank = count(others, other.at_most(&Term::var(values.var)));
        let entry = Term::new(TermKind::Least(values, Term::var(index).at_most(&rank)));
        self.list(list.needs.clone(), list.length.clone(), index, entry)
    }

    /// `L = M`
    pub fn equal(&mut self, a: &List, b: &List) -> Result<Condition> {
        let (indices, entry) = self.each_entry(a)?;
        let other = self.entry(b, &Term::var(indices.var))?;
        let same_entries = Condition::all(&[indices], entry.equals(&other));
        Ok(Condition::and([
            a.needs.are_met(),
            b.needs.are_met(),
            a.length.equals(&b.length),
            same_entries,
        ]))
    }

    /// `L = sorted(L)`, in the form that every method can use: no entry is below the one before it.
    pub fn is_rising(&mut self, list: &List) -> Result<Condition> {
        let var = self.scope.fresh("i");
        let later = Range {
            var,
            values: Values::Between(Term::number(2), list.length.clone()),
        };
        let before = self.checked_entry(list, &(Term::var(var) - Term::number(1)))?;
        let entry = self.checked_entry(list, &Term::var(var))?;
        Ok(Condition::and([
            list.needs.are_met(),
            Condition::all(&[later], before.at_most(&entry)),
        ]))
    }
}

fn indices_of(list: &List, var: Var) -> Range {
    Range {
        var,
        values: Values::Between(Term::number(1), list.length.clone()),
    }
}

/// The entry at the index, where the first has the index `first`. It halves, so that a long list is not deep.
fn select(index: &Term, first: usize, entries: &[Term]) -> Term {
    match entries {
        [] => Term::number(0),
        [only] => only.clone(),
        _ => {
            let (lower, upper) = entries.split_at(entries.len() / 2);
            let is_lower = index.at_most(&Term::number((first + lower.len() - 1) as Int));
            Term::if_else(
                is_lower,
                select(index, first, lower),
                select(index, first + lower.len(), upper),
            )
        }
    }
}

/// Each entry in turn is put into the sorted ones before it: a place gets the new entry, held between its old
/// neighbour below and its old self.
fn sorted_by_insertion(entries: Vec<Term>) -> Vec<Term> {
    let mut sorted: Vec<Term> = Vec::new();
    for entry in entries {
        let mut longer = Vec::new();
        for place in 0..=sorted.len() {
            let mut term = entry.clone();
            if let Some(above) = sorted.get(place) {
                term = Term::binary(Binary::Min, above.clone(), term);
            }
            if place > 0 {
                term = Term::binary(Binary::Max, sorted[place - 1].clone(), term);
            }
            longer.push(term);
        }
        sorted = longer;
    }
    sorted
}
