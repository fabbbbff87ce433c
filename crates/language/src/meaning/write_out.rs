//! Writes out what ranges over the indices of a list, so that a game on five heaps is a game on five coordinates.
//!
//! A range is **unrolled** if its variable is used as an index, and its ends are numerals with few values between them.
//! Whatever is then constant is worked out. Unlike folding, this keeps both the value of a formula and where it is
//! defined.

use super::scope::Scope;
use crate::arithmetic::{Binary, Int};
use crate::error::{Need, Result};
use crate::fold::{fold_condition, fold_term};
use crate::game::Move;
use crate::syntax::MAX_ITEMS;
use crate::tree::{
    Collection, Collector, Condition, ConditionKind, Kind, Part, Range, Term, TermKind, Tree,
    Values, Var,
};
use crate::walk::Walk;

pub(super) struct Writer<'a> {
    scope: &'a mut Scope,
    /// The variables of the ranges around the current formula, innermost last, with a value for each unrolled one.
    bound: Vec<(Var, Option<Int>)>,
}

/// One way to give values to the ranges that are unrolled.
struct Unrolling {
    bound: Vec<(Var, Option<Int>)>,
    /// The other ranges, written out.
    kept: Vec<Range>,
}

impl<'a> Writer<'a> {
    pub fn new(scope: &'a mut Scope) -> Writer<'a> {
        Writer {
            scope,
            bound: Vec::new(),
        }
    }

    /// A writer that puts the value in place of the variable.
    pub fn with_value(scope: &'a mut Scope, var: Var, value: Int) -> Writer<'a> {
        Writer {
            scope,
            bound: vec![(var, Some(value))],
        }
    }

    pub fn term(&mut self, term: &Term) -> Result<Term> {
        self.scope.count_expansion(1)?;
        let kind = match term.kind() {
            TermKind::Number(_) => return Ok(term.clone()),
            TermKind::Var(var) => {
                return Ok(self
                    .value_of(*var)
                    .map_or_else(|| term.clone(), Term::number));
            }
            TermKind::Unary(op, a) => TermKind::Unary(*op, self.term(a)?),
            TermKind::Binary(op, a, b) => TermKind::Binary(*op, self.term(a)?, self.term(b)?),
            TermKind::If(test, yes, no) => {
                return self.if_else(term, test, [yes, no], Writer::term, TermKind::If);
            }
            TermKind::Sum(range, body) => return self.sum(term, range, body),
            TermKind::Collect(collection) => return self.collection(term, collection),
            TermKind::Least(range, body) => TermKind::Least(
                self.range(range)?,
                self.under(range.var, None, |w| w.condition(body))?,
            ),
            TermKind::Call(function, arguments) => {
                TermKind::Call(function.clone(), self.terms(arguments)?)
            }
            TermKind::Grundy(at) => TermKind::Grundy(self.terms(at)?),
            TermKind::Provided(need, condition, inner) => {
                let condition = self.condition(condition)?;
                let inner = self.term(inner)?;
                if condition.as_truth() == Some(true) {
                    return Ok(inner);
                }
                return like(term, TermKind::Provided(*need, condition, inner));
            }
        };
        // Folding changes these nodes only if their arguments are numerals at which they are defined.
        Ok(fold_term(like(term, kind)?))
    }

    fn terms(&mut self, terms: &[Term]) -> Result<Vec<Term>> {
        terms.iter().map(|term| self.term(term)).collect()
    }

    pub fn condition(&mut self, condition: &Condition) -> Result<Condition> {
        self.scope.count_expansion(1)?;
        let kind = match condition.kind() {
            ConditionKind::Truth(_) => return Ok(condition.clone()),
            ConditionKind::Equal(a, b) => ConditionKind::Equal(self.term(a)?, self.term(b)?),
            ConditionKind::AtMost(a, b) => ConditionKind::AtMost(self.term(a)?, self.term(b)?),
            ConditionKind::Not(inner) => ConditionKind::Not(self.condition(inner)?),
            ConditionKind::Iff(a, b) => ConditionKind::Iff(self.condition(a)?, self.condition(b)?),
            ConditionKind::P(at) => ConditionKind::P(self.terms(at)?),
            ConditionKind::Given(number, at) => ConditionKind::Given(*number, self.terms(at)?),
            ConditionKind::And(parts) => {
                return self.junction(condition, false, parts.iter(), Writer::condition);
            }
            ConditionKind::Or(parts) => {
                return self.junction(condition, true, parts.iter(), Writer::condition);
            }
            ConditionKind::Exists(range, body) => return self.exists(condition, range, body),
            ConditionKind::If(test, yes, no) => {
                return self.if_else(
                    condition,
                    test,
                    [yes, no],
                    Writer::condition,
                    ConditionKind::If,
                );
            }
        };
        // Folding would make `a = a` true even where a is undefined.
        let written = like(condition, kind)?;
        let folded = fold_condition(written.clone());
        let is_settled = folded.as_truth().is_some() && self.is_total(written.as_part());
        Ok(if is_settled { folded } else { written })
    }

    /// One move for each way to unroll its ranges.
    pub fn game_move(&mut self, written: &Move) -> Result<Vec<Move>> {
        let mut users = vec![Part::Condition(&written.condition)];
        users.extend(written.parts.iter().flatten().map(Part::Term));
        let mut moves = Vec::new();
        for Unrolling { bound, kept } in self.unrollings(&written.ranges, &users)? {
            let mut writer = Writer {
                scope: self.scope,
                bound,
            };
            let condition = writer.condition(&written.condition)?;
            let parts = written
                .parts
                .iter()
                .map(|part| writer.terms(part))
                .collect::<Result<_>>()?;
            moves.push(Move {
                parts,
                ranges: kept,
                condition,
                declared: written.declared,
            });
        }
        Ok(moves)
    }

    fn value_of(&self, var: Var) -> Option<Int> {
        self.bound
            .iter()
            .rfind(|(other, _)| *other == var)
            .and_then(|(_, value)| *value)
    }

    /// Writes something out inside a range.
    fn under<T>(
        &mut self,
        var: Var,
        value: Option<Int>,
        write: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.bound.push((var, value));
        let written = write(self);
        self.bound.pop();
        written
    }

    fn range(&mut self, range: &Range) -> Result<Range> {
        let values = match &range.values {
            Values::Between(low, high) => Values::Between(self.term(low)?, self.term(high)?),
            Values::From(low) => Values::From(self.term(low)?),
            Values::Among(members) => Values::Among(self.terms(members)?),
        };
        Ok(Range {
            var: range.var,
            values,
        })
    }

    fn if_else<K: Kind>(
        &mut self,
        whole: &Tree<K>,
        test: &Condition,
        [yes, no]: [&Tree<K>; 2],
        write: fn(&mut Self, &Tree<K>) -> Result<Tree<K>>,
        join: fn(Condition, Tree<K>, Tree<K>) -> K,
    ) -> Result<Tree<K>> {
        let test = self.condition(test)?;
        if let Some(truth) = test.as_truth() {
            return write(self, if truth { yes } else { no });
        }
        let yes = write(self, yes)?;
        let no = write(self, no)?;
        if yes == no && self.is_total(test.as_part()) {
            return Ok(yes);
        }
        like(whole, join(test, yes, no))
    }

    /// `or` if `decisive` is true, and else `and`. Evaluation ends at a decisive part, but does reach those before it.
    fn junction<T>(
        &mut self,
        whole: &Condition,
        decisive: bool,
        items: impl Iterator<Item = T>,
        write: impl Fn(&mut Self, T) -> Result<Condition>,
    ) -> Result<Condition> {
        let mut parts = Vec::new();
        for item in items {
            let part = write(self, item)?;
            let truth = part.as_truth();
            if truth != Some(!decisive) {
                parts.push(part);
            }
            if truth == Some(decisive) {
                break;
            }
        }
        match parts.len() {
            0 => Ok(Condition::truth(!decisive)),
            1 => Ok(parts.remove(0)),
            _ if decisive => like(whole, ConditionKind::Or(parts)),
            _ => like(whole, ConditionKind::And(parts)),
        }
    }

    fn exists(&mut self, whole: &Condition, range: &Range, body: &Condition) -> Result<Condition> {
        let range = self.range(range)?;
        match self.unrolled_values(&range, &[body.as_part()])? {
            Some(values) => self.junction(whole, true, values.into_iter(), |writer, value| {
                writer.under(range.var, Some(value), |writer| writer.condition(body))
            }),
            None => {
                let body = self.under(range.var, None, |writer| writer.condition(body))?;
                like(whole, ConditionKind::Exists(range, body))
            }
        }
    }

    fn sum(&mut self, whole: &Term, range: &Range, body: &Term) -> Result<Term> {
        let range = self.range(range)?;
        let Some(values) = self.unrolled_values(&range, &[body.as_part()])? else {
            let body = self.under(range.var, None, |writer| writer.term(body))?;
            return like(whole, TermKind::Sum(range, body));
        };
        let mut summands = Vec::new();
        for value in values {
            summands.push(self.under(range.var, Some(value), |writer| writer.term(body))?);
        }
        joined(whole, Binary::Add, summands)
    }

    /// A collection is written out only if all its ranges unroll, it has no condition, and it is not a `mex`.
    fn collection(&mut self, whole: &Term, collection: &Collection) -> Result<Term> {
        let users: Vec<Part> = collection.members.iter().map(Part::Term).collect();
        let unrollings = self.unrollings(&collection.ranges, &users)?;
        let all_unroll = unrollings.iter().all(|unrolling| unrolling.kept.is_empty());
        let op = match collection.collector {
            _ if !all_unroll || collection.condition.as_truth() != Some(true) => None,
            Collector::Xor => Some(Binary::Xor),
            Collector::Min if !unrollings.is_empty() => Some(Binary::Min),
            Collector::Max if !unrollings.is_empty() => Some(Binary::Max),
            _ => None,
        };
        let Some(op) = op else {
            return self.kept_collection(whole, collection);
        };
        let mut members = Vec::new();
        for Unrolling { bound, .. } in unrollings {
            members.extend(
                Writer {
                    scope: self.scope,
                    bound,
                }
                .terms(&collection.members)?,
            );
        }
        joined(whole, op, members)
    }

    fn kept_collection(&mut self, whole: &Term, collection: &Collection) -> Result<Term> {
        let mut inner = Writer {
            scope: self.scope,
            bound: self.bound.clone(),
        };
        let mut ranges = Vec::new();
        for range in &collection.ranges {
            ranges.push(inner.range(range)?);
            inner.bound.push((range.var, None));
        }
        let condition = inner.condition(&collection.condition)?;
        let members = inner.terms(&collection.members)?;
        like(
            whole,
            TermKind::Collect(Collection {
                collector: collection.collector,
                ranges,
                condition,
                members,
            }),
        )
    }

    /// Every way to give values to those of the ranges that are unrolled, in the lexicographic order.
    fn unrollings(&mut self, ranges: &[Range], users: &[Part]) -> Result<Vec<Unrolling>> {
        let mut so_far = vec![Unrolling {
            bound: self.bound.clone(),
            kept: Vec::new(),
        }];
        for (index, range) in ranges.iter().enumerate() {
            let mut users = users.to_vec();
            users.extend(
                ranges[index + 1..]
                    .iter()
                    .flat_map(Range::terms)
                    .map(Part::Term),
            );
            let mut longer = Vec::new();
            for Unrolling { bound, mut kept } in so_far {
                let mut writer = Writer {
                    scope: self.scope,
                    bound,
                };
                let range = writer.range(range)?;
                // An empty range stays behind a kept one, whose ends have to be defined all the same.
                let values = writer
                    .unrolled_values(&range, &users)?
                    .filter(|values| kept.is_empty() || !values.is_empty());
                let choices = match values {
                    Some(values) => values.into_iter().map(Some).collect(),
                    None => {
                        kept.push(range.clone());
                        vec![None]
                    }
                };
                for choice in choices {
                    let bound = [&writer.bound[..], &[(range.var, choice)]].concat();
                    writer.scope.count_expansion(bound.len() as u64)?;
                    longer.push(Unrolling {
                        bound,
                        kept: kept.clone(),
                    });
                }
            }
            so_far = longer;
        }
        Ok(so_far)
    }

    /// The values of a range that has been written out, if it is to be unrolled.
    fn unrolled_values(&mut self, range: &Range, users: &[Part]) -> Result<Option<Vec<Int>>> {
        let Values::Between(low, high) = &range.values else {
            return Ok(None);
        };
        let (Some(low), Some(high)) = (low.as_number(), high.as_number()) else {
            return Ok(None);
        };
        if high.saturating_sub(low) >= MAX_ITEMS as Int {
            return Ok(None);
        }
        self.scope
            .count_expansion(users.iter().map(|user| user.size() / 16).sum())?;
        let is_index = users.iter().any(|user| is_used_as_index(range.var, *user));
        Ok(is_index.then(|| (low..=high).collect()))
    }

    /// Whether the formula is defined everywhere, by its form alone.
    fn is_total(&self, formula: Part) -> bool {
        !formula.any(&mut |part| match part {
            Part::Term(term) => match term.kind() {
                TermKind::Number(_) | TermKind::If(..) => false,
                TermKind::Var(var) => self.scope.stands_for_any_term(*var),
                TermKind::Binary(op, _, right) => op
                    .least_right_argument()
                    .is_some_and(|least| right.as_number() < Some(least)),
                _ => true,
            },
            Part::Condition(condition) => {
                matches!(
                    condition.kind(),
                    ConditionKind::Exists(..) | ConditionKind::P(_) | ConditionKind::Given(..)
                )
            }
        })
    }
}

fn is_used_as_index(var: Var, formula: Part) -> bool {
    formula.any(&mut |part| match part {
        Part::Term(term) => matches!(term.kind(), TermKind::Provided(Need::Index, inside, _) if inside.mentions(&[var])),
        Part::Condition(_) => false,
    })
}

/// A node in place of another, with its text.
fn like<K: Kind>(old: &Tree<K>, kind: K) -> Result<Tree<K>> {
    Tree::with_span(kind, old.span().cloned()).limited()
}

/// The terms joined from the left, or 0 if there is none.
fn joined(whole: &Term, op: Binary, terms: Vec<Term>) -> Result<Term> {
    let mut terms = terms.into_iter();
    let mut so_far = terms.next().unwrap_or_else(|| Term::number(0));
    for term in terms {
        so_far = fold_term(like(whole, TermKind::Binary(op, so_far, term))?);
    }
    Ok(so_far)
}
