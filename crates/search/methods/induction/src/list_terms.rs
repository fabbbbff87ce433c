//! Recognises and builds the terms that operations on lists become, where the statement holds each list as a code.
//!
//! | module | job |
//! |---|---|
//! | `fold` | Sums, nim-sums and the like. |
//! | `replacement`, `sorting` | `x[i := u]` and `sorted(x[i := u])`. |
//! | `matching` | Says when two of those are the same list. |
//! | `wording` | Writes one for a message. |

pub mod fold;
mod matching;
pub mod replacement;
pub mod sorting;
mod wording;

pub use matching::equations;
pub use wording::list_as_written;
