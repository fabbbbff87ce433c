//! The supported interface. It stays as it is from one release to the next.

use crate::system;
use mexcert_notation::{Diagnostic, GameFile, decode};
use mexcert_problem::{Narrowing, Neighbours, Question};
use mexcert_schedule::{Failure, Warning, settle, warnings, warnings_in_text};
use mexcheck::Verified;
use std::fmt;
use std::time::Duration;

/// How a claim is narrowed, and how long the search may take.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// One value for each of some parameters, as with `--set`.
    pub set: Vec<(String, i128)>,
    /// As with `--up-to`.
    pub up_to: Option<i128>,
    pub timeout: Duration,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            set: Vec::new(),
            up_to: None,
            timeout: mexcert_schedule::Options::DEFAULT_TIMEOUT,
        }
    }
}

#[derive(Debug)]
pub enum Outcome {
    /// Proved or refuted. `certificate` holds the bytes that the checker accepted.
    #[non_exhaustive]
    Settled {
        verified: Box<Verified>,
        certificate: Vec<u8>,
        /// Signs that the claim says less than was meant, such as a premise that never seems to hold.
        warnings: Vec<String>,
    },
    #[non_exhaustive]
    Unknown {
        reason: String,
        warnings: Vec<String>,
    },
}

/// An error in the game file or in the request. It displays as `LINE:COLUMN: MESSAGE` if it has a place.
#[derive(Clone, Debug)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// The names of the claims in a game file, in order.
pub fn claims(game: &[u8]) -> Result<Vec<String>, Error> {
    Ok(parse(game)?.claims().map(String::from).collect())
}

/// Settles one claim of a game file.
pub fn prove(game: &[u8], claim: &str, options: &Options) -> Result<Outcome, Error> {
    let file = parse(game)?;
    names_are_known(&file, claim, options)?;
    let narrowing = Narrowing {
        set: options.set.clone(),
        up_to: options.up_to,
    };
    let neighbours = Neighbours::of(&file);
    let search = mexcert_schedule::Options {
        neighbours: &neighbours,
        ..mexcert_schedule::Options::new(&system::host(), options.timeout)
    };
    let error = |failure: Failure| placed(file.text(), &failure.diagnose(&file, claim));
    let question = Question::new(&file, claim, &narrowing)
        .map_err(|cause| error(Failure::Game(cause.into())))?;

    let mut sampled = warnings(&question, &search.deadline);
    let outcome = settle(&question, &search).map_err(error)?;
    if let mexcert_schedule::Outcome::Settled(settled) = &outcome {
        sampled.extend(Warning::after(&question, settled, &search.deadline));
    }
    let mut warnings = warnings_in_text(&file, claim);
    warnings.extend(sampled.iter().map(Warning::to_string));

    Ok(match outcome {
        mexcert_schedule::Outcome::Settled(settled) => Outcome::Settled {
            verified: Box::new(settled.verified),
            certificate: settled.bytes,
            warnings,
        },
        mexcert_schedule::Outcome::Unknown(unknown) => Outcome::Unknown {
            reason: unknown.to_string(),
            warnings,
        },
    })
}

fn names_are_known(file: &GameFile, claim: &str, options: &Options) -> Result<(), Error> {
    if file.claims().all(|name| name != claim) {
        return Err(Error(format!("there is no claim `{claim}`")));
    }
    for (name, _) in &options.set {
        if file.params().all(|param| param != name) {
            return Err(Error(format!("there is no parameter `{name}`")));
        }
    }
    Ok(())
}

fn parse(game: &[u8]) -> Result<GameFile, Error> {
    let text = decode(game);
    GameFile::parse(&text).map_err(|diagnostic| placed(&text, &diagnostic))
}

fn placed(text: &str, diagnostic: &Diagnostic) -> Error {
    let message = diagnostic.message();
    let Some(place) = &diagnostic.place else {
        return Error(message);
    };
    let before = &text[..place.start];
    let line = before.split('\n').count();
    let line_start = before.rfind('\n').map_or(0, |end| end + 1);
    let column = before[line_start..].chars().count() + 1;
    Error(format!("{line}:{column}: {message}"))
}
