//! The trusted checker for certificates about impartial games.
//!
//! [`check`] turns the bytes of a certificate into a [`Verified`], and nothing else can make one. It parses the
//! statement itself, derives what has to be shown, and replays the evidence without making a choice.
//!
//! ```
//! let certificate = br#"{
//!     "version": 1,
//!     "statement": {"source": ["game heap", "position (n)", "move (n - 1)", "claim last: P(0)"]},
//!     "verdict": "proved",
//!     "example": {"params": [], "position": []},
//!     "cases": [{"params": [], "evidence": {"table": [{"p": {"at": [0], "followers": []}}]}}]
//! }"#;
//! let verified = mexcheck::check(certificate, mexcheck::Limits::default())?;
//! assert_eq!(verified.verdict(), mexcheck::Verdict::Proved);
//! # Ok::<(), mexcheck::Error>(())
//! ```
//!
//! The items shown here are the supported interface. The hidden modules are shared with the search, and may change.
//!
//! # Reading the source
//!
//! What a statement means is in the crate `mexcheck-language`. This one holds the proof system:
//!
//! | module | job |
//! |---|---|
//! | `verify` | The whole check, and the only place that makes a [`Verified`]. Start here. |
//! | `certificate`, `json` | The file's shape. |
//! | `stated` | The statement that each case is checked against. |
//! | `context` | One case of a certificate, and the goal that its evidence has to reach. |
//! | `evidence` | One module for each kind of evidence, which begins with why that kind is sound. |
//! | `obligation` | The formulas that `move` and `invariant` evidence owe. |
//! | `proof` | One module for each way to prove those formulas. |
//! | `parallel` | A loop whose parts may be done ahead on other threads, for large tables, periods and automata. |
#![forbid(unsafe_code)]

#[doc(hidden)]
pub mod certificate;
#[doc(hidden)]
pub mod context;
mod error;
#[doc(hidden)]
pub mod evidence;
#[doc(hidden)]
pub mod json;
#[doc(hidden)]
pub mod obligation;
#[cfg(any(feature = "automata", feature = "large-table", feature = "period"))]
mod parallel;
#[doc(hidden)]
pub mod proof;
mod shown;
#[doc(hidden)]
pub mod stated;
mod verify;

pub use certificate::Verdict;
pub use error::Error;
pub use mexcheck_language::budget::Limits;
pub use verify::{Verified, check};
