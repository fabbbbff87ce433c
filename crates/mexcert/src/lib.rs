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
//!
//! The default feature `cli` builds the `mexcert` program, and lets a search use every core. The library needs no
//! feature.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod commands;
#[doc(hidden)]
pub mod json;
mod supported;
#[doc(hidden)]
pub mod system;

pub use mexcheck::{Verdict, Verified};
pub use supported::{Error, Options, Outcome, claims, prove};
