//! A game file that has been read, and errors that point into it.

use super::error::{Error, GameFileError, RequestError, Result};
use super::files::{Files, folder_of};
use mexcert_notation::{Diagnostic, GameFile, MAX_BYTES, decode};
use mexcert_problem::{GameError, Narrowing, Question};
use mexcert_schedule::Failure;
use std::path::{Path, PathBuf};

pub struct Game {
    /// It names the file in messages, and the certificates are named after it.
    pub path: PathBuf,
    /// As they were read. A bundle holds a copy.
    pub bytes: Vec<u8>,
    pub file: GameFile,
}

impl Game {
    pub fn open(path: &Path, files: &dyn Files) -> Result<Game> {
        Game::parse(path, files.read(path, MAX_BYTES)?)
    }

    pub fn parse(path: &Path, bytes: Vec<u8>) -> Result<Game> {
        if bytes.len() as u64 > MAX_BYTES {
            return Err(RequestError::LargeGameFile(path.into()).into());
        }
        let text = decode(&bytes);
        let file = GameFile::parse(&text).map_err(|diagnostic| placed(path, &text, diagnostic))?;
        Ok(Game {
            path: path.into(),
            bytes,
            file,
        })
    }

    /// The folder that was asked for, or else that of the game file. It is an error if nothing can be saved there.
    pub fn out_folder<'a>(&'a self, out: Option<&'a Path>, files: &dyn Files) -> Result<&'a Path> {
        let folder = out.unwrap_or(folder_of(&self.path));
        files.prepare_folder(folder)?;
        Ok(folder)
    }

    /// A claim of the file, or with none the bare rules.
    pub(super) fn question(&self, claim: Option<&str>, narrowing: &Narrowing) -> Result<Question> {
        let question = match claim {
            Some(claim) => Question::new(&self.file, claim, narrowing),
            None => Question::rules(&self.file, narrowing),
        };
        question.map_err(|error| self.error(claim, &error.into()))
    }

    /// An error that came up in the work on a claim, or on the bare rules.
    pub(super) fn error(&self, claim: Option<&str>, error: &GameError) -> Error {
        let diagnostic = self.file.locate(claim, error, error.span());
        placed(&self.path, self.file.text(), diagnostic)
    }

    pub(super) fn failure(&self, claim: &str, failure: &Failure) -> Error {
        let diagnostic = failure.diagnose(&self.file, claim);
        placed(&self.path, self.file.text(), diagnostic)
    }
}

fn placed(path: &Path, text: &str, diagnostic: Diagnostic) -> Error {
    Error::Game(Box::new(GameFileError {
        path: path.into(),
        text: text.into(),
        diagnostic,
    }))
}
