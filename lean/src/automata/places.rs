//! Formulas whose variables are places in the environment, as in `Mexcert/Substitution.lean`.
//!
//! The library compares the formulas of two steps as trees, so these functions have to give just the trees that it does.

use crate::data::Layout;
use crate::syntax::{Formula, Range, Term};
use mexcheck_language::tree::Var;

/// What to put for a variable, given the variables of the binders around it, from the outermost.
type Replace<'a> = &'a dyn Fn(Var, &[Var]) -> Term;

fn map_term(term: &Term, bound: &[Var], replace: Replace) -> Term {
    let inner = |term: &Term| Box::new(map_term(term, bound, replace));
    match term {
        Term::Number(_) => term.clone(),
        Term::Var(var) => replace(*var, bound),
        Term::Apply(operation, arguments) => {
            Term::Apply(*operation, map_terms(arguments, bound, replace))
        }
        Term::If(test, yes, no) => Term::If(
            Box::new(map_formula(test, bound, replace)),
            inner(yes),
            inner(no),
        ),
        Term::Pick(pick, range, body) => {
            let body = map_formula(body, &[bound, &[range.var]].concat(), replace);
            Term::Pick(*pick, map_range(range, bound, replace), Box::new(body))
        }
        Term::Shaped(shape, at) => Term::Shaped(shape.clone(), map_terms(at, bound, replace)),
        Term::Recur(function, at) => Term::Recur(function.clone(), map_terms(at, bound, replace)),
        Term::Sibling(index, at) => Term::Sibling(*index, map_terms(at, bound, replace)),
        Term::Fold(fold, range, body) => {
            let body = map_term(body, &[bound, &[range.var]].concat(), replace);
            Term::Fold(*fold, map_range(range, bound, replace), Box::new(body))
        }
        Term::Grundy(at) => Term::Grundy(map_terms(at, bound, replace)),
    }
}

fn map_terms(terms: &[Term], bound: &[Var], replace: Replace) -> Vec<Term> {
    terms
        .iter()
        .map(|term| map_term(term, bound, replace))
        .collect()
}

fn map_range(range: &Range, bound: &[Var], replace: Replace) -> Range {
    Range {
        var: 0,
        kind: range.kind,
        ends: map_terms(&range.ends, bound, replace),
    }
}

fn map_formula(formula: &Formula, bound: &[Var], replace: Replace) -> Formula {
    let inner = |formula: &Formula| Box::new(map_formula(formula, bound, replace));
    match formula {
        Formula::Truth(_) => formula.clone(),
        Formula::Compare(relation, a, b) => Formula::Compare(
            *relation,
            map_term(a, bound, replace),
            map_term(b, bound, replace),
        ),
        Formula::Not(a) => Formula::Not(inner(a)),
        Formula::Connect(connective, a, b) => Formula::Connect(*connective, inner(a), inner(b)),
        Formula::If(test, yes, no) => Formula::If(inner(test), inner(yes), inner(no)),
        Formula::Quantify(quantifier, range, body) => {
            let body = map_formula(body, &[bound, &[range.var]].concat(), replace);
            Formula::Quantify(
                *quantifier,
                map_range(range, bound, replace),
                Box::new(body),
            )
        }
        Formula::Atom(predicate, at) => Formula::Atom(*predicate, map_terms(at, bound, replace)),
    }
}

/// A formula with named variables, in this layout.
pub fn formula_in(formula: &Formula, layout: &Layout) -> Formula {
    map_formula(formula, &[], &|var, bound| {
        let layout = bound
            .iter()
            .fold(layout.clone(), |outer, var| outer.under(*var));
        layout.meaning(var)
    })
}

/// The term under so many more binders.
pub fn lift(term: &Term, count: usize) -> Term {
    map_term(term, &[], &|place, bound| {
        Term::Var(if place < bound.len() {
            place
        } else {
            place + count
        })
    })
}

/// Puts the term for the first variable. The later ones stand for those from the place `rest` on.
pub fn substitute(formula: &Formula, term: &Term, rest: usize) -> Formula {
    map_formula(
        formula,
        &[],
        &|place, bound| match place.checked_sub(bound.len()) {
            None => Term::Var(place),
            Some(0) => lift(term, bound.len()),
            Some(_) => Term::Var(place - 1 + rest),
        },
    )
}
