//! Formulas that must hold, kept apart from why they hold.
//!
//! An obligation must be true for all natural values of its free variables, with any integers for its undefined terms.
//! That the terms which matter are defined is an obligation of its own.
//!
//! No argument needs more, since a free variable stands for a coordinate or a parameter. That is what automata decide.
//! A derivation speaks of all integers, so for its sake each obligation has among its premises that none is negative.
//!
//! Proofs cite the parts of an obligation, so its exact shape is part of the format.

mod blocks;
mod definedness;
mod domains;
mod kind;
mod list;

pub use blocks::{Blocks, is_lower};
pub use definedness::Definedness;
pub use domains::{Consulted, Domain, Subject};
pub use kind::ObligationKind;
pub use list::Obligation;
pub(crate) use list::Owed;
