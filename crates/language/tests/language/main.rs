//! Tests of the language alone. They are one program, so that it is quick to run them on every mutant.

mod codes;
mod costs;
mod evidence;
mod limits;
mod listing;
mod lists;
mod moves;
mod naive;
mod outcome;
mod printer;
mod recursion;
mod refusals;
mod remainders;
mod statements;
mod trees;
mod values;
