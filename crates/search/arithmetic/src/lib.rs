//! A solver for clauses of linear inequalities over the integers, which explains every refutation. It knows nothing of
//! games.
//!
//! It learns clauses from conflicts. A simplex keeps a rational point within the assumed bounds, and only a clause that
//! this point violates leads to a decision. When none is left and the point is not integral, it splits on a linear
//! form. Every clause keeps its [`Origin`], so a caller can follow the empty clause back to those that it gave.
//!
//! | module | job |
//! |---|---|
//! | `clause` | Literals and clauses, and why each clause holds. |
//! | `solver` | The search: it propagates, decides and learns. |
//! | `trail` | The bounds that are assumed or implied at the moment. |
//! | `simplex` | A rational point within those bounds, or a sum that shows that there is none. |
//! | `lattice` | The form to split on when that point is not integral. |
//!
//! Internal to `mexcert`; it may change in any release.

mod clause;
mod lattice;
mod limits;
mod simplex;
mod solver;
mod trail;

pub use clause::{Clause, ClauseId, Form, Literal, Multiple, Origin, Selector, Unknown};
pub use limits::{GaveUp, LARGEST};
pub use solver::{Answer, Solver};
