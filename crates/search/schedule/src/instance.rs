//! The search at one value of the parameters.

use crate::Options;
use crate::methods::{self, Attempt};
use crate::outcome::{Failure, Halt, position_at};
use mexcert_problem::{Fuel, Problem, Stop};
use mexcert_notation::show_params;
use mexcert_table::{Count, Seen};
use mexcheck_language::arithmetic::Int;
use mexcheck::certificate::{Case, Evidence};
use std::time::{Duration, Instant};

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
    /// How long its turns have taken. It only says which instance to report on.
    time: Duration,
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
            time: Duration::ZERO,
        }
    }

    /// Gives each method its turn, with the round's fuel divided by `part`.
    pub(crate) fn advance(
        &mut self,
        round: u32,
        part: u64,
        deadline: Option<Instant>,
    ) -> Result<(), Halt> {
        let start = Instant::now();
        let result = self.take_turns(round, part, deadline);
        self.time += start.elapsed();
        result
    }

    fn take_turns(&mut self, round: u32, part: u64, deadline: Option<Instant>) -> Result<(), Halt> {
        let (problem, params) = (self.problem, &self.params);
        let attempts = match &mut self.attempts {
            Some(attempts) => attempts,
            none => {
                let attempts = methods::at_fixed_params(problem, params, self.options, deadline);
                none.insert(attempts.map_err(|_| Halt::Timeout)?)
            }
        };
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
            attempt.has_had_turn = true;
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

    pub(crate) fn time(&self) -> Duration {
        self.time
    }

    /// Every method has given up.
    pub(crate) fn is_stuck(&self) -> bool {
        self.case.is_none()
            && self
                .attempts
                .as_ref()
                .is_some_and(|attempts| attempts.iter().all(|attempt| attempt.stopped.is_some()))
    }

    /// The flags that choose the claim, and narrow it to these parameter values and to the bound.
    pub(crate) fn flags(&self, up_to: Option<Int>) -> String {
        let mut flags = Vec::new();
        for (name, value) in self.problem.param_names().iter().zip(&self.params) {
            flags.push(format!("--set {name}={value}"));
        }
        let given = self.problem.text.up_to.map(|bound| bound.0);
        flags.extend(up_to.or(given).map(|bound| format!("--up-to {bound}")));
        flags.push(format!("--claim {}", self.problem.statement.claim.name));
        flags.join(" ")
    }

    fn attempts(&self) -> &[Attempt<'a>] {
        self.attempts.as_deref().unwrap_or_default()
    }

    /// How far the body was seen to hold, if that takes in any position.
    pub(crate) fn assurance(&self) -> Option<String> {
        let table = self.attempts().iter().find(|attempt| attempt.is_table)?;
        let Seen { bound, positions } = table.search.seen()?;
        let count = match positions {
            Count::Exactly(count) => count.to_string(),
            Count::AtLeast(count) => format!("at least {count}"),
        };
        let extent = format!("with coordinates up to {bound} (positions covered: {count})");
        if self.problem.statement.claim.fails {
            return Some(format!("there is no counterexample {extent}"));
        }
        let suggestion = table.search.certifiable().map_or(String::new(), |bound| {
            format!(
                "; `{}` would certify it up to {bound}",
                self.flags(Some(bound))
            )
        });
        Some(format!("it holds {extent}{suggestion}"))
    }

    /// What each method came to.
    pub(crate) fn ends(&self) -> Vec<String> {
        let is_positional = !self.problem.statement.free.is_empty();
        let end = |attempt: &Attempt| {
            let end = match &attempt.stopped {
                Some(reason) => reason,
                None if !attempt.has_had_turn => "had not had its turn",
                None if attempt.is_table && is_positional && attempt.search.seen().is_none() => {
                    "did not get past the least positions that the claim covers (positions covered: 0)"
                }
                None => "did not finish",
            };
            format!("{}: {end}", attempt.name)
        };
        self.attempts().iter().map(end).collect()
    }

    /// Why the methods that have given up did so.
    pub(crate) fn refusals(&self) -> Vec<String> {
        let refusal =
            |attempt: &Attempt| Some(format!("{}: {}", attempt.name, attempt.stopped.as_ref()?));
        self.attempts().iter().filter_map(refusal).collect()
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
        .map_or(String::new(), |seen| format!(", past {}", seen.bound));
    format!("{}{place}{seen}", attempt.name)
}
