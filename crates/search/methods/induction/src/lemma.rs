//! The lemmas of one proof, and the proof that is put together from them.
//!
//! | module | job |
//! |---|---|
//! | `stated` | A lemma as trees, and as the certificate holds it. |
//! | `read`, `library` | Read the lemmas of the user and of the library. |
//! | `for_obligations`, `solve` | Turn the user's hints for obligations, a winning move among them, into advice. |
//! | `prover` | Has the lemmas and the obligations derived, and keeps what the proof needs. |
//! | `excess`, `propose` | Guess lemmas for games in which a bound such as `y <= z div k` meets a nim-sum. |

mod excess;
mod for_obligations;
mod library;
mod propose;
mod prover;
mod read;
mod solve;
mod stated;

pub use propose::propose;
pub use prover::Prover;
pub use stated::{OtherMethod, StatedLemma, Wording};
