//! The kinds of evidence. Each module begins with why its kind is sound.
//!
//! | kind | shows the goal for |
//! |---|---|
//! | [`table`] | finitely many positions, each with its reason |
//! | `large_table` | the positions of a box, by listing the P-positions alone |
//! | `grundy_table` | the positions of a box, by listing their Grundy values |
//! | `period` | all heaps of an octal game |
//! | [`move_argument`] | a body that needs both ends of a move to be P |
//! | `invariant` | all positions, by a formula for P or for the Grundy value |
//! | `lemmas` | all positions, by formulas and facts that are proved one after another |

#[cfg(feature = "large-table")]
pub mod grundy_table;
#[cfg(feature = "invariant")]
pub mod invariant;
#[cfg(feature = "large-table")]
pub mod large_table;
#[cfg(feature = "lemmas")]
pub mod lemmas;
pub mod move_argument;
#[cfg(any(feature = "large-table", feature = "period"))]
pub mod packed;
#[cfg(feature = "period")]
pub mod period;
#[cfg(any(feature = "large-table", feature = "period"))]
pub mod progression;
pub mod table;

use crate::context::{Context, Goal, GoalError};
use crate::error::Result;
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
    #[cfg(feature = "large-table")]
    GrundyTable(grundy_table::GrundyTable),
    #[cfg(feature = "period")]
    Period(period::Period),
    #[cfg(feature = "lemmas")]
    Lemmas(lemmas::Lemmas),
}

impl Evidence {
    /// Checks that the evidence shows the goal.
    ///
    /// Rule `goal`: a move argument shows only that the body fails somewhere, which is neither goal.
    pub(crate) fn reach(&self, context: &mut Context, goal: &Goal) -> Result<()> {
        match self {
            Evidence::Move(_) => Err(GoalError::MoveArgumentOnlyRefutes.into()),
            Evidence::Table(entries) => table::check(context, goal, entries),
            #[cfg(feature = "invariant")]
            Evidence::Invariant(invariant) => invariant::check(context, goal, invariant),
            #[cfg(feature = "large-table")]
            Evidence::LargeTable(table) => large_table::check(context, goal, table),
            #[cfg(feature = "large-table")]
            Evidence::GrundyTable(table) => grundy_table::check(context, goal, table),
            #[cfg(feature = "period")]
            Evidence::Period(period) => period::check(context, goal, period),
            #[cfg(feature = "lemmas")]
            Evidence::Lemmas(lemmas) => lemmas::check(context, goal, lemmas),
        }
    }
}
