//! The lemmas of one proof, and the proof that is put together from them.
//!
//! | module | job |
//! |---|---|
//! | `stated` | A lemma as trees, and as the certificate holds it. |
//! | `read`, `library` | Read the lemmas of the user and of the library. |
//! | `for_obligations` | Turns the user's hints for obligations into advice. |
//! | `winning_move`, `solve` | Turn the positions that the user says to move to into choices, and those into a lemma. |
//! | `prover` | Has the lemmas and the obligations derived, and keeps what the proof needs. |
//! | `explore` | Discovers lemmas about the terms of the game and its invariant. |
//! | `kept` | Keeps derivations between runs. |

mod explore;
mod for_obligations;
mod kept;
mod library;
mod prover;
mod read;
mod solve;
mod stated;
mod winning_move;

pub use explore::Depth;
pub use prover::Prover;
pub(crate) use read::{Citable, lemma as read_lemma, renumbered_advice};
pub use stated::{OtherMethod, StatedLemma, Wording};
