//! From a text as it is written to the terms, conditions and games that it means.
//!
//! This is where names are looked up, `let`s and lists are written out, and numbers are told from conditions. Variables
//! are numbered in the order in which they are declared, and proofs by automata cite those numbers.
//!
//! | module | gives the meaning of |
//! |---|---|
//! | `declarations`, `lets`, `positions`, `octal` | the declarations of a file |
//! | `expressions`, `names`, `ranges` | each form of expression |
//! | `lists`, `write_out` | the operations on lists, which leave only terms and conditions behind |
//! | `codes` | lists whose length is open |

mod codes;
mod declarations;
mod expressions;
mod lets;
mod lists;
mod names;
mod octal;
mod positions;
mod ranges;
mod reader;
mod scope;
mod texts;
mod value;
mod write_out;

pub use codes::entry_of_code;
pub use declarations::{File, Outline};
pub use scope::{HiddenLets, Scope};
