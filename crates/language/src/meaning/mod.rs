//! From a text as it is written to the terms, conditions and games that it means.
//!
//! This is where names are looked up, `let`s are written out, and numbers are told from conditions. Variables are
//! numbered in the order in which they are declared, and proofs by automata cite those numbers.

mod declarations;
mod expressions;
mod octal;
mod scope;
mod texts;

pub use declarations::File;
pub use scope::Scope;
