//! Formulas that must hold, kept apart from why they hold.
//!
//! An obligation must be true for all integer values of its free variables, whichever integers its undefined terms
//! stand for. That the terms which matter are defined is an obligation of its own.
//!
//! Proofs cite the parts of an obligation, so its exact shape is part of the format.

mod blocks;
mod definedness;
mod kind;
mod list;

pub use blocks::{Blocks, is_lower};
pub use definedness::{Consulted, Definedness};
pub use kind::ObligationKind;
pub use list::Obligation;
pub(crate) use list::Owed;
