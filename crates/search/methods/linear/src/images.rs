//! Completes a formula that a claim gives for one of several symmetric positions, such as the rotation of a circle that
//! has a least heap first. A position is P if one of its images meets the claim's conditions and its formula.

use mexcert_problem::{Candidate, Fuel, Problem, StatedFormula, Stop, full_budget};
use mexcert_symmetry::whole_group;
use mexcheck::context::{Goal, Params};
use mexcheck::evidence::invariant::{InvariantTrees, ValueFormula};
use mexcheck::obligation::{Obligation, ObligationKind};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::fold::{and, equal, or};
use mexcheck_language::tree::{Condition, Term};
use mexcheck_language::walk::Walk;

/// There is none unless the claim has conditions and a formula for P, and the rules have a few symmetries.
pub fn completed(
    problem: &Problem,
    params: &[Int],
    fuel: &mut Fuel,
) -> Result<Option<ValueFormula>, Stop> {
    let Some(StatedFormula {
        conditions,
        formula: ValueFormula::P(is_p),
    }) = StatedFormula::of(&problem.statement)
    else {
        return Ok(None);
    };
    if conditions.is_empty() {
        return Ok(None);
    }
    let here = and(conditions.into_iter().chain([is_p]));
    let coordinates = &problem.statement.game.coordinates;
    let images = images(problem, params, fuel)?;
    let there = Vec::from_iter(images.iter().map(|at| here.substitute(coordinates, at)));
    Ok((!there.is_empty()).then(|| ValueFormula::P(or([here].into_iter().chain(there)))))
}

/// The position under each symmetry of the rules but the identity, unless those are many.
fn images(problem: &Problem, params: &[Int], fuel: &mut Fuel) -> Result<Vec<Vec<Term>>, Stop> {
    let Some(rules) = rules(problem, params)? else {
        return Ok(Vec::new());
    };
    let group = whole_group(&rules, fuel)?;
    Ok(group.iter().map(|vars| Term::vars(vars)).collect())
}

/// Whether every permutation of the coordinates leaves the rules alone.
pub fn takes_any_order(problem: &Problem, params: &[Int], fuel: &mut Fuel) -> Result<bool, Stop> {
    match rules(problem, params)? {
        Some(rules) => mexcert_symmetry::takes_any_order(&rules, fuel),
        None => Ok(false),
    }
}

/// An obligation with the symmetries of the rules: `reply`, for a formula and a measure that treat all coordinates alike.
fn rules(problem: &Problem, params: &[Int]) -> Result<Option<Obligation>, Stop> {
    let position = Term::vars(&problem.statement.game.coordinates);
    let origin = vec![Term::number(0); position.len()];
    let neutral = Candidate(InvariantTrees {
        region: Condition::truth(true),
        formula: ValueFormula::P(equal(&position, &origin)),
        measure: Vec::from_iter(position.into_iter().reduce(|sum, x| sum + x)),
    });
    let budget = full_budget();
    let mut context = problem.context(&budget, Params::Fixed(params.to_vec()));
    context.scope.allow_new_forms();
    let owed = neutral
        .obligations(&mut context, &Goal::Holds)
        .map_err(Stop::bad_guess)?;
    Ok(owed
        .into_iter()
        .find(|each| each.kind == ObligationKind::Reply))
}
