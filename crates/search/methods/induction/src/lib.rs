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
use mexcert_problem::{
    Candidate, Fuel, Neighbours, NoCandidate, Problem, Reasons, Stop, candidates, full_budget,
    numbers,
};
use mexcheck_language::arithmetic::Int;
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

/// Shows that the body holds at these parameter values. The claim may borrow the formula of one of its `neighbours`.
pub fn prove(
    problem: &Problem,
    neighbours: &Neighbours,
    params: &[Int],
    fuel: &mut Fuel,
) -> Result<Case, Stop> {
    let mut book = Book::new(problem, Params::Fixed(params.to_vec()))?;
    let found = own_or_borrowed(problem, neighbours, &[params.to_vec()], fuel)?;
    let evidence = by_invariant(&mut book, &found, None, fuel)?;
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
    neighbours: &Neighbours,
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
    neighbours: &Neighbours,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<General, Stop> {
    let found = own_or_borrowed(book.problem, neighbours, samples, fuel)?;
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
    neighbours: &Neighbours,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<General, Stop> {
    let mut reasons = Reasons::default();
    for neighbour in neighbours.with_moves() {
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
        let argument = match &candidate.region {
            Some(region) => {
                format!("the formula tried on the region `{region}`, which moves must not leave,")
            }
            None => "the formula tried".into(),
        };
        if let Some(proof) = reasons.note(book.prove(&obligations, &argument, fuel))? {
            return Ok(Evidence::Invariant(
                candidate.invariant(Proof::Induction(proof)),
            ));
        }
    }
    if counterexample.is_some() {
        return Err(reasons.or("found no invariant for the positions below the counterexamples"));
    }
    let lack = NoCandidate::of(book.problem);
    Err(reasons.or(&format!("{lack}, in this claim or in another of the file")))
}

fn own_or_borrowed(
    problem: &Problem,
    neighbours: &Neighbours,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Vec<Candidate>, Stop> {
    let own = candidates(problem, samples, fuel)?;
    // A formula of the claim's own that small positions allow is the truth, and no other would be easier.
    if own.is_empty() {
        borrowed(problem, neighbours, samples, fuel)
    } else {
        Ok(own)
    }
}

/// The invariants that the other claims of the file suggest at these parameter values.
fn borrowed(
    problem: &Problem,
    neighbours: &Neighbours,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Vec<Candidate>, Stop> {
    let names = problem.param_names();
    let mut found = Vec::new();
    for neighbour in neighbours.with_formulas() {
        // The neighbour may do without some of the claim's parameters, but may have no others.
        let theirs = neighbour.param_names().into_iter();
        let places: Option<Vec<usize>> = theirs
            .map(|name| names.iter().position(|own| *own == name))
            .collect();
        let is_other = neighbour.statement.claim.name != problem.statement.claim.name;
        let Some(places) = places.filter(|_| is_other) else {
            continue;
        };
        let project = |sample: &Vec<Int>| places.iter().map(|place| sample[*place]).collect();
        let samples: Vec<_> = samples.iter().map(project).collect();
        for candidate in candidates(neighbour, &samples, fuel)? {
            if !found.contains(&candidate) {
                found.push(candidate);
            }
        }
    }
    Ok(found)
}

fn by_move(problem: &Problem, family: &Family, fuel: &mut Fuel) -> Result<General, Stop> {
    let (budget, params) = (full_budget(), Params::AllBut(family.left_out.clone()));
    let obligations = move_argument::obligations(
        &mut problem.context(&budget, params.clone()),
        &family.argument,
    )?;
    let by = Proof::Induction(Book::new(problem, params)?.prove(
        &obligations,
        "the move tried",
        fuel,
    )?);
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
    neighbours: &Neighbours,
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
