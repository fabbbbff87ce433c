//! Decides the obligations of an invariant with automata, and writes down the steps for the checker.
//!
//! | module | job |
//! |---|---|
//! | `prove` | The method: tries each invariant that the claim suggests. |
//! | `fragment` | Steps aside at once where the statement uses what no automaton expresses. |
//! | `bits` | Another spelling of a nim-sum of remainders, whose automata are far smaller. |
//! | `base` | The base whose digits the statement speaks of. |
//! | `mend` | Corrects an invariant at the first position where it fails. |
//! | `attempt` | One invariant: whether it holds, and what it says of the claim. |
//! | `symmetric` | The same for a wide game whose moves are images of one another. |
//! | `for_all` | One invariant at all values of the parameters. |
//! | `chain` | A list of lemmas, proved one after another, and the goal after them. |
//! | `decide` | A list of conditions: a proof, or the least values at which they fail. |
//! | `planner` | Which formulas get a step of that proof. |
//! | `construct` | Products, projections and minimisation, on the checker's type of automaton. |
//! | `value_automaton` | The automata that are guessed from a table, and shown to the user. |
//!
//! Internal to `mexcert`; it may change in any release.

mod attempt;
mod base;
mod bits;
mod chain;
mod construct;
mod decide;
mod error;
mod for_all;
mod fragment;
mod mend;
mod planner;
mod prove;
mod symmetric;
mod value_automaton;

pub use attempt::{Attempt, Failure, Given, Guess, attempt};
pub use base::digit_base;
pub use chain::{Chain, prove_obligations};
pub use for_all::{GeneralAttempt, attempt_for_all, own_invariants};
pub use fragment::{check_statement, is_unbounded};
pub use mend::settle;
pub use mexcheck::proof::automata::numeration::{Numeration, Supplied};
pub use prove::prove;
pub use value_automaton::ValueAutomaton;
