//! Argues about a claim from the definitions of P, `grundy` and recursive functions, in a list of lemmas.
//!
//! It takes over where a plain invariant, proved by induction, is not enough. The list first shows that the recursions end,
//! then that play does, and then turns to the claim.
//!
//! | module | job |
//! |---|---|
//! | `method` | Decides whether a claim needs a list, and which arguments to try. Start here. |
//! | `list` | The list so far. The checker says what each lemma owes, and a method proves that. |
//! | `recursion`, `ends` | Find a domain and a measure for each recursive function, and for the game. |
//! | `trial` | Rules out a guess by evaluating what it owes at small numbers. |
//! | `values` | An invariant as a lemma, whose formula may call recursive functions. |
//! | `regular` | A stronger obligation that automata can decide, for one that they cannot. |
//! | `claim`, `window` | The claim as its own hypothesis, with a table for the first heaps. |
//! | `followers` | A Grundy value is at most the number of followers. |
//! | `counts` | A term about digits in place of a count of exponents. |
//! | `other_methods` | Has a user's lemma proved by automata, a table or a period. |
//!
//! Internal to `mexcert`; it may change in any release.

mod claim;
mod counts;
mod ends;
mod error;
mod followers;
mod list;
mod method;
mod other_methods;
mod recursion;
mod regular;
mod trial;
mod values;
mod window;

pub use method::{prove, prove_for_all, prove_for_every_length};
