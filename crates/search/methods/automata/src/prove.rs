//! Settles a claim with an invariant read off its own formula.

use crate::attempt::{Attempt, Guess};
use crate::base::digit_base;
use crate::bits::BitByBit;
use crate::error::Obstacle;
use crate::fragment::check_statement;
use crate::mend::settle;
use mexcert_problem::formulas::{in_rules, terms};
use mexcert_problem::{FirstReason, Fuel, NoCandidate, Problem, Stop, candidates};
use mexcheck::certificate::Case;
use mexcheck::proof::automata::numeration::Numeration;
use mexcheck_language::arithmetic::{Int, Unary};
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::TermKind;
use mexcheck_language::walk::Walk;

/// The case at these parameter values. If the body fails somewhere, the case has a least counterexample.
pub fn prove(problem: &Problem, params: &[Int], fuel: &mut Fuel) -> Result<Case, Stop> {
    check_statement(problem, params)?;
    let numeration = digit_base(problem, params).unwrap_or_else(|| numeration(&problem.statement));
    let mut first_reason = FirstReason::default();
    for invariant in candidates(problem, &[params.to_vec()], fuel)? {
        let guess = Guess {
            numeration,
            given: Vec::new(),
            invariant,
        };
        if let Some(case) =
            first_reason.note(prove_in_either_spelling(problem, params, &guess, fuel))?
        {
            return Ok(case);
        }
    }
    Err(first_reason.or(NoCandidate::of(problem)))
}

fn prove_in_either_spelling(
    problem: &Problem,
    params: &[Int],
    guess: &Guess,
    fuel: &mut Fuel,
) -> Result<Case, Stop> {
    let Some(bits) = BitByBit::of(problem, params, &guess.invariant) else {
        return prove_with(problem, params, guess, fuel);
    };
    let respelled = Guess {
        invariant: bits.invariant,
        ..guess.clone()
    };
    let mut spellings = [(problem, guess), (&bits.problem, &respelled)];
    if bits.is_needed {
        spellings.reverse();
    }
    let [(problem, guess), (other_problem, other_guess)] = spellings;
    match prove_with(problem, params, guess, fuel) {
        Err(Stop::Unsuitable(reason)) if reason.cause().is_some_and(Obstacle::is_about_size) => {
            prove_with(other_problem, params, other_guess, fuel)
        }
        result => result,
    }
}

fn prove_with(
    problem: &Problem,
    params: &[Int],
    guess: &Guess,
    fuel: &mut Fuel,
) -> Result<Case, Stop> {
    match settle(problem, params, guess, fuel)? {
        Attempt::Proved(case) => Ok(case),
        Attempt::Fails(failure) => Err(Stop::from(Obstacle::NoInvariant {
            obligation: failure.name,
            position: failure.position,
        })),
    }
}

/// Only Fibonacci numerals express `floor_phi`. Base 2 expresses everything else that needs no other base.
pub(crate) fn numeration(statement: &Statement) -> Numeration {
    let mut formulas = in_rules(&statement.game);
    formulas.extend([statement.claim.body.as_part(), statement.covers.as_part()]);
    if terms(formulas).any(|term| matches!(term.kind(), TermKind::Unary(Unary::FloorPhi, _))) {
        Numeration::Fibonacci
    } else {
        Numeration::Base(2)
    }
}
