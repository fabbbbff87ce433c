//! Evidence `invariant`, with a proof by induction.

use crate::lemma::{Depth, Prover};
use crate::reason::{NoProof, Tried};
use crate::unhandled;
use mexcert_notation::print_condition;
use mexcert_problem::{Candidate, FirstReason, Fuel, Stop, full_budget};
use mexcheck::context::Goal;
use mexcheck::evidence::Evidence;
use mexcheck::proof::Proof;

/// The first candidate whose obligations are proved. If all fail, the reason is that of the first.
pub fn prove_first(
    prover: &mut Prover,
    candidates: &[Candidate],
    goal: &Goal,
    if_none: impl FnOnce() -> NoProof,
    fuel: &mut Fuel,
) -> Result<Evidence, Stop> {
    let mut reason = FirstReason::default();
    for candidate in candidates {
        if let Some(evidence) = reason.note(prove(prover, candidate, goal, fuel))? {
            return Ok(evidence);
        }
    }
    Err(reason.or(if_none()))
}

fn prove(
    prover: &mut Prover,
    candidate: &Candidate,
    goal: &Goal,
    fuel: &mut Fuel,
) -> Result<Evidence, Stop> {
    let Candidate(trees) = candidate;
    if let Some(form) = unhandled::in_invariant(trees) {
        return Err(Stop::unsuitable(NoProof::NotHandled(form)));
    }
    let problem = prover.problem();
    let scope = &problem.statement.scope;
    let budget = full_budget();
    let mut context = problem.context(&budget, prover.params());
    let obligations = candidate.obligations(&mut context, goal);
    let obligations = obligations.map_err(Stop::bad_guess)?;

    prover.explore(trees, Depth::Likely, fuel)?;
    let tried = match trees.region.as_truth() {
        Some(true) => Tried::Formula,
        _ => Tried::FormulaOnRegion(print_condition(&trees.region, scope)),
    };
    let mut proof = prover.prove(&obligations, &context.scope, &tried, fuel);
    if let Err(Stop::Unsuitable(reason)) = &proof
        && let Some(NoProof::ObligationOpen { .. }) = reason.cause()
        && prover.explore(trees, Depth::Wide, fuel)?
    {
        proof = prover.prove(&obligations, &context.scope, &tried, fuel);
    }
    let invariant = candidate.invariant(scope, Proof::Induction(proof?));
    Ok(Evidence::Invariant(invariant))
}
