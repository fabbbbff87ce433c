//! One invariant at all values of the parameters, each of which is on a track of its own.

use crate::attempt::FUEL_PER_NODE;
use crate::decide::{Decider, Decision};
use crate::error::Obstacle;
use crate::prove::numeration;
use mexcert_problem::{Fuel, Problem, Stop, candidates, full_budget};
use mexcheck::certificate::Case;
use mexcheck::context::{Goal, Params};
use mexcheck::evidence::Evidence;
use mexcheck::evidence::invariant::{Invariant, obligations};
use mexcheck::proof::Proof;
use mexcheck::proof::automata::{AutomataProof, declare};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tree::Condition;

#[allow(clippy::large_enum_variant, reason = "one is made for a whole proof")]
pub enum GeneralAttempt {
    Proved(Case),
    /// Of the parameter values at which an obligation is false, those with the least sum.
    FailsAt(Vec<Int>),
}

/// The invariants that the claim suggests, and that small positions allow at the samples. Their proofs have no steps.
pub fn own_invariants(
    problem: &Problem,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Vec<Invariant>, Stop> {
    let by = Proof::Automata(AutomataProof {
        numeration: numeration(&problem.statement),
        given: Vec::new(),
        steps: Vec::new(),
    });
    let mut invariants = Vec::new();
    for candidate in candidates(problem, samples, fuel)? {
        invariants.push(candidate.invariant(&problem.statement.scope, by.clone()));
    }
    Ok(invariants)
}

/// Proves the invariant anew, in the numeration and with the predicates of the proof that it has.
pub fn attempt_for_all(
    problem: &Problem,
    invariant: &Invariant,
    left_out: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<GeneralAttempt, Stop> {
    let Proof::Automata(proof) = &invariant.by else {
        return Err(Obstacle::OtherProof.into());
    };
    let conditions = owed(problem, invariant, proof, left_out).map_err(Stop::bad_guess)?;
    fuel.burn(FUEL_PER_NODE * conditions.iter().map(Condition::size).sum::<u64>())?;
    let decider = Decider {
        numeration: proof.numeration,
        given: proof.given.clone(),
    };
    let params = &problem.statement.game.params;
    match decider.decide_for_least(params, &conditions, fuel)? {
        Decision::Holds(proof) => Ok(GeneralAttempt::Proved(Case {
            params: None,
            counterexample: problem.given_counterexample_text(),
            evidence: Evidence::Invariant(Invariant {
                by: Proof::Automata(proof),
                ..invariant.clone()
            }),
        })),
        Decision::Fails(failed) => {
            let values = failed.iter().map(|condition| condition.values_of(params));
            let least = values.min_by_key(|values| values.iter().sum::<Int>());
            Ok(GeneralAttempt::FailsAt(
                least.expect("some obligation fails"),
            ))
        }
    }
}

fn owed(
    problem: &Problem,
    invariant: &Invariant,
    proof: &AutomataProof,
    left_out: &[Vec<Int>],
) -> Result<Vec<Condition>, mexcheck::Error> {
    let budget = full_budget();
    let mut context = problem.context(&budget, Params::AllBut(left_out.to_vec()));
    // A proof cites the very trees that the checker will read from the texts, in this order.
    let goal = match problem.given_counterexample_text() {
        Some(text) => Goal::FailsAt(context.scope.tuple(&text, problem.statement.free.len())?),
        None => Goal::Holds,
    };
    declare(&mut context, proof)?;
    let trees = invariant.read(&mut context)?;
    let owed = obligations(&mut context, &goal, &trees)?;
    Ok(owed.into_iter().map(|owed| owed.formula).collect())
}
