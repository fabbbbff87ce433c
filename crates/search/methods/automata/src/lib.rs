//! Decides the obligations of an invariant with automata, and writes down the steps for the checker.
//!
//! Internal to `mexcert`; it may change in any release.

mod decide;
mod dfa;
mod explore;
mod invariant;
mod least;
mod minimise;
mod planner;
mod product;
mod project;
mod prove;
mod shadow;

pub use dfa::Dfa;
pub use invariant::{Attempt, Guess, attempt};
pub use mexcheck::automata::primitive::Numeration;
pub use prove::{prove, settle};
