//! One module to a command.

pub mod bundle;
pub mod discover;
pub mod explain;
pub mod lean;
pub mod plot;
pub mod prove;
pub mod solve;
pub mod table;
pub mod verify;
