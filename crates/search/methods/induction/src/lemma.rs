//! The lemmas of one proof, and the proof that is put together from them.
//!
//! | module | job |
//! |---|---|
//! | `stated` | A lemma as trees, and as the certificate holds it. |
//! | `read` | Reads the lemmas of the library and of the user. |
//! | `prover` | Has the lemmas and the obligations derived, and keeps what the proof needs. |
//! | `excess`, `propose` | Guess lemmas for games in which a bound such as `y <= z div k` meets a nim-sum. |

mod excess;
mod propose;
mod prover;
mod read;
mod stated;

pub use propose::propose;
pub use prover::Prover;
