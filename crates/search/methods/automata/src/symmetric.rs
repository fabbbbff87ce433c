//! One invariant of a wide game whose moves are images of one another.
//!
//! Nearly all the work goes into hiding the witnesses of each move. So that is done for the first move alone. Its
//! automaton becomes a given predicate, which stands for the other moves with its arguments permuted.

use crate::attempt::{FUEL_PER_NODE, Prover};
use crate::construct::layers::accepting_nothing;
use crate::planner::{Planner, budget_for};
use mexcert_problem::{Candidate, Fuel, Stop, full_budget, numbers};
use mexcert_symmetry::{images_of_first_exists, repetitions};
use mexcheck::certificate::Case;
use mexcheck::context::{Goal, Params};
use mexcheck::evidence::Evidence;
use mexcheck::evidence::invariant::symmetry::{Abbreviation, reduce};
use mexcheck::obligation::{Obligation, ObligationKind};
use mexcheck::proof::Proof;
use mexcheck::proof::automata::AutomataProof;
use mexcheck_language::game::Game;
use mexcheck_language::tree::Condition;

/// With fewer coordinates, or fewer choices in a move, hiding its witnesses costs less than permuting an automaton.
const LEAST_COORDINATES: usize = 5;
const LEAST_CHOICES: usize = 3;

fn is_worth_it(game: &Game) -> bool {
    let [first, _, ..] = &game.moves[..] else {
        return false;
    };
    game.coordinates.len() >= LEAST_COORDINATES && first.ranges.len() >= LEAST_CHOICES
}

/// The case which shows that the body holds. There is none if the game has no such symmetry, or an obligation fails.
pub fn prove(
    prover: &Prover,
    invariant: &Candidate,
    fuel: &mut Fuel,
) -> Result<Option<Case>, Stop> {
    let problem = prover.problem;
    let coordinates = &problem.statement.game.coordinates;
    if !is_worth_it(&problem.statement.game) {
        return Ok(None);
    }
    let budget = full_budget();
    let mut context = problem.context(&budget, Params::Fixed(prover.params.to_vec()));
    context.scope = prover.scope.clone();
    context.scope.allow_new_forms();
    let owed = invariant
        .obligations_calling(&prover.given_names(), &mut context, &Goal::Holds)
        .map_err(Stop::bad_guess)?;
    fuel.burn(FUEL_PER_NODE * owed.iter().map(|each| each.formula.size()).sum::<u64>())?;
    let Some(reply) = owed.iter().find(|each| each.kind == ObligationKind::Reply) else {
        return Ok(None);
    };
    let images = images_of_first_exists(reply, fuel)?;
    if images.iter().all(Option::is_none) {
        return Ok(None);
    }

    let mut name = String::from("wins");
    while !context.scope.is_free_name(&name) || context.scope.names().contains(&name) {
        name.push('_');
    }
    let abbreviation = Abbreviation {
        within: reply.name(),
        condition: format!("{name}({})", problem.coordinate_names().join(", ")),
        images,
    };
    let mut given = prover.decider.given.clone();
    let number = given.len();
    context.scope.bind_given(&name, number, coordinates.len())?;
    given.push((name, accepting_nothing(coordinates.len())));

    let renamings = repetitions(&owed, fuel)?;
    let mut left = reduce(&mut context, owed, &renamings).map_err(Stop::bad_guess)?;
    abbreviation
        .apply(&mut context, &mut left)
        .map_err(Stop::bad_guess)?;
    let formula = |obligation: &Obligation| obligation.formula.clone();
    let conditions: Vec<Condition> = left.iter().map(formula).collect();

    let numeration = prover.decider.numeration;
    let budget = budget_for(fuel);
    let mut planner = Planner::new(numeration, &given, &conditions, &budget, fuel)?;
    let mut wins = None;
    for (index, obligation) in left.iter().enumerate() {
        if obligation.kind == ObligationKind::Reply {
            wins = planner.define_given(index, number)?;
        }
        if planner.least_failure(index, |_| true)?.is_some() {
            return Ok(None);
        }
    }
    let steps = planner.into_steps();
    let Some(wins) = wins else {
        return Ok(None);
    };
    given[number].1 = wins;
    let by = Proof::Automata(AutomataProof {
        numeration,
        given,
        steps,
    });
    let mut evidence = invariant.invariant_calling(&prover.given_names(), &prover.scope, by);
    evidence.renamings = Some(renamings);
    evidence.abbreviation = Some(abbreviation);
    Ok(Some(Case {
        params: Some(numbers(prover.params)),
        counterexample: None,
        evidence: Evidence::Invariant(evidence),
    }))
}
