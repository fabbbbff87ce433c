//! Tests that need the checker alone. They are one program, so that it is quick to run them on every mutant.

mod certificates;
mod command;
mod costs;
mod language;
mod limits;
mod listing;
mod primitives;
mod runs;
