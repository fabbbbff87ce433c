//! Chooses the evidence for a claim, and has its obligations proved.
//!
//! | module | job |
//! |---|---|
//! | `invariant` | A formula for the values: the claim's own, or one that is borrowed. |
//! | `by_move`, `joining`, `guessed_move` | A move between two positions that the body needs to be P. |
//! | `counterexample` | A counterexample that follows the parameters, with an invariant for the positions below it. |
//! | `borrow` | Takes formulas and moves from the other claims of the file. |
//! | `line`, `tuples` | Terms in the parameters through given values, and the small tuples that give those values. |

mod borrow;
mod by_move;
mod counterexample;
mod guessed_move;
mod invariant;
mod joining;
mod line;
mod tuples;

use crate::lemma::Prover;
use crate::reason::NoProof;
use crate::unhandled;
use by_move::GeneralMove;
use mexcert_notation::{Counterexample, print_tuple};
use mexcert_problem::{
    Candidate, FirstReason, Fuel, Neighbours, NoCandidate, Problem, Stop, numbers,
};
use mexcheck::certificate::Case;
use mexcheck::context::{Goal, Params};
use mexcheck::evidence::Evidence;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::game::StatedMove;
use mexcheck_language::tree::Term;

/// Invariants are tried on small positions at so many parameter values.
const SAMPLES_FOR_INVARIANTS: usize = 3;

/// A case for all parameter values but a few.
#[derive(Debug)]
pub struct GeneralCase {
    pub case: Case,
    /// The values that need a case of their own.
    pub left_out: Vec<Vec<Int>>,
}

impl GeneralCase {
    fn new(evidence: Evidence, left_out: &[Vec<Int>]) -> GeneralCase {
        let case = Case {
            params: None,
            counterexample: None,
            evidence,
        };
        let left_out = left_out.to_vec();
        GeneralCase { case, left_out }
    }
}

/// Shows that the body holds at these parameter values. The claim may borrow the formula of one of its `neighbours`.
pub fn prove(
    problem: &Problem,
    neighbours: &Neighbours,
    params: &[Int],
    fuel: &mut Fuel,
) -> Result<Case, Stop> {
    let mut prover = prover(problem, Params::Fixed(params.to_vec()))?;
    Ok(Case {
        params: Some(numbers(params)),
        counterexample: None,
        evidence: body_holds(&mut prover, neighbours, &[params.to_vec()], fuel)?,
    })
}

/// Proves the claim with its parameters as symbols. The `samples` are the least values that it ranges over, a dozen or
/// more. The claim may borrow the move or the formula of one of its `neighbours`.
pub fn prove_for_all(
    problem: &Problem,
    neighbours: &Neighbours,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<GeneralCase, Stop> {
    let mut prover = prover(problem, Params::AllBut(Vec::new()))?;
    let claim = &problem.statement.claim;
    if !claim.fails {
        let evidence = body_holds(&mut prover, neighbours, samples, fuel)?;
        return Ok(GeneralCase::new(evidence, &[]));
    }
    match (&claim.by_move, problem.given()?.counterexample) {
        (Some(ends), _) => fails_by_stated_move(problem, ends, samples, fuel),
        (None, Some(Counterexample::Move(ends))) => {
            fails_by_given_move(problem, &ends, samples, fuel)
        }
        (None, Some(Counterexample::Position(position))) => {
            fails_at_given_position(&mut prover, neighbours, position, samples, fuel)
        }
        (None, None) => fails_somehow(problem, neighbours, samples, fuel),
    }
}

/// An error in the hints is reported first, even if the method then steps aside or needs no lemma.
fn prover(problem: &Problem, params: Params) -> Result<Prover<'_>, Stop> {
    let unhandled = unhandled::in_statement(&problem.statement, &params);
    let prover = Prover::new(problem, params)?;
    match unhandled {
        Some(form) => Err(Stop::unsuitable(NoProof::NotHandled(form))),
        None if prover.needs_a_list() => Err(Stop::unsuitable(NoProof::NeedsAList)),
        None => Ok(prover),
    }
}

fn first_few(samples: &[Vec<Int>]) -> &[Vec<Int>] {
    &samples[..samples.len().min(SAMPLES_FOR_INVARIANTS)]
}

fn body_holds(
    prover: &mut Prover,
    neighbours: &Neighbours,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Evidence, Stop> {
    let problem = prover.problem();
    let mut candidates = mexcert_problem::candidates(problem, first_few(samples), fuel)?;
    // A formula of the claim's own that small positions allow is the truth, and no other would be easier.
    if candidates.is_empty() {
        candidates = borrow::candidates(problem, neighbours, first_few(samples), fuel)?;
    }
    if candidates.is_empty()
        && let Some(evidence) = invariant::by_sorting(prover, first_few(samples), fuel)?
    {
        return Ok(evidence);
    }
    let if_none = || NoProof::NoCandidate(NoCandidate::of(problem));
    invariant::prove_first(prover, &candidates, &Goal::Holds, if_none, fuel)
}

/// The move that a claim gives has to work at every value.
fn fails_by_stated_move(
    problem: &Problem,
    ends: &StatedMove,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<GeneralCase, Stop> {
    let Some(general_move) = joining::find(problem, ends, samples, fuel)? else {
        return Err(Stop::unsuitable(NoProof::NoMoveJoinsEnds));
    };
    let mut reason = FirstReason::default();
    if general_move.left_out.is_empty()
        && let Some(evidence) = reason.note(general_move.prove(problem, fuel))?
    {
        return Ok(GeneralCase::new(evidence, &[]));
    }
    match general_move.first_failure(problem, fuel)? {
        Some(failure) => Err(Stop::unsuitable(failure)),
        None => Err(reason.or(NoProof::MoveFailsSomewhere)),
    }
}

/// A move that is only a hint may leave the first few values to other methods.
fn fails_by_given_move(
    problem: &Problem,
    ends: &StatedMove,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<GeneralCase, Stop> {
    let found = joining::find(problem, ends, samples, fuel);
    fails_by_move(problem, found, fuel)?.ok_or_else(|| Stop::unsuitable(NoProof::NoMoveJoinsEnds))
}

/// The invariant is the user's, another claim's, or a list of the P-positions below the counterexample.
fn fails_at_given_position(
    prover: &mut Prover,
    neighbours: &Neighbours,
    position: Vec<Term>,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<GeneralCase, Stop> {
    let problem = prover.problem();
    let listing = counterexample::invariants_below(problem, &position, samples, fuel)?;
    let mut candidates = mexcert_problem::candidates(problem, first_few(samples), fuel)?;
    candidates.extend(listing);
    let borrowed = borrow::candidates(problem, neighbours, first_few(samples), fuel)?;
    candidates.extend(borrowed);
    fails_at(prover, position, &candidates, &[], fuel)
}

fn fails_at(
    prover: &mut Prover,
    position: Vec<Term>,
    candidates: &[Candidate],
    left_out: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<GeneralCase, Stop> {
    let text = print_tuple(&position, &prover.problem().statement.scope);
    let if_none = || NoProof::NoInvariantBelowCounterexamples;
    let goal = Goal::FailsAt(position);
    let evidence = invariant::prove_first(prover, candidates, &goal, if_none, fuel)?;
    let mut general = GeneralCase::new(evidence, left_out);
    general.case.counterexample = Some(text);
    Ok(general)
}

/// Tries the neighbours' moves, then a guessed move, then a guessed counterexample.
fn fails_somehow(
    problem: &Problem,
    neighbours: &Neighbours,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<GeneralCase, Stop> {
    let mut reason = FirstReason::default();
    for ends in borrow::moves(problem, neighbours) {
        let found = joining::find(problem, &ends, samples, fuel);
        if let Some(Some(case)) = reason.note(fails_by_move(problem, found, fuel))? {
            return Ok(case);
        }
    }
    let found = guessed_move::find(problem, samples, fuel);
    if let Some(Some(case)) = reason.note(fails_by_move(problem, found, fuel))? {
        return Ok(case);
    }
    if let Some(Some(case)) = reason.note(fails_at_a_line(problem, neighbours, samples, fuel))? {
        return Ok(case);
    }
    Err(reason.or(NoProof::NothingFollowsALine))
}

fn fails_by_move(
    problem: &Problem,
    found: Result<Option<GeneralMove>, Stop>,
    fuel: &mut Fuel,
) -> Result<Option<GeneralCase>, Stop> {
    let Some(general_move) = found? else {
        return Ok(None);
    };
    let evidence = general_move.prove(problem, fuel)?;
    Ok(Some(GeneralCase::new(evidence, &general_move.left_out)))
}

fn fails_at_a_line(
    problem: &Problem,
    neighbours: &Neighbours,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Option<GeneralCase>, Stop> {
    let Some(found) = counterexample::find(problem, samples, fuel)? else {
        return Ok(None);
    };
    let (left_out, rest) = samples.split_at(found.first_sample);
    let mut candidates = found.candidates;
    candidates.extend(borrow::candidates(
        problem,
        neighbours,
        first_few(rest),
        fuel,
    )?);

    let mut prover = Prover::new(problem, Params::AllBut(left_out.to_vec()))?;
    fails_at(&mut prover, found.position, &candidates, left_out, fuel).map(Some)
}
