//! The search at one value of the parameters.

use crate::activity::Approach;
use crate::methods::{self, Attempt, Attempts, Refusal};
use crate::options::Options;
use crate::outcome::{Failure, Halt, position_at};
use crate::round::{Found, Round};
use crate::values::{Values, named};
use mexcert_problem::{Fuel, GameError, Problem, Reason, Stop};
use mexcert_table::Seen;
use mexcheck::certificate::Case;
use mexcheck::evidence::Evidence;
use mexcheck_language::arithmetic::Int;
use std::time::Duration;

/// The round whose fuel a table gets when another method has found a counterexample.
const LAST_TURN: u32 = 4;
/// The last round for the other methods, once the table that `--up-to` asks for is refused.
const LAST_ROUND_AFTER_REFUSAL: u32 = 5;

pub(crate) struct Instance<'a> {
    pub problem: &'a Problem,
    pub params: Vec<Int>,
    options: &'a Options<'a>,
    state: State<'a>,
    /// It has ended all methods but induction.
    overflow: Option<GameError>,
    /// How long its turns have taken. It only says which instance to report on.
    time: Duration,
}

enum State<'a> {
    /// It has not yet taken part in a round.
    Waiting,
    Open(Attempts<'a>),
    Found(Box<Found>),
}

/// By the sum of the counterexample's coordinates. An instance that names no position comes last.
pub(crate) fn least_refutation<'i, 'a>(
    instances: impl IntoIterator<Item = &'i Instance<'a>>,
) -> Option<&'i Instance<'a>> {
    let refuting = instances.into_iter().filter(|instance| instance.refutes());
    refuting.min_by_key(|instance| {
        let position = instance.counterexample();
        let sum = position.map(|position| position.iter().sum::<Int>());
        (sum.is_none(), sum)
    })
}

/// The other methods work out the values of terms, and would all meet the overflow. A derivation does not need them.
/// Returns whether induction is among the methods.
fn leave_to_induction(attempts: &mut Attempts, overflow: &GameError) -> bool {
    let is_induction = |attempt: &Attempt| attempt.approach == Approach::Induction;
    attempts.list.retain_mut(|attempt| {
        let is_table = attempt.approach == Approach::Table;
        if is_table && attempt.refusal.is_none() {
            attempt.refusal = Some(Reason::new(overflow.clone()));
        }
        is_table || is_induction(attempt)
    });
    attempts.list.iter().any(is_induction)
}

impl<'a> Instance<'a> {
    pub fn new(problem: &'a Problem, params: Vec<Int>, options: &'a Options<'a>) -> Instance<'a> {
        Instance {
            problem,
            params,
            options,
            state: State::Waiting,
            overflow: None,
            time: Duration::ZERO,
        }
    }

    /// Gives each method its turn, with the round's fuel divided by the divisor.
    pub fn advance(&mut self, round: u32, divisor: u64) -> Result<(), Halt> {
        let clock = &self.options.deadline.host().clock;
        let start = clock.now();
        let result = self.take_turns(round, divisor);
        self.time += clock.now().saturating_sub(start);
        result
    }

    fn take_turns(&mut self, round: u32, divisor: u64) -> Result<(), Halt> {
        let (problem, options) = (self.problem, self.options);
        if matches!(self.state, State::Waiting) {
            let attempts = methods::attempts(problem, &self.params, options);
            self.state = State::Open(attempts.map_err(|_| Halt::Timeout)?);
        }
        let round = Round {
            number: round,
            params: self.named_params(),
            options,
        };
        let has_waited_enough =
            round.number > LAST_ROUND_AFTER_REFUSAL && self.is_bounded_table_refused();
        let State::Open(attempts) = &mut self.state else {
            return Ok(());
        };
        if has_waited_enough {
            for attempt in &mut attempts.list {
                attempt
                    .refusal
                    .get_or_insert_with(|| Reason::new(Refusal::NoQuickResult));
            }
        }
        let mut turns = round.run(attempts, divisor);
        if let Err(Halt::Failed(failure)) = &turns
            && let Some(overflow) = failure.as_overflow()
            && self.overflow.is_none()
            && leave_to_induction(attempts, overflow)
        {
            self.overflow = Some(overflow.clone());
            turns = round.run(attempts, divisor);
        }
        match turns? {
            Some(found) => self.conclude(found, divisor),
            None => Ok(()),
        }
    }

    /// Who gives a bound asks for a table. If that is refused, they should hear so soon.
    fn is_bounded_table_refused(&self) -> bool {
        self.problem.text.up_to.is_some()
            && self.table().is_some_and(|table| table.refusal.is_some())
    }

    /// Ends the search. A refutation is easiest to read as a table, so that gets one more turn.
    fn conclude(&mut self, found: Found, divisor: u64) -> Result<(), Halt> {
        let Found {
            case,
            counterexample: least,
        } = found;
        let is_table = matches!(
            case.evidence,
            Evidence::Table(_) | Evidence::LargeTable(_) | Evidence::GrundyTable(_)
        );
        let wants_table = case.counterexample.is_some() && least.is_none() && !is_table;
        let found = Found {
            counterexample: least.or_else(|| self.position_named_by(&case)),
            case,
        };
        let before = std::mem::replace(&mut self.state, State::Found(Box::new(found)));
        let (true, State::Open(attempts)) = (wants_table, before) else {
            return Ok(());
        };
        let is_open_table =
            |attempt: &Attempt| attempt.approach == Approach::Table && attempt.refusal.is_none();
        let Some(mut table) = attempts.list.into_iter().find(is_open_table) else {
            return Ok(());
        };
        let mut fuel = Fuel::new(methods::units(LAST_TURN) / divisor, &self.options.deadline);
        match table.search.advance(&mut fuel) {
            Ok(case) => {
                self.state = State::Found(Box::new(Found {
                    case,
                    counterexample: table.search.counterexample(),
                }));
            }
            Err(Stop::Timeout) => return Err(Halt::Timeout),
            Err(_) => {}
        }
        Ok(())
    }

    fn position_named_by(&self, case: &Case) -> Option<Vec<Int>> {
        let text = case.counterexample.as_ref()?;
        position_at(&self.problem.statement, text, &self.params).filter(|at| !at.is_empty())
    }

    pub fn named_params(&self) -> Values {
        named(&self.problem.param_names(), &self.params)
    }

    pub fn case(&self) -> Option<&Case> {
        match &self.state {
            State::Found(found) => Some(&found.case),
            _ => None,
        }
    }

    pub fn has_case(&self) -> bool {
        self.case().is_some()
    }

    /// Whether its case shows that the claim is false.
    pub fn refutes(&self) -> bool {
        match &self.state {
            State::Found(found) => found.shows_body_fails() != self.problem.statement.claim.fails,
            _ => false,
        }
    }

    pub fn counterexample(&self) -> Option<&[Int]> {
        match &self.state {
            State::Found(found) => found.counterexample.as_deref(),
            _ => None,
        }
    }

    /// The overflow that it has met, unless it has found a case since.
    pub fn overflow(&self) -> Option<Failure> {
        let overflow = self.overflow.clone().filter(|_| !self.has_case())?;
        Some(Failure::at(self.named_params(), overflow))
    }

    pub fn time(&self) -> Duration {
        self.time
    }

    /// Every method has given up.
    pub fn is_stuck(&self) -> bool {
        let State::Open(attempts) = &self.state else {
            return false;
        };
        attempts
            .list
            .iter()
            .all(|attempt| attempt.refusal.is_some())
    }

    /// Some method that could show the body to hold has not given up.
    pub fn may_yet_be_proved(&self) -> bool {
        let State::Open(attempts) = &self.state else {
            return false;
        };
        attempts.list.iter().any(|attempt| {
            let can_prove = attempt.approach != Approach::Table || attempts.table_can_prove;
            can_prove && attempt.refusal.is_none()
        })
    }

    /// No further round can change it.
    pub fn is_done(&self) -> bool {
        self.has_case() || self.is_stuck()
    }

    /// The move of `by move` does not work here, and the claim allows no other evidence.
    pub fn stated_move_fails(&self) -> bool {
        self.problem.statement.claim.by_move.is_some() && self.is_stuck()
    }

    pub fn attempts(&self) -> &[Attempt<'a>] {
        match &self.state {
            State::Open(attempts) => &attempts.list,
            _ => &[],
        }
    }

    pub fn table(&self) -> Option<&Attempt<'a>> {
        let mut attempts = self.attempts().iter();
        attempts.find(|attempt| attempt.approach == Approach::Table)
    }

    /// How far the body was seen to hold, if that takes in any position.
    pub fn seen(&self) -> Option<Seen> {
        self.table()?.search.seen()
    }
}
