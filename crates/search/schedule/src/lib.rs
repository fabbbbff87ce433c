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
mod overview;
mod rounds;
mod unknown;
mod warnings;

pub use coverage::{Coverage, coverage, coverage_until};
pub use methods::Method;
pub use outcome::{Counterexample, Failure, Outcome, Settled};
pub use overview::Overview;
pub use warnings::{Values, Warning, show_instances, warnings, warnings_in_text};

use mexcert_problem::{Neighbours, Problem};
use mexcheck::Limits;
use std::time::{Duration, Instant};

pub struct Options<'a> {
    pub timeout: Duration,
    /// The search also ends here. It is for a claim whose time has begun to run before the search does.
    pub deadline: Option<Instant>,
    /// The limits under which the checker must accept the certificate.
    pub limits: Limits,
    pub methods: &'a [Method],
    /// The most rounds to run. Unlike the timeout, it gives the same result on every machine.
    pub rounds: u32,
    /// The other claims of the file. The claim may borrow the move or the formula of one.
    pub neighbours: &'a Neighbours<'a>,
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
            deadline: None,
            neighbours: Neighbours::none(),
            progress: &|_| {},
        }
    }
}

impl Options<'_> {
    /// When a search that starts now has to end.
    pub fn end(&self) -> Option<Instant> {
        let by_timeout = Instant::now().checked_add(self.timeout);
        by_timeout.into_iter().chain(self.deadline).min()
    }
}

pub fn settle(problem: &Problem, options: &Options) -> Result<Outcome, Failure> {
    let deadline = options.end();
    let options = Options {
        deadline,
        ..*options
    };
    settle_with(problem, coverage_until(problem, deadline)?, &options)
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
        Coverage::OutOfTime => Ok(Outcome::Unknown(format!(
            "{}\nthe time went into looking for a position that the claim covers",
            unknown::timed_out(options.timeout)
        ))),
        Coverage::Unclear => Ok(Outcome::Unknown(
            "found no position that the claim covers, and a proof has to name one".into(),
        )),
    }
}
