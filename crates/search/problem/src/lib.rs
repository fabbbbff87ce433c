//! What every part of the search shares.
//!
//! | module | gives |
//! |---|---|
//! | `question`, `problem`, `neighbours` | A claim to settle, and the other claims of its file. |
//! | `lemmas` | What has been proved on the way to it. |
//! | `host`, `deadline`, `fuel` | The clock and the threads, the time allowed, and the work allowed. |
//! | `stop` | Why a method ends without evidence. |
//! | `suggestions`, `measures`, `candidates` | The invariants that a claim's own text suggests. |
//! | [`formulas`], [`linear`], [`packing`], [`periodicity`], [`scatter`] | Small tools that several methods need. |
//!
//! Internal to `mexcert`; it may change in any release.

mod candidates;
mod deadline;
mod evaluation;
pub mod formulas;
mod fuel;
mod host;
mod lemmas;
pub mod linear;
mod measures;
mod neighbours;
pub mod packing;
pub mod periodicity;
mod problem;
mod question;
pub mod scatter;
mod stop;
mod suggestions;

pub use candidates::{Candidate, NoCandidate, candidates};
pub use deadline::Deadline;
pub use evaluation::{budget, evaluator, full_budget, numbers};
pub use fuel::Fuel;
pub use host::{Clock, Host, Store, Threads};
pub use lemmas::ProvedLemmas;
pub use measures::measures;
pub use mexcheck_language::statement::Narrowing;
pub use neighbours::Neighbours;
pub use problem::Problem;
pub use question::Question;
pub use stop::{FirstReason, GameError, LimitMet, Reason, Stop};
pub use suggestions::StatedFormula;
