//! The outcomes and Grundy values of single positions at given parameter values, found on demand and remembered.
//!
//! | module | job |
//! |---|---|
//! | `values` | The questions that can be asked. Start here. |
//! | `outcome`, `grundy` | The two walks through the game that answer them. |
//! | `memo`, `stack`, `memory` | What the walks remember, within a limit on memory. |
//! | `rules`, `code` | The moves and the formulas, compiled for speed. |
//! | `short_lists` | Small positions at several lengths, for trying a formula for every length. |
//!
//! This crate is internal to `mexcert`, and may change in any release.

mod code;
mod error;
mod grundy;
mod memo;
mod memory;
mod outcome;
mod rules;
mod short_lists;
mod stack;
#[cfg(test)]
mod tests;
mod values;

pub use code::Query;
pub use error::{Cycle, Limit, PlayError};
pub use memory::need_memory;
pub use short_lists::{ListRow, ShortLists};
pub use values::{Follower, PositionValues, RankedOutcome};
