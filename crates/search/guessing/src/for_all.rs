//! Proves a claim for all values of its parameters at once, which automata can do where those occur linearly.
//!
//! The claim's own formula comes first. Failing that, an invariant is sought for the game that has the parameters among
//! its coordinates, and is then proved again for the game itself.

mod lifted;

pub use lifted::Lifted;

use crate::completion::Completion;
use crate::error::Obstacle;
use crate::search::Search;
use mexcert_automata::{GeneralAttempt, attempt_for_all, check_statement, own_invariants};
use mexcert_problem::{Fuel, Problem, Stop};
use mexcheck::certificate::Case;
use mexcheck::evidence::Evidence;
use mexcheck::evidence::invariant::Invariant;
use mexcheck_language::arithmetic::Int;
use std::collections::VecDeque;

/// An invariant may fail at so many parameter values, which then need cases of their own.
const MAX_LEFT_OUT: usize = 4;
/// Guessing gets this part of the fuel, since it seldom ends.
const GUESSING_DIVISOR: u64 = 16;

pub enum Finding {
    /// A case for all parameter values but these.
    Case {
        case: Box<Case>,
        left_out: Vec<Vec<Int>>,
    },
    /// The least parameter values at which an invariant fails. The claim may well be false there.
    Doubt(Vec<Int>),
}

pub struct ForAll<'a> {
    problem: &'a Problem,
    lifted: &'a Lifted,
    samples: Vec<Vec<Int>>,
    has_begun: bool,
    /// The invariants that are still to be tried.
    pending: VecDeque<Invariant>,
    /// The values at which the first of them has failed so far.
    left_out: Vec<Vec<Int>>,
    /// Where the lifted problem has a counterexample.
    refuted_at: Option<Vec<Int>>,
    completion: Option<Completion<'a>>,
    learning: Option<Search<'a>>,
}

impl<'a> ForAll<'a> {
    /// The samples are a few of the least parameter values.
    pub fn new(problem: &'a Problem, lifted: &'a Lifted, samples: Vec<Vec<Int>>) -> ForAll<'a> {
        // What is guessed shows that the body holds, which is of no use where it is to fail.
        let may_guess = !problem.statement.claim.fails;
        ForAll {
            problem,
            lifted,
            samples,
            has_begun: false,
            pending: VecDeque::new(),
            left_out: Vec::new(),
            refuted_at: None,
            completion: Completion::new(&lifted.problem, &[]).filter(|_| may_guess),
            learning: may_guess.then(|| Search::new(&lifted.problem, &[])),
        }
    }

    /// After a doubt it can go on, and then leaves those values out.
    pub fn advance(&mut self, fuel: &mut Fuel) -> Result<Finding, Stop> {
        if !self.has_begun {
            check_statement(&self.lifted.problem, &[])?;
            self.pending = own_invariants(self.problem, &self.samples, fuel)?.into();
            self.has_begun = true;
        }
        loop {
            if let Some(finding) = self.try_pending(fuel)? {
                return Ok(finding);
            }
            if let Some(params) = self.refuted_at.take() {
                return Ok(Finding::Doubt(params));
            }
            let guessed = fuel.share(fuel.left() / GUESSING_DIVISOR, |fuel| self.guess(fuel))?;
            self.take_up(guessed).map_err(Stop::bad_guess)?;
        }
    }

    /// There is no finding if the pending invariants are used up.
    fn try_pending(&mut self, fuel: &mut Fuel) -> Result<Option<Finding>, Stop> {
        while let Some(invariant) = self.pending.front() {
            match attempt_for_all(self.problem, invariant, &self.left_out, fuel) {
                Ok(GeneralAttempt::Proved(case)) => {
                    let case = Box::new(case);
                    let left_out = self.left_out.clone();
                    return Ok(Some(Finding::Case { case, left_out }));
                }
                Ok(GeneralAttempt::FailsAt(params)) if self.left_out.len() < MAX_LEFT_OUT => {
                    self.left_out.push(params.clone());
                    return Ok(Some(Finding::Doubt(params)));
                }
                Ok(GeneralAttempt::FailsAt(_)) | Err(Stop::Unsuitable(_)) => {
                    self.pending.pop_front();
                    self.left_out.clear();
                }
                Err(stop) => return Err(stop),
            }
        }
        Ok(None)
    }

    /// The invariant is tried even if the case is a refutation, since it may show lesser values at which the claim fails.
    fn take_up(&mut self, guessed: Case) -> Result<(), mexcheck::Error> {
        if let Some(position) = &guessed.counterexample {
            self.refuted_at = Some(self.lifted.params_at(position)?);
        }
        if let Evidence::Invariant(invariant) = guessed.evidence {
            self.pending.push_back(self.lifted.lower(invariant)?);
        }
        Ok(())
    }

    /// A case for the lifted problem. Each of the two searches gives one at most.
    fn guess(&mut self, fuel: &mut Fuel) -> Result<Case, Stop> {
        if let Some(completion) = &mut self.completion {
            match fuel.share(fuel.left() / 2, |fuel| completion.advance(fuel)) {
                Err(Stop::OutOfFuel) => {}
                Err(Stop::Unsuitable(_)) => self.completion = None,
                result => return result.inspect(|_| self.completion = None),
            }
        }
        let Some(learning) = &mut self.learning else {
            return Err(Obstacle::NoInvariantForAll.into());
        };
        learning.advance(fuel).inspect(|_| self.learning = None)
    }
}
