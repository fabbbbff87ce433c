//! Counts and lists the states of an automaton.

use mexcheck::proof::automata::automaton::{Automaton, OPEN, State};
use std::ops::Range;

/// The automaton on so many tracks that accepts nothing.
pub fn accepting_nothing(tracks: usize) -> Automaton {
    Automaton {
        layers: vec![Vec::new(); tracks],
        ..Automaton::default()
    }
}

/// The states of a layer, the two settled ones included.
pub fn states(automaton: &Automaton, radix: u32, layer: usize) -> Range<State> {
    let transitions = automaton.layers.get(layer).map_or(0, Vec::len);
    0..OPEN + transitions as State / radix
}

pub fn open_states(automaton: &Automaton, radix: u32, layer: usize) -> Range<State> {
    OPEN..states(automaton, radix, layer).end
}

/// The number of open states in all layers.
pub fn size(automaton: &Automaton, radix: u32) -> usize {
    automaton.transitions() / radix as usize
}
