//! The search for proofs by induction, in which parameters may stay symbols. None of it is trusted.
//!
//! Each part calls only those below it:
//!
//! | part | job |
//! |---|---|
//! | `argument` | Chooses the evidence: an invariant, a move or a counterexample. The checker says what that owes. |
//! | `lists` | The same for lists of every length. |
//! | `lemma` | Holds the lemmas of the library, the user and the search, and puts the proof together. |
//! | `derivation` | Derives one lemma or one obligation, with the integer solver of `mexcert-arithmetic`. |
//! | `list_terms` | Recognises and builds the terms that folds and other operations on lists become. |
//!
//! All share `setting`, which says what the parameters are, `names`, `unhandled` and `reason`.
//!
//! Formulas travel as trees, and become text only where the certificate or a message needs it.
//!
//! Internal to `mexcert`; it may change in any release.

mod argument;
mod derivation;
mod lemma;
mod list_terms;
mod lists;
mod names;
mod reason;
mod setting;
mod unhandled;

pub use argument::{GeneralCase, prove, prove_for_all};
pub use derivation::{Advice, Instance};
pub use lemma::{Depth, OtherMethod, Prover, StatedLemma, Wording};
pub use lists::{ListInvariant, OnLists};
pub use names::{name_like, renumbered};
pub use reason::{GoalName, NoProof, Tried};
