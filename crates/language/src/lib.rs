//! The trusted language: what a statement about an impartial game says. It knows nothing of proofs.
//!
//! Text goes one way through the modules:
//!
//! | step | modules |
//! |---|---|
//! | The text is read by the grammar alone. | [`syntax`] |
//! | Names are looked up, `let`s are written out, and numbers are told from conditions. | [`meaning`] |
//! | The result is a game and a claim, made of terms and conditions. | [`statement`], [`game`], [`tree`] |
//! | These are evaluated at a point, or on a box of points. | [`evaluate`], [`play`], [`interval`], [`listing`] |
//!
//! What each operation does to integers is said once, in [`arithmetic`], [`builtin`] and [`code`].
//!
//! This crate is internal to `mexcheck` and `mexcert`, and may change in any release.
#![forbid(unsafe_code)]

pub mod arithmetic;
pub mod budget;
pub mod builtin;
pub mod code;
pub mod error;
pub mod evaluate;
pub mod fold;
pub mod game;
pub mod interval;
pub mod listing;
pub mod meaning;
pub mod play;
pub mod span;
pub mod statement;
pub mod syntax;
pub mod tree;
pub mod tuple;
pub mod walk;
