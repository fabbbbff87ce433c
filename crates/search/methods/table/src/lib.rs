//! Looks for a least counterexample to a claim at given parameter values, and for a table that settles it.
//!
//! The search starts position by position, which costs nothing to set up and suits every game. Once it has met many
//! positions, and they fill a fair part of their box, it goes on in dense boxes of growing size.
//!
//! | module | job |
//! |---|---|
//! | `search` | Chooses between the two ways of searching. Start here. |
//! | `listing`, `undecided`, `seen` | Which position comes next, and how far the claim has held. |
//! | `plain` | Writes evidence `table`. |
//! | `large` | Fills a dense box, and writes evidence `large_table` or `grundy_table`. |
//!
//! This crate is internal to `mexcert`, and may change in any release.

mod bounds;
mod error;
mod large;
mod listing;
mod plain;
mod search;
mod seen;
mod undecided;

pub use error::NoTable;
pub use search::Search;
pub use seen::{Count, Seen};
