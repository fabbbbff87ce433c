//! The search for one case that serves every length of the lists.

use crate::activity::Activity;
use crate::end::is_gap;
use crate::lengths;
use crate::methods::{PROOF_FUEL_ROUND, units};
use crate::options::{Method, Options};
use crate::outcome::{Failure, Halt};
use crate::unknown::Point;
use mexcert_guessing::{Subject, any_length};
use mexcert_induction::OnLists;
use mexcert_positions::ShortLists;
use mexcert_problem::{Fuel, Problem, Question, Reason, Stop};
use mexcheck::certificate::Case;
use mexcheck::context::Goal;
use mexcheck_language::arithmetic::Int;

/// Before this round, the short lists have their chance to refute the claim.
const FIRST_ROUND: u32 = 2;
/// Who has written a `proof` expects the claim to be true.
const FIRST_ROUND_WITH_PROOF: u32 = 0;
/// Where a case for each value can prove the claim, that is easier to read, and has so many rounds to itself.
const FIRST_ROUND_BESIDE_CASES: u32 = 5;
/// It starts afresh in each turn, so it has the fuel of so many rounds later.
const LEAD: u32 = 5;

pub(crate) struct EveryLength<'a> {
    question: &'a Question,
    options: &'a Options<'a>,
    state: State,
    /// What its work was at when a turn ended.
    stopped_at: Option<Reason>,
}

enum State {
    NotSought,
    Sought,
    Refused(Reason),
}

impl<'a> EveryLength<'a> {
    pub fn new(question: &'a Question, options: &'a Options<'a>) -> EveryLength<'a> {
        let names_position = |problem: Problem| problem.given_counterexample_text().is_some();
        let has_goal = !question.fails || question.problem_with_codes().is_ok_and(names_position);
        let is_sought = options.methods.contains(&Method::Induction) && has_goal;
        EveryLength {
            question,
            options,
            state: if is_sought {
                State::Sought
            } else {
                State::NotSought
            },
            stopped_at: None,
        }
    }

    pub fn proof_has_gap(&self) -> bool {
        matches!(&self.state, State::Refused(reason) if is_gap(reason, &self.question.hints))
    }

    pub fn is_sought(&self) -> bool {
        matches!(self.state, State::Sought)
    }

    /// `cases_may_prove` says that the claim ranges over few values, each of which may get a case of its own.
    pub fn advance(&mut self, round: u32, cases_may_prove: bool) -> Result<Option<Case>, Halt> {
        let first_round = if cases_may_prove {
            FIRST_ROUND_BESIDE_CASES
        } else if self.question.hints.proof.is_some() {
            FIRST_ROUND_WITH_PROOF
        } else {
            FIRST_ROUND
        };
        if !self.is_sought() || round < first_round {
            return Ok(None);
        }
        (self.options.progress)(&Activity::EveryLength);
        let samples = lengths::with_short_lists(self.question, &self.options.deadline)?;
        let mut fuel_round = round - first_round + FIRST_ROUND + LEAD;
        if self.question.hints.proof.is_some() {
            fuel_round = fuel_round.max(PROOF_FUEL_ROUND);
        }
        let mut fuel = Fuel::new(units(fuel_round), &self.options.deadline);
        let result = self.search(&samples, &mut fuel);
        if let Some(place) = fuel.stopped_at() {
            self.stopped_at = Some(place.clone());
        }
        match result {
            Ok(case) => return Ok(Some(case)),
            Err(Stop::OutOfFuel) => {}
            Err(Stop::Unsuitable(reason)) => self.state = State::Refused(reason),
            Err(Stop::Timeout) => return Err(Halt::Timeout),
            Err(Stop::Game(error)) => return Err(Failure::Game(error).into()),
        }
        Ok(None)
    }

    fn search(&self, samples: &[Vec<Int>], fuel: &mut Fuel) -> Result<Case, Stop> {
        // The short lists have been read, so a fault here is one of coding them, and not of the file.
        let mut problem = self
            .question
            .problem_with_codes()
            .map_err(Stop::bad_guess)?;
        let table = ShortLists::new(self.question, &problem, samples, fuel)?;
        let index = problem.statement.scope.fresh("i");
        let mut guessed = Vec::new();
        for subject in [Subject::Grundy, Subject::Outcome] {
            guessed.extend(any_length::formula(
                &problem,
                &table,
                subject,
                index,
                &[],
                fuel,
            )?);
        }
        // The statement's scope reads the counterexample, so that no later variable gets the number of one that it binds.
        let counterexample = problem.given_counterexample_text();
        let statement = &mut problem.statement;
        let goal = match &counterexample {
            Some(text) => {
                let position = statement.scope.tuple(text, statement.free.len());
                Goal::FailsAt(position.map_err(Stop::bad_guess)?)
            }
            None => Goal::Holds,
        };
        let on_lists = OnLists {
            problem: &problem,
            goal: &goal,
            table: &table,
            guessed: &guessed,
            neighbours: self.options.neighbours,
        };
        Ok(Case {
            counterexample,
            ..mexcert_unfolding::prove_for_every_length(&on_lists, samples, fuel)?
        })
    }

    /// Why there is no such case.
    pub fn point(&self) -> Point {
        match &self.state {
            State::NotSought if self.question.fails => Point::FailsAtEveryLength,
            State::NotSought => Point::OnlyInductionCoversLengths,
            State::Sought => match &self.stopped_at {
                Some(place) => Point::EveryLengthStopped(place.clone()),
                None => Point::EveryLengthUnfinished,
            },
            State::Refused(reason) => Point::EveryLengthRefused(reason.clone()),
        }
    }
}
