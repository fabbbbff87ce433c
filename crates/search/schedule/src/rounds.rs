//! The search across parameter values: cases at single values, and one argument for all the others.

use crate::Options;
use crate::coverage::least_params;
use crate::instance::Instance;
use crate::listing::{Lister, Listing};
use crate::methods::{self, Method};
use crate::outcome::{Failure, Halt, Outcome, Settled};
use crate::unknown::{End, timed_out};
use mexcert_problem::{Fuel, Problem, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck::certificate::{Case, Certificate, Example, VERSION, Verdict};
use std::time::Instant;

/// Up to so many parameter values can each get their own case.
const MAX_CASES: usize = 4096;
/// Of endlessly many parameter values, so many are tried one by one.
const MAX_SAMPLES: usize = 64;

pub(crate) struct Rounds<'a> {
    pub problem: &'a Problem,
    example: Example,
    pub options: &'a Options<'a>,
    pub deadline: Option<Instant>,
    /// The instances are all the parameter values that the claim ranges over.
    pub complete: bool,
    pub instances: Vec<Instance<'a>>,
    pub general: General,
}

/// The search for one case that serves all parameter values.
pub(crate) enum General {
    /// There are few values, or induction is not among the methods.
    NotSought,
    Sought,
    /// The values that it leaves out need cases of their own.
    Found {
        case: Box<Case>,
        left_out: Vec<Vec<Int>>,
    },
    /// With the reason.
    GivenUp(String),
}

pub(crate) fn run(
    problem: &Problem,
    example: Example,
    options: &Options,
) -> Result<Outcome, Failure> {
    let deadline = options.end();
    let Listing { tuples, complete } = match params_to_try(problem, deadline) {
        Ok(listing) => listing,
        Err(Halt::Failed(failure)) => return Err(failure),
        Err(Halt::Timeout) => {
            return Ok(Outcome::Unknown(format!(
                "{}\nthe time went into listing the parameter values",
                timed_out(options.timeout)
            )));
        }
    };
    let instances: Vec<_> = tuples
        .into_iter()
        .map(|params| Instance::new(problem, params, options))
        .collect();
    let are_few = complete && instances.len() <= MAX_SAMPLES;
    let general = if are_few || !options.methods.contains(&Method::Induction) {
        General::NotSought
    } else {
        General::Sought
    };
    let mut rounds = Rounds {
        problem,
        example,
        options,
        deadline,
        complete,
        instances,
        general,
    };
    for round in 0..options.rounds {
        match rounds.round(round) {
            Ok(Some(outcome)) => return Ok(outcome),
            Ok(None) => {}
            Err(Halt::Timeout) => return Ok(rounds.unknown(End::Timeout)),
            Err(Halt::Failed(failure)) => return Err(failure),
        }
    }
    Ok(rounds.unknown(End::Exhausted))
}

/// All the parameter values if each can get a case, and else the least ones.
fn params_to_try(problem: &Problem, deadline: Option<Instant>) -> Result<Listing, Halt> {
    let least = least_params(problem, MAX_SAMPLES, deadline)?;
    let is_finite = || Lister::of_params(problem, deadline).is_finite();
    if least.complete || !is_finite().map_err(|_| Halt::Timeout)? {
        return Ok(least);
    }
    let all = least_params(problem, MAX_CASES, deadline)?;
    Ok(if all.complete { all } else { least })
}

impl<'a> Rounds<'a> {
    fn round(&mut self, round: u32) -> Result<Option<Outcome>, Halt> {
        self.advance_instances(round)?;
        if let Some(least) = self.least_refutation() {
            return self.conclude(Verdict::Refuted, &[least], None).map(Some);
        }
        if self.problem.statement.claim.by_move.is_some()
            && self.instances.iter().any(Instance::is_stuck)
        {
            return Ok(Some(self.unknown(End::Exhausted)));
        }
        if self.complete
            && self
                .instances
                .iter()
                .all(|instance| instance.case().is_some())
        {
            return self
                .conclude(
                    Verdict::Proved,
                    &self.instances.iter().collect::<Vec<_>>(),
                    None,
                )
                .map(Some);
        }
        self.generalise(round)?;
        if let General::Found { case, left_out } = &self.general {
            let rest: Vec<_> = self
                .instances
                .iter()
                .filter(|instance| left_out.contains(&instance.params))
                .collect();
            if rest.iter().all(|instance| instance.case().is_some()) {
                return self.conclude(Verdict::Proved, &rest, Some(case)).map(Some);
            }
            return Ok(rest
                .iter()
                .any(|instance| instance.is_stuck())
                .then(|| self.unknown(End::Exhausted)));
        }
        let is_done = |instance: &Instance| instance.case().is_some() || instance.is_stuck();
        let is_over =
            !matches!(self.general, General::Sought) && self.instances.iter().all(is_done);
        Ok(is_over.then(|| self.unknown(End::Exhausted)))
    }

    fn advance_instances(&mut self, round: u32) -> Result<(), Halt> {
        for (index, instance) in self.instances.iter_mut().enumerate() {
            let part = match &self.general {
                General::Found { left_out, .. } => left_out.contains(&instance.params).then_some(1),
                _ if self.complete => Some(1),
                // Sampled values can only refute the claim, and the small ones are the likeliest to.
                _ => (index < 2 << round.min(16)).then_some(2 * (index as u64 + 1)),
            };
            if let Some(part) = part {
                instance.advance(round, part, self.deadline)?;
            }
        }
        Ok(())
    }

    /// By the sum of the counterexample's coordinates. An instance that names no position comes last.
    fn least_refutation(&self) -> Option<&Instance<'a>> {
        let fails = self.problem.statement.claim.fails;
        self.instances
            .iter()
            .filter(|instance| instance.holds() == Some(fails))
            .min_by_key(|instance| {
                let sum = instance
                    .counterexample()
                    .map(|position| position.iter().sum::<Int>());
                (sum.is_none(), sum)
            })
    }

    fn generalise(&mut self, round: u32) -> Result<(), Halt> {
        if !matches!(self.general, General::Sought) {
            return Ok(());
        }
        (self.options.progress)("induction, for all parameter values");
        let mut fuel = Fuel::new(methods::units(round + 2), self.deadline);
        let samples: Vec<_> = self
            .instances
            .iter()
            .take(16)
            .map(|instance| instance.params.clone())
            .collect();
        match mexcert_induction::prove_for_all(
            self.problem,
            self.options.neighbours,
            &samples,
            &mut fuel,
        ) {
            Ok((case, left_out)) => {
                self.general = General::Found {
                    case: Box::new(case),
                    left_out,
                }
            }
            Err(Stop::OutOfFuel) => {}
            Err(Stop::Unsuitable(reason)) => self.general = General::GivenUp(reason),
            Err(Stop::Timeout) => return Err(Halt::Timeout),
            Err(Stop::Game(error)) => return Err(Halt::Failed(Failure::Game(error))),
        }
        Ok(())
    }

    fn conclude(
        &self,
        verdict: Verdict,
        instances: &[&Instance],
        general: Option<&Case>,
    ) -> Result<Outcome, Halt> {
        (self.options.progress)("checking the certificate");
        let cases = instances
            .iter()
            .filter_map(|instance| instance.case())
            .chain(general)
            .cloned()
            .collect();
        let (statement, example) = (self.problem.text.clone(), self.example.clone());
        let certificate = Certificate {
            version: VERSION,
            statement,
            verdict,
            example,
            cases,
        };
        match Settled::write(certificate, self.options.limits) {
            Ok(mut settled) => {
                // A certificate does not record which of the positions that a claim names is the false one.
                if let Some(counterexample) = settled
                    .counterexample
                    .as_mut()
                    .filter(|found| found.positions.is_empty())
                {
                    counterexample
                        .positions
                        .extend(instances[0].counterexample().map(<[Int]>::to_vec));
                }
                Ok(Outcome::Settled(Box::new(settled)))
            }
            Err(error) => match Stop::from(error.clone()) {
                Stop::Unsuitable(_) => Ok(Outcome::Unknown(format!(
                    "the evidence found is past a limit of the checker: {}",
                    error.message()
                ))),
                _ => Err(Halt::Failed(Failure::Internal(error))),
            },
        }
    }

    fn unknown(&self, end: End) -> Outcome {
        Outcome::Unknown(self.reason(end))
    }
}
