//! Evidence `lemmas`: a list of lemmas, each with its own proof, and then a proof of the goal.
//!
//! A lemma says that something which no proof can reason about equals a formula that it can: P or `grundy` on a region
//! (`values`), recursive functions on their domains (`functions`), or multiples of a square root (`root`).
//!
//! Once a lemma is proved, its formula is put into the statement, with a guard that makes it undefined wherever the lemma
//! says nothing (`exchange`). The new statement is thus defined in no more places than the old one, and means the same
//! wherever it is defined. Later lemmas and the goal are about the new statement, and they owe that all they use is
//! defined. So what they show holds of the old one too.

mod argument;
mod error;
mod exchange;
mod functions;
mod root;
mod values;
mod written;

pub use argument::Argument;
pub use error::LemmaError;
pub use written::{FunctionText, Lemma, Lemmas, ProvedLemma, RootText, ValuesText};

use crate::context::{Context, Goal};
use crate::error::Result;
use crate::obligation::Obligation;
use crate::proof::{Proof, automata};
use mexcheck_language::syntax::Grammar;

pub fn check(context: &mut Context, goal: &Goal, evidence: &Lemmas) -> Result<()> {
    context.uses("lemmas");
    is_in_the_version(context)?;
    let mut argument = Argument::new(context, &evidence.given)?;
    for (number, ProvedLemma { lemma, by }) in (1..).zip(&evidence.list) {
        let checked = argument
            .assume(lemma)
            .and_then(|owed| prove(context, &argument, evidence, by, &owed));
        checked.map_err(|error| error.within(format!("lemma {number}")))?;
    }
    let owed = argument.owed_for(goal)?;
    prove(context, &argument, evidence, &evidence.by, &owed)
}

/// Rule `lemmas`: version 1 stays what it was, so that any checker of it can read any certificate of it.
fn is_in_the_version(context: &Context) -> Result<()> {
    if context.scope.text_grammar() == Grammar::First {
        return Err(LemmaError::InVersionOne.into());
    }
    Ok(())
}

fn prove(
    context: &mut Context,
    argument: &Argument,
    evidence: &Lemmas,
    by: &Proof,
    owed: &[Obligation],
) -> Result<()> {
    let mut own = argument.context();
    match by {
        Proof::Automata(proof) => {
            predicates_mean_the_same(evidence, proof)?;
            automata::check_with(&mut own, owed, proof, &evidence.given)?;
        }
        _ => by.check(&mut own, owed)?,
    }
    context.absorb(&own)
}

/// Rule `lemmas`: a predicate has to mean the same numbers in every proof, so all read it in one numeration, and none has
/// predicates of its own.
fn predicates_mean_the_same(evidence: &Lemmas, proof: &automata::AutomataProof) -> Result<()> {
    let same_numeration =
        evidence.given.is_empty() || evidence.numeration.as_ref() == Some(&proof.numeration);
    if !same_numeration || !proof.given.is_empty() {
        return Err(LemmaError::OtherPredicates.into());
    }
    Ok(())
}
