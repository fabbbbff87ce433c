//! Reads the lemmas that the user and the library state.

use super::stated::{StatedLemma, Wording};
use crate::derivation::{Advice, Instance};
use crate::names::name_like;
use mexcert_notation::{Excerpt, LIBRARY, Lemma as LemmaText, ProofItem, read_proof};
use mexcheck_language::error::Result;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Term, Var};
use mexcheck_language::walk::Walk;

/// Its variables are out of scope again afterwards. An error has its place in the user's file.
pub fn lemma(text: &LemmaText, scope: &mut Scope) -> Result<StatedLemma> {
    let vars = bind_each(&text.variables, scope)?;
    let mut premises = Vec::new();
    if let Some(premise) = &text.premise {
        premises.push(premise.parse(|words| scope.condition(words))?);
    }
    let witnesses = bind_each(&text.witnesses, scope)?;
    let conclusion = text.conclusion.parse(|words| scope.condition(words))?;
    let tries = terms(&text.tries, scope)?;
    scope.hide(&witnesses);
    let instances = instances(text, scope)?;
    let induction = terms(&text.induction, scope)?;
    scope.hide(&vars);

    Ok(StatedLemma {
        name: text.name.text().into(),
        vars,
        premises,
        witnesses,
        conclusions: vec![conclusion],
        advice: Advice {
            induction: induction.iter().filter_map(Term::as_var).collect(),
            tries,
            instances,
            over_integers: text.over_integers,
        },
        wording: Wording::Quoted {
            premise: text.premise.as_ref().map(|premise| premise.text().into()),
            conclusion: text.conclusion.text().into(),
        },
    })
}

/// A lemma that `using` names without arguments is for the reader, since the search tries all earlier ones.
fn instances(text: &LemmaText, scope: &mut Scope) -> Result<Vec<Instance>> {
    let mut instances = Vec::new();
    for used in text.using.iter().filter(|used| !used.arguments.is_empty()) {
        let arguments = terms(&used.arguments, scope)?;
        instances.push(if used.lemma.text() == text.name.text() {
            Instance::OfHypothesis { arguments }
        } else {
            let name = used.lemma.text().into();
            Instance::OfLemma { name, arguments }
        });
    }
    Ok(instances)
}

fn bind_each(names: &[Excerpt], scope: &mut Scope) -> Result<Vec<Var>> {
    let bind = |name: &Excerpt| name.parse(|word| scope.bind(word));
    names.iter().map(bind).collect()
}

fn terms(texts: &[Excerpt], scope: &mut Scope) -> Result<Vec<Term>> {
    let read = |text: &Excerpt| text.parse(|words| scope.term(words));
    texts.iter().map(read).collect()
}

/// The lemmas of the library, with variables whose names are free in the scope.
pub fn library(scope: &mut Scope) -> Vec<StatedLemma> {
    // A scope of its own keeps the user's names from changing what the library says.
    let mut own_scope = Scope::default();
    let mut lemmas = Vec::new();
    for item in read_proof(LIBRARY).expect("the library parses") {
        if let ProofItem::Lemma(text) = item {
            let stated = lemma(&text, &mut own_scope).expect("the library uses only its own names");
            lemmas.push(moved(stated, &own_scope, scope));
        }
    }
    lemmas
}

/// A lemma of the library in another scope. These have no ranges, and no advice but the variables of the induction.
fn moved(stated: StatedLemma, from: &Scope, to: &mut Scope) -> StatedLemma {
    let old_vars = [stated.vars.as_slice(), &stated.witnesses].concat();
    let mut new_vars = Vec::new();
    for var in &old_vars {
        let name = name_like(from.name(*var), |name| to.is_free_name(name));
        new_vars.push(to.fresh(&name));
    }
    let new_terms = Term::vars(&new_vars);
    let (vars, witnesses) = new_vars.split_at(stated.vars.len());
    let mut induction = Vec::new();
    for (old, new) in stated.vars.iter().zip(vars) {
        if stated.advice.induction.contains(old) {
            induction.push(*new);
        }
    }
    let rename = |condition| Walk::substitute(condition, &old_vars, &new_terms);
    StatedLemma {
        name: stated.name,
        vars: vars.to_vec(),
        premises: stated.premises.iter().map(rename).collect(),
        witnesses: witnesses.to_vec(),
        conclusions: stated.conclusions.iter().map(rename).collect(),
        advice: Advice {
            induction,
            over_integers: stated.advice.over_integers,
            ..Advice::default()
        },
        wording: Wording::Printed { calls: Vec::new() },
    }
}
