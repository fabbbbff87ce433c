//! What a symbol that binds a variable means: a sum, a nim-sum, a least value, a test or a code.
//!
//! Each meaning is a condition on the symbol's arguments and its value, which is true at all integers. Where a minimum or
//! a `least` is undefined, it says nothing of the value. A symbol's variables are all distinct, so no substitution here
//! captures one.

use super::symbol::Symbol;
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::builtin::Builtin;
use mexcheck_language::fold::{and, fold_term, or};
use mexcheck_language::meaning::entry_of_code;
use mexcheck_language::tree::{
    Collection, Collector, Condition, Function, Range, Term, TermKind, Values, Var,
};
use mexcheck_language::walk::Walk;
use std::slice;

/// The variable that stands for the symbol's value in its meaning.
pub(super) fn value_var(symbol: &Symbol) -> Var {
    symbol.unused
}

/// P, `grundy` and other calls have none: what is known of them comes from axioms and lemmas.
pub(super) fn meaning(symbol: &Symbol) -> Option<Condition> {
    let value = Term::var(value_var(symbol));
    match symbol.body.kind() {
        TermKind::If(test, yes, no) => Some(Condition::if_else(
            test.clone(),
            value.equals(yes),
            value.equals(no),
        )),
        TermKind::Sum(range, body) => {
            let over = |range| Term::new(TermKind::Sum(range, body.clone()));
            fold(&value, Binary::Add, range, body, over)
        }
        TermKind::Least(range, body) => Some(least(&value, range, body)),
        TermKind::Collect(set) if set.ranges.iter().all(is_finite) => match set.collector {
            Collector::Xor => nim_sum(&value, set),
            Collector::Min => Some(extreme(&value, set, |member| value.at_most(member))),
            Collector::Max => Some(extreme(&value, set, |member| member.at_most(&value))),
            Collector::Mex => Some(mex(&value, set, value_var(symbol) + 1)),
            Collector::Code => code(&value, set),
        },
        TermKind::Call(Function::Builtin(Builtin::Entry), _) => {
            Some(Term::number(0).at_most(&value))
        }
        _ => None,
    }
}

fn is_finite(range: &Range) -> bool {
    !matches!(range.values, Values::From(_))
}

/// A sum or a nim-sum is that `over` all its values but the last, joined with the body at the last. Over nothing it is 0.
fn fold(
    value: &Term,
    join: Binary,
    range: &Range,
    body: &Term,
    over: impl Fn(Range) -> Term,
) -> Option<Condition> {
    let var = range.var;
    let with_last = |earlier: Term, last: &Term| {
        let term = body.substitute(&[var], slice::from_ref(last));
        value.equals(&Term::binary(join, earlier, term))
    };
    match &range.values {
        Values::Between(low, high) => {
            let values = Values::Between(low.clone(), high.clone() - Term::number(1));
            Some(Condition::if_else(
                low.at_most(high),
                with_last(over(Range { var, values }), high),
                value.equals(&Term::number(0)),
            ))
        }
        // A value that the set gives twice counts once.
        Values::Among(members) => {
            let (last, others) = members.split_last()?;
            if others.is_empty() {
                return Some(with_last(Term::number(0), last));
            }
            let values = Values::Among(others.to_vec());
            let earlier = Range { var, values };
            Some(Condition::if_else(
                earlier.contains(last),
                value.equals(&over(earlier.clone())),
                with_last(over(earlier), last),
            ))
        }
        Values::From(_) => None,
    }
}

/// Over several ranges, it is the nim-sum over the first of those over the others.
fn nim_sum(value: &Term, set: &Collection) -> Option<Condition> {
    let (first, others) = set.ranges.split_first()?;
    let over = |ranges: &[Range]| {
        Term::new(TermKind::Collect(Collection {
            ranges: ranges.to_vec(),
            ..set.clone()
        }))
    };
    let body = match (others, &set.members[..]) {
        ([], [member]) => fold_term(Term::if_else(
            set.condition.clone(),
            member.clone(),
            Term::number(0),
        )),
        ([], _) => return None,
        _ => over(others),
    };
    fold(value, Binary::Xor, first, &body, |range| {
        over(&[&[range], others].concat())
    })
}

/// If the body is true anywhere in the range, it is true at the value, and at nothing below it.
fn least(value: &Term, range: &Range, body: &Condition) -> Condition {
    let ranges = slice::from_ref(range);
    let is_witness = Condition::and([
        range.contains(value),
        body.substitute(&[range.var], slice::from_ref(value)),
    ]);
    let is_no_lower = body.clone().implies(value.at_most(&Term::var(range.var)));
    Condition::and([
        Condition::exists(ranges, body.clone()).implies(is_witness),
        Condition::all(ranges, is_no_lower),
    ])
}

/// A minimum or a maximum is a member if there is any, and `bounds` them all.
fn extreme(value: &Term, set: &Collection, bounds: impl Fn(&Term) -> Condition) -> Condition {
    let has_any = has_member(set, |_| Condition::truth(true));
    Condition::and([
        has_any.implies(has_member(set, |member| member.equals(value))),
        !has_member(set, |member| !bounds(member)),
    ])
}

/// The value is a natural number and no member, and each `smaller` natural number is a member.
fn mex(value: &Term, set: &Collection, smaller: Var) -> Condition {
    let below = Range {
        var: smaller,
        values: Values::Between(Term::number(0), value.clone() - Term::number(1)),
    };
    let is_member = has_member(set, |member| member.equals(&Term::var(smaller)));
    Condition::and([
        Term::number(0).at_most(value),
        !has_member(set, |member| member.equals(value)),
        Condition::all(&[below], is_member),
    ])
}

/// A code has the members as its first entries, unless one of them is negative. Then so is the code.
fn code(value: &Term, set: &Collection) -> Option<Condition> {
    let ([range], [member]) = (&set.ranges[..], &set.members[..]) else {
        return None;
    };
    let (Values::Between(low, _), Some(true)) = (&range.values, set.condition.as_truth()) else {
        return None;
    };
    let index = Term::var(range.var) - low.clone() + Term::number(1);
    let is_entry = entry_of_code(value.clone(), index).equals(member);
    let is_natural = |term| Term::number(0).at_most(term);
    Some(Condition::if_else(
        is_natural(value),
        Condition::all(&set.ranges, is_entry),
        Condition::exists(&set.ranges, !is_natural(member)),
    ))
}

fn has_member(set: &Collection, test: impl Fn(&Term) -> Condition) -> Condition {
    let passes = or(set.members.iter().map(test));
    Condition::exists(&set.ranges, and([set.condition.clone(), passes]))
}
