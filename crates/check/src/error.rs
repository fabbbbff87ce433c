//! Why a certificate is rejected: the rule that it breaks, and a message in the user's terms.
//!
//! Each module has its own type of violation, beside the rules that give it.

use mexcheck_language::error::{Error as LanguageError, Fault};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

pub type Result<T> = std::result::Result<T, Error>;

/// A way to break a rule of the format, or to pass one of its limits.
pub trait Violation:
    std::error::Error + Send + Sync + UnwindSafe + RefUnwindSafe + 'static
{
    /// The name of that rule or limit in the format reference.
    fn rule(&self) -> &'static str;

    /// Whether it is a limit that was passed, which says nothing about the claim.
    fn is_limit(&self) -> bool {
        false
    }
}

impl Violation for LanguageError {
    fn rule(&self) -> &'static str {
        self.fault().rule()
    }

    fn is_limit(&self) -> bool {
        self.fault().is_limit()
    }
}

/// A rejection. It displays as `RULE: MESSAGE`.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}: {}", self.rule(), self.message())]
pub struct Error(Box<Rejection>);

#[derive(Clone, Debug)]
struct Rejection {
    violation: Arc<dyn Violation>,
    message: String,
}

impl Error {
    /// The name of the broken rule or limit, as in the format reference.
    pub fn rule(&self) -> &'static str {
        self.0.violation.rule()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    #[doc(hidden)]
    pub fn is_limit(&self) -> bool {
        self.0.violation.is_limit()
    }

    /// The violation, if it is of this type.
    #[doc(hidden)]
    pub fn violation<V: std::error::Error + 'static>(&self) -> Option<&V> {
        let violation: &dyn std::error::Error = &*self.0.violation;
        violation.downcast_ref()
    }

    /// The fault, if it lies in reading or evaluating a text, or in a limit.
    #[doc(hidden)]
    pub fn fault(&self) -> Option<&Fault> {
        self.violation().map(LanguageError::fault)
    }

    /// Says in which part of the evidence the error lies.
    #[cfg(any(feature = "induction", feature = "lemmas"))]
    pub(crate) fn within(mut self, place: String) -> Error {
        self.0.message = format!("{place}: {}", self.0.message);
        self
    }
}

#[doc(hidden)]
impl<V: Violation> From<V> for Error {
    #[cold]
    fn from(violation: V) -> Error {
        let message = violation.to_string();
        Error(Box::new(Rejection {
            violation: Arc::new(violation),
            message,
        }))
    }
}
