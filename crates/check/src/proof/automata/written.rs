//! A proof by automata, as a certificate holds it.

use super::automaton::{Automaton, State};
use super::formula::Formula;
use super::numeration::Numeration;
use super::track::Track;
use crate::json::objects;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields, expecting = "struct Proof")]
pub struct AutomataProof {
    pub numeration: Numeration,
    /// Predicates that the text of the evidence may call by name, with an argument for each layer.
    pub given: Vec<(String, Automaton)>,
    pub steps: Vec<Step>,
}

/// Says that the automaton accepts exactly the numerals on these tracks that make the formula true.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Step {
    pub formula: Formula,
    pub tracks: Vec<Track>,
    pub automaton: Automaton,
    /// For an `exists`: a state of this automaton for each open state of the body's, layer by layer.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shadows: Vec<Vec<State>>,
}

objects!(AutomataProof, Step);

impl Step {
    /// Any other step is an equivalence.
    pub(super) fn is_projection(&self) -> bool {
        !self.shadows.is_empty() && !self.tracks.is_empty()
    }
}
