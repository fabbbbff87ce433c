//! The lemmas that a search has proved so far, at one value of the parameters.

use mexcheck::evidence::lemmas::ProvedLemma;
use mexcheck::proof::automata::automaton::Automaton;
use mexcheck::proof::automata::numeration::Numeration;
use mexcheck_language::statement::Statement;

#[derive(Clone, Debug)]
pub struct ProvedLemmas {
    /// All their proofs are in this one, and so must any later proof be.
    pub numeration: Numeration,
    pub given: Vec<(String, Automaton)>,
    pub list: Vec<ProvedLemma>,
    /// The statement with their formulas put in. It calls the given predicates, so it cannot be evaluated.
    pub rewritten: Statement,
}
