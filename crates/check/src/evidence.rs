//! The kinds of evidence. Each module begins with why its kind is sound.
//!
//! | kind | shows the goal for |
//! |---|---|
//! | [`table`] | finitely many positions, each with its reason |
//! | `large_table` | the positions of a box, by listing the P-positions alone |
//! | `period` | all heaps of an octal game |
//! | [`move_argument`] | a body that needs both ends of a move to be P |
//! | `invariant` | all positions, by a formula for P or for the Grundy value |
//! | `lemmas` | all positions, by formulas for values, for recursive functions and for roots, one after another |

#[cfg(feature = "invariant")]
pub mod invariant;
#[cfg(feature = "large-table")]
pub mod large_table;
#[cfg(feature = "lemmas")]
pub mod lemmas;
pub mod move_argument;
#[cfg(feature = "period")]
pub mod period;
#[cfg(any(feature = "large-table", feature = "period"))]
pub mod progression;
pub mod table;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Evidence {
    Table(Vec<table::Entry>),
    Move(move_argument::MoveArgument),
    #[cfg(feature = "invariant")]
    Invariant(invariant::Invariant),
    #[cfg(feature = "large-table")]
    LargeTable(large_table::LargeTable),
    #[cfg(feature = "period")]
    Period(period::Period),
    #[cfg(feature = "lemmas")]
    Lemmas(lemmas::Lemmas),
}
