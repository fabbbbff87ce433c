//! Proves or refutes a claim about an impartial game, and gives a certificate that the `mexcheck` crate has checked.
//!
//! ```
//! use mexcert::{Options, Outcome, Verdict};
//!
//! let game = "game heap
//!     param k where k >= 1
//!     position (n)
//!     move (n - s) for 1 <= s <= k
//!     claim multiples: P iff n mod (k + 1) = 0";
//! let mut options = Options::default();
//! options.set.push(("k".into(), 3));
//! match mexcert::prove(game.as_bytes(), "multiples", &options)? {
//!     Outcome::Settled { verified, certificate, .. } => {
//!         assert_eq!(verified.verdict(), Verdict::Proved);
//!         assert_eq!(verified.narrowing().as_deref(), Some("k = 3"));
//!         assert!(mexcheck::check(&certificate, mexcheck::Limits::default()).is_ok());
//!     }
//!     Outcome::Unknown { reason, .. } => panic!("{reason}"),
//! }
//! # Ok::<(), mexcert::Error>(())
//! ```
//!
//! This page and that of `mexcheck` are the supported interface. The `mexcert-*` crates are internal.

use mexcert_schedule::{Failure, Warning, settle, warnings, warnings_in_text};
use mexcert_problem::{Narrowing, Neighbours, Problem};
use mexcert_notation::{Diagnostic, GameFile, decode};
use std::fmt;
use std::time::{Duration, Instant};

pub use mexcheck::{Verdict, Verified};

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
            timeout: mexcert_schedule::Options::default().timeout,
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
    if file.claims().all(|name| name != claim) {
        return Err(Error(format!("there is no claim `{claim}`")));
    }
    if let Some((name, _)) = options
        .set
        .iter()
        .find(|(name, _)| file.params().all(|param| param != name))
    {
        return Err(Error(format!("there is no parameter `{name}`")));
    }
    let narrowing = Narrowing {
        set: options.set.clone(),
        up_to: options.up_to,
    };
    let neighbours = Neighbours::of(&file);
    let deadline = Instant::now().checked_add(options.timeout);
    let search = mexcert_schedule::Options {
        timeout: options.timeout,
        deadline,
        neighbours: &neighbours,
        ..Default::default()
    };
    let error = |failure: Failure| placed(file.text(), &failure.diagnose(&file, claim));
    let problem =
        Problem::new(&file, claim, &narrowing).map_err(|cause| error(Failure::Game(cause)))?;
    let mut sampled = warnings(&problem, deadline);
    let outcome = settle(&problem, &search).map_err(error)?;
    if let mexcert_schedule::Outcome::Settled(found) = &outcome {
        sampled.extend(Warning::after(&problem, found, deadline));
    }
    let mut warnings = warnings_in_text(&file, claim);
    warnings.extend(sampled.iter().map(Warning::to_string));
    Ok(match outcome {
        mexcert_schedule::Outcome::Settled(found) => Outcome::Settled {
            verified: Box::new(found.verified),
            certificate: found.bytes,
            warnings,
        },
        mexcert_schedule::Outcome::Unknown(reason) => Outcome::Unknown { reason, warnings },
    })
}

fn parse(game: &[u8]) -> Result<GameFile, Error> {
    let text = decode(game);
    GameFile::parse(&text).map_err(|diagnostic| placed(&text, &diagnostic))
}

fn placed(text: &str, Diagnostic { message, place }: &Diagnostic) -> Error {
    let Some(before) = place.as_ref().map(|place| &text[..place.start]) else {
        return Error(message.clone());
    };
    let column = before
        .chars()
        .rev()
        .take_while(|character| *character != '\n')
        .count()
        + 1;
    Error(format!(
        "{}:{column}: {message}",
        before.split('\n').count()
    ))
}
