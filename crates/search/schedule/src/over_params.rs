//! The search across parameter values, once the lengths are known: cases at single values, and one argument for all the
//! others.

use crate::activity::Activity;
use crate::certify::Certifier;
use crate::end::{AfterGap, End, LAST_ROUND_AFTER_OVERFLOW, fail_if_overflowed, is_gap};
use crate::instance::{Instance, least_refutation};
use crate::methods::{PROOF_FUEL_ROUND, units};
use crate::options::{Method, Options};
use crate::outcome::{Failure, Halt, Outcome};
use crate::params::{self, MAX_SAMPLES};
use crate::shortfall;
use crate::tracks::Tracks;
use crate::unknown::{Point, Unknown};
use crate::values::named;
use mexcert_guessing::{Finding, ForAll, Lifted};
use mexcert_induction::GeneralCase;
use mexcert_problem::{Fuel, Problem, Question, Reason, Stop};
use mexcheck::certificate::Example;
use mexcheck::context::Goal;
use mexcheck_language::arithmetic::Int;

/// Induction over the parameters guesses its lemmas from so many values.
const INDUCTION_SAMPLES: usize = 16;
/// It has the fuel of so many rounds later.
const INDUCTION_LEAD: u32 = 2;
/// From this round on it has all the fuel that the user's `proof` may need.
const PROOF_ROUND: u32 = 2;
const AFTER_GAP: AfterGap = AfterGap {
    last_round: 5,
    last_round_of_induction_alone: PROOF_ROUND,
};
/// Automata try a formula on small positions at so many values first.
const AUTOMATA_SAMPLES: usize = 3;

struct Rounds<'a> {
    problem: &'a Problem,
    options: &'a Options<'a>,
    certifier: Certifier<'a>,
    instances: Vec<Instance<'a>>,
    /// The instances are all the parameter values that the claim ranges over.
    complete: bool,
    general: General,
    /// What induction over the parameters was at when a turn ended.
    stopped_at: Option<Reason>,
    /// There is none if there are few values, or automata are not among the methods.
    tracks: Option<Tracks<'a>>,
    /// The values at which automata have seen an invariant fail.
    doubted: Vec<Vec<Int>>,
}

/// The search for one case that serves all parameter values. Automata may find it, and the rest is about induction.
enum General {
    /// There are few values, or induction is not among the methods.
    NotSought,
    Sought,
    /// The values that it leaves out need cases of their own.
    Found(Box<GeneralCase>),
    Refused(Reason),
}

pub(crate) fn search(
    question: &Question,
    example: &Example,
    options: &Options,
) -> Result<Outcome, Halt> {
    let problem = &question.problem().map_err(Failure::from)?;
    let params = params::to_try(&question.parameters, &options.deadline)?;
    let are_few = params.complete && params.tuples.len() <= MAX_SAMPLES;
    let general = if are_few || !options.methods.contains(&Method::Induction) {
        General::NotSought
    } else {
        General::Sought
    };
    // Automata find no counterexample in terms of the parameters, but can use the user's.
    let has_goal =
        !problem.statement.claim.fails || matches!(problem.goal_of_invariant(), Goal::FailsAt(_));
    let has_tracks = !are_few && options.methods.contains(&Method::Automata) && has_goal;
    let lifted = has_tracks.then(|| Lifted::new(problem));
    let tracks = lifted.as_ref().map(|lifted| {
        let samples = params.tuples.iter().take(AUTOMATA_SAMPLES).cloned();
        Tracks::new(ForAll::new(problem, lifted, samples.collect()), options)
    });
    let instance = |params| Instance::new(problem, params, options);
    let mut rounds = Rounds {
        problem,
        options,
        certifier: Certifier {
            question,
            example,
            options,
        },
        instances: params.tuples.into_iter().map(instance).collect(),
        complete: params.complete,
        general,
        stopped_at: None,
        tracks,
        doubted: Vec::new(),
    };
    for round in 0..options.rounds {
        match rounds.run(round) {
            Ok(Some(outcome)) => return Ok(outcome),
            Ok(None) => {}
            Err(Halt::Timeout) => return rounds.unsettled(End::Timeout),
            Err(failed) => return Err(failed),
        }
    }
    rounds.unsettled(End::Exhausted)
}

impl<'a> Rounds<'a> {
    /// Gives an outcome if this round is the last.
    fn run(&mut self, round: u32) -> Result<Option<Outcome>, Halt> {
        self.advance_instances(round)?;
        if let Some(least) = least_refutation(&self.instances) {
            return Ok(Some(self.certifier.refutation(least)?));
        }
        if self.instances.iter().any(Instance::stated_move_fails) {
            return self.unsettled(End::Exhausted).map(Some);
        }
        if self.complete && self.instances.iter().all(Instance::has_case) {
            let all: Vec<&Instance> = self.instances.iter().collect();
            return Ok(Some(self.certifier.proof(&all, None)?));
        }
        self.seek_general_case(round)?;
        self.seek_by_automata(round)?;
        if let Some(least) = least_refutation(&self.instances) {
            return Ok(Some(self.certifier.refutation(least)?));
        }
        let is_over = match &self.general {
            General::Sought => false,
            General::Found(general) => {
                // The general case's obligations name the other values in the order of their cases.
                let at = |params: &Vec<Int>| self.instances.iter().find(|i| i.params == *params);
                let rest: Vec<&Instance> = general.left_out.iter().filter_map(at).collect();
                if rest.iter().all(|instance| instance.has_case()) {
                    return Ok(Some(self.certifier.proof(&rest, Some(&general.case))?));
                }
                rest.iter().any(|instance| instance.is_stuck())
            }
            _ => {
                let goes_on = |tracks: &Tracks| tracks.needs_round_after(round);
                self.instances.iter().all(Instance::is_done) && !self.tracks.iter().any(goes_on)
            }
        };
        if is_over {
            return self.unsettled(End::Exhausted).map(Some);
        }
        if AFTER_GAP.has_waited(round, self.options) && self.is_lost_at_gap() {
            return self.unsettled(End::Gap).map(Some);
        }
        if round >= LAST_ROUND_AFTER_OVERFLOW {
            fail_if_overflowed(&self.instances, &self.problem.hints)?;
        }
        Ok(None)
    }

    /// Whether the user's `proof` has a gap, and no other method can prove the claim.
    fn is_lost_at_gap(&self) -> bool {
        let is_gap = |reason: &Reason| is_gap(reason, &self.problem.hints);
        let has_gap = |instance: &Instance| {
            let mut attempts = instance.attempts().iter();
            attempts.any(|attempt| attempt.refusal.as_ref().is_some_and(is_gap))
        };
        let is_lost = |instance: &Instance| has_gap(instance) && !instance.may_yet_be_proved();
        let automata_go_on = self.tracks.iter().any(Tracks::are_at_work);
        match &self.general {
            General::Refused(reason) => !self.complete && is_gap(reason) && !automata_go_on,
            General::NotSought => self.complete && self.instances.iter().any(is_lost),
            General::Sought | General::Found(_) => false,
        }
    }

    fn advance_instances(&mut self, round: u32) -> Result<(), Halt> {
        for (index, instance) in self.instances.iter_mut().enumerate() {
            let divisor = match &self.general {
                General::Found(general) if general.left_out.contains(&instance.params) => 1,
                General::Found(_) => continue,
                _ if self.complete || self.doubted.contains(&instance.params) => 1,
                // Sampled values can only refute the claim, and the small ones are the likeliest to.
                _ if index < 2 << round.min(16) => 2 * (index as u64 + 1),
                _ => continue,
            };
            instance.advance(round, divisor)?;
        }
        Ok(())
    }

    fn seek_general_case(&mut self, round: u32) -> Result<(), Halt> {
        if !matches!(self.general, General::Sought) {
            return Ok(());
        }
        let Options {
            deadline,
            neighbours,
            progress,
            ..
        } = self.options;
        let stopped_at = self.stopped_at.as_ref().map(Reason::to_string);
        progress(&Activity::InductionOverParams { stopped_at });
        let mut fuel_round = round + INDUCTION_LEAD;
        if round >= PROOF_ROUND && self.problem.hints.proof.is_some() {
            fuel_round = fuel_round.max(PROOF_FUEL_ROUND);
        }
        let mut fuel = Fuel::new(units(fuel_round), deadline);
        let first = self.instances.iter().take(INDUCTION_SAMPLES);
        let samples: Vec<_> = first.map(|instance| instance.params.clone()).collect();
        let result =
            mexcert_unfolding::prove_for_all(self.problem, neighbours, &samples, &mut fuel);
        if let Some(place) = fuel.stopped_at() {
            self.stopped_at = Some(place.clone());
        }
        match result {
            Ok(general) => self.general = General::Found(Box::new(general)),
            Err(Stop::OutOfFuel) => {}
            Err(Stop::Unsuitable(reason)) => self.general = General::Refused(reason),
            Err(Stop::Timeout) => return Err(Halt::Timeout),
            Err(Stop::Game(error)) => return Err(Failure::Game(error).into()),
        }
        Ok(())
    }

    /// They go on for as long as the claim turns out to hold wherever their invariant fails.
    fn seek_by_automata(&mut self, round: u32) -> Result<(), Halt> {
        while let Some(tracks) = &mut self.tracks
            && !matches!(self.general, General::Found(_))
            && let Some(finding) = tracks.advance(round)?
        {
            match finding {
                Finding::Case { case, left_out } => {
                    let case = *case;
                    self.doubted = left_out.clone();
                    self.general = General::Found(Box::new(GeneralCase { case, left_out }));
                }
                Finding::Doubt(params) => {
                    let instance = self.caught_up(params, round)?;
                    if !instance.has_case() || instance.refutes() {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// Gives these values all the rounds so far in full, as some methods have their first turn in an early round only.
    fn caught_up(&mut self, params: Vec<Int>, round: u32) -> Result<&Instance<'a>, Halt> {
        let fresh = || Instance::new(self.problem, params.clone(), self.options);
        let known = self.instances.iter().position(|old| old.params == params);
        let index = known.unwrap_or(self.instances.len());
        if known.is_none() {
            self.instances.push(fresh());
        }
        let instance = &mut self.instances[index];
        if !instance.has_case() && !self.doubted.contains(&params) {
            *instance = fresh();
            for earlier in 0..=round {
                instance.advance(earlier, 1)?;
            }
        }
        self.doubted.push(params);
        Ok(instance)
    }

    fn unsettled(&self, end: End) -> Result<Outcome, Halt> {
        fail_if_overflowed(&self.instances, &self.problem.hints)?;
        let mut points = Vec::from_iter(end.point(self.options));
        points.extend(self.about_general_case(end));
        if !matches!(self.general, General::Found(_)) {
            points.extend(self.tracks.as_ref().and_then(Tracks::point));
        }

        let (settled, open): (Vec<_>, Vec<_>) = self
            .instances
            .iter()
            .partition(|instance| instance.has_case());
        let (needed, sampled): (Vec<_>, Vec<_>) =
            open.into_iter().partition(|instance| self.needs(instance));
        points.extend(shortfall::about_open(&needed, &sampled));
        points.extend(shortfall::about_settled(&settled, &self.options.deadline));
        Ok(Outcome::Unknown(Unknown { points }))
    }

    fn about_general_case(&self, end: End) -> Option<Point> {
        match &self.general {
            General::NotSought if self.complete || self.tracks.is_some() => None,
            General::NotSought if self.problem.statement.claim.fails => {
                Some(Point::OnlyInductionCovers)
            }
            General::NotSought => Some(Point::NoMethodCoversAll),
            General::Sought if end == End::Timeout => Some(match &self.stopped_at {
                Some(place) => Point::InductionStopped(place.clone()),
                None => Point::InductionUnfinished,
            }),
            General::Refused(reason) => Some(Point::InductionRefused(reason.clone())),
            General::Found(general) if general.left_out == self.doubted => {
                let names = self.problem.param_names();
                let left_out = self.doubted.iter().map(|params| named(&names, params));
                Some(Point::AutomataLeave(left_out.collect()))
            }
            General::Found(_) => Some(Point::InductionLeavesFirstFew),
            _ => None,
        }
    }

    /// Whether a proof waits for a case at this value. Other values are only searched for a refutation.
    fn needs(&self, instance: &Instance) -> bool {
        match &self.general {
            General::Found(general) => general.left_out.contains(&instance.params),
            _ => self.complete || instance.stated_move_fails(),
        }
    }
}
