//! Automata that read one digit at a time.
//!
//! A *round* reads one digit from each track in turn, and an automaton has a *layer* of states for each track. So a
//! wide alphabet is never spelt out.

use crate::json::objects;
use serde::{Deserialize, Serialize};

/// A state within its layer. Every layer has the *settled* states [`NEVER`] and [`ALWAYS`], which no digit leaves.
pub type State = u32;
/// The state that rejects whatever follows.
pub const NEVER: State = 0;
/// The state that accepts whatever follows.
pub const ALWAYS: State = 1;
/// The first of the *open* states, which a layer lists.
pub const OPEN: State = 2;

/// The settled state that gives this answer.
#[inline]
pub fn settled(accepts: bool) -> State {
    if accepts { ALWAYS } else { NEVER }
}

/// Where an open state stands in the tables of its layer. A settled state is not listed.
#[inline]
pub(super) fn row(state: State) -> Option<usize> {
    state.checked_sub(OPEN).map(|row| row as usize)
}

/// A deterministic automaton. It starts, and is judged, in the first layer. What its tables leave out rejects, so any
/// tables make an automaton.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Automaton {
    pub start: State,
    /// Whether each open state of the first layer accepts.
    pub accepts: Vec<bool>,
    /// For each track, each open state and each digit, the state that follows in the next layer.
    pub layers: Vec<Vec<State>>,
}

objects!(Automaton);

impl Automaton {
    /// The state of the next layer that the digit leads to.
    #[inline]
    pub fn next(&self, radix: u32, layer: usize, state: State, digit: u32) -> State {
        let Some(row) = row(state) else {
            return state;
        };
        let first_entry = row.saturating_mul(radix as usize);
        let entry = first_entry.saturating_add(digit as usize);
        self.layers[layer].get(entry).copied().unwrap_or(NEVER)
    }

    /// Whether a word that ends in this state of the first layer is accepted.
    #[inline]
    pub fn accepts(&self, state: State) -> bool {
        match row(state) {
            Some(row) => self.accepts.get(row) == Some(&true),
            None => state == ALWAYS,
        }
    }

    /// The number of entries in its layers.
    pub fn transitions(&self) -> usize {
        self.layers.iter().map(Vec::len).sum()
    }

    /// Where a round of zeros leads from a state of the first layer.
    pub fn after_zeros(&self, radix: u32, mut state: State) -> State {
        for layer in 0..self.layers.len() {
            state = self.next(radix, layer, state, 0);
        }
        state
    }

    /// Whether leading zeros lead back to the start. With no layer there is nothing to read, and no open state.
    pub(super) fn loops_on_zeros(&self, radix: u32) -> bool {
        if self.layers.is_empty() {
            return self.start < OPEN;
        }
        self.after_zeros(radix, self.start) == self.start
    }
}
