//! Signs that a claim says less than its author meant. They come from samples, so none of them changes a verdict.

mod parts;
mod sampler;
mod scatter;

use crate::coverage::covered_at;
use crate::listing::WORK;
use crate::outcome::Settled;
use mexcert_problem::Problem;
use mexcert_notation::{GameFile, Severity, show_values};
use mexcheck::Verdict;
use mexcheck_language::arithmetic::Int;
use mexcheck::certificate::ints;
use sampler::Sampler;
use std::fmt;
use std::time::Instant;

/// So many parameter values are named in one warning.
const NAMED: usize = 5;

/// A value for each of some parameters.
pub type Values = Vec<(String, Int)>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Warning {
    /// The left side of an `implies`, as the statement has it.
    PremiseNeverTrue(String),
    /// An alternative of an `or`, or the test of an `if`.
    CaseNeverTrue(String),
    /// The test of an `if`.
    ElseNeverTaken(String),
    /// The move with this number, counted from 1, and its follower.
    MoveNeverLegal { number: usize, follower: String },
    /// A `fails` claim is refuted at values where it covers no position.
    RefutedWhereEmpty(Values),
    /// A sweep leaves out values at which a `fails` claim covers no position.
    SkippedWhereEmpty(Vec<Values>),
}

/// The premises and cases that were false wherever they were sampled, and the moves that were never legal.
pub fn warnings(problem: &Problem, deadline: Option<Instant>) -> Vec<Warning> {
    let mut sampler = Sampler::new(problem, deadline);
    let mut warnings = Vec::new();
    let mut never_true = Vec::new();
    for (index, part) in parts::of(problem).into_iter().enumerate() {
        // What stands under a premise that is never true needs no warning of its own.
        if part.within.is_some_and(|outer| never_true.contains(&outer)) {
            never_true.push(index);
            continue;
        }
        match sampler.is_never_true(&part) {
            Ok(true) => {
                never_true.push(index);
                warnings.push(part.warning(problem));
            }
            Ok(false) => {}
            Err(_) => break,
        }
    }
    warnings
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
    /// The warning that this result calls for, if any.
    pub fn after(
        problem: &Problem,
        settled: &Settled,
        deadline: Option<Instant>,
    ) -> Option<Warning> {
        if !problem.statement.claim.fails || settled.verified.verdict() != Verdict::Refuted {
            return None;
        }
        let certificate = settled.verified.certificate();
        let params = ints(certificate.cases.first()?.params.as_ref()?);
        if params == ints(&certificate.example.params) {
            return None;
        }
        let covered = covered_at(problem, &params, WORK, true, deadline).ok()?;
        let names = problem.param_names().into_iter().map(String::from);
        (covered.complete && covered.tuples.is_empty())
            .then(|| Warning::RefutedWhereEmpty(names.zip(params).collect()))
    }

    /// Whether it is about the rules, and so the same for each claim of the file.
    pub fn is_about_rules(&self) -> bool {
        matches!(self, Warning::MoveNeverLegal { .. })
    }
}

/// Such as `k = 1, k = 2 and 7 more`.
pub fn show_instances(instances: &[Values]) -> String {
    let named = instances.iter().take(NAMED);
    let named: Vec<_> = named
        .map(|values| show_values(values.iter().cloned(), " and "))
        .collect();
    match instances.len() - named.len() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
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
            Warning::MoveNeverLegal { number, follower } => write!(
                f,
                "move {number}, to `{follower}`, is not legal at any position that was sampled"
            ),
            Warning::RefutedWhereEmpty(values) => write!(
                f,
                "the claim is refuted only because it covers no position at {}, so nothing can fail there; \
                 its `for` can leave such values out",
                show_values(values.iter().cloned(), " and ")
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
