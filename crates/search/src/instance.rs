//! The search at one value of the parameters.

use crate::Options;
use crate::methods::{self, Attempt};
use crate::outcome::{Failure, Halt, position_at};
use mexcert_solve::{Fuel, Problem, Stop};
use mexcert_source::show_params;
use mexcheck::arithmetic::Int;
use mexcheck::certificate::{Case, Evidence};
use std::time::Instant;

/// The round whose fuel a table gets when another method has found a counterexample.
const LAST_TURN: u32 = 4;
/// The last round for the other methods, once the table that `--up-to` asks for is refused.
const LAST_ROUND_AFTER_REFUSAL: u32 = 5;

pub(crate) struct Instance<'a> {
    pub params: Vec<Int>,
    problem: &'a Problem,
    options: &'a Options<'a>,
    /// Set up in the first round that the instance takes part in.
    attempts: Option<Vec<Attempt<'a>>>,
    case: Option<Case>,
    /// The least position at which the body is false, if the method that found the case names one.
    counterexample: Option<Vec<Int>>,
}

impl<'a> Instance<'a> {
    pub(crate) fn new(
        problem: &'a Problem,
        params: Vec<Int>,
        options: &'a Options<'a>,
    ) -> Instance<'a> {
        Instance {
            params,
            problem,
            options,
            attempts: None,
            case: None,
            counterexample: None,
        }
    }

    /// Gives each method its turn, with the round's fuel divided by `part`.
    pub(crate) fn advance(
        &mut self,
        round: u32,
        part: u64,
        deadline: Option<Instant>,
    ) -> Result<(), Halt> {
        let (problem, params) = (self.problem, &self.params);
        let attempts = self
            .attempts
            .get_or_insert_with(|| methods::at_fixed_params(problem, params, self.options));
        // Who gives a bound asks for a table. If that is refused, they should hear so soon.
        let is_refused = |attempt: &Attempt| attempt.is_table && attempt.stopped.is_some();
        let is_over = round > LAST_ROUND_AFTER_REFUSAL
            && problem.text.up_to.is_some()
            && attempts.iter().any(is_refused);
        for attempt in attempts
            .iter_mut()
            .filter(|attempt| attempt.stopped.is_none())
        {
            if is_over {
                attempt.stopped = Some("no quick result; it gets more time without --up-to".into());
                continue;
            }
            let Some(units) = attempt.fuel(round) else {
                continue;
            };
            (self.options.progress)(&activity(problem, params, attempt));
            match attempt
                .search
                .advance(&mut Fuel::new(units / part, deadline))
            {
                Ok(case) => {
                    self.counterexample = attempt.search.counterexample();
                    self.case = Some(case);
                    return self.conclude(part, deadline);
                }
                Err(Stop::OutOfFuel) => {}
                Err(Stop::Unsuitable(reason)) => attempt.stopped = Some(reason),
                Err(Stop::Timeout) => return Err(Halt::Timeout),
                Err(Stop::Game(error)) => {
                    return Err(Halt::Failed(Failure::game(problem, params, error)));
                }
            }
        }
        Ok(())
    }

    /// Ends the search. A refutation is easiest to read as a table, so that gets one more turn.
    fn conclude(&mut self, part: u64, deadline: Option<Instant>) -> Result<(), Halt> {
        let mut attempts = self.attempts.replace(Vec::new()).unwrap_or_default();
        let Some(Case {
            counterexample: Some(named),
            evidence,
            ..
        }) = &self.case
        else {
            return Ok(());
        };
        if self.counterexample.is_some() {
            return Ok(());
        }
        self.counterexample =
            position_at(&self.problem.statement, named, &self.params).filter(|at| !at.is_empty());
        if matches!(evidence, Evidence::Table(_) | Evidence::LargeTable(_)) {
            return Ok(());
        }
        let Some(table) = attempts
            .iter_mut()
            .find(|attempt| attempt.is_table && attempt.stopped.is_none())
        else {
            return Ok(());
        };
        match table
            .search
            .advance(&mut Fuel::new(methods::units(LAST_TURN) / part, deadline))
        {
            Ok(case) => {
                (self.case, self.counterexample) = (Some(case), table.search.counterexample())
            }
            Err(Stop::Timeout) => return Err(Halt::Timeout),
            Err(_) => {}
        }
        Ok(())
    }

    pub(crate) fn case(&self) -> Option<&Case> {
        self.case.as_ref()
    }

    /// Whether the case shows that the body holds, or that it does not.
    pub(crate) fn holds(&self) -> Option<bool> {
        self.case().map(|case| {
            case.counterexample.is_none() && !matches!(case.evidence, Evidence::Move(_))
        })
    }

    pub(crate) fn counterexample(&self) -> Option<&[Int]> {
        self.counterexample.as_deref()
    }

    pub(crate) fn has_started(&self) -> bool {
        self.attempts.is_some()
    }

    /// Every method has given up.
    pub(crate) fn is_stuck(&self) -> bool {
        self.case.is_none()
            && self
                .attempts
                .as_ref()
                .is_some_and(|attempts| attempts.iter().all(|attempt| attempt.stopped.is_some()))
    }

    /// The flags that narrow the claim to these parameter values.
    pub(crate) fn flags(&self) -> Vec<String> {
        self.problem
            .param_names()
            .iter()
            .zip(&self.params)
            .map(|(name, value)| format!("--set {name}={value}"))
            .collect()
    }

    /// What each method came to.
    pub(crate) fn report(&self) -> Vec<String> {
        let attempts = self.attempts.as_deref().unwrap_or_default();
        let mut parts = Vec::new();
        if let Some(bound) = attempts
            .iter()
            .filter_map(|attempt| attempt.search.seen())
            .max()
        {
            let flags = [self.flags(), vec![format!("--up-to {bound}")]]
                .concat()
                .join(" ");
            parts.push(match self.problem.statement.claim.fails {
                true => format!("there is no counterexample with coordinates up to {bound}"),
                false => {
                    format!("it holds for coordinates up to {bound}, which `{flags}` would certify")
                }
            });
        }
        let end = |attempt: &Attempt| {
            format!(
                "{}: {}",
                attempt.name,
                attempt.stopped.as_deref().unwrap_or("did not finish")
            )
        };
        parts.extend(attempts.iter().map(end));
        parts
    }
}

/// Such as `table at k = 5, past 30`.
fn activity(problem: &Problem, params: &[Int], attempt: &Attempt) -> String {
    let place = if params.is_empty() {
        String::new()
    } else {
        format!(" at {}", show_params(&problem.statement, params))
    };
    let seen = attempt
        .search
        .seen()
        .map_or(String::new(), |bound| format!(", past {bound}"));
    format!("{}{place}{seen}", attempt.name)
}
