//! Finds claims that are true of a game, and claims near a false one. Only the checker calls any of them proved.
//!
//! | module | job |
//! |---|---|
//! | `discovery` | Guesses descriptions of a game from tables of small positions. |
//! | `repair`, `edits` | Guesses a true claim near a refuted one. |
//! | `conjecture`, `recurrence`, `classes` | A guess as trees, and the parameter values that it is for. |
//! | `proposer`, `claim` | Turns a guess into a line to paste, and asks the search for its proof. |
//! | `finding`, `export`, `shown`, `custom_base` | What is reported, and an automaton's files. |
//!
//! Internal to `mexcert`; it may change in any release.

mod claim;
mod classes;
mod conjecture;
mod custom_base;
mod discovery;
mod edits;
mod export;
mod finding;
mod proposer;
mod recurrence;
mod repair;
mod shown;

pub use claim::{Claim, Samples, Standing};
pub use conjecture::{Conjecture, LeastPeriod};
pub use custom_base::{BaseFile, custom_base};
pub use discovery::{OCTAL_FUEL, discover};
pub use export::{drawing, numeration, states, walnut};
pub use finding::{AutomataTried, Finding, NoPattern};
pub use mexcert_guessing::{Subject, ValueAutomaton as Automaton};
pub use proposer::prove_conjecture;
pub use repair::repair;
