//! The lemmas that every proof may use. They are not trusted: a certificate holds those that it uses, with their proofs.

use super::read::{self, Citable};
use super::stated::{StatedLemma, Wording};
use crate::names::{name_like, renumbered};
use mexcert_notation::{LIBRARY, ProofItem, read_proof};
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{TermKind, Var};
use mexcheck_language::walk::Walk;
use std::sync::LazyLock;

struct Library {
    /// A scope of its own keeps the user's names from changing what the library says.
    scope: Scope,
    lemmas: Vec<StatedLemma>,
}

static READ: LazyLock<Library> = LazyLock::new(|| {
    let mut scope = Scope::default();
    scope.allow_new_forms();
    let mut citable = Citable::default();
    let mut lemmas = Vec::new();
    for item in read_proof(LIBRARY).expect("the library parses") {
        if let ProofItem::Lemma(text) = item {
            let stated = read::lemma(&text, &citable, &mut scope);
            let stated = stated.expect("the library uses only its own names");
            citable.add(&stated);
            lemmas.push(stated);
        }
    }
    Library { scope, lemmas }
});

pub fn has(name: &str) -> bool {
    READ.lemmas.iter().any(|lemma| lemma.name == name)
}

/// A lemma of plain arithmetic would fit nearly any terms, so it is stated only where `using` gives them.
pub fn waits_to_be_named(lemma: &StatedLemma) -> bool {
    let is_function = |kind: &TermKind| match kind {
        TermKind::Number(_) | TermKind::Var(_) => false,
        TermKind::Binary(op, ..) => matches!(op, Binary::Xor | Binary::Pow),
        _ => true,
    };
    !lemma.conditions().any(|each| each.has_term(is_function))
}

/// The lemmas, with variables whose names are free in the scope, under the names that the user's lemmas leave them.
pub fn lemmas(citable: &Citable, scope: &mut Scope) -> Vec<StatedLemma> {
    let first = scope.names().len();
    for name in READ.scope.names() {
        let name = name_like(name, |name| scope.is_free_name(name));
        scope.fresh(&name);
    }
    let move_over = |stated| moved(stated, &|var| first + var, citable);
    READ.lemmas.iter().map(move_over).collect()
}

fn moved(stated: &StatedLemma, new_number: &dyn Fn(Var) -> Var, citable: &Citable) -> StatedLemma {
    let vars = |vars: &[Var]| vars.iter().map(|var| new_number(*var)).collect();
    let condition = |condition| renumbered(condition, new_number);
    let term = |term| renumbered(term, new_number);
    let mut advice = read::renumbered_advice(&stated.advice, new_number);
    read::rename_cited(&mut advice, |name| citable.in_library(name));
    StatedLemma {
        name: citable.in_library(&stated.name),
        vars: vars(&stated.vars),
        premises: stated.premises.iter().map(condition).collect(),
        witnesses: vars(&stated.witnesses),
        conclusions: stated.conclusions.iter().map(condition).collect(),
        induction: stated.induction.iter().map(term).collect(),
        advice,
        other_method: None,
        wording: Wording::Printed { calls: Vec::new() },
    }
}
