//! Settles one claim: tries each method in rounds of growing fuel, and has the checker pass whatever is found.
//!
//! Internal to `mexcert`; it may change in any release.

mod by_move;
mod coverage;
mod instance;
mod layout;
mod listing;
mod methods;
mod outcome;
mod rounds;

pub use coverage::{Coverage, coverage};
pub use methods::Method;
pub use outcome::{Counterexample, Failure, Outcome, Settled};

use mexcert_solve::Problem;
use mexcheck::Limits;
use std::time::Duration;

pub struct Options<'a> {
    pub timeout: Duration,
    /// The limits under which the checker must accept the certificate.
    pub limits: Limits,
    pub methods: &'a [Method],
    /// The most rounds to run. Unlike the timeout, it gives the same result on every machine.
    pub rounds: u32,
    /// The other claims of the file. A `fails` claim may borrow the move of one.
    pub neighbours: &'a [Problem],
    /// Is told what the search is doing.
    pub progress: &'a (dyn Fn(&str) + Sync),
}

impl Default for Options<'_> {
    fn default() -> Self {
        Options {
            timeout: Duration::from_secs(60),
            limits: Limits::default(),
            methods: &Method::ALL,
            rounds: u32::MAX,
            neighbours: &[],
            progress: &|_| {},
        }
    }
}

pub fn settle(problem: &Problem, options: &Options) -> Result<Outcome, Failure> {
    settle_with(problem, coverage(problem)?, options)
}

/// For a caller that has the problem's [`Coverage`] already.
pub fn settle_with(
    problem: &Problem,
    coverage: Coverage,
    options: &Options,
) -> Result<Outcome, Failure> {
    match coverage {
        Coverage::Example(example) => rounds::run(problem, example, options),
        Coverage::NoParams | Coverage::NoPosition => Err(Failure::CoversNothing),
        Coverage::Unclear => Ok(Outcome::Unknown(
            "found no position that the claim covers, and a proof has to name one".into(),
        )),
    }
}
