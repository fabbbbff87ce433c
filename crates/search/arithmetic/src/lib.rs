//! A solver for clauses of linear inequalities over the integers, which explains every refutation.

mod solver;

pub use solver::{
    Answer, Clause, ClauseId, Form, GaveUp, LARGEST, Literal, Multiple, Origin, Solver, Unknown,
};
