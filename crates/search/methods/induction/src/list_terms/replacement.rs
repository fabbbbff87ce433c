//! Lists that are built from another by replacing a few entries, as `x[i := u, j := v]` is.

use super::fold::{Fold, as_entry};
use mexcert_problem::formulas::terms;
use mexcert_problem::linear::simplify;
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::meaning::{Scope, entry_of_code};
use mexcheck_language::tree::{
    Collection, Collector, Condition, ConditionKind, Part, Range, Term, TermKind, Values, Var,
};
use mexcheck_language::walk::Walk;
use std::slice;

#[derive(Clone, Debug)]
pub struct Replacement {
    pub length: Term,
    /// The variable of the range that builds the list.
    pub index: Var,
    /// The variable of the range that finds an entry of the sorted list.
    pub value: Var,
    /// The last one comes first, as it overrides the others.
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug)]
pub struct Change {
    pub place: Term,
    pub entry: Term,
}

/// The code of the list that has this entry at each index from 1 to the length.
pub fn code_over(index: Var, length: &Term, entry: Term) -> Term {
    Term::new(TermKind::Collect(Collection {
        collector: Collector::Code,
        ranges: vec![Range {
            var: index,
            values: Values::Between(Term::number(1), length.clone()),
        }],
        condition: Condition::truth(true),
        members: vec![entry],
    }))
}

/// The index, the length and the entry, if the term builds a list.
pub fn as_code(term: &Term) -> Option<(Var, &Term, &Term)> {
    let TermKind::Collect(set) = term.kind() else {
        return None;
    };
    match (set.collector, &set.ranges[..], &set.members[..]) {
        (
            Collector::Code,
            [
                Range {
                    var,
                    values: Values::Between(_, length),
                },
            ],
            [entry],
        ) => Some((*var, length, entry)),
        _ => None,
    }
}

/// One for each length and number of changes in the formulas, with new variables for the places and the entries.
pub fn replacements_in<'a>(
    formulas: impl IntoIterator<Item = Part<'a>>,
    scope: &mut Scope,
) -> Vec<Replacement> {
    let mut found: Vec<Replacement> = Vec::new();
    for (index, length, entry) in terms(formulas).filter_map(as_code) {
        if let Some((replacement, _)) = Replacement::with_entry(index, length, entry)
            && !found.iter().any(|other| other.is_like(&replacement))
        {
            found.push(replacement.with_variables(scope));
        }
    }
    found
}

impl Replacement {
    /// The replacement that has this entry at the index, and the code that it starts from.
    pub fn with_entry(index: Var, length: &Term, mut entry: &Term) -> Option<(Replacement, Term)> {
        let mut changes = Vec::new();
        while let TermKind::If(test, new, old) = entry.kind() {
            let ConditionKind::Equal(here, place) = test.kind() else {
                return None;
            };
            if here.as_var() != Some(index) || place.mentions(&[index]) || new.mentions(&[index]) {
                return None;
            }
            changes.push(Change {
                place: place.clone(),
                entry: new.clone(),
            });
            entry = old;
        }
        let (code, place) = as_entry(entry)?;
        let replacement = Replacement {
            length: length.clone(),
            index,
            value: index,
            changes,
        };
        let is_one = place.as_var() == Some(index) && !replacement.changes.is_empty();
        is_one.then(|| (replacement, code.clone()))
    }

    pub fn is_like(&self, other: &Replacement) -> bool {
        self.length == other.length && self.changes.len() == other.changes.len()
    }

    pub fn with_variables(mut self, scope: &mut Scope) -> Replacement {
        self.index = scope.fresh("i");
        self.value = scope.fresh("v");
        for change in &mut self.changes {
            change.place = Term::var(scope.fresh("place"));
            change.entry = Term::var(scope.fresh("new"));
        }
        self
    }

    /// The entry at an index, once the changes are made to this list.
    pub fn entry(&self, list: &Term, index: &Term) -> Term {
        let mut entry = entry_of_code(list.clone(), index.clone());
        for change in self.changes.iter().rev() {
            entry = Term::if_else(index.equals(&change.place), change.entry.clone(), entry);
        }
        entry
    }

    /// The code of the list with the changes made.
    pub fn applied_to(&self, list: &Term) -> Term {
        code_over(
            self.index,
            &self.length,
            self.entry(list, &Term::var(self.index)),
        )
    }

    /// The indices of the members that read a changed entry. There are none to name if a place cannot be solved for,
    /// or if any member may read it.
    pub fn affected(&self, fold: &Fold) -> Option<Vec<Term>> {
        if fold.reads_elsewhere() {
            return None;
        }
        let mut indices = Vec::new();
        for place in fold.places() {
            let at = |index| {
                simplify(&place.substitute(&[fold.index], slice::from_ref(&Term::number(index))))
            };
            let start = at(0);
            let step = simplify(&(at(1) - start.clone())).as_number()?;
            if step.abs() != 1 || place.has_term(|kind| !is_linear(kind)) {
                return None;
            }
            for change in &self.changes {
                let distance = change.place.clone() - start.clone();
                let index = simplify(&(Term::number(step) * distance));
                if !indices.contains(&index) {
                    indices.push(index);
                }
            }
        }
        Some(indices)
    }
}

fn is_linear(kind: &TermKind) -> bool {
    matches!(
        kind,
        TermKind::Number(_) | TermKind::Var(_) | TermKind::Binary(Binary::Add | Binary::Sub, ..)
    )
}

/// The members at these indices, joined. One counts only if it lies in the fold up to `high`, and only once.
pub fn members_at(fold: &Fold, indices: &[Term], list: &Term, high: &Term) -> Term {
    let mut members = Vec::new();
    for (place, index) in indices.iter().enumerate() {
        let mut counts = vec![fold.low.at_most(index), index.at_most(high)];
        counts.extend(
            indices[..place]
                .iter()
                .map(|earlier| !earlier.equals(index)),
        );
        let member = fold.member_of(list, index);
        members.push(Term::if_else(
            Condition::and(counts),
            member,
            Term::number(0),
        ));
    }
    let joined = members.into_iter().reduce(|a, b| fold.join(a, b));
    joined.unwrap_or_else(|| Term::number(0))
}
