//! Why one goal was not proved.

use super::open_case::{self, OpenCase};
use mexcert_notation::show_values;
use mexcert_problem::Stop;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::error::Fault;
use std::fmt;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Failure {
    /// The whole search ends.
    Stop(Stop),
    /// Only this goal is given up.
    Unproved(Unproved),
}

/// It displays as the rest of a sentence that begins with the goal.
#[derive(Debug, thiserror::Error)]
pub enum Unproved {
    #[error("is false{}", .0.as_place())]
    False(NamedValues),
    #[error("is open: no small values satisfy it")]
    NoWitness,
    #[error("is open: at {0}, no small values satisfy its `exists`")]
    NoWitnessAt(NamedValues),
    #[error("is open: {}", .0.message())]
    RefusedByChecker(mexcheck::Error),
    #[error("is open: its numbers or its terms are too large for the search")]
    TooLarge,
    /// No instance that the search knows of would help.
    #[error("{NEEDS_HELP}")]
    NoUsefulInstance,
    #[error("{NEEDS_HELP}")]
    AllowanceSpent,
    #[error("{}", open_case::shown(.0))]
    Open(Box<OpenCase>),
    #[error("is open: the term `{0}` cannot be written so that the checker reads it as the same")]
    Unwritable(String),
    #[error(
        "has a proof that no certificate can hold while a length is set and another parameter is not; set them all"
    )]
    NeedsLengths,
}

impl Unproved {
    /// Whether only the search has failed, and nothing speaks against the goal.
    pub(super) fn may_yield_to_more_search(&self) -> bool {
        matches!(
            self,
            Unproved::NoUsefulInstance | Unproved::AllowanceSpent | Unproved::TooLarge
        )
    }
}

const NEEDS_HELP: &str =
    "is open: no small values falsify it, so it may need an induction or another lemma";

/// It displays as `y = 1, z = 0`.
#[derive(Debug)]
pub struct NamedValues(pub Vec<(String, Int)>);

impl NamedValues {
    /// Such as ` at y = 1, z = 0`, or nothing if there is no variable.
    pub fn as_place(&self) -> String {
        if self.0.is_empty() {
            return String::new();
        }
        format!(" at {self}")
    }
}

impl fmt::Display for NamedValues {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&show_values(self.0.iter().cloned(), ", "))
    }
}

impl From<Unproved> for Failure {
    fn from(unproved: Unproved) -> Failure {
        Failure::Unproved(unproved)
    }
}

impl From<mexcheck::Error> for Failure {
    fn from(error: mexcheck::Error) -> Failure {
        match error.fault() {
            Some(Fault::Interrupted) => Failure::Stop(Stop::Timeout),
            // The checker's own words recommend `--work`, which has no bearing on the search.
            Some(Fault::WorkLimit(_)) => Unproved::TooLarge.into(),
            _ => Unproved::RefusedByChecker(error).into(),
        }
    }
}

impl From<mexcheck_language::error::Error> for Failure {
    fn from(error: mexcheck_language::error::Error) -> Failure {
        mexcheck::Error::from(error).into()
    }
}
