//! Evidence `lemmas`: a list of lemmas, each with its own proof, and then a proof of the goal.
//!
//! Some lemmas give a **formula** for P or `grundy` on a region (`values`), for recursive functions on their domains
//! (`functions`), or for multiples of a square root (`root`). Once such a lemma is proved, its formula is put into the
//! statement, with a guard that makes it undefined wherever the lemma says nothing (`exchange`). The new statement is thus
//! defined in no more places than the old one, and means the same wherever it is defined. Later lemmas and the goal are
//! about the new statement, and they owe that all they use is defined. So what they show holds of the old one too.
//!
//! The others give **facts**, which later derivations may use: the definitions of P and `grundy` where play ends (`ends`),
//! the equations of recursive functions where their calls end (`recursion`), a plain formula (`fact`), or another claim
//! about the game (`claim`). Give every undefined term some integer, once for the whole list. Then each fact is true, and so
//! is all that is derived from them. The goal owes that it meets no undefined term, so it does not depend on that choice.

mod argument;
mod assumed;
mod claim;
mod ends;
mod error;
mod exchange;
mod fact;
mod functions;
mod group;
mod recursion;
mod root;
mod values;
mod written;

pub use argument::Argument;
pub use assumed::Assumed;
pub use claim::statement as claim_statement;
pub use error::LemmaError;
pub use written::{
    ClaimText, EndsText, FactText, FunctionText, Lemma, Lemmas, ProvedLemma, RecursionText,
    RootText, ValuesText,
};

use crate::context::{Context, Goal};
use crate::error::Result;
use crate::obligation::Obligation;
use crate::proof::{Proof, automata};
use mexcheck_language::syntax::Grammar;

pub fn check(context: &mut Context, goal: &Goal, evidence: &Lemmas) -> Result<()> {
    context.uses("lemmas");
    is_in_the_version(context)?;
    declare_functions(context, &evidence.recursive)?;
    let mut argument = Argument::new(context, &evidence.given)?;
    for (number, proved) in (1..).zip(&evidence.list) {
        check_lemma(context, &mut argument, evidence, proved)
            .map_err(|error| error.within(format!("lemma {number}")))?;
    }
    let owed = argument.owed_for(goal)?;
    prove(context, &mut argument, evidence, &evidence.by, &owed)
}

/// A definition claims nothing. Like a function of the statement, it is undefined until a lemma shows that it ends.
fn declare_functions(context: &mut Context, groups: &[Vec<String>]) -> Result<()> {
    for group in groups {
        for text in group {
            charge_for_function(context, text)?;
        }
        let texts: Vec<&str> = group.iter().map(String::as_str).collect();
        let params = &context.statement.game.params;
        context.scope.declare_functions(&texts, params)?;
    }
    Ok(())
}

/// A function has its own copy of the parameters, and its names are in each copy of the scope.
fn charge_for_function(context: &Context, text: &str) -> Result<()> {
    const BYTES_PER_FUNCTION: u64 = 2048;
    const BYTES_PER_ITEM: u64 = 192;
    let items = text.len() + context.statement.game.params.len();
    Ok(context
        .budget
        .reserve(BYTES_PER_FUNCTION + BYTES_PER_ITEM * items as u64)?)
}

/// Rule `lemmas`: each lemma has the one kind of support that can show it.
fn check_lemma(
    context: &mut Context,
    argument: &mut Argument,
    list: &Lemmas,
    proved: &ProvedLemma,
) -> Result<()> {
    charge_for_declarations(context, argument, list)?;
    let assumed = argument.assume(&proved.lemma)?;
    match (&proved.lemma, &proved.by, &proved.evidence) {
        (Lemma::Claim(text), None, Some(evidence)) => claim::check(context, text, evidence)?,
        (Lemma::Claim(_), ..) | (_, None, _) | (_, _, Some(_)) => {
            return Err(LemmaError::WrongSupport.into());
        }
        (Lemma::Recursion(texts), Some(Proof::Automata(_)), None) if makes_a_promise(texts) => {
            return Err(LemmaError::PromiseByAutomata.into());
        }
        (_, Some(by), None) => prove(context, argument, list, by, &assumed.owed)?,
    }
    argument.accept(assumed)
}

/// Rule `lemmas`: a promise owes no definedness and becomes a fact, so it has to be proved as derivations read it.
/// Automata read an undefined term in their own way.
fn makes_a_promise(texts: &[RecursionText]) -> bool {
    texts.iter().any(|text| text.ensures.is_some())
}

/// Each lemma gets its own copy of the names so far, and a proof by automata looks at every layer.
fn charge_for_declarations(context: &Context, argument: &Argument, list: &Lemmas) -> Result<()> {
    const STEPS_PER_ITEM: u64 = 100;
    let predicates = list.given.iter().map(|(_, given)| 1 + given.layers.len());
    let groups = list.recursive.iter().map(|group| 1 + group.len());
    let variables = argument.statement().scope.names().len();
    let items = variables + predicates.chain(groups).sum::<usize>();
    Ok(context.budget.spend(STEPS_PER_ITEM * items as u64)?)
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
    argument: &mut Argument,
    evidence: &Lemmas,
    by: &Proof,
    owed: &[Obligation],
) -> Result<()> {
    if let Proof::Induction(proof) = by {
        return argument.derive(context, owed, proof);
    }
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
