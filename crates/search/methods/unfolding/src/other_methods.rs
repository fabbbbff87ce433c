//! Has a user's lemma proved by automata, a table or a period. It becomes a fact, from which the lemma follows in a step.

use crate::error::Obstacle;
use crate::list::List;
use mexcert_automata::GeneralAttempt;
use mexcert_induction::{GoalName, OtherMethod, StatedLemma};
use mexcert_notation::{Hints, print_condition};
use mexcert_problem::scatter::{Scatter, small_tuple};
use mexcert_problem::{FirstReason, Fuel, Problem, Reason, Stop, evaluator, full_budget};
use mexcheck::certificate::Case;
use mexcheck::context::Params;
use mexcheck::evidence::Evidence;
use mexcheck::evidence::lemmas::{ClaimText, FactText, Lemma, claim_statement};
use mexcheck::obligation::ObligationKind;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::fold::{and, equal};
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Condition, Range, Term, Values, Var};
use mexcheck_language::walk::Walk;

/// What each method may take for one lemma.
const FUEL_PER_METHOD: u64 = 2_000_000_000;
/// So many small tuples are looked through for one that is a position.
const TUPLES: usize = 200;

pub fn prove(list: &mut List, lemma: &StatedLemma, fuel: &mut Fuel) -> Result<(), Stop> {
    // No lemma has a hyphen in its name.
    let name = format!("{}-shown", lemma.name);
    let arguments = if lemma.consults() || lemma.other_method == Some(OtherMethod::Table) {
        as_claim(list, lemma, &name, fuel)
    } else {
        as_fact(list, lemma, &name, fuel)
    };
    let goal = GoalName::Lemma(lemma.name.clone());
    let arguments = list.prover.in_hand(goal, arguments, fuel)?;
    list.prover.derive_from(&lemma.name, name, arguments)
}

/// Whether the method has shown the lemma to be false.
pub fn is_falsified(reason: &Reason) -> bool {
    matches!(reason.cause(), Some(Obstacle::LemmaFalse { .. }))
}

/// Returns the terms at which the fact gives the lemma.
fn as_fact(
    list: &mut List,
    lemma: &StatedLemma,
    name: &str,
    fuel: &mut Fuel,
) -> Result<Vec<Term>, Stop> {
    let scope = list.prover.scope();
    let all: Vec<String> = lemma
        .vars
        .iter()
        .map(|var| scope.name(*var).into())
        .collect();
    let statement = and(lemma.premises.clone()).implies(conclusion(lemma));
    let fact = FactText {
        name: name.into(),
        all: all.clone(),
        statement: print_condition(&statement, scope),
    };
    let failure = limited(
        fuel,
        || Obstacle::NoOtherMethod(lemma.name.clone()),
        |fuel| list.add_by_automata(Lemma::Fact(fact), fuel),
    )?;
    match failure {
        None => Ok(Term::vars(&lemma.vars)),
        Some(failure) if failure.kind == ObligationKind::Fact => {
            let values = all
                .iter()
                .zip(failure.position)
                .map(|(name, value)| format!("{name} = {value}"));
            let at = values.collect::<Vec<_>>().join(", ");
            Err(Obstacle::LemmaFalse {
                name: lemma.name.clone(),
                at,
            }
            .into())
        }
        Some(_) => Err(Obstacle::NoOtherMethod(lemma.name.clone()).into()),
    }
}

/// With an `exists` for each of its witnesses.
fn conclusion(lemma: &StatedLemma) -> Condition {
    Condition::exists(
        &over_naturals(&lemma.witnesses),
        and(lemma.conclusions.clone()),
    )
}

fn over_naturals(vars: &[Var]) -> Vec<Range> {
    let range = |var: &Var| Range {
        var: *var,
        values: Values::From(Term::number(0)),
    };
    vars.iter().map(range).collect()
}

/// A lemma with a variable for each coordinate is a claim about all positions. Any other is said at one position, with an
/// `all` for each variable.
fn as_claim(
    list: &mut List,
    lemma: &StatedLemma,
    name: &str,
    fuel: &mut Fuel,
) -> Result<Vec<Term>, Stop> {
    let coordinates = &list.stated.statement.game.coordinates;
    let scope: &Scope = list.prover.scope();
    let (body, domain, arguments) = if lemma.vars.len() == coordinates.len() {
        let moved =
            |condition: &Condition| condition.substitute(&lemma.vars, &Term::vars(coordinates));
        let (consulting, plain): (Vec<_>, Vec<_>) =
            lemma.premises.iter().map(moved).partition(Walk::consults);
        let mut body = moved(&conclusion(lemma));
        if !consulting.is_empty() {
            body = and(consulting).implies(body);
        }
        (body, and(plain), Term::vars(&lemma.vars))
    } else {
        let position =
            some_position(list).ok_or_else(|| Obstacle::NoOtherMethod(lemma.name.clone()))?;
        let body = Condition::all(
            &over_naturals(&lemma.vars),
            and(lemma.premises.clone()).implies(conclusion(lemma)),
        );
        (body, equal(&Term::vars(coordinates), &position), position)
    };
    // A reason names the claim, and the user knows it by the lemma's name.
    let mut claim = ClaimText {
        name: lemma.name.clone(),
        body: print_condition(&body, scope),
        domain: (domain.as_truth() != Some(true)).then(|| print_condition(&domain, scope)),
    };
    let evidence = match list.prover.params() {
        Params::Fixed(params) => at_values(list, &claim, lemma.other_method, &params, fuel)?,
        Params::AllBut(_) => for_all_values(list, &claim, fuel)?,
    };
    claim.name = name.into();
    list.add_claim(claim, evidence)?;
    Ok(arguments)
}

fn some_position(list: &List) -> Option<Vec<Term>> {
    let game = &list.stated.statement.game;
    let budget = full_budget();
    let mut scatter = Scatter::new();
    let is_position = |tuple: &Vec<Int>| {
        let is_at = |params: &Vec<Int>| {
            evaluator(game, params, &budget).satisfies(&game.coordinates, tuple, &game.position)
        };
        list.samples
            .iter()
            .all(|params| is_at(params).unwrap_or(false))
    };
    let mut tuples =
        (0..TUPLES).map(|number| small_tuple(game.coordinates.len(), number, &mut scatter));
    tuples.find(is_position).map(|tuple| Term::numbers(&tuple))
}

/// The claim as a problem of its own.
fn problem_of(list: &List, claim: &ClaimText) -> Result<Problem, Stop> {
    let mut problem = list.stated.clone();
    problem.statement.scope.allow_new_forms();
    problem.statement = claim_statement(&problem.statement, claim).map_err(Stop::bad_guess)?;
    problem.text.up_to = None;
    problem.hints = Hints::default();
    problem.search_bound = None;
    Ok(problem)
}

pub fn by_table(
    list: &List,
    claim: &ClaimText,
    params: &[Int],
    fuel: &mut Fuel,
) -> Result<Evidence, Stop> {
    let problem = problem_of(list, claim)?;
    let mut search = mexcert_table::Search::new(&problem, params);
    shown(&claim.name, fuel, |fuel| search.advance(fuel))
}

/// Tries each method in turn, and first the one that is preferred.
pub fn at_values(
    list: &List,
    claim: &ClaimText,
    preferred: Option<OtherMethod>,
    params: &[Int],
    fuel: &mut Fuel,
) -> Result<Evidence, Stop> {
    type Method<'a> = &'a mut dyn FnMut(&mut Fuel) -> Result<Case, Stop>;
    let problem = &problem_of(list, claim)?;
    let unsuitable = || Stop::from(Obstacle::NoOtherMethod(claim.name.clone()));
    let mut methods: [Method; 5] = [
        &mut |fuel| mexcert_automata::prove(problem, params, fuel),
        &mut |fuel| {
            mexcert_period::Search::new(&problem.statement.game)
                .ok_or_else(unsuitable)?
                .settle(problem, params, fuel)
        },
        &mut |fuel| mexcert_guessing::Search::new(problem, params).advance(fuel),
        &mut |fuel| {
            mexcert_guessing::Completion::new(problem, params)
                .ok_or_else(unsuitable)?
                .advance(fuel)
        },
        &mut |fuel| mexcert_table::Search::new(problem, params).advance(fuel),
    ];
    if preferred == Some(OtherMethod::Table) {
        methods.rotate_right(1);
    }
    for method in methods {
        match shown(&claim.name, fuel, method) {
            Err(Stop::Unsuitable(reason)) if !is_falsified(&reason) => {}
            result => return result,
        }
    }
    Err(unsuitable())
}

fn for_all_values(list: &List, claim: &ClaimText, fuel: &mut Fuel) -> Result<Evidence, Stop> {
    let problem = &problem_of(list, claim)?;
    let no_method = || Obstacle::NoOtherMethod(claim.name.clone());
    let mut reason = FirstReason::default();
    for invariant in mexcert_automata::own_invariants(problem, list.samples, fuel)? {
        let attempt = limited(fuel, no_method, |fuel| {
            mexcert_automata::attempt_for_all(problem, &invariant, &[], fuel)
        });
        if let Some(GeneralAttempt::Proved(case)) = reason.note(attempt)? {
            return Ok(case.evidence);
        }
    }
    Err(no_method().into())
}

/// The evidence of a case in which the body holds.
fn shown(
    name: &str,
    fuel: &mut Fuel,
    method: impl FnOnce(&mut Fuel) -> Result<Case, Stop>,
) -> Result<Evidence, Stop> {
    let case = match limited(fuel, || Obstacle::NoOtherMethod(name.into()), method) {
        // The lemma is the user's hint, so a term that is undefined in it is no error in the game.
        Err(Stop::Game(error)) => return Err(Stop::unsuitable(error)),
        result => result?,
    };
    match case.counterexample {
        None => Ok(case.evidence),
        Some(at) => Err(Obstacle::LemmaFalse {
            name: name.into(),
            at,
        }
        .into()),
    }
}

/// A method that uses up its whole share is given up. If the share was cut short, more fuel may yet help.
pub fn limited<T>(
    fuel: &mut Fuel,
    obstacle: impl FnOnce() -> Obstacle,
    work: impl FnOnce(&mut Fuel) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let has_whole_share = fuel.left() >= FUEL_PER_METHOD;
    match fuel.share(FUEL_PER_METHOD, work) {
        Err(Stop::OutOfFuel) if has_whole_share => Err(obstacle().into()),
        result => result,
    }
}
