//! The search when the length of a list is open. Each length is a problem of its own, and the shortest go first.
//!
//! A case at each length proves the claim only if it ranges over finitely many parameter values. Otherwise they are
//! searched for a refutation, for a limited number of rounds, while `every_length` looks for a proof.

use crate::certify::Certifier;
use crate::end::{AfterGap, End, LAST_ROUND_AFTER_OVERFLOW, fail_if_overflowed};
use crate::every_length::EveryLength;
use crate::instance::{Instance, least_refutation};
use crate::lengths::{self, Lengths};
use crate::options::Options;
use crate::outcome::{Failure, Halt, Outcome};
use crate::shortfall;
use crate::unknown::{Point, Unknown};
use mexcert_problem::{Problem, Question};
use mexcheck::certificate::{Case, Example};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::syntax::MAX_ITEMS;
use std::cell::OnceCell;

/// The last round of a search that cannot end in a proof. It ends after a few seconds.
const LAST_ROUND: u32 = 5;
/// In such a search, values of this rank or less take part from the start, and so are tried with every method.
const FIRST_RANKS: u64 = 8;
const AFTER_GAP: AfterGap = AfterGap {
    last_round: 4,
    last_round_of_induction_alone: 0,
};

/// One value of the parameters.
struct Candidate {
    params: Vec<Int>,
    /// How many entries the lists have in all.
    length: Option<Int>,
    /// The place of its length among the lengths, times its own place among the values of that length, both from 1.
    /// Values of higher rank are less likely to refute the claim, so they start later and get less fuel.
    rank: u64,
    /// It is read at its first turn, since writing out long lists takes time.
    problem: OnceCell<Problem>,
}

struct Rounds<'a> {
    question: &'a Question,
    options: &'a Options<'a>,
    /// In rising order of length. Those that are too long are left off.
    candidates: &'a [Candidate],
    /// One for each candidate that has had a turn.
    instances: Vec<Option<Instance<'a>>>,
    /// The least parameter values at which the lists are too long.
    too_long: Option<&'a [Int]>,
    /// The claim ranges over no values but those that were listed.
    is_finite: bool,
    every_length: EveryLength<'a>,
    /// The case for all lengths, once it is found.
    general: Option<Case>,
}

pub(crate) fn search(
    question: &Question,
    example: &Example,
    options: &Options,
) -> Result<Outcome, Halt> {
    let lengths = Lengths::of(question)?;
    let params = lengths.rising(&question.parameters, &options.deadline)?;
    let candidates = ranked(params.tuples, &lengths, options);
    let mut rounds = Rounds {
        question,
        options,
        candidates: &candidates,
        instances: candidates.iter().map(|_| None).collect(),
        too_long: None,
        is_finite: params.complete,
        every_length: EveryLength::new(question, options),
        general: None,
    };
    let is_too_long = |candidate: &Candidate| candidate.length > Some(MAX_ITEMS as Int);
    if let Some(index) = candidates.iter().position(is_too_long) {
        rounds.leave_off_from(index);
    }
    let end = rounds.run()?;

    let certifier = Certifier {
        question,
        example,
        options,
    };
    if let Some(refutation) = rounds.shortest_refutation() {
        return Ok(certifier.refutation(refutation)?);
    }
    if let Some(general) = &rounds.general {
        return Ok(certifier.proof(&[], Some(general))?);
    }
    if rounds.is_proved() {
        let all: Vec<&Instance> = rounds.started().collect();
        return Ok(certifier.proof(&all, None)?);
    }
    fail_if_overflowed(rounds.started(), &question.hints)?;
    Ok(Outcome::Unknown(rounds.unknown(end)))
}

fn ranked(tuples: Vec<Vec<Int>>, lengths: &Lengths, options: &Options) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = Vec::new();
    let mut place_of_length = 0;
    let mut place_within = 0;
    for params in tuples {
        let length = lengths.total(&params, &options.deadline);
        if candidates.last().is_none_or(|last| last.length != length) {
            place_of_length += 1;
            place_within = 0;
        }
        place_within += 1;
        candidates.push(Candidate {
            params,
            length,
            rank: place_of_length * place_within,
            problem: OnceCell::new(),
        });
    }
    candidates
}

impl<'a> Rounds<'a> {
    /// A refutation does not end the rounds, as long as shorter lists may still give one.
    fn run(&mut self) -> Result<End, Failure> {
        for round in 0..self.options.rounds {
            match self
                .advance(round)
                .and_then(|()| self.seek_general_case(round))
            {
                Ok(()) => {}
                Err(Halt::Timeout) => return Ok(End::Timeout),
                Err(Halt::Failed(failure)) => return Err(failure),
            }
            let lengths_are_done = self.of_interest().all(|index| self.is_done(index))
                || (round >= LAST_ROUND && !self.may_be_proved());
            let is_over = self.general.is_some()
                || self.started().any(Instance::stated_move_fails)
                || (lengths_are_done && !self.needs_general_case());
            if is_over {
                break;
            }
            if AFTER_GAP.has_waited(round, self.options) && self.is_lost_at_gap() {
                return Ok(End::Gap);
            }
            if round >= LAST_ROUND_AFTER_OVERFLOW && self.first_refuted().is_none() {
                fail_if_overflowed(self.started(), &self.question.hints)?;
            }
        }
        Ok(End::Exhausted)
    }

    fn is_lost_at_gap(&self) -> bool {
        self.every_length.proof_has_gap() && !self.may_be_proved() && self.first_refuted().is_none()
    }

    fn needs_general_case(&self) -> bool {
        self.every_length.is_sought() && self.first_refuted().is_none() && !self.is_proved()
    }

    fn seek_general_case(&mut self, round: u32) -> Result<(), Halt> {
        if self.needs_general_case() {
            self.general = self.every_length.advance(round, self.may_be_proved())?;
        }
        Ok(())
    }

    fn advance(&mut self, round: u32) -> Result<(), Halt> {
        if round > LAST_ROUND && !self.may_be_proved() {
            return Ok(());
        }
        let mut refuted_at = None;
        for index in self.of_interest() {
            let candidate = &self.candidates[index];
            // The other values of the same length have their turn, since one may have a smaller counterexample.
            if refuted_at.is_some_and(|length| length < candidate.length) {
                break;
            }
            let divisor = if self.is_finite && self.too_long.is_none() {
                1
            } else if candidate.rank <= FIRST_RANKS.max(2 << round.min(16)) {
                2 * candidate.rank
            } else {
                continue;
            };
            let Some(instance) = self.instance(index)? else {
                self.leave_off_from(index);
                break;
            };
            instance.advance(round, divisor)?;
            if instance.refutes() {
                refuted_at = Some(candidate.length);
            }
        }
        Ok(())
    }

    /// There is none if the lists are too long.
    fn instance(&mut self, index: usize) -> Result<Option<&mut Instance<'a>>, Halt> {
        if self.instances[index].is_none() {
            self.options.deadline.check().map_err(|_| Halt::Timeout)?;
            let candidate = &self.candidates[index];
            let Some(problem) = lengths::problem_at(self.question, &candidate.params)? else {
                return Ok(None);
            };
            let problem = candidate.problem.get_or_init(|| problem);
            let params = candidate.params.clone();
            self.instances[index] = Some(Instance::new(problem, params, self.options));
        }
        Ok(self.instances[index].as_mut())
    }

    fn leave_off_from(&mut self, index: usize) {
        self.too_long = Some(&self.candidates[index].params);
        self.candidates = &self.candidates[..index];
        self.instances.truncate(index);
    }

    fn started(&self) -> impl Iterator<Item = &Instance<'a>> {
        self.instances.iter().flatten()
    }

    fn is_done(&self, index: usize) -> bool {
        self.instances[index]
            .as_ref()
            .is_some_and(Instance::is_done)
    }

    /// The index of the first candidate at which the claim is refuted.
    fn first_refuted(&self) -> Option<usize> {
        let refutes =
            |instance: &Option<Instance>| instance.as_ref().is_some_and(Instance::refutes);
        self.instances.iter().position(refutes)
    }

    /// The indices of the candidates that are shorter than any refutation.
    fn of_interest(&self) -> std::ops::Range<usize> {
        let Some(refuted) = self.first_refuted() else {
            return 0..self.candidates.len();
        };
        let length = self.candidates[refuted].length;
        0..self
            .candidates
            .partition_point(|other| other.length < length)
    }

    fn shortest_refutation(&self) -> Option<&Instance<'a>> {
        let length = self.candidates[self.first_refuted()?].length;
        let end = self
            .candidates
            .partition_point(|other| other.length <= length);
        least_refutation(self.instances[..end].iter().flatten())
    }

    fn may_be_proved(&self) -> bool {
        self.is_finite
            && self.too_long.is_none()
            && self.first_refuted().is_none()
            && !self.started().any(Instance::is_stuck)
    }

    fn is_proved(&self) -> bool {
        let settled = self.started().filter(|instance| instance.has_case());
        self.may_be_proved() && settled.count() == self.candidates.len()
    }

    fn unknown(&self, end: End) -> Unknown {
        let mut points = Vec::from_iter(end.point(self.options));
        points.extend(self.why_no_proof_is_possible());

        let (settled, open): (Vec<_>, Vec<_>) =
            self.started().partition(|instance| instance.has_case());
        let is_needed = |instance: &&Instance| {
            (self.is_finite && self.too_long.is_none()) || instance.stated_move_fails()
        };
        let (needed, sampled): (Vec<_>, Vec<_>) = open.into_iter().partition(is_needed);
        points.extend(shortfall::about_open(&needed, &sampled));
        let deadline = &self.options.deadline;
        points.extend(shortfall::about_settled_lengths(&settled, deadline));
        Unknown { points }
    }

    fn why_no_proof_is_possible(&self) -> Option<Point> {
        let parameters = &self.question.parameters;
        if !self.is_finite && !lengths::are_bounded(parameters, &self.options.deadline) {
            return Some(self.every_length.point());
        }
        if let Some(params) = self.too_long {
            return Some(Point::TooLong(lengths::open_lengths(parameters, params)));
        }
        if self.is_finite {
            return None;
        }
        let longest = self.started().last()?;
        let lengths = lengths::open_lengths(parameters, &longest.params);
        let mut flags = shortfall::flags(longest, None);
        let is_length = |name: &String| lengths.iter().any(|(length, _)| length == name);
        flags.set.retain(|(name, _)| is_length(name));
        Some(Point::LengthsNeedSetting(flags))
    }
}
