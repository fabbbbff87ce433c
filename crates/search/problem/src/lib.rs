//! What every search shares: the problem, its allowance of work, the values of positions, and likely invariants.
//!
//! Internal to `mexcert`; it may change in any release.

mod candidates;
mod checker;
mod clock;
pub mod expr;
mod fuel;
mod measures;
mod neighbours;
mod problem;
mod solver;
mod stop;
mod suggestions;

pub use candidates::{Candidate, NoCandidate, candidates};
pub use checker::{budget, full_budget, machine, numbers};
pub use clock::{in_time, in_time_within, once_in_time};
pub use fuel::Fuel;
pub use measures::measures;
pub use neighbours::Neighbours;
pub use problem::{Narrowing, Problem};
pub use solver::{Follower, Ranked, Solver};
pub use stop::{Reasons, Stop};
