//! The terms that `sorted(x[i := u])` stands for where the length is open.

use super::fold::{Fold, indicator};
use super::replacement::{Replacement, code_over};
use mexcert_problem::formulas::terms;
use mexcheck_language::tree::{
    Collection, Collector, Condition, ConditionKind, Part, Range, Term, TermKind, Values, Var,
};

/// The replacement of one entry whose result the formulas sort, if there is one.
pub fn sorted_replacement<'a>(formulas: impl IntoIterator<Item = Part<'a>>) -> Option<Replacement> {
    let (replacement, _) = terms(formulas).find_map(as_sorted_entry)?;
    Some(replacement)
}

/// If the term is an entry of such a sorted list: the replacement, and the code that it starts from.
pub fn as_sorted_entry(term: &Term) -> Option<(Replacement, Term)> {
    let TermKind::Least(values, _) = term.kind() else {
        return None;
    };
    let Values::From(start) = &values.values else {
        return None;
    };
    let TermKind::Collect(set) = start.kind() else {
        return None;
    };
    let (Collector::Min, [range], [member]) = (set.collector, &set.ranges[..], &set.members[..])
    else {
        return None;
    };
    let Values::Between(_, length) = &range.values else {
        return None;
    };
    Replacement::with_entry(range.var, length, member)
        .filter(|(replacement, _)| replacement.changes.len() == 1)
}

/// Whether the fold is the count that finds an entry of a sorted list.
pub fn is_rank(fold: &Fold) -> bool {
    let TermKind::If(test, ..) = fold.member.kind() else {
        return false;
    };
    matches!(test.kind(), ConditionKind::AtMost(entry, _)
        if Replacement::with_entry(fold.index, &fold.high, entry).is_some())
}

fn indices(replacement: &Replacement, high: &Term) -> Range {
    Range {
        var: replacement.index,
        values: Values::Between(Term::number(1), high.clone()),
    }
}

pub fn least_entry(replacement: &Replacement, list: &Term) -> Term {
    Term::new(TermKind::Collect(Collection {
        collector: Collector::Min,
        ranges: vec![indices(replacement, &replacement.length)],
        condition: Condition::truth(true),
        members: vec![replacement.entry(list, &Term::var(replacement.index))],
    }))
}

/// How many of the entries up to `high` are at most the value.
pub fn rank(replacement: &Replacement, list: &Term, high: &Term, value: &Term) -> Term {
    let entry = replacement.entry(list, &Term::var(replacement.index));
    Term::new(TermKind::Sum(
        indices(replacement, high),
        indicator(entry.at_most(value)),
    ))
}

pub fn entry(replacement: &Replacement, list: &Term, index: &Term) -> Term {
    let values = Range {
        var: replacement.value,
        values: Values::From(least_entry(replacement, list)),
    };
    let rank = rank(
        replacement,
        list,
        &replacement.length,
        &Term::var(values.var),
    );
    Term::new(TermKind::Least(values, index.at_most(&rank)))
}

/// The code of the sorted list, whose range has this variable.
pub fn code(replacement: &Replacement, list: &Term, index: Var) -> Term {
    code_over(
        index,
        &replacement.length,
        entry(replacement, list, &Term::var(index)),
    )
}
