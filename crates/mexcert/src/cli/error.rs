//! What stops the program, or its work on one claim or file.

use crate::cli::exit::Exit;
use crate::commands::error::Error as CommandError;
use crate::commands::files::{FileError, shown};
use mexcert_report::visible;
use std::io;
use std::path::PathBuf;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Command(#[from] CommandError),
    #[error("no certificate (*.cert.json) in {}", shown(.0))]
    NoCertificate(PathBuf),
    /// Links lead in a circle.
    #[error("{}", visible(&.0.to_string()))]
    Walk(walkdir::Error),
    #[error("cannot write the output: {0}")]
    Output(io::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("cannot start {count} threads: {cause}")]
    Pool {
        count: usize,
        cause: rayon::ThreadPoolBuildError,
    },
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Error {
        Error::Command(error.into())
    }
}

impl Error {
    pub fn exit(&self) -> Exit {
        match self {
            Error::Command(CommandError::Rejected { .. }) => Exit::Negative,
            Error::Command(CommandError::Unsolved(_)) => Exit::Unknown,
            _ => Exit::Error,
        }
    }
}
