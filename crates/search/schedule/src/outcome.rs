//! How a search ends. A verdict exists only inside the checker's `Verified`.

use crate::layout;
use crate::unknown::Unknown;
use crate::values::{Values, named, with_commas};
use mexcert_notation::{Diagnostic, GameFile};
use mexcert_problem::{GameError, evaluator, full_budget};
use mexcheck::certificate::{Case, Certificate, version_of};
use mexcheck::evidence::Evidence;
use mexcheck::json::ints;
use mexcheck::{Limits, Verified};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::error::{Error as LanguageError, Fault, SyntaxError};
use mexcheck_language::statement::Statement;
use mexcheck_language::syntax::Grammar;

pub enum Outcome {
    Settled(Box<Settled>),
    Unknown(Unknown),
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
    pub params: Values,
    /// One position; or the two ends of a move, one of which it is; or none, if the claim consults none.
    pub positions: Vec<Vec<Int>>,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// An error in the game file.
    #[error(transparent)]
    Game(#[from] GameError),
    #[error("the claim covers no position, so there is nothing to prove")]
    CoversNothing,
    #[error("internal error: the checker rejected the evidence found ({0})")]
    Internal(mexcheck::Error),
}

/// Why the rounds stop short.
pub(crate) enum Halt {
    Timeout,
    Failed(Failure),
}

/// An error that came up at some parameter values.
#[derive(Debug, thiserror::Error)]
#[error("{error}, with {}", with_commas(params))]
struct AtParams {
    #[source]
    error: GameError,
    params: Values,
}

impl From<LanguageError> for Failure {
    fn from(error: LanguageError) -> Failure {
        Failure::Game(error.into())
    }
}

impl From<Failure> for Halt {
    fn from(failure: Failure) -> Halt {
        Halt::Failed(failure)
    }
}

impl Failure {
    pub fn diagnose(&self, file: &GameFile, claim: &str) -> Diagnostic {
        let message = match self {
            Failure::Game(error) => {
                let message = about_unused_param(error, file, claim);
                let message = message.unwrap_or_else(|| error.to_string());
                return file.locate(Some(claim), message, error.span());
            }
            Failure::CoversNothing => {
                format!("`{claim}` covers no position, so there is nothing to prove")
            }
            Failure::Internal(error) => format!(
                "internal error: the checker rejected the evidence found for `{claim}` ({error}); \
                 this is a bug in the search, and says nothing about the claim"
            ),
        };
        Diagnostic::new(message, file.place(claim))
    }

    /// An error that came up at these parameter values.
    pub(crate) fn at(params: Values, error: GameError) -> Failure {
        if params.is_empty() {
            return Failure::Game(error);
        }
        let span = error.span().cloned();
        Failure::Game(GameError::new(AtParams { error, params }, span.as_ref()))
    }

    /// The error without its parameter values, if it is an overflow.
    pub(crate) fn as_overflow(&self) -> Option<&GameError> {
        let Failure::Game(error) = self else {
            return None;
        };
        matches!(fault(error), Some(Fault::Overflow { .. })).then(|| without_params(error))
    }
}

fn without_params(error: &GameError) -> &GameError {
    error.cause().map_or(error, |at: &AtParams| &at.error)
}

fn fault(error: &GameError) -> Option<&Fault> {
    without_params(error).cause().map(LanguageError::fault)
}

/// A statement has only the parameters that it uses, so any other is unknown where its hints are read. To the user it is
/// declared.
fn about_unused_param(error: &GameError, file: &GameFile, claim: &str) -> Option<String> {
    let Some(Fault::Syntax(SyntaxError::UnknownName(name))) = fault(error) else {
        return None;
    };
    file.params().any(|param| param == name).then(|| {
        format!(
            "the hints for `{claim}` need the parameter `{name}`, which has no value there, \
             since neither the claim nor the rules use it; a lemma can have a variable in its place"
        )
    })
}

impl Settled {
    /// The certificate gets the lowest version, from its own on, in which the checker accepts it.
    pub fn write(mut certificate: Certificate, limits: Limits) -> Result<Settled, mexcheck::Error> {
        let latest = version_of(Grammar::Second);
        let needs_latest = |case: &Case| match &case.evidence {
            Evidence::GrundyTable(_) => true,
            Evidence::Period(period) => period.needs_version_2(),
            _ => false,
        };
        if certificate.cases.iter().any(needs_latest) {
            certificate.version = latest;
        }
        let has_proof = |case: &Case| {
            matches!(
                case.evidence,
                Evidence::Invariant(_) | Evidence::Lemmas(_) | Evidence::Move(_)
            )
        };
        if certificate.version < latest && certificate.cases.iter().any(has_proof) {
            match Settled::check(layout::write(&certificate), limits) {
                Err(error) if !error.is_limit() => certificate.version = latest,
                result => return result,
            }
        }
        let bytes = layout::write(&certificate);
        drop(certificate);
        Settled::check(bytes, limits)
    }

    pub fn check(bytes: Vec<u8>, limits: Limits) -> Result<Settled, mexcheck::Error> {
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
    let [case] = &verified.certificate().cases[..] else {
        return None;
    };
    let params = ints(case.params.as_ref()?);
    let statement = verified.statement_of(case).ok()?;
    let texts = match (&case.evidence, &case.counterexample) {
        (Evidence::Move(argument), _) => vec![&argument.from, &argument.to],
        (_, None) => return None,
        (_, Some(_)) if !statement.claim.is_about_all_positions => vec![],
        (_, Some(position)) => vec![position],
    };
    let mut positions = Vec::new();
    for text in texts {
        positions.push(position_at(&statement, text, &params)?);
    }
    Some(Counterexample {
        params: named(&statement.parameters().names, &params),
        positions,
    })
}

/// The value of a tuple of terms, as a certificate has it.
pub(crate) fn position_at(statement: &Statement, text: &str, params: &[Int]) -> Option<Vec<Int>> {
    let mut scope = statement.scope.clone();
    let terms = scope.tuple(text, statement.free.len()).ok()?;
    let budget = full_budget();
    evaluator(&statement.game, params, &budget)
        .tuple(&terms)
        .ok()
}
