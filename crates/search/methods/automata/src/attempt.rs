//! One invariant: whether it holds, and what it says of the claim.

use crate::chain::Chain;
use crate::decide::{Decider, Decision};
use crate::value_automaton::ValueAutomaton;
use mexcert_problem::{Candidate, Fuel, Problem, Stop, full_budget, numbers};
use mexcheck::certificate::Case;
use mexcheck::context::{Goal, Params};
use mexcheck::evidence::Evidence;
use mexcheck::obligation::{Obligation, ObligationKind};
use mexcheck::proof::Proof;
use mexcheck::proof::automata::numeration::Numeration;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Condition, Term};
use mexcheck_language::tuple::show;
use mexcheck_language::walk::Walk;

/// What it costs to derive one node of an obligation.
pub(crate) const FUEL_PER_NODE: u64 = 500;

#[derive(Clone, Debug)]
pub struct Guess {
    pub numeration: Numeration,
    /// The predicates that the invariant may call, by their numbers.
    pub given: Vec<Given>,
    pub invariant: Candidate,
}

/// The predicate that its arguments are natural numbers at which the automaton has this value.
#[derive(Clone, Debug)]
pub struct Given {
    pub name: String,
    pub automaton: ValueAutomaton,
    pub value: u32,
}

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "one is made for a whole proof")]
pub enum Attempt {
    /// The invariant holds and settles the claim. If the body fails, the case has a least counterexample.
    Proved(Case),
    Fails(Failure),
}

/// Among all the positions at which an obligation is false, one with the least sum of coordinates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// It is `Consults` if the invariant holds but does not reach as far as the claim.
    pub kind: ObligationKind,
    /// Such as `stable 2`.
    pub name: String,
    pub position: Vec<Int>,
}

impl Failure {
    /// The body is not shown to hold at the position, and not shown to fail there either.
    pub(crate) fn not_reached(position: Vec<Int>) -> Failure {
        Failure {
            kind: ObligationKind::Consults,
            name: ObligationKind::Consults.rule().into(),
            position,
        }
    }

    pub(crate) fn sum(&self) -> Int {
        self.position.iter().sum()
    }
}

/// Decides all the obligations of the guess, just as it is given.
pub fn attempt(
    problem: &Problem,
    params: &[Int],
    guess: &Guess,
    fuel: &mut Fuel,
) -> Result<Attempt, Stop> {
    if problem.lemmas.is_some() {
        return attempt_after_lemmas(problem, params, guess, Extent::AllObligations, fuel);
    }
    let prover = Prover::new(problem, params, guess, fuel)?;
    prover.attempt(&guess.invariant, Extent::AllObligations, fuel)
}

/// The guess becomes one more lemma, unless the claim consults no position.
pub(crate) fn attempt_after_lemmas(
    problem: &Problem,
    params: &[Int],
    guess: &Guess,
    extent: Extent,
    fuel: &mut Fuel,
) -> Result<Attempt, Stop> {
    let mut chain = Chain::new(problem, params, guess.numeration);
    if problem.rewritten().claim.body.consults() {
        let lemma = chain.values_lemma(&guess.given, &guess.invariant, None)?;
        let at_least = match extent {
            Extent::FirstFailure => 0,
            Extent::AllObligations => usize::MAX,
        };
        if let Some(failure) = chain.propose_up_to(at_least, &guess.given, lemma, fuel)? {
            return Ok(Attempt::Fails(failure));
        }
    }
    chain.conclude(fuel)
}

/// What stays the same from one invariant to the next.
pub struct Prover<'a> {
    pub problem: &'a Problem,
    pub params: &'a [Int],
    pub decider: Decider,
    /// The statement's names, and those of the given predicates.
    pub scope: Scope,
}

/// How far to go on when an invariant fails. The automata for a wrong formula can be far larger than for a right one.
#[derive(Clone, Copy)]
pub enum Extent {
    FirstFailure,
    AllObligations,
}

impl<'a> Prover<'a> {
    pub fn new(
        problem: &'a Problem,
        params: &'a [Int],
        guess: &Guess,
        fuel: &mut Fuel,
    ) -> Result<Self, Stop> {
        let mut scope = problem.statement.scope.clone();
        let mut given = Vec::new();
        for (number, predicate) in guess.given.iter().enumerate() {
            let Given {
                name,
                automaton,
                value,
            } = predicate;
            scope
                .bind_given(name, number, automaton.tracks)
                .map_err(Stop::bad_guess)?;
            given.push((name.clone(), automaton.accepting(*value, fuel)?));
        }
        let numeration = guess.numeration;
        Ok(Prover {
            problem,
            params,
            decider: Decider { numeration, given },
            scope,
        })
    }

    /// Shows that the body holds or, if it is only that which fails, that it is false at its least counterexample.
    pub fn attempt(
        &self,
        invariant: &Candidate,
        extent: Extent,
        fuel: &mut Fuel,
    ) -> Result<Attempt, Stop> {
        let position = match self.reach_goal(invariant, None, extent, fuel)? {
            Attempt::Fails(failure) if failure.kind == ObligationKind::Follows => failure.position,
            other => return Ok(other),
        };
        let counterexample = &position[..self.problem.statement.free.len()];
        match self.reach_goal(invariant, Some(counterexample), extent, fuel)? {
            Attempt::Proved(case) => Ok(Attempt::Proved(case)),
            Attempt::Fails(_) => Ok(Attempt::Fails(Failure::not_reached(position))),
        }
    }

    pub fn obligations(&self, invariant: &Candidate, goal: &Goal) -> Result<Vec<Obligation>, Stop> {
        let budget = full_budget();
        let params = Params::Fixed(self.params.to_vec());
        let mut context = self.problem.context(&budget, params);
        context.scope = self.scope.clone();
        invariant
            .obligations_calling(&self.given_names(), &mut context, goal)
            .map_err(Stop::bad_guess)
    }

    pub fn given_names(&self) -> Vec<String> {
        self.decider
            .given
            .iter()
            .map(|(name, _)| name.clone())
            .collect()
    }

    /// The case that shows the body true, or false at the counterexample.
    fn reach_goal(
        &self,
        invariant: &Candidate,
        counterexample: Option<&[Int]>,
        extent: Extent,
        fuel: &mut Fuel,
    ) -> Result<Attempt, Stop> {
        let goal = match counterexample {
            Some(position) => Goal::FailsAt(Term::numbers(position)),
            None => Goal::Holds,
        };
        let obligations = self.obligations(invariant, &goal)?;
        let conditions: Vec<Condition> = obligations.iter().map(|o| o.formula.clone()).collect();
        fuel.burn(FUEL_PER_NODE * conditions.iter().map(Condition::size).sum::<u64>())?;

        // The obligations about the claim come last. They are of no use unless the invariant holds.
        let first_about_claim = obligations.partition_point(|o| !is_about_claim(o.kind));
        let stops = match extent {
            Extent::FirstFailure => 0..=first_about_claim,
            Extent::AllObligations => first_about_claim..=first_about_claim,
        };
        let failed = match self.decider.decide(&conditions, stops, fuel)? {
            Decision::Fails(failed) => failed,
            Decision::Holds(proof) => {
                let by = Proof::Automata(proof);
                let evidence = invariant.invariant_calling(&self.given_names(), &self.scope, by);
                return Ok(Attempt::Proved(Case {
                    params: Some(numbers(self.params)),
                    counterexample: counterexample.map(show),
                    evidence: Evidence::Invariant(evidence),
                }));
            }
        };
        let failures = failed.iter().map(|condition| Failure {
            kind: obligations[condition.index].kind,
            name: obligations[condition.index].name(),
            position: condition.values_of(&self.problem.statement.game.coordinates),
        });
        // A counterexample is known to be a least one if the invariant speaks for every smaller position.
        let first = failures.min_by_key(|f| (f.sum(), f.kind != ObligationKind::Follows));
        Ok(Attempt::Fails(first.expect("some obligation fails")))
    }
}

fn is_about_claim(kind: ObligationKind) -> bool {
    matches!(kind, ObligationKind::Consults | ObligationKind::Follows)
}
