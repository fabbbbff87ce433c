//! A list of lemmas that grows. The checker says what each owes, and automata decide that.

use crate::attempt::{Attempt, FUEL_PER_NODE, Failure, Given};
use crate::base::numeration_of;
use crate::decide::{Decider, Decision};
use crate::error::Obstacle;
use mexcert_problem::{Candidate, Fuel, Problem, ProvedLemmas, Stop, full_budget, numbers};
use mexcheck::certificate::Case;
use mexcheck::context::{Goal, Params};
use mexcheck::evidence::Evidence;
use mexcheck::evidence::lemmas::{Argument, Lemma, Lemmas, ProvedLemma, ValuesText};
use mexcheck::json::Number;
use mexcheck::obligation::{Obligation, ObligationKind};
use mexcheck::proof::Proof;
use mexcheck::proof::automata::numeration::Numeration;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Condition, Term};
use mexcheck_language::tuple::show;

#[derive(Clone)]
pub struct Chain {
    /// Its own `lemmas` are not read.
    problem: Problem,
    params: Vec<Int>,
    lemmas: ProvedLemmas,
}

impl Chain {
    /// Goes on from the problem's lemmas, and in their numeration, if it has any.
    pub fn new(problem: &Problem, params: &[Int], numeration: Numeration) -> Chain {
        let lemmas = problem.lemmas.clone().unwrap_or_else(|| ProvedLemmas {
            numeration,
            given: Vec::new(),
            list: Vec::new(),
            rewritten: problem.statement.clone(),
        });
        Chain {
            problem: problem.clone(),
            params: params.to_vec(),
            lemmas,
        }
    }

    /// The problem with the lemmas so far, for a method that is to go on from them.
    pub fn problem(&self) -> Problem {
        Problem {
            lemmas: Some(self.lemmas.clone()),
            ..self.problem.clone()
        }
    }

    /// The names with which to write the next lemma.
    pub fn scope(&self) -> Scope {
        self.lemmas.rewritten.scope.clone()
    }

    /// A name for an argument of a lemma: this one, with as many underscores after it as it takes.
    pub fn free_name(&self, name: &str) -> String {
        let mut name = name.to_string();
        while !self.lemmas.rewritten.scope.is_free_name(&name) {
            name.push('_');
        }
        name
    }

    /// The same for a predicate, which all the lemmas see. No variable anywhere has its name.
    pub fn unused_name(&self, name: &str) -> String {
        let scopes = [&self.problem.statement.scope, &self.lemmas.rewritten.scope];
        let is_used = |name: &String| {
            let has_it = |scope: &&Scope| scope.names().contains(name) || !scope.is_free_name(name);
            scopes.iter().any(has_it)
        };
        let mut name = name.to_string();
        while is_used(&name) {
            name.push('_');
        }
        name
    }

    /// The number that the next predicate gets.
    pub fn given_count(&self) -> usize {
        self.lemmas.given.len()
    }

    /// The names of the predicates so far, and then of these.
    pub fn given_names(&self, new: &[Given]) -> Vec<String> {
        let earlier = self.lemmas.given.iter().map(|(name, _)| name);
        let later = new.iter().map(|predicate| &predicate.name);
        earlier.chain(later).cloned().collect()
    }

    /// Keeps the lemma and its new predicates if it holds. Otherwise it gives the first obligation that is false.
    pub fn propose(
        &mut self,
        given: &[Given],
        lemma: Lemma,
        fuel: &mut Fuel,
    ) -> Result<Option<Failure>, Stop> {
        self.propose_up_to(0, given, lemma, fuel)
    }

    /// Proposes an invariant as a `values` lemma. Its formula numbers the new predicates first, and then the chain's.
    pub fn propose_values(
        &mut self,
        given: &[Given],
        invariant: &Candidate,
        below: Option<Int>,
        fuel: &mut Fuel,
    ) -> Result<Option<Failure>, Stop> {
        let lemma = self.values_lemma(given, invariant, below)?;
        self.propose(given, lemma, fuel)
    }

    /// Shows that the body holds or, if it is only that which fails, that it is false at its least counterexample.
    pub fn conclude(&self, fuel: &mut Fuel) -> Result<Attempt, Stop> {
        let position = match self.reach_goal(None, fuel)? {
            Attempt::Fails(failure) if failure.kind == ObligationKind::Follows => failure.position,
            other => return Ok(other),
        };
        let counterexample = &position[..self.problem.statement.free.len()];
        match self.reach_goal(Some(counterexample), fuel)? {
            Attempt::Proved(case) => Ok(Attempt::Proved(case)),
            Attempt::Fails(_) => Ok(Attempt::Fails(Failure::not_reached(position))),
        }
    }

    pub(crate) fn values_lemma(
        &self,
        given: &[Given],
        invariant: &Candidate,
        below: Option<Int>,
    ) -> Result<Lemma, Stop> {
        let mut names = self.given_names(given);
        names.rotate_left(self.given_count());
        let mut scope = self.scope();
        for (number, predicate) in (self.given_count()..).zip(given) {
            scope
                .bind_given(&predicate.name, number, predicate.automaton.tracks)
                .map_err(Stop::bad_guess)?;
        }
        let text = invariant.invariant_calling(&names, &scope, Proof::Evaluation);
        Ok(Lemma::Values(ValuesText {
            region: text.region,
            formula: text.formula,
            below: below.map(Number),
            measure: text.measure,
        }))
    }

    /// Decides at least so many obligations, even if one fails, and then gives the least failure among them.
    pub(crate) fn propose_up_to(
        &mut self,
        at_least: usize,
        given: &[Given],
        lemma: Lemma,
        fuel: &mut Fuel,
    ) -> Result<Option<Failure>, Stop> {
        let mut decider = self.decider();
        for predicate in given {
            if predicate.automaton.numeration != decider.numeration {
                return Err(Obstacle::OtherNumeration.into());
            }
            let automaton = predicate.automaton.accepting(predicate.value, fuel)?;
            decider.given.push((predicate.name.clone(), automaton));
        }
        let budget = full_budget();
        let mut argument = self.replay(&decider, &budget)?;
        let obligations = argument.assume(&lemma).map_err(Stop::bad_guess)?.owed;
        let by = match decide(&decider, &obligations, at_least, fuel)? {
            Ok(by) => by,
            Err(failure) => return Ok(Some(failure)),
        };
        self.lemmas.rewritten = argument.statement().clone();
        self.lemmas.given = decider.given;
        self.lemmas.list.push(ProvedLemma::by(lemma, by));
        Ok(None)
    }

    fn decider(&self) -> Decider {
        Decider {
            numeration: self.lemmas.numeration,
            given: self.lemmas.given.clone(),
        }
    }

    /// Takes the checker through the lemmas so far, so that the variables get the very numbers that it will give them.
    fn replay<'a>(&'a self, decider: &Decider, budget: &'a Budget) -> Result<Argument<'a>, Stop> {
        let params = Params::Fixed(self.params.clone());
        let context = self.problem.context(budget, params);
        let mut argument = Argument::new(&context, &decider.given).map_err(Stop::bad_guess)?;
        for proved in &self.lemmas.list {
            let assumed = argument.assume(&proved.lemma).map_err(Stop::bad_guess)?;
            argument.accept(assumed).map_err(Stop::bad_guess)?;
        }
        Ok(argument)
    }

    fn reach_goal(&self, counterexample: Option<&[Int]>, fuel: &mut Fuel) -> Result<Attempt, Stop> {
        let goal = match counterexample {
            Some(position) => Goal::FailsAt(Term::numbers(position)),
            None => Goal::Holds,
        };
        let decider = self.decider();
        let budget = full_budget();
        let argument = self.replay(&decider, &budget)?;
        let obligations = argument.owed_for(&goal).map_err(Stop::bad_guess)?;
        let by = match decide(&decider, &obligations, obligations.len(), fuel)? {
            Ok(by) => by,
            Err(failure) => return Ok(Attempt::Fails(failure)),
        };
        Ok(Attempt::Proved(Case {
            params: Some(numbers(&self.params)),
            counterexample: counterexample.map(show),
            evidence: Evidence::Lemmas(Lemmas {
                numeration: (!decider.given.is_empty()).then_some(decider.numeration),
                given: decider.given,
                recursive: Vec::new(),
                list: self.lemmas.list.clone(),
                by,
            }),
        }))
    }
}

/// A proof of the obligations in the numeration that their terms call for, or the least failure.
pub fn prove_obligations(
    obligations: &[Obligation],
    fuel: &mut Fuel,
) -> Result<Result<Proof, Failure>, Stop> {
    let formulas: Vec<Condition> = obligations
        .iter()
        .map(|owed| owed.formula.clone())
        .collect();
    let decider = Decider {
        numeration: numeration_of(&formulas),
        given: Vec::new(),
    };
    decide(&decider, obligations, 0, fuel)
}

/// A proof of the obligations, or the least failure. After one has failed, it goes on until it has decided so many.
fn decide(
    decider: &Decider,
    obligations: &[Obligation],
    at_least: usize,
    fuel: &mut Fuel,
) -> Result<Result<Proof, Failure>, Stop> {
    let conditions: Vec<Condition> = obligations.iter().map(|o| o.formula.clone()).collect();
    fuel.burn(FUEL_PER_NODE * conditions.iter().map(Condition::size).sum::<u64>())?;
    let failed = match decider.decide(&conditions, at_least..=usize::MAX, fuel)? {
        Decision::Fails(failed) => failed,
        Decision::Holds(mut proof) => {
            // The list holds the predicates, once for all its proofs.
            proof.given.clear();
            return Ok(Ok(Proof::Automata(proof)));
        }
    };
    let failures = failed.iter().map(|condition| {
        let obligation = &obligations[condition.index];
        Failure {
            kind: obligation.kind,
            name: obligation.name(),
            position: condition.values_of(&obligation.vars),
        }
    });
    // Where the body is undefined, its being false means nothing.
    let least = failures.min_by_key(Failure::sum);
    Ok(Err(least.expect("some obligation fails")))
}
