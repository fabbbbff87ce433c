//! How a search ends. A verdict exists only inside the checker's `Verified`.

use crate::layout;
use mexcert_problem::{Problem, full_budget, machine};
use mexcert_notation::{Diagnostic, GameFile, show_params};
use mexcheck_language::arithmetic::Int;
use mexcheck::certificate::{Certificate, Evidence, ints};
use mexcheck::statement::Statement;
use mexcheck::{Error, Limits, Verified};

pub enum Outcome {
    Settled(Box<Settled>),
    /// With the reason.
    Unknown(String),
}

pub struct Settled {
    pub verified: Verified,
    /// The certificate that was checked.
    pub bytes: Vec<u8>,
    pub counterexample: Option<Counterexample>,
}

/// Where the body is false, at one value of the parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    pub params: Vec<(String, Int)>,
    /// One position; or the two ends of a move, one of which it is; or none, if the claim consults none.
    pub positions: Vec<Vec<Int>>,
}

#[derive(Debug)]
pub enum Failure {
    /// An error in the game file.
    Game(Error),
    CoversNothing,
    /// The checker rejected what the search found.
    Internal(Error),
}

/// Why the rounds stop short.
pub(crate) enum Halt {
    Timeout,
    Failed(Failure),
}

impl Failure {
    pub fn diagnose(&self, file: &GameFile, claim: &str) -> Diagnostic {
        let message = match self {
            Failure::Game(error) => return file.locate(Some(claim), error),
            Failure::CoversNothing => {
                format!("`{claim}` covers no position, so there is nothing to prove")
            }
            Failure::Internal(error) => format!(
                "internal error: the checker rejected the evidence found for `{claim}` ({error}); \
                 this is a bug in the search, and says nothing about the claim"
            ),
        };
        Diagnostic {
            message,
            place: file.place(claim),
        }
    }

    /// An error that came up at these parameter values.
    pub(crate) fn game(problem: &Problem, params: &[Int], error: Error) -> Failure {
        if params.is_empty() {
            return Failure::Game(error);
        }
        let message = format!(
            "{}, with {}",
            error.message(),
            show_params(&problem.statement, params)
        );
        Failure::Game(Error::new(error.rule(), message).pointing(error.span()))
    }
}

impl Settled {
    pub fn write(certificate: Certificate, limits: Limits) -> Result<Settled, Error> {
        let bytes = layout::write(&certificate);
        drop(certificate);
        Settled::check(bytes, limits)
    }

    pub fn check(bytes: Vec<u8>, limits: Limits) -> Result<Settled, Error> {
        let verified = mexcheck::check(&bytes, limits)?;
        Ok(Settled {
            counterexample: counterexample(&verified),
            verified,
            bytes,
        })
    }
}

/// The counterexample of a certificate that has just one.
fn counterexample(verified: &Verified) -> Option<Counterexample> {
    let ([case], statement) = (&verified.certificate().cases[..], verified.statement()) else {
        return None;
    };
    let values = ints(case.params.as_ref()?);
    let tuples = match &case.evidence {
        Evidence::Move(argument) => vec![&argument.from, &argument.to],
        _ => {
            let position = case.counterexample.as_ref()?;
            if statement.free.is_empty() {
                vec![]
            } else {
                vec![position]
            }
        }
    };
    let positions = tuples
        .iter()
        .map(|text| position_at(statement, text, &values))
        .collect::<Option<_>>()?;
    let names = statement
        .game
        .params
        .iter()
        .map(|var| statement.scope.names[*var].clone());
    Some(Counterexample {
        params: names.zip(values).collect(),
        positions,
    })
}

/// The value of a tuple of terms from the evidence.
pub(crate) fn position_at(statement: &Statement, text: &str, params: &[Int]) -> Option<Vec<Int>> {
    let budget = full_budget();
    let mut machine = machine(&statement.game, params, &budget);
    machine
        .tuple(
            &statement
                .scope
                .clone()
                .tuple(text, statement.free.len())
                .ok()?,
        )
        .ok()
}
