//! Tests that need the checker alone. They are one program, so that it is quick to run them on every mutant.
//!
//! They pass with any choice of Cargo features.

mod charges;
mod command;
#[cfg(feature = "induction")]
mod derivations;
mod files;
mod forged;
mod ledger;
mod limits;
#[cfg(feature = "automata")]
mod primitives;
#[cfg(any(feature = "large-table", feature = "period"))]
mod runs;
#[cfg(all(feature = "large-table", feature = "period"))]
mod threads;
mod valid;
