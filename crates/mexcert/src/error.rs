//! What stops a command, or its work on one claim or file.

use crate::exit::Exit;
use crate::output;
use annotate_snippets::{Group, Level, Renderer};
use mexcert_report::visible;
use std::io;
use std::path::Path;

/// An error, ready to show.
#[derive(Debug)]
pub struct Error {
    pub text: String,
    pub exit: Exit,
}

impl Error {
    pub fn new(message: impl AsRef<str>) -> Error {
        Error::drawn(Group::with_title(
            Level::ERROR.primary_title(output::visible_lines(message.as_ref())),
        ))
    }

    pub fn drawn(group: Group) -> Error {
        Error {
            text: Renderer::styled().render(&[group]),
            exit: Exit::Error,
        }
    }

    pub fn io(verb: &str, path: &Path, error: &io::Error) -> Error {
        Error::new(format!("cannot {verb} {}: {error}", output::path(path)))
    }

    /// A certificate that the checker does not accept.
    pub fn rejected(path: &Path, error: &mexcheck::Error) -> Error {
        Error {
            exit: Exit::Negative,
            ..Error::new(visible(&format!(
                "{}: rejected: {error}",
                output::path(path)
            )))
        }
    }

    /// The input is fine, but there is no answer.
    pub fn unknown(self) -> Error {
        Error {
            exit: Exit::Unknown,
            ..self
        }
    }
}
