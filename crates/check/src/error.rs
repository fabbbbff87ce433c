//! Why a certificate or a statement is rejected: the rule that it breaks, and a message in the user's terms.

use crate::language::Span;

pub type Result<T> = std::result::Result<T, Error>;

/// A rejection. It displays as `RULE: MESSAGE`.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}: {}", .0.rule, .0.message)]
pub struct Error(Box<Detail>);

#[derive(Clone, Debug)]
struct Detail {
    rule: &'static str,
    message: String,
    span: Option<Span>,
}

impl Error {
    /// The name of the broken rule or limit, as in the format reference.
    pub fn rule(&self) -> &'static str {
        self.0.rule
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }
}

#[doc(hidden)]
impl Error {
    #[cold]
    pub fn new(rule: &'static str, message: impl Into<String>) -> Error {
        Error(Box::new(Detail {
            rule,
            message: message.into(),
            span: None,
        }))
    }

    pub fn span(&self) -> Option<&Span> {
        self.0.span.as_ref()
    }

    /// Points the error at some text, unless it already points somewhere.
    pub fn pointing(mut self, span: Option<&Span>) -> Error {
        self.0.span = self.0.span.or(span.cloned());
        self
    }

    /// Names the position at which an evaluation went wrong.
    pub fn at(mut self, position: &[crate::arithmetic::Int]) -> Error {
        if matches!(self.0.rule, "undefined" | "overflow") && !position.is_empty() {
            self.0.message += &format!(", at {}", crate::statement::show(position));
        }
        self
    }
}

/// Returns the error of the named rule.
macro_rules! reject {
    ($rule:expr, $($message:tt)+) => {
        return Err($crate::Error::new($rule, format!($($message)+)))
    };
}

/// Returns the error of the named rule unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $rule:expr, $($message:tt)+) => {
        if !$condition {
            reject!($rule, $($message)+);
        }
    };
}
