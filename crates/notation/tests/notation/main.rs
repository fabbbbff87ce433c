//! The tests of the notation, as one program.

mod as_typed;
mod hints;
mod lists;
mod meant;
mod papers;
mod printing;
mod rounding;
mod statements;
