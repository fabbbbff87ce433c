//! Turns checked certificates into a Lake package, in which each claim is a theorem of Lean.
//!
//! Nothing here is trusted. The statements are there to be read, and Lean's kernel checks the proofs, which run the
//! checkers of the library beside this crate on data that is made here.
//!
//! | modules | job |
//! |---|---|
//! | `package`, `library` | The files of the package. The library's source is compiled in. |
//! | `syntax`, `claim` | Terms, formulas, rules and claims, in the shapes that the library has for them. |
//! | `statement` | The game and the theorems as Lean text, in the user's names. |
//! | `data`, `script` | Values of the library's types, and the file of definitions and theorems that holds them. |
//! | `cases` | Adds the cases of a certificate up to its verdict. |
//! | `setting`, `valid` | What evidence is given of its case, and what its proofs come to. |
//! | `lists` | From a verdict about codes to one about lists of any length. |
//! | `evaluation` | The goal, once evidence has established the values of single positions. |
//! | `table`, `large_table`, `period`, `lemmas`, `obligations` | One kind of evidence each. The last has moves and invariants. |
//! | `derivation` | Spells a proof by induction out for the library's checker. |
//! | `automata` | Decides obligations with automata, in steps that the library's checker can follow. |
//!
//! Internal to `mexcert`; it may change in any release.

mod automata;
mod cases;
mod claim;
mod data;
mod derivation;
mod error;
mod evaluation;
mod large_table;
mod lemmas;
mod library;
mod lists;
mod obligations;
mod package;
mod period;
mod script;
mod setting;
mod statement;
mod syntax;
mod table;
mod valid;

pub use error::NotCovered;
pub use package::{File, Package, Theorem};
pub use script::{Checking, Size};
