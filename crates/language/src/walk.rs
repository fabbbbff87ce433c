//! Looking through trees, and rebuilding them.

use crate::tree::{
    Collection, Condition, ConditionKind, Kind, Part, Range, Term, TermKind, Tree, Values, Var,
};

impl<'a> Part<'a> {
    /// The trees directly below this one, from the left.
    pub fn parts(self) -> Vec<Part<'a>> {
        match self {
            Part::Term(term) => term.kind().parts(),
            Part::Condition(condition) => condition.kind().parts(),
        }
    }

    pub fn size(self) -> u64 {
        match self {
            Part::Term(term) => term.size(),
            Part::Condition(condition) => condition.size(),
        }
    }

    /// Whether this tree or any below it passes the test.
    pub fn any(self, test: &mut dyn FnMut(Part<'a>) -> bool) -> bool {
        test(self) || self.parts().into_iter().any(|part| part.any(test))
    }
}

/// What to put in place of each term and each condition, once the trees below it have been rewritten.
#[derive(Clone, Copy)]
pub struct Rewriting<'a> {
    pub term: &'a dyn Fn(Term) -> Term,
    pub condition: &'a dyn Fn(Condition) -> Condition,
}

/// The walks that terms and conditions share.
pub trait Walk: Clone {
    fn as_part(&self) -> Part<'_>;

    /// Rebuilds the tree from the leaves up.
    fn rewrite(&self, how: Rewriting) -> Self;

    fn rewrite_terms(&self, term: impl Fn(Term) -> Term) -> Self {
        self.rewrite(Rewriting {
            term: &term,
            condition: &|condition| condition,
        })
    }

    fn rewrite_conditions(&self, condition: impl Fn(Condition) -> Condition) -> Self {
        self.rewrite(Rewriting {
            term: &|term| term,
            condition: &condition,
        })
    }

    /// Replaces the variables by the terms, all at once.
    fn substitute(&self, vars: &[Var], terms: &[Term]) -> Self {
        if vars.is_empty() {
            return self.clone();
        }
        self.rewrite_terms(|term| {
            let Some(var) = term.as_var() else {
                return term;
            };
            match vars.iter().position(|other| *other == var) {
                Some(index) => terms[index].clone(),
                None => term,
            }
        })
    }

    /// Whether some term in the tree, the whole included, passes the test.
    fn has_term(&self, test: impl Fn(&TermKind) -> bool) -> bool {
        self.as_part()
            .any(&mut |part| matches!(part, Part::Term(term) if test(term.kind())))
    }

    /// Whether some condition in the tree, the whole included, passes the test.
    fn has_condition(&self, test: impl Fn(&ConditionKind) -> bool) -> bool {
        self.as_part()
            .any(&mut |part| matches!(part, Part::Condition(condition) if test(condition.kind())))
    }

    /// Whether any of the variables occurs.
    fn mentions(&self, vars: &[Var]) -> bool {
        self.has_term(|kind| matches!(kind, TermKind::Var(var) if vars.contains(var)))
    }

    fn mentions_grundy(&self) -> bool {
        self.has_term(|kind| matches!(kind, TermKind::Grundy(_)))
    }

    /// Whether `P`, `N` or `grundy` occurs.
    fn consults(&self) -> bool {
        self.mentions_grundy() || self.has_condition(|kind| matches!(kind, ConditionKind::P(_)))
    }
}

impl Walk for Term {
    fn as_part(&self) -> Part<'_> {
        Part::Term(self)
    }

    fn rewrite(&self, how: Rewriting) -> Term {
        let kind = match self.kind() {
            TermKind::Number(_) | TermKind::Var(_) => return (how.term)(self.clone()),
            TermKind::Unary(op, a) => TermKind::Unary(*op, a.rewrite(how)),
            TermKind::Binary(op, a, b) => TermKind::Binary(*op, a.rewrite(how), b.rewrite(how)),
            TermKind::If(test, yes, no) => {
                TermKind::If(test.rewrite(how), yes.rewrite(how), no.rewrite(how))
            }
            TermKind::Sum(range, body) => TermKind::Sum(range.rewrite(how), body.rewrite(how)),
            TermKind::Grundy(at) => TermKind::Grundy(rewrite_each(at, how)),
            TermKind::Least(range, body) => TermKind::Least(range.rewrite(how), body.rewrite(how)),
            TermKind::Call(function, arguments) => {
                TermKind::Call(function.clone(), rewrite_each(arguments, how))
            }
            TermKind::Provided(need, condition, term) => {
                TermKind::Provided(*need, condition.rewrite(how), term.rewrite(how))
            }
            TermKind::Collect(collection) => TermKind::Collect(Collection {
                collector: collection.collector,
                ranges: collection
                    .ranges
                    .iter()
                    .map(|range| range.rewrite(how))
                    .collect(),
                condition: collection.condition.rewrite(how),
                members: rewrite_each(&collection.members, how),
            }),
        };
        (how.term)(rebuilt(self, kind))
    }
}

impl Walk for Condition {
    fn as_part(&self) -> Part<'_> {
        Part::Condition(self)
    }

    fn rewrite(&self, how: Rewriting) -> Condition {
        let kind = match self.kind() {
            ConditionKind::Truth(_) => return (how.condition)(self.clone()),
            ConditionKind::Equal(a, b) => ConditionKind::Equal(a.rewrite(how), b.rewrite(how)),
            ConditionKind::AtMost(a, b) => ConditionKind::AtMost(a.rewrite(how), b.rewrite(how)),
            ConditionKind::Not(inner) => ConditionKind::Not(inner.rewrite(how)),
            ConditionKind::And(parts) => ConditionKind::And(rewrite_each(parts, how)),
            ConditionKind::Or(parts) => ConditionKind::Or(rewrite_each(parts, how)),
            ConditionKind::Iff(a, b) => ConditionKind::Iff(a.rewrite(how), b.rewrite(how)),
            ConditionKind::If(test, yes, no) => {
                ConditionKind::If(test.rewrite(how), yes.rewrite(how), no.rewrite(how))
            }
            ConditionKind::Exists(range, body) => {
                ConditionKind::Exists(range.rewrite(how), body.rewrite(how))
            }
            ConditionKind::P(at) => ConditionKind::P(rewrite_each(at, how)),
            ConditionKind::Given(index, at) => ConditionKind::Given(*index, rewrite_each(at, how)),
        };
        (how.condition)(rebuilt(self, kind))
    }
}

impl Range {
    /// Rewrites the ends or the members.
    pub fn rewrite(&self, how: Rewriting) -> Range {
        let values = match &self.values {
            Values::Between(low, high) => Values::Between(low.rewrite(how), high.rewrite(how)),
            Values::From(low) => Values::From(low.rewrite(how)),
            Values::Among(members) => Values::Among(rewrite_each(members, how)),
        };
        Range {
            var: self.var,
            values,
        }
    }
}

fn rewrite_each<T: Walk>(trees: &[T], how: Rewriting) -> Vec<T> {
    trees.iter().map(|tree| tree.rewrite(how)).collect()
}

/// A tree that has not changed stays shared, and one that has keeps its text.
fn rebuilt<K: Kind>(old: &Tree<K>, kind: K) -> Tree<K> {
    if kind == *old.kind() {
        return old.clone();
    }
    Tree::with_span(kind, old.span().cloned())
}
