//! Gets the most out of a guess, by trying a cheaper measure and by mending the first value that is wrong.
//!
//! If a formula first goes wrong far out, it is still right below there. With the one value mended it is an invariant
//! up to that position, which is enough to refute the claim, or to prove one that stops short of it.

use crate::attempt::{Attempt, Extent, Guess, Prover, attempt_after_lemmas};
use crate::symmetric;
use mexcert_problem::{Candidate, Fuel, Problem, Stop};
use mexcheck::context::Goal;
use mexcheck::evidence::invariant::{InvariantTrees, ValueFormula};
use mexcheck::obligation::ObligationKind;
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::fold::{and, equal};
use mexcheck_language::game::Game;
use mexcheck_language::tree::{Condition, Term, TermKind};
use mexcheck_language::walk::Walk;

/// Stands for a Grundy value above any that a move reaches.
const HUGE: Int = 1 << 100;

/// Like `attempt`, but it may take a cheaper measure, and may mend the value at the first position that fails.
pub fn settle(
    problem: &Problem,
    params: &[Int],
    guess: &Guess,
    fuel: &mut Fuel,
) -> Result<Attempt, Stop> {
    if problem.lemmas.is_some() {
        return attempt_after_lemmas(problem, params, guess, Extent::FirstFailure, fuel);
    }
    let prover = Prover::new(problem, params, guess, fuel)?;
    if let Some(case) = symmetric::prove(&prover, &guess.invariant, fuel)? {
        return Ok(Attempt::Proved(case));
    }
    if let Some(measure) = cheap_measure(&problem.statement.game) {
        let cheap = Candidate(InvariantTrees {
            measure,
            ..guess.invariant.0.clone()
        });
        if let Attempt::Proved(case) = attempt_and_mend(&prover, &cheap, fuel)? {
            return Ok(Attempt::Proved(case));
        }
    }
    attempt_and_mend(&prover, &guess.invariant, fuel)
}

/// If some moves divide to get a coordinate, a measure that looks at it last. Whether that measure drops can mostly be
/// told without dividing.
fn cheap_measure(game: &Game) -> Option<Vec<Term>> {
    let divides = |kind: &TermKind| matches!(kind, TermKind::Binary(Binary::Div | Binary::Mod, ..));
    let mut undivided = Vec::new();
    let mut divided = Vec::new();
    for (index, &coordinate) in game.coordinates.iter().enumerate() {
        let mut results = game.moves.iter().flat_map(|game_move| &game_move.parts);
        if results.any(|tuple| tuple[index].has_term(divides)) {
            divided.push(Term::var(coordinate));
        } else {
            undivided.push(Term::var(coordinate));
        }
    }
    Some(vec![sum(undivided)?, sum(divided)?])
}

/// There is none of no terms.
fn sum(terms: Vec<Term>) -> Option<Term> {
    terms.into_iter().reduce(|sum, term| sum + term)
}

/// Tries the candidate, and mends it for as long as that brings the first failure closer.
fn attempt_and_mend(
    prover: &Prover,
    candidate: &Candidate,
    fuel: &mut Fuel,
) -> Result<Attempt, Stop> {
    let mut failure = match prover.attempt(candidate, Extent::FirstFailure, fuel)? {
        Attempt::Fails(failure) => failure,
        proved => return Ok(proved),
    };
    while is_about_values(failure.kind)
        && let Some(mended) = mended(prover, candidate, &failure.position, fuel)?
    {
        // An obligation that had not been decided yet may fail sooner.
        let next = match prover.attempt(&mended, Extent::AllObligations, fuel)? {
            Attempt::Fails(next) => next,
            proved => return Ok(proved),
        };
        if next.sum() >= failure.sum() || next.kind == ObligationKind::Consults {
            break;
        }
        failure = next;
    }
    Ok(Attempt::Fails(failure))
}

/// Whether a wrong value at one position can make such an obligation fail there.
fn is_about_values(kind: ObligationKind) -> bool {
    use ObligationKind::{Changes, Natural, NotTerminal, Reaches, Reply, Stable};
    matches!(
        kind,
        Stable | Reply | NotTerminal | Natural | Changes | Reaches
    )
}

/// The candidate at the position, with the value that the positions below give it, and at those positions.
fn mended(
    prover: &Prover,
    Candidate(invariant): &Candidate,
    at: &[Int],
    fuel: &mut Fuel,
) -> Result<Option<Candidate>, Stop> {
    let coordinates = Term::vars(&prover.problem.statement.game.coordinates);
    let is_there = equal(&coordinates, &Term::numbers(at));
    let total = sum(coordinates).unwrap_or(Term::number(0));
    let is_below = !Term::number(at.iter().sum()).at_most(&total);
    let up_to_there = Condition::or([is_below, is_there.clone()]);
    let with_formula = |formula| {
        Candidate(InvariantTrees {
            region: and([invariant.region.clone(), up_to_there.clone()]),
            formula,
            measure: invariant.measure.clone(),
        })
    };
    let elsewhere = match &invariant.formula {
        ValueFormula::Grundy(value) => value,
        ValueFormula::P(is_p) => {
            let flipped = is_p.clone().iff(!is_there);
            return Ok(Some(with_formula(ValueFormula::P(flipped))));
        }
    };
    let with_value = |value| {
        let formula = Term::if_else(is_there.clone(), Term::number(value), elsewhere.clone());
        with_formula(ValueFormula::Grundy(formula))
    };
    // The Grundy value is the least that no move reaches.
    for obligation in prover.obligations(&with_value(HUGE), &Goal::Holds)? {
        if obligation.kind == ObligationKind::Reaches {
            let unreached = prover.decider.least_witness(&obligation.formula, fuel)?;
            return Ok(unreached.map(with_value));
        }
    }
    Ok(None)
}
