//! The constructions that the checker only confirms: products, projections and minimisation.
//!
//! They work on the checker's [`Automaton`](mexcheck::proof::automata::automaton::Automaton), which reads one digit at
//! a time and has a layer of states for each track.

pub mod explore;
pub mod layers;
pub mod least;
pub mod minimise;
pub mod product;
pub mod shadow;
mod signatures;
pub mod subsets;
