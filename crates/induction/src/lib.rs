//! The search for proofs by induction, in which parameters may stay symbols. None of it is trusted.
//!
//! The `book` holds the lemmas and makes an `attempt` at each goal. That picks witnesses on samples and hands the facts
//! to `refute`, which adds instances until the `solver` finds no model. `write` turns the refutation into the checker's
//! steps.
//!
//! Internal to `mexcert`; it may change in any release.

mod attempt;
mod book;
mod facts;
mod failure;
mod fit;
mod focus;
mod ground;
mod hints;
mod matching;
mod material;
mod moves;
mod nim_sum;
mod products;
mod propose;
mod refute;
mod sample;
mod slack;
mod small;
mod solver;
mod text;
mod witness;
mod write;

use book::Book;
use mexcert_solve::{Candidate, Fuel, Problem, Reasons, Stop, candidates, full_budget, numbers};
use mexcheck::arithmetic::Int;
use mexcheck::certificate::{Case, Evidence};
use mexcheck::context::{Goal, Params};
use mexcheck::language::Expr;
use mexcheck::move_argument::{self, MoveArgument};
use mexcheck::obligation::Proof;
use moves::Family;
use propose::propose;

/// Invariants are tried on small positions at so many parameter values.
const TRIED: usize = 3;

/// A case for all parameter values but those that come with it.
pub type General = (Case, Vec<Vec<Int>>);

/// Shows that the body holds at these parameter values.
pub fn prove(problem: &Problem, params: &[Int], fuel: &mut Fuel) -> Result<Case, Stop> {
    let mut book = Book::new(problem, Params::Fixed(params.to_vec()))?;
    let evidence = by_invariant(
        &mut book,
        &candidates(problem, &[params.to_vec()], fuel)?,
        None,
        fuel,
    )?;
    Ok(Case {
        params: Some(numbers(params)),
        counterexample: None,
        evidence,
    })
}

/// Proves the claim with its parameters as symbols. The `samples` are the least values that it ranges over, a dozen or
/// more. The claim may borrow the move or the formula of one of its `neighbours`.
pub fn prove_for_all(
    problem: &Problem,
    neighbours: &[Problem],
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<General, Stop> {
    let claim = &problem.statement.claim;
    // An error in the hints is reported even if no lemma is needed.
    let mut book = Book::new(problem, Params::AllBut(vec![]))?;
    match &claim.by_move {
        _ if !claim.fails => holds_for_all(
            &mut book,
            neighbours,
            &samples[..samples.len().min(TRIED)],
            fuel,
        ),
        Some(ends) => by_own_move(problem, ends, samples, fuel),
        None => fails_for_all(problem, neighbours, samples, fuel),
    }
}

fn holds_for_all(
    book: &mut Book,
    neighbours: &[Problem],
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<General, Stop> {
    let mut found = candidates(book.problem, samples, fuel)?;
    // A formula of the claim's own that small positions allow is the truth, and no other would be easier.
    if found.is_empty() {
        found = borrowed(book.problem, neighbours, samples, fuel)?;
    }
    let evidence = by_invariant(book, &found, None, fuel)?;
    Ok((
        Case {
            params: None,
            counterexample: None,
            evidence,
        },
        vec![],
    ))
}

/// The move that a claim gives has to work at every value.
fn by_own_move(
    problem: &Problem,
    ends: &[Vec<Expr>; 2],
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<General, Stop> {
    let Some(family) = Family::joining(problem, problem, ends, samples, fuel)? else {
        return Err(Stop::Unsuitable(
            "no one rule makes the move work at all values".into(),
        ));
    };
    let mut reasons = Reasons::default();
    if family.left_out.is_empty()
        && let Some(general) = reasons.note(by_move(problem, &family, fuel))?
    {
        return Ok(general);
    }
    Err(family.first_failure(problem, fuel)?.map_or_else(
        || reasons.or("the move does not work at all values"),
        Stop::Unsuitable,
    ))
}

/// Tries the neighbours' moves, then a guessed move, then a guessed counterexample.
fn fails_for_all(
    problem: &Problem,
    neighbours: &[Problem],
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<General, Stop> {
    let mut reasons = Reasons::default();
    for neighbour in neighbours {
        if let Some(ends) = &neighbour.statement.claim.by_move
            && let Some(family) = reasons
                .note(Family::joining(problem, neighbour, ends, samples, fuel))?
                .flatten()
            && let Some(general) = reasons.note(by_move(problem, &family, fuel))?
        {
            return Ok(general);
        }
    }
    if let Some(family) = reasons
        .note(Family::guessed(problem, samples, fuel))?
        .flatten()
        && let Some(general) = reasons.note(by_move(problem, &family, fuel))?
    {
        return Ok(general);
    }
    let general = reasons
        .note(by_counterexample(problem, neighbours, samples, fuel))?
        .flatten();
    general.ok_or_else(|| reasons.or("no move or counterexample follows a line in the parameters"))
}

fn by_invariant(
    book: &mut Book,
    candidates: &[Candidate],
    counterexample: Option<&str>,
    fuel: &mut Fuel,
) -> Result<Evidence, Stop> {
    let mut reasons = Reasons::default();
    for candidate in candidates {
        let budget = full_budget();
        let mut context = book.problem.context(&budget, book.params.clone());
        let at = counterexample
            .map(|text| context.scope.tuple(text, context.statement.free.len()))
            .transpose()?;
        let obligations =
            candidate.obligations(&mut context, &at.map_or(Goal::Holds, Goal::FailsAt));
        // A neighbour's formula may mention a parameter that this claim lacks.
        let Some(obligations) = reasons.note(obligations.map_err(Stop::unsuitable))? else {
            continue;
        };
        propose(book, &candidate.formula, fuel)?;
        if let Some(proof) = reasons.note(book.prove(&obligations, fuel))? {
            return Ok(Evidence::Invariant(
                candidate.invariant(Proof::Induction(proof)),
            ));
        }
    }
    Err(reasons.or("the claim gives no formula that small positions allow as an invariant"))
}

/// The invariants that the other claims of the file suggest at these parameter values.
fn borrowed(
    problem: &Problem,
    neighbours: &[Problem],
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Vec<Candidate>, Stop> {
    let is_alike = |other: &&Problem| {
        !other.statement.claim.fails && other.param_names() == problem.param_names()
    };
    let found = neighbours
        .iter()
        .filter(is_alike)
        .map(|neighbour| candidates(neighbour, samples, fuel));
    Ok(found.collect::<Result<Vec<_>, _>>()?.concat())
}

fn by_move(problem: &Problem, family: &Family, fuel: &mut Fuel) -> Result<General, Stop> {
    let (budget, params) = (full_budget(), Params::AllBut(family.left_out.clone()));
    let obligations = move_argument::obligations(
        &mut problem.context(&budget, params.clone()),
        &family.argument,
    )?;
    let by = Proof::Induction(Book::new(problem, params)?.prove(&obligations, fuel)?);
    let evidence = Evidence::Move(MoveArgument {
        by,
        ..family.argument.clone()
    });
    Ok((
        Case {
            params: None,
            counterexample: None,
            evidence,
        },
        family.left_out.clone(),
    ))
}

fn by_counterexample(
    problem: &Problem,
    neighbours: &[Problem],
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Option<General>, Stop> {
    let Some(mut found) = small::counterexample(problem, samples, fuel)? else {
        return Ok(None);
    };
    let (left_out, rest) = samples.split_at(found.first);
    found
        .candidates
        .extend(borrowed(problem, neighbours, &rest[..TRIED], fuel)?);
    let mut book = Book::new(problem, Params::AllBut(left_out.to_vec()))?;
    let evidence = by_invariant(&mut book, &found.candidates, Some(&found.text), fuel)?;
    Ok(Some((
        Case {
            params: None,
            counterexample: Some(found.text),
            evidence,
        },
        left_out.to_vec(),
    )))
}
