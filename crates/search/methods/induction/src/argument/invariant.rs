//! Evidence `invariant`, with a proof by induction.

use crate::lemma::{Depth, Prover};
use crate::reason::{NoProof, Tried};
use crate::unhandled;
use mexcert_linear::{completed_by_sorting, renamings};
use mexcert_notation::{print_condition, print_tuple};
use mexcert_problem::{Candidate, FirstReason, Fuel, Stop, full_budget, measures};
use mexcheck::context::{Goal, Params};
use mexcheck::evidence::Evidence;
use mexcheck::evidence::invariant::InvariantTrees;
use mexcheck::evidence::invariant::symmetry::reduce;
use mexcheck::proof::Proof;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::error::Error as LanguageError;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::Condition;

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
        if let Some(evidence) =
            reason.note(prove(prover, candidate, goal, Symmetry::Ignored, fuel))?
        {
            return Ok(evidence);
        }
    }
    Err(reason.or(if_none()))
}

/// Where the claim gives its formula for sorted coordinates only, the formula of the sorted coordinates may hold
/// everywhere. At fixed parameter values other methods try that.
pub fn by_sorting(
    prover: &mut Prover,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Option<Evidence>, Stop> {
    let problem = prover.problem();
    let formula = completed_by_sorting(&problem.statement);
    let (Params::AllBut(_), Some(formula)) = (prover.params(), formula) else {
        return Ok(None);
    };
    let candidate = Candidate(InvariantTrees {
        region: Condition::truth(true),
        formula,
        measure: measures(problem).swap_remove(0),
    });
    if !candidate.is_plausible(problem, samples, fuel)? {
        return Ok(None);
    }
    prove(prover, &candidate, &Goal::Holds, Symmetry::Used, fuel).map(Some)
}

/// The goal as the checker will read it, so that the scope knows the variables of any ranges in a counterexample.
fn as_read(goal: &Goal, scope: &mut Scope) -> Result<Goal, LanguageError> {
    Ok(match goal {
        Goal::Holds => Goal::Holds,
        Goal::FailsAt(position) => {
            Goal::FailsAt(scope.tuple(&print_tuple(position, scope), position.len())?)
        }
    })
}

/// Whether the obligations are to be shown only up to the symmetries of the coordinates.
#[derive(Clone, Copy, PartialEq)]
enum Symmetry {
    Ignored,
    Used,
}

fn prove(
    prover: &mut Prover,
    candidate: &Candidate,
    goal: &Goal,
    symmetry: Symmetry,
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
    let goal = as_read(goal, &mut context.scope).map_err(Stop::bad_guess)?;
    let obligations = candidate.obligations(&mut context, &goal);
    let mut obligations = obligations.map_err(Stop::bad_guess)?;
    let mut used_renamings = Vec::new();
    if symmetry == Symmetry::Used {
        used_renamings = renamings(&obligations, fuel)?;
        let reduced = reduce(&mut context, obligations, &used_renamings);
        obligations = reduced.map_err(Stop::bad_guess)?;
    }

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
    let mut invariant = candidate.invariant(scope, Proof::Induction(proof?));
    invariant.renamings = (!used_renamings.is_empty()).then_some(used_renamings);
    Ok(Evidence::Invariant(invariant))
}
