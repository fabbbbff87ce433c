//! Proofs by induction: lemmas about all integers, and then a derivation for each obligation.
//!
//! A lemma may use the axioms and the lemmas before it. It may also use itself, where its measure is a smaller natural
//! number. The parameters are the same throughout, so each lemma in turn holds by strong induction on its measure. An
//! obligation is derived in the same way, with no measure.
//!
//! | modules | job |
//! |---|---|
//! | `written`, `step` | The proof as the certificate holds it. |
//! | `schema`, `axioms` | What a lemma says, and what is taken without proof. |
//! | `polynomial`, `atom`, `formula` | The normal forms of terms and conditions. |
//! | `normalizer` | Puts terms and conditions in normal form, and keeps their values. |
//! | `symbol`, `unfolding` | Make atoms of P, `grundy`, calls and folds, and say what a fold means. |
//! | `derivation` | One function for each kind of step, and why a derivation proves its goal. |
//! | `facts`, `bounds` | The facts that steps give, and the reasoning of rule `resolve`. |
//! | `charge` | What all this costs. No verdict depends on it. |

mod atom;
mod axioms;
mod bounds;
mod charge;
mod derivation;
mod error;
pub mod facts;
mod formula;
mod normalizer;
mod polynomial;
mod schema;
mod step;
mod symbol;
mod unfolding;
mod written;

pub use atom::{Application, Atom};
pub use axioms::{axioms, axioms_of};
pub use derivation::check as check_derivation;
pub use error::InductionError;
pub use formula::{Bindings, Formula, Polarity, Quantified, Quantifier};
pub use normalizer::Normalizer;
pub use polynomial::{AtomNumber, Inequality, Monomial, Polynomial};
pub use schema::{Schema, Schemas};
pub use step::{Literal, Step, Summand};
pub use symbol::{Symbol, SymbolNumber};
pub use written::{InductionProof, Lemma, ObligationSteps};

use crate::context::Context;
use crate::error::Result;
use crate::obligation::Obligation;
use std::collections::BTreeMap;

/// Checks that the proof shows every obligation.
pub fn check(
    context: &mut Context,
    obligations: &[Obligation],
    proof: &InductionProof,
) -> Result<()> {
    let mut known = axioms_of(context.scope.text_grammar())?;
    check_with(context, obligations, proof, &mut known)
}

/// The same, where these schemas are known to hold. The proof's lemmas are added to them.
pub(crate) fn check_with(
    context: &mut Context,
    obligations: &[Obligation],
    proof: &InductionProof,
    known: &mut Schemas,
) -> Result<()> {
    context.uses("induction");
    let bytes_of_lets = declare_lets(context, &proof.lets)?;

    charge::axioms(context.budget)?;
    for lemma in &proof.lemmas {
        // A lemma becomes known only once it is derived, so rule `use` cannot go in a circle.
        let schema = check_lemma(context, known, lemma)?;
        known.insert(lemma.name.clone(), schema);
    }

    let steps_by_name = steps_by_name(&proof.obligations)?;
    for obligation in obligations {
        let name = obligation.name();
        let Some(steps) = steps_by_name.get(name.as_str()) else {
            return Err(InductionError::NoDerivation { obligation: name }.into());
        };
        let goal = Schema::new(obligation.vars.clone(), obligation.formula.clone());
        derivation::check(context, known, &goal, steps)
            .map_err(|error| error.within(format!("obligation `{name}`")))?;
    }
    context.budget.release(bytes_of_lets);
    Ok(())
}

/// Returns the bytes that they are charged. They go out of scope with their proof, so those of many cases never add up.
fn declare_lets(context: &mut Context, texts: &[String]) -> Result<u64> {
    let before = context.budget.reserved();
    let grammar = context.scope.text_grammar();
    for text in texts {
        let earlier_vars = context.scope.names().len();
        context.scope.abbreviate(text)?;
        let vars = context.scope.names().len() - earlier_vars;
        charge::abbreviation(context.budget, text, grammar, vars)?;
    }
    Ok(context.budget.reserved() - before)
}

/// Returns what the lemma says, if its steps derive that.
fn check_lemma(context: &mut Context, known: &Schemas, lemma: &Lemma) -> Result<Schema> {
    let place = || format!("lemma `{}`", lemma.name.escape_default());
    check_name(known, &lemma.name).map_err(|error| error.within(place()))?;
    charge::names(context.budget, lemma.all.len() + lemma.exists.len())?;
    let schema = Schema::read(&mut context.scope, lemma).map_err(|error| error.within(place()))?;
    derivation::check(context, known, &schema, &lemma.steps)
        .map_err(|error| error.within(place()))?;
    Ok(schema)
}

/// Rule `lemma`: a name is one plain word, and means one axiom or lemma throughout the proof.
fn check_name(known: &Schemas, name: &str) -> Result<()> {
    let is_allowed = |character: char| character.is_ascii_alphanumeric() || character == '_';
    if name.is_empty() || !name.chars().all(is_allowed) {
        return Err(InductionError::MalformedLemmaName.into());
    }
    if known.contains_key(name) {
        return Err(InductionError::LemmaNameTaken.into());
    }
    Ok(())
}

/// Rule `derivation`: an obligation has one derivation, so a reader knows which was checked.
fn steps_by_name(given: &[ObligationSteps]) -> Result<BTreeMap<&str, &[Step]>> {
    let mut by_name = BTreeMap::new();
    for ObligationSteps { name, steps } in given {
        let earlier = by_name.insert(name.as_str(), steps.as_slice());
        if earlier.is_some() {
            return Err(InductionError::TwoDerivations.into());
        }
    }
    Ok(by_name)
}
