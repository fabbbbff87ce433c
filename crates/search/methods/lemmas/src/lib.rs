//! Settles a claim that uses what automata cannot express, by first proving lemmas that give it a formula.
//!
//! | module | job |
//! |---|---|
//! | `search` | The method: in each numeration, one lemma after another, and then the claim. |
//! | `numerations`, `slopes` | Which numerations to try. |
//! | `source` | What proposes a lemma. |
//! | `recursion` | The lemma for a group of recursive functions. |
//! | `root` | The lemma for the multiples of a square root. |
//! | `learner` | Fits a short formula, or an automaton for its graph, to the values of a function. |
//! | `conclusion` | The claim, once the lemmas are in. |
//!
//! Internal to `mexcert`; it may change in any release.

mod conclusion;
mod error;
mod learner;
mod numerations;
mod recursion;
mod root;
mod search;
mod slopes;
mod source;

pub use search::Search;
