//! One invariant: whether it holds, and what it says of the claim.

use crate::decide::{Decision, Flaw, decide};
use crate::dfa::Dfa;
use mexcert_problem::{Candidate, Fuel, Problem, Stop, full_budget, numbers};
use mexcheck_language::arithmetic::Int;
use mexcheck::automata::automaton::Automaton;
use mexcheck::automata::formula::Track;
use mexcheck::automata::primitive::Numeration;
use mexcheck::certificate::{Case, Evidence};
use mexcheck::context::{Goal, Params};
use mexcheck::language::Expr;
use mexcheck::obligation::{Obligation, Proof};
use mexcheck::statement::show;

/// The obligations that are about the claim. They come last.
const ABOUT_CLAIM: [&str; 2] = ["consults", "follows"];

#[derive(Clone, Debug)]
pub struct Guess {
    pub numeration: Numeration,
    /// Predicates that the invariant's text may call by name. They are false on a negative argument.
    pub given: Vec<(String, Dfa)>,
    pub invariant: Candidate,
}

#[derive(Clone, Debug)]
pub enum Attempt {
    /// The invariant holds and settles the claim. If the body fails, the case has a least counterexample.
    Proved(Case),
    /// Among all the positions at which an obligation is false, one with the least sum of coordinates. The rule is
    /// `consults` if the invariant holds but does not reach as far as the claim.
    Fails {
        rule: &'static str,
        name: String,
        position: Vec<Int>,
    },
}

/// Decides all the obligations of the guess, just as it is given.
pub fn attempt(
    problem: &Problem,
    params: &[Int],
    guess: &Guess,
    fuel: &mut Fuel,
) -> Result<Attempt, Stop> {
    Setting::new(problem, params, guess, fuel)?.attempt(
        &guess.invariant,
        Extent::AllObligations,
        fuel,
    )
}

/// What stays the same from one invariant to the next.
pub struct Setting<'a> {
    pub problem: &'a Problem,
    params: &'a [Int],
    pub numeration: Numeration,
    pub given: Vec<(String, Automaton)>,
}

/// How far to go on when an invariant fails. The automata for a wrong formula can be far larger than for a right one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    FirstFailure,
    AllObligations,
}

struct Failure {
    obligation: Obligation,
    position: Vec<Int>,
}

impl Failure {
    fn sum(&self) -> Int {
        self.position.iter().sum()
    }
}

impl<'a> Setting<'a> {
    pub fn new(
        problem: &'a Problem,
        params: &'a [Int],
        guess: &Guess,
        fuel: &mut Fuel,
    ) -> Result<Self, Stop> {
        let mut given = Vec::new();
        for (name, dfa) in &guess.given {
            given.push((name.clone(), dfa.layered(guess.numeration.radix(), fuel)?));
        }
        Ok(Setting {
            problem,
            params,
            numeration: guess.numeration,
            given,
        })
    }

    pub fn attempt(
        &self,
        invariant: &Candidate,
        extent: Extent,
        fuel: &mut Fuel,
    ) -> Result<Attempt, Stop> {
        let failures = match self.case(invariant, None, extent, fuel)? {
            Ok(case) => return Ok(Attempt::Proved(case)),
            Err(failures) => failures,
        };
        // A counterexample is known to be a least one if the invariant speaks for every smaller position.
        let first = failures
            .iter()
            .min_by_key(|failure| (failure.sum(), failure.obligation.rule != "follows"));
        let Failure {
            obligation,
            position,
        } = first.expect("some obligation fails");
        if obligation.rule != "follows" {
            return Ok(Attempt::Fails {
                rule: obligation.rule,
                name: obligation.name(),
                position: position.clone(),
            });
        }
        Ok(
            match self.case(
                invariant,
                Some(&position[..self.problem.statement.free.len()]),
                extent,
                fuel,
            )? {
                Ok(case) => Attempt::Proved(case),
                Err(_) => Attempt::Fails {
                    rule: "consults",
                    name: "consults".into(),
                    position: position.clone(),
                },
            },
        )
    }

    pub fn obligations(&self, invariant: &Candidate, goal: &Goal) -> Result<Vec<Obligation>, Stop> {
        let budget = full_budget();
        let mut context = self
            .problem
            .context(&budget, Params::Fixed(self.params.to_vec()));
        for (index, (name, automaton)) in self.given.iter().enumerate() {
            context
                .scope
                .bind_given(name, index, automaton.layers.len())
                .map_err(Stop::unsuitable)?;
        }
        invariant
            .obligations(&mut context, goal)
            .map_err(Stop::unsuitable)
    }

    /// The case that shows the body true, or false at the counterexample, or else the obligations that fail.
    fn case(
        &self,
        invariant: &Candidate,
        counterexample: Option<&[Int]>,
        extent: Extent,
        fuel: &mut Fuel,
    ) -> Result<Result<Case, Vec<Failure>>, Stop> {
        let goal = counterexample.map_or(Goal::Holds, |at| {
            Goal::FailsAt(at.iter().copied().map(Expr::num).collect())
        });
        let obligations = self.obligations(invariant, &goal)?;
        let conditions: Vec<Expr> = obligations
            .iter()
            .map(|obligation| obligation.formula.clone())
            .collect();
        fuel.burn(
            conditions
                .iter()
                .map(|condition| 500 * condition.size())
                .sum(),
        )?;
        let essential =
            obligations.partition_point(|obligation| !ABOUT_CLAIM.contains(&obligation.rule));
        let pauses = if extent == Extent::FirstFailure {
            0..=essential
        } else {
            essential..=essential
        };
        Ok(
            match decide(self.numeration, &self.given, &conditions, pauses, fuel)? {
                Decision::Holds(proof) => Ok(Case {
                    params: Some(numbers(self.params)),
                    counterexample: counterexample.map(show),
                    evidence: Evidence::Invariant(invariant.invariant(Proof::Automata(proof))),
                }),
                Decision::Fails(flaws) => {
                    let failure = |flaw: &Flaw| Failure {
                        obligation: obligations[flaw.index].clone(),
                        position: self.position(flaw),
                    };
                    Err(flaws.iter().map(failure).collect())
                }
            },
        )
    }

    fn position(&self, flaw: &Flaw) -> Vec<Int> {
        let value = |&var| flaw.values.get(&Track::Free(var)).copied().unwrap_or(0);
        self.problem
            .statement
            .game
            .coordinates
            .iter()
            .map(value)
            .collect()
    }
}
