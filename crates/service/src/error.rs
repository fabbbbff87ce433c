//! What ends a request, and how the caller is told of it.

use crate::event::{ErrorKind, ErrorReport, Place};
use mexcert::commands::error::{Error as CommandError, GameFileError};
use mexcert::commands::values::ValueError;
use mexcert_report::visible;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Command(#[from] CommandError),
    #[error("{}", visible(&.0.to_string()))]
    Rejected(mexcheck::Error),
    #[error("the request cannot be read: {0}")]
    Json(#[from] serde_json::Error),
    #[error("{flag}: {cause}")]
    Value {
        flag: &'static str,
        cause: ValueError,
    },
    #[error("{flag}: `{given}` is none of {}", .known.join(", "))]
    Choice {
        flag: &'static str,
        given: String,
        known: Vec<&'static str>,
    },
    #[error("{0} needs a value")]
    Missing(&'static str),
    #[error("no claim was settled, so there is nothing to put into a bundle")]
    EmptyBundle,
}

impl Error {
    pub fn report(&self) -> ErrorReport {
        let kind = match self {
            Error::Command(CommandError::Game(error)) => return in_game_file(error),
            Error::Command(CommandError::Unsolved(_)) | Error::EmptyBundle => ErrorKind::Unsolved,
            Error::Rejected(cause) if cause.is_limit() => ErrorKind::Limit,
            Error::Rejected(_) => ErrorKind::Rejected,
            _ => ErrorKind::Request,
        };
        ErrorReport {
            kind,
            message: self.to_string(),
            place: None,
        }
    }
}

fn in_game_file(error: &GameFileError) -> ErrorReport {
    let bytes = error.diagnostic.place.as_ref();
    ErrorReport {
        kind: ErrorKind::Game,
        message: error.diagnostic.message(),
        place: bytes.map(|bytes| Place::new(&error.text, bytes)),
    }
}
