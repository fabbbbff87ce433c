//! The search across parameter values: cases at single values, and one argument for all the others.

use crate::Options;
use crate::instance::Instance;
use crate::listing::{self, Lister, Listing};
use crate::methods::{self, Method};
use crate::outcome::{Failure, Halt, Outcome, Settled};
use mexcert_solve::{Fuel, Problem, Stop};
use mexcert_source::show_params;
use mexcheck::arithmetic::Int;
use mexcheck::certificate::{Case, Certificate, Example, VERSION, Verdict};
use std::time::Instant;

/// Up to so many parameter values can each get their own case.
const MAX_CASES: usize = 4096;
/// Of endlessly many parameter values, so many are tried one by one.
const MAX_SAMPLES: usize = 64;

struct Rounds<'a> {
    problem: &'a Problem,
    example: Example,
    options: &'a Options<'a>,
    deadline: Option<Instant>,
    /// The instances are all the parameter values that the claim ranges over.
    complete: bool,
    instances: Vec<Instance<'a>>,
    general: General,
}

/// The search for one case that serves all parameter values.
enum General {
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
    let Listing { tuples, complete } = params_to_try(problem)?;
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
    let deadline = Instant::now().checked_add(options.timeout);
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
            Err(Halt::Timeout) => return Ok(rounds.unknown(true)),
            Err(Halt::Failed(failure)) => return Err(failure),
        }
    }
    Ok(rounds.unknown(false))
}

/// All the parameter values if each can get a case, and else the least ones.
fn params_to_try(problem: &Problem) -> Result<Listing, Failure> {
    let least = listing::params(problem, MAX_SAMPLES)?;
    if least.complete || !Lister::of_params(problem).is_finite() {
        return Ok(least);
    }
    let all = listing::params(problem, MAX_CASES)?;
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
            return Ok(Some(self.unknown(false)));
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
                .then(|| self.unknown(false)));
        }
        let is_done = |instance: &Instance| instance.case().is_some() || instance.is_stuck();
        let is_over =
            !matches!(self.general, General::Sought) && self.instances.iter().all(is_done);
        Ok(is_over.then(|| self.unknown(false)))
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
                Stop::Unsuitable(limit) => Ok(Outcome::Unknown(format!(
                    "the evidence found is past a limit of the checker: {limit}"
                ))),
                _ => Err(Halt::Failed(Failure::Internal(error))),
            },
        }
    }

    /// What was tried, how far the claim was seen to hold, and which flags would certify that much.
    fn unknown(&self, timed_out: bool) -> Outcome {
        let statement = &self.problem.statement;
        let at = |instance: &Instance| show_params(statement, &instance.params);
        let open = self
            .instances
            .iter()
            .find(|instance| instance.is_stuck() && statement.claim.by_move.is_some());
        let open = open.or_else(|| {
            self.instances
                .iter()
                .find(|instance| instance.case().is_none() && instance.has_started())
        });
        let mut parts = Vec::new();
        if timed_out {
            parts.push(format!(
                "not settled in {} s (--timeout)",
                self.options.timeout.as_secs_f64()
            ));
        }
        match &self.general {
            General::NotSought if !self.complete => {
                parts.push("only induction covers so many parameter values".into())
            }
            General::Sought if timed_out => {
                parts.push("induction over the parameters did not finish".into())
            }
            General::GivenUp(reason) => {
                parts.push(format!("induction over the parameters: {reason}"))
            }
            _ => {}
        }
        if let Some(instance) = open {
            let place = if instance.params.is_empty() {
                String::new()
            } else {
                format!("at {}, ", at(instance))
            };
            parts.extend(
                instance
                    .report()
                    .iter()
                    .map(|part| format!("{place}{part}")),
            );
        }
        let settled: Vec<_> = self
            .instances
            .iter()
            .filter(|instance| instance.case().is_some())
            .take(8)
            .collect();
        if let Some(first) = settled.first() {
            let values = settled
                .iter()
                .map(|instance| at(instance))
                .collect::<Vec<_>>()
                .join("; ");
            parts.push(format!(
                "evidence was found for {values}, which flags such as `{}` would certify",
                first.flags().join(" ")
            ));
        }
        Outcome::Unknown(parts.join("\n"))
    }
}
