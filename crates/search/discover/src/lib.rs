//! Finds claims that are true of a game, and claims near a false one. Only the checker calls any of them proved.
//!
//! Internal to `mexcert`; it may change in any release.

mod automatic;
mod classes;
mod clock;
mod conjecture;
mod desk;
mod edits;
mod export;
mod patterns;
mod repair;
mod shortcut;
mod shown;
mod solution;
mod survey;

pub use desk::{Claim, Standing};
pub use export::{drawing, numeration, states, walnut};
pub use mexcert_guessing::{Automaton, Subject};
pub use repair::repair;
pub use solution::{Answer, Solution, Value, solve};
pub use survey::{Finding, LeastPeriod, discover};
