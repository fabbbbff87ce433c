//! Guesses a formula or an automaton for P, or for the Grundy value, from a table of small positions, and proves it.
//!
//! | module | job |
//! |---|---|
//! | `for_all` | The method for all values of parameters that occur linearly. |
//! | `completion` | The method for a claim whose formula is for some of the positions only. |
//! | `search` | The method, for a claim whose own formula is no invariant. |
//! | `region`, `measure` | The two other parts of an invariant, judged on small moves. |
//! | `reduction`, `small_values`, `bounds` | Less than the whole values: the small ones, or their distance from a trend. |
//! | `prove` | Puts a guess to the prover, and notes where it fails. |
//! | `describer` | Offers one guess after another, and lets the table grow. |
//! | [`formula`], `inference` | Fit a formula, or an automaton, to a table. |
//! | [`any_length`] | Fits one formula to lists of several lengths. |
//! | [`numerations`] | Picks a numeration for a square root, or for the slopes of sequences. |
//! | `hint`, [`walnut`] | Try an automaton that the user gives, and read it from Walnut's format. |
//! | `probe` | Tests a guess beyond its table. |
//! | `table`, `subject`, `instance` | The values of small positions, at given values of the parameters. |
//!
//! Internal to `mexcert`; it may change in any release.

pub mod any_length;
mod bounds;
mod completion;
mod describer;
mod description;
mod error;
mod for_all;
pub mod formula;
mod hint;
mod inference;
mod instance;
mod measure;
pub mod numerations;
mod probe;
mod prove;
mod reduction;
mod region;
mod search;
mod small_values;
mod subject;
mod table;
pub mod walnut;

pub use completion::Completion;
pub use describer::Describer;
pub use description::Description;
pub use for_all::{Finding, ForAll, Lifted};
pub use hint::prove_with_hint;
pub use inference::infer_graph;
pub use instance::Instance;
pub use mexcert_automata::{Attempt, Numeration, ValueAutomaton};
pub use prove::prove_description;
pub use search::Search;
pub use subject::Subject;
pub use table::Table;
