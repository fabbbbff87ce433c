//! Why a method ends without evidence. Each method has its own type of reasons, which the types here carry.

use mexcheck_language::error::{Error as LanguageError, Fault};
use mexcheck_language::span::Span;
use std::error::Error;
use std::sync::Arc;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Stop {
    /// More fuel might help.
    #[error("did not finish")]
    OutOfFuel,
    /// The user's time is up. Every caller passes this on, so that timing never picks between methods.
    #[error("the time is up")]
    Timeout,
    /// No amount of fuel would help.
    #[error(transparent)]
    Unsuitable(Reason),
    #[error(transparent)]
    Game(GameError),
}

/// Why a method cannot succeed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Reason(Arc<dyn Error + Send + Sync>);

/// Something wrong in the game file.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.cause)]
pub struct GameError(Box<PlacedCause>);

#[derive(Clone, Debug)]
struct PlacedCause {
    cause: Reason,
    span: Option<Span>,
}

/// An evaluation met a limit that the search set. The checker's own words would recommend `--work`, which has no
/// bearing on that.
#[derive(Clone, Debug, thiserror::Error)]
#[error("an evaluation takes more steps than the search allows")]
pub struct LimitMet;

/// A rejection by the checker, in its words but without the name of the rule.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.message())]
struct Rejected(mexcheck::Error);

impl Reason {
    pub fn new(cause: impl Error + Send + Sync + 'static) -> Reason {
        Reason(Arc::new(cause))
    }

    /// The cause, if it is of this type.
    pub fn cause<E: Error + 'static>(&self) -> Option<&E> {
        match self.0.downcast_ref::<Rejected>() {
            Some(Rejected(error)) => error.violation(),
            None => self.0.downcast_ref(),
        }
    }
}

impl GameError {
    /// The span, if any, is in the statement or in the hints.
    pub fn new(cause: impl Error + Send + Sync + 'static, span: Option<&Span>) -> GameError {
        GameError(Box::new(PlacedCause {
            cause: Reason::new(cause),
            span: span.cloned(),
        }))
    }

    /// The cause, if it is of this type.
    pub fn cause<E: Error + 'static>(&self) -> Option<&E> {
        self.0.cause.cause()
    }

    pub fn span(&self) -> Option<&Span> {
        self.0.span.as_ref()
    }

    /// Points the error at some text, unless it already points somewhere.
    pub fn pointing(mut self, span: Option<&Span>) -> GameError {
        if self.0.span.is_none() {
            self.0.span = span.cloned();
        }
        self
    }
}

impl From<LanguageError> for GameError {
    fn from(error: LanguageError) -> GameError {
        let span = error.span().cloned();
        GameError::new(error, span.as_ref())
    }
}

impl From<GameError> for Stop {
    fn from(error: GameError) -> Stop {
        Stop::Game(error)
    }
}

/// A limit only rules a method out. Any other error of evaluation is one in the game file.
impl From<LanguageError> for Stop {
    #[cold]
    fn from(error: LanguageError) -> Stop {
        if error.fault().is_limit() {
            return Stop::bad_guess(error);
        }
        Stop::Game(error.into())
    }
}

/// Where the checker's rules refuse what a method has built, that method is at fault and not the game file.
impl From<mexcheck::Error> for Stop {
    #[cold]
    fn from(error: mexcheck::Error) -> Stop {
        match error.violation::<LanguageError>() {
            Some(in_language) => in_language.clone().into(),
            None => Stop::bad_guess(error),
        }
    }
}

impl Stop {
    pub fn unsuitable(cause: impl Error + Send + Sync + 'static) -> Stop {
        Stop::Unsuitable(Reason::new(cause))
    }

    /// For an error of the checker or its evaluator that is the fault of the search's own guess, whatever its rule.
    pub fn bad_guess(error: impl Into<mexcheck::Error>) -> Stop {
        let error = error.into();
        match error.fault() {
            Some(Fault::Interrupted) => Stop::Timeout,
            Some(Fault::WorkLimit(_)) => Stop::unsuitable(LimitMet),
            _ => Stop::unsuitable(Rejected(error)),
        }
    }
}

/// The reason why the first of several arguments failed.
#[derive(Default)]
pub struct FirstReason(Option<Reason>);

impl FirstReason {
    /// Keeps the reason if the argument is unsuitable. Any other stop is passed on.
    pub fn note<T>(&mut self, result: Result<T, Stop>) -> Result<Option<T>, Stop> {
        match result {
            Err(Stop::Unsuitable(reason)) => {
                self.0.get_or_insert(reason);
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    pub fn or(self, otherwise: impl Error + Send + Sync + 'static) -> Stop {
        Stop::Unsuitable(self.0.unwrap_or_else(|| Reason::new(otherwise)))
    }
}
