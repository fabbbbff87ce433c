//! Evaluates a term or a condition at many points at once.
//!
//! The points of a *run* are numbered t = 0, 1, ... below its [`Length`]. On a run each term is a [`Progression`], with
//! the values `first + step * t`, and each condition has one truth value.
//!
//! Every operation works out its result at the first point as plain evaluation does. It then shortens the run to where
//! that result is defined and keeps its form, which may be the first point alone. A run never grows, so what was found
//! before it was shortened stays true. In the end, every result holds at every point that is left.

mod arithmetic;
mod evaluate;
mod oracle;

pub use arithmetic::{Length, Progression, constants, first_tuple};
pub use evaluate::{RunEvaluator, divisions_needing_a_stride};
pub use oracle::{AtOnePoint, RunOracle};
