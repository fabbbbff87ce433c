//! Terms that are the least value with some property: `least` and `mex`.
//!
//! A condition on such a term says that some value has the property, that none below it does, and that the condition
//! holds of that value. Where there is no such value the term is undefined, and the condition comes out false. An
//! obligation allows that, since the terms which matter have to be shown to be defined.

use mexcheck_language::tree::{
    Collection, Collector, Condition, Range, Term, TermKind, Values, Var,
};
use std::slice;

pub(super) struct LeastValue {
    range: Range,
    property: Condition,
}

/// The first such term among these and their operands: outermost, and then leftmost.
pub(super) fn first_in(terms: &[Term]) -> Option<&Term> {
    terms.iter().find_map(first_within)
}

fn first_within(term: &Term) -> Option<&Term> {
    match term.kind() {
        TermKind::Least(..)
        | TermKind::Collect(Collection {
            collector: Collector::Mex,
            ..
        }) => Some(term),
        TermKind::Binary(_, a, b) => first_within(a).or_else(|| first_within(b)),
        TermKind::Unary(_, a) => first_within(a),
        TermKind::Call(_, arguments) => first_in(arguments),
        _ => None,
    }
}

impl LeastValue {
    /// For a term that [`first_in`] has found. A `mex` needs the new variable.
    pub fn of(term: &Term, new: Var) -> Option<LeastValue> {
        match term.kind() {
            TermKind::Least(range, property) => Some(LeastValue {
                range: range.clone(),
                property: property.clone(),
            }),
            TermKind::Collect(set) => {
                let is_a_member = Condition::or(
                    set.members
                        .iter()
                        .map(|member| member.equals(&Term::var(new))),
                );
                let is_reached = Condition::exists(
                    &set.ranges,
                    Condition::and([set.condition.clone(), is_a_member]),
                );
                Some(LeastValue {
                    range: Range {
                        var: new,
                        values: Values::From(Term::number(0)),
                    },
                    property: !is_reached,
                })
            }
            _ => None,
        }
    }

    /// The least value exists, and satisfies the condition. That has the new variable `value` in the term's place.
    ///
    /// The term's own variable may also be free in the condition, so it cannot serve as `value`.
    pub fn satisfies(self, value: Var, condition: Condition) -> Condition {
        let own = self.range.var;
        let at_value = Range {
            var: own,
            values: Values::Among(vec![Term::var(value)]),
        };
        let has_property = Condition::exists(&[at_value], self.property.clone());

        let is_below = !Term::var(value).at_most(&Term::var(own));
        let lower_has_it = Condition::exists(
            slice::from_ref(&self.range),
            Condition::and([is_below, self.property]),
        );

        let candidates = Range {
            var: value,
            values: self.range.values,
        };
        Condition::exists(
            &[candidates],
            Condition::and([has_property, !lower_has_it, condition]),
        )
    }
}
