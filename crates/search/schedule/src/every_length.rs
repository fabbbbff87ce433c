//! The search for one case that serves every length of the lists.

use crate::activity::Activity;
use crate::lengths;
use crate::methods::units;
use crate::options::{Method, Options};
use crate::outcome::{Failure, Halt};
use crate::unknown::Point;
use mexcert_guessing::{Subject, any_length};
use mexcert_induction::OnLists;
use mexcert_positions::ShortLists;
use mexcert_problem::{Fuel, Question, Reason, Stop};
use mexcheck::certificate::Case;
use mexcheck_language::arithmetic::Int;

/// Before this round, the short lists have their chance to refute the claim.
const FIRST_ROUND: u32 = 2;
/// Where a case for each value can prove the claim, that is easier to read, and has so many rounds to itself.
const FIRST_ROUND_BESIDE_CASES: u32 = 5;
/// It starts afresh in each turn, so it has the fuel of so many rounds later.
const LEAD: u32 = 5;

pub(crate) struct EveryLength<'a> {
    question: &'a Question,
    options: &'a Options<'a>,
    state: State,
}

enum State {
    NotSought,
    Sought,
    Refused(Reason),
}

impl<'a> EveryLength<'a> {
    pub fn new(question: &'a Question, options: &'a Options<'a>) -> EveryLength<'a> {
        let is_sought = options.methods.contains(&Method::Induction) && !question.fails;
        EveryLength {
            question,
            options,
            state: if is_sought {
                State::Sought
            } else {
                State::NotSought
            },
        }
    }

    pub fn is_sought(&self) -> bool {
        matches!(self.state, State::Sought)
    }

    /// `cases_may_prove` says that the claim ranges over few values, each of which may get a case of its own.
    pub fn advance(&mut self, round: u32, cases_may_prove: bool) -> Result<Option<Case>, Halt> {
        let first_round = if cases_may_prove {
            FIRST_ROUND_BESIDE_CASES
        } else {
            FIRST_ROUND
        };
        if !self.is_sought() || round < first_round {
            return Ok(None);
        }
        (self.options.progress)(&Activity::EveryLength);
        let samples = lengths::with_short_lists(self.question, &self.options.deadline)?;
        let mut fuel = Fuel::new(
            units(round - first_round + FIRST_ROUND + LEAD),
            &self.options.deadline,
        );
        match self.search(&samples, &mut fuel) {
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
        let on_lists = OnLists {
            problem: &problem,
            table: &table,
            guessed: &guessed,
            neighbours: self.options.neighbours,
        };
        mexcert_unfolding::prove_for_every_length(&on_lists, samples, fuel)
    }

    /// Why there is no such case.
    pub fn point(&self) -> Point {
        match &self.state {
            State::NotSought if self.question.fails => Point::FailsAtEveryLength,
            State::NotSought => Point::OnlyInductionCoversLengths,
            State::Sought => Point::EveryLengthUnfinished,
            State::Refused(reason) => Point::EveryLengthRefused(reason.clone()),
        }
    }
}
