//! Signs that a claim says less than its author meant. They come from samples, so none of them changes a verdict.

mod other_lengths;
mod parts;
mod sampler;
mod tuples;
mod written;

use crate::coverage::thoroughly_covered_at;
use crate::outcome::Settled;
use crate::values::{Values, named, show_instances, with_and};
use mexcert_notation::{GameFile, Severity, print_tuple};
use mexcert_problem::{Deadline, Fuel, Problem, Question};
use mexcheck::Verdict;
use mexcheck::json::ints;
use other_lengths::{keep_if_never_true_elsewhere, typical_problem};
use parts::{Part, Role};
use sampler::Sampler;
use std::fmt;
use written::Written;

/// The fuel for all parts together. Those that it does not reach get no warning.
const FUEL: u64 = 60_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Warning {
    /// The left side of an `implies`, as the statement has it.
    PremiseNeverTrue(String),
    /// An alternative of an `or`, or the test of an `if`.
    CaseNeverTrue(String),
    /// The test of an `if`.
    ElseNeverTaken(String),
    /// An `all` or an `exists`, with its body.
    RangeAlwaysEmpty(String),
    /// The move with this number, counted from 1, and its follower.
    MoveNeverLegal { number: usize, follower: String },
    /// A `fails` claim is refuted at values where it covers no position.
    RefutedWhereEmpty(Values),
    /// A sweep leaves out values at which a `fails` claim covers no position.
    SkippedWhereEmpty(Vec<Values>),
}

/// The premises and cases that were false wherever they were sampled, the ranges that were empty, and the moves that were
/// never legal.
pub fn warnings(question: &Question, deadline: &Deadline) -> Vec<Warning> {
    let Some(problem) = typical_problem(question, deadline) else {
        return Vec::new();
    };
    let written = Written::with_lists(question);
    let mut never_true = never_true(&problem, written.as_ref(), deadline);
    if written.is_some() {
        keep_if_never_true_elsewhere(&mut never_true, question, deadline);
    }
    let warning = |part: &Part| Warning::about(&part.role, &problem, written.as_ref());
    never_true.iter().filter_map(warning).collect()
}

fn never_true(problem: &Problem, written: Option<&Written>, deadline: &Deadline) -> Vec<Part> {
    let mut fuel = Fuel::new(FUEL, deadline);
    let narrowing = problem.text.narrowing();
    let mut sampler = Sampler::new(&problem.statement, &narrowing, &mut fuel);
    let mut found = Vec::new();
    let mut never_reached = Vec::new();
    for (index, part) in parts::of(&problem.statement).into_iter().enumerate() {
        // What stands under a premise that is never true needs no warning of its own.
        if part
            .within
            .is_some_and(|outer| never_reached.contains(&outer))
        {
            never_reached.push(index);
            continue;
        }
        if written.is_some_and(|written| !written.has(&part.role)) {
            continue;
        }
        match sampler.is_never_true(&part) {
            Ok(true) => {
                never_reached.push(index);
                found.push(part);
            }
            Ok(false) => {}
            Err(_) => break,
        }
    }
    found
}

/// What the reading of the file has warned of, in the rules or in this claim.
pub fn warnings_in_text(file: &GameFile, claim: &str) -> Vec<String> {
    let mut messages = Vec::new();
    for warning in file.warnings() {
        let is_relevant = warning.claim.as_ref().is_none_or(|name| name == claim);
        if warning.severity == Severity::Warning && is_relevant {
            messages.push(warning.message.clone());
        }
    }
    messages
}

impl Warning {
    /// What to say of a part that is never true.
    fn about(role: &Role, problem: &Problem, written: Option<&Written>) -> Option<Warning> {
        Some(match role {
            Role::Premise(span) => Warning::PremiseNeverTrue(span.as_str().into()),
            Role::Case(span) => Warning::CaseNeverTrue(span.as_str().into()),
            Role::Else(span) => Warning::ElseNeverTaken(span.as_str().into()),
            Role::Ranges(span) => Warning::RangeAlwaysEmpty(span.as_str().into()),
            &Role::Move(number) => {
                let follower = match written {
                    Some(written) => written.follower(number)?.into(),
                    None => printed_follower(problem, number)?,
                };
                Warning::MoveNeverLegal { number, follower }
            }
        })
    }

    /// The warning that this result calls for, if any.
    pub fn after(question: &Question, settled: &Settled, deadline: &Deadline) -> Option<Warning> {
        if !question.fails || settled.verified.verdict() != Verdict::Refuted {
            return None;
        }
        let certificate = settled.verified.certificate();
        let params = ints(certificate.cases.first()?.params.as_ref()?);
        if params == ints(&certificate.example.params) {
            return None;
        }
        let problem = question.problem_at(&params).ok()?;
        let covered = thoroughly_covered_at(&problem, &params, deadline).ok()?;
        (covered.complete && covered.tuples.is_empty())
            .then(|| Warning::RefutedWhereEmpty(named(&question.parameters.names, &params)))
    }

    /// Whether it is about the rules, and so the same for each claim of the file.
    pub fn is_about_rules(&self) -> bool {
        matches!(self, Warning::MoveNeverLegal { .. })
    }
}

fn printed_follower(Problem { statement, .. }: &Problem, number: usize) -> Option<String> {
    let mut moves = statement.game.moves.iter();
    let game_move = moves.find(|game_move| game_move.declared == number)?;
    let parts = game_move.parts.iter();
    let parts: Vec<String> = parts
        .map(|part| print_tuple(part, &statement.scope))
        .collect();
    Some(parts.join(" + "))
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Warning::PremiseNeverTrue(text) => write!(
                f,
                "the premise `{text}` is false wherever it was sampled; \
                 if it never holds, what it implies is not tested at all"
            ),
            Warning::CaseNeverTrue(text) => {
                write!(f, "the case `{text}` is false wherever it was sampled")
            }
            Warning::ElseNeverTaken(text) => write!(
                f,
                "the test `{text}` is true wherever it was sampled, so its `else` was never taken"
            ),
            Warning::RangeAlwaysEmpty(text) => write!(
                f,
                "the range of `{text}` is empty wherever it was sampled; \
                 if it always is, what follows the `:` is not tested at all"
            ),
            Warning::MoveNeverLegal { number, follower } => write!(
                f,
                "move {number}, to `{follower}`, is not legal at any position that was sampled"
            ),
            Warning::RefutedWhereEmpty(values) => write!(
                f,
                "the claim is refuted only because it covers no position at {}, so nothing can fail there; \
                 its `for` can leave such values out",
                with_and(values)
            ),
            Warning::SkippedWhereEmpty(instances) => write!(
                f,
                "skipping {}: the claim covers no position there, so nothing can fail, \
                 and without --set the claim is false; its `for` can leave such values out",
                show_instances(instances)
            ),
        }
    }
}
