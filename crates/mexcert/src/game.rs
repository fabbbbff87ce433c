//! A game file on disk, and errors that point into it.

use crate::error::Error;
use crate::{files, output};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use mexcert_schedule::Failure;
use mexcert_problem::{Narrowing, Problem, Stop};
use mexcert_notation::{Diagnostic, GameFile, MAX_BYTES, Severity, Warning, decode};
use mexcheck_language::arithmetic::Int;
use std::path::{Path, PathBuf};

/// More warnings than this on one file are only counted.
const MAX_WARNINGS: usize = 50;

pub struct Game {
    pub path: PathBuf,
    pub file: GameFile,
}

impl Game {
    pub fn open(path: &Path) -> Result<Game, Error> {
        let bytes = files::read(path, MAX_BYTES)?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(Error::new(format!(
                "{}: a game file has at most {MAX_BYTES} bytes",
                output::path(path)
            )));
        }
        let text = decode(&bytes);
        let file = GameFile::parse(&text).map_err(|diagnostic| draw(path, &text, &diagnostic))?;
        show_warnings(path, &text, file.warnings());
        Ok(Game {
            path: path.into(),
            file,
        })
    }

    /// An error that came up in the work on a claim, or on the bare rules.
    pub fn error(&self, claim: Option<&str>, error: &mexcheck::Error) -> Error {
        draw(
            &self.path,
            self.file.text(),
            &self.file.locate(claim, error),
        )
    }

    pub fn failure(&self, claim: &str, failure: &Failure) -> Error {
        draw(
            &self.path,
            self.file.text(),
            &failure.diagnose(&self.file, claim),
        )
    }

    /// Why the values of some positions could not be worked out.
    pub fn stopped(&self, stop: &Stop) -> Error {
        match stop {
            Stop::Game(error) => self.error(None, error),
            Stop::Unsuitable(reason) => Error::new(reason).unknown(),
            Stop::OutOfFuel | Stop::Timeout => {
                Error::new("not solved in the time allowed (--timeout); play may not end").unknown()
            }
        }
    }

    /// The bare rules, with these values for some of their parameters.
    pub fn rules(&self, set: Vec<(String, Int)>) -> Result<Problem, Error> {
        Problem::rules(&self.file, &Narrowing { set, up_to: None })
            .map_err(|error| self.error(None, &error))
    }

    /// The folder of `--out`, or else that of the game file. It is an error if results could not be saved there.
    pub fn out_folder<'a>(&'a self, out: Option<&'a Path>) -> Result<&'a Path, Error> {
        let folder = out.or(self.path.parent()).unwrap_or(Path::new(""));
        files::can_save_in(folder).map(|()| folder)
    }
}

fn draw(path: &Path, text: &str, diagnostic: &Diagnostic) -> Error {
    let path = output::path(path);
    let Some(place) = diagnostic.place.clone().filter(|_| !text.is_empty()) else {
        let start = if text.is_empty() { ":1:1" } else { "" };
        return Error::new(format!("{path}{start}: {}", diagnostic.message));
    };
    let snippet = Snippet::source(text)
        .path(&path)
        .annotation(AnnotationKind::Primary.span(place));
    Error::drawn(
        Level::ERROR
            .primary_title(&diagnostic.message)
            .element(snippet),
    )
}

fn show_warnings(path: &Path, text: &str, warnings: &[Warning]) {
    let path = output::path(path);
    // Notes come last, so that many of them cannot crowd out a warning.
    let mut warnings: Vec<&Warning> = warnings.iter().collect();
    warnings.sort_by_key(|warning| warning.severity == Severity::Note);
    for warning in warnings.iter().take(MAX_WARNINGS) {
        let level = match warning.severity {
            Severity::Note => Level::NOTE,
            Severity::Warning => Level::WARNING,
        };
        let snippet = Snippet::source(text)
            .path(&path)
            .annotation(AnnotationKind::Primary.span(warning.place.clone()));
        let group = level.primary_title(&warning.message).element(snippet);
        output::drawn(&Renderer::styled().render(&[group]));
    }
    if warnings.len() > MAX_WARNINGS {
        let more = warnings.len() - MAX_WARNINGS;
        output::note(&format!(
            "note: {more} more warnings or notes are not shown"
        ));
    }
}
