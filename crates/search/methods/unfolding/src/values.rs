//! An invariant as a lemma of the list, where its formula and its proof may use the facts before it.

use crate::error::Obstacle;
use crate::list::List;
use crate::regular;
use mexcert_induction::{Depth, OnLists, Tried};
use mexcert_problem::{Candidate, FirstReason, Fuel, Problem, Stop, candidates, measures};
use mexcheck::context::Goal;
use mexcheck::evidence::Evidence;
use mexcheck::evidence::invariant::{InvariantTrees, ValueFormula};
use mexcheck::evidence::lemmas::{Lemma, ValuesText};
use mexcheck::proof::Proof;
use mexcheck_language::fold::folded;
use mexcheck_language::tree::{Condition, Range, Term, TermKind, Values};
use mexcheck_language::walk::Walk;

/// There is no evidence, and no reason, if the claim suggests no invariant.
pub fn argue(
    list: &mut List,
    goal: &Goal,
    on_lists: Option<&OnLists>,
    fuel: &mut Fuel,
) -> Result<Option<Evidence>, Stop> {
    let problem = list.problem();
    if !problem.statement.claim.body.consults() {
        return Ok(None);
    }
    if let Some(on_lists) = on_lists {
        let likeliest = on_lists
            .likeliest(&mut list.prover, fuel)?
            .into_iter()
            .next();
        let candidate = likeliest.map(|invariant| invariant.take_up(&mut list.prover));
        return candidate
            .map(|candidate| argue_with(list, &candidate, goal, fuel))
            .transpose();
    }
    let mut candidates = candidates(problem, list.samples, fuel)?;
    if candidates.is_empty() && regular::applies(list) {
        candidates.extend(least_value_that_fits(problem));
    }
    if candidates.is_empty() {
        return Ok(None);
    }
    let mut reason = FirstReason::default();
    for candidate in &candidates {
        if let Some(evidence) = reason.note(argue_with(list, candidate, goal, fuel))? {
            return Ok(Some(evidence));
        }
    }
    Err(reason.or(Obstacle::Fails))
}

/// A body that only says something of the current Grundy value may well allow just one.
fn least_value_that_fits(problem: &Problem) -> Option<Candidate> {
    let statement = &problem.statement;
    let here = Term::grundy(Term::vars(&statement.game.coordinates));
    // The printer names a bound variable that the scope does not know.
    let var = statement.scope.names().len();
    let fits = folded(&statement.claim.body)
        .rewrite_terms(|term| if term == here { Term::var(var) } else { term });
    if fits.consults() {
        return None;
    }
    let values = Values::From(Term::number(0));
    Some(Candidate(InvariantTrees {
        region: Condition::truth(true),
        formula: ValueFormula::Grundy(Term::new(TermKind::Least(Range { var, values }, fits))),
        measure: measures(problem).into_iter().next()?,
    }))
}

fn lemma(list: &List, candidate: &Candidate) -> Lemma {
    let text = candidate.invariant(&list.problem().statement.scope, Proof::Evaluation);
    Lemma::Values(ValuesText {
        region: text.region,
        formula: text.formula,
        below: None,
        measure: text.measure,
    })
}

fn argue_with(
    list: &mut List,
    candidate: &Candidate,
    goal: &Goal,
    fuel: &mut Fuel,
) -> Result<Evidence, Stop> {
    if regular::applies(list) {
        let proposed = list.propose(lemma(list, candidate))?;
        regular::add_facts(list, &proposed, fuel)?;
    }
    list.prove_users_lemmas(fuel)?;
    list.prover.explore(&candidate.0, Depth::Likely, fuel)?;
    let proposed = list.propose(lemma(list, candidate))?;
    list.add_by_derivation(proposed, &Tried::Formula, fuel)?;
    let concluded = list.conclude(goal, &Tried::Formula, fuel);
    if concluded.is_err() {
        list.withdraw_formula();
    }
    concluded
}
