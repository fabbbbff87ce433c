//! Guesses a formula or an automaton for P, or for the Grundy value, from a table of small positions, and proves it.
//!
//! Internal to `mexcert`; it may change in any release.

mod automaton;
mod draft;
pub mod formula;
mod instance;
mod learner;
mod probe;
mod prove;
mod region;
mod scatter;
mod study;
mod table;

pub use automaton::Automaton;
pub use instance::Instance;
pub use learner::Learner;
pub use prove::prove_with;
pub use study::{Description, Study};
pub use table::{Subject, Table};
