//! Goals evaluated at small integers, with the true meaning of every operation.
//!
//! Samples only guide the search: they pick witnesses, and they show where a goal is false.

mod evaluator;
mod opened;
mod sampler;

pub use evaluator::{Sample, SampleEvaluator};
pub use opened::{Opened, OpenedQuantifier};
pub use sampler::{Sampler, Sizes};
