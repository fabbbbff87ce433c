//! Tests of the language alone. They are one program, so that it is quick to run them on every mutant.

mod codes;
mod limits;
mod listing;
mod moves;
mod naive;
mod outcome;
mod refusals;
mod values;
