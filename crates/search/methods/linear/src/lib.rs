//! Derives the obligations of an invariant whose rules and formula are linear, however many coordinates there are.
//!
//! The integer solver looks for a position at which an obligation fails, as far as it has been told. Each such position
//! yields clauses that rule it out, together with the positions like it. Those come from the obligation itself, or from
//! a winning move, which is found at that position and then written in terms of the coordinates. When no position is
//! left, the solver's refutation is the derivation.
//!
//! | module | job |
//! |---|---|
//! | `search` | The method: picks an invariant, finds its symmetries, and derives its obligations. |
//! | `sorted`, `images` | An invariant from a formula that is given for one of several symmetric positions. |
//! | `fitted` | An invariant that is guessed from small positions. |
//! | `derive` | The loop for one obligation. |
//! | `universal` | Finds values at which an `all` fails: most often, a winning move. |
//! | `projection` | Turns those values into terms. |
//! | `cases` | Splits long disjunctions. |
//! | `support` | Replaces an inequality with `if`, `min`, `max` or `div` in it by plain ones. |
//! | `clauses` | Plain clauses, as the solver takes them. |
//! | `form`, `formula`, `atoms`, `point` | Linear forms, conditions on them, what they are made of, and their values. |
//! | `facts`, `write` | Why each clause holds, and the steps that say so. |
//!
//! Internal to `mexcert`; it may change in any release.

mod atoms;
mod cases;
mod clauses;
mod derive;
mod error;
mod facts;
mod fitted;
mod form;
mod formula;
mod images;
mod point;
mod projection;
mod search;
mod sorted;
mod support;
mod universal;
mod write;

pub use derive::{Decision, decide};
pub use search::{Search, renamings};
pub use sorted::completed as completed_by_sorting;
