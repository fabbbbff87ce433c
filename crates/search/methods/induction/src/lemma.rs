//! The lemmas of one proof, and the proof that is put together from them.
//!
//! | module | job |
//! |---|---|
//! | `stated` | A lemma as trees, and as the certificate holds it. |
//! | `read`, `library` | Read the lemmas of the user and of the library. |
//! | `folds` | Chooses the lemmas for each fold over a list, and makes them from `folds.lemmas`. |
//! | `for_obligations` | Turns the user's hints for obligations into advice. |
//! | `winning_move`, `solve` | Turn the positions that the user says to move to into choices, and those into a lemma. |
//! | `prover` | Has the lemmas and the obligations derived, and keeps what the proof needs. |
//! | `explore` | Discovers lemmas about the terms of the game and its invariant. |
//! | `kept` | Keeps derivations between runs. |

mod explore;
mod folds;
mod for_obligations;
mod kept;
mod library;
mod prover;
mod read;
mod solve;
mod stated;
mod winning_move;

pub use explore::Depth;
pub(crate) use folds::Maker;
pub use prover::Prover;
pub(crate) use prover::WinningMove;
pub use stated::{OtherMethod, StatedLemma, Wording};
