//! Lists the states of an automaton that is described by what it remembers.

use crate::error::Result;
use crate::proof::automata::automaton::{ALWAYS, Automaton, NEVER, OPEN, State};
use crate::proof::automata::error::AutomataError;
use crate::proof::automata::seen::Map;
use mexcheck_language::budget::Budget;
use std::collections::VecDeque;
use std::hash::Hash;

const BYTES_PER_TRANSITION: u64 = 64;

/// An automaton whose open states are values.
pub(super) trait Description {
    /// What an open state remembers of the digits so far.
    type Memory: Copy + Eq + Hash;

    /// The number of tracks, which is at least 1.
    fn tracks(&self) -> usize;

    /// The work of reading a digit, if it is more than the charge for memory keeps in bounds.
    fn steps_per_digit(&self) -> u64 {
        0
    }

    fn start(&self) -> Self::Memory;

    fn read(&self, layer: usize, memory: Self::Memory, digit: u32) -> Next<Self::Memory>;

    /// Whether the words are accepted if they end here, after a whole round.
    fn accepts(&self, memory: Self::Memory) -> bool;
}

/// Where a digit leads.
pub(super) enum Next<Memory> {
    Never,
    Always,
    Open(Memory),
    /// The state cannot be held, so there is no automaton.
    TooLarge,
}

/// Makes a row for each state that can be reached.
pub(super) fn tabulate<D: Description>(
    description: &D,
    radix: u32,
    budget: &Budget,
) -> Result<Automaton> {
    let tracks = description.tracks();
    let mut states = States {
        numbers: vec![Map::default(); tracks],
        unlisted: VecDeque::new(),
    };
    let mut automaton = Automaton {
        start: states.number(0, description.start()),
        accepts: Vec::new(),
        layers: vec![Vec::new(); tracks],
    };
    while let Some(Unlisted { layer, memory }) = states.unlisted.pop_front() {
        budget.reserve(BYTES_PER_TRANSITION * u64::from(radix))?;
        budget.spend(description.steps_per_digit() * u64::from(radix))?;
        if layer == 0 {
            automaton.accepts.push(description.accepts(memory));
        }
        let next_layer = (layer + 1) % tracks;
        for digit in 0..radix {
            let next = match description.read(layer, memory, digit) {
                Next::Never => NEVER,
                Next::Always => ALWAYS,
                Next::Open(memory) => states.number(next_layer, memory),
                Next::TooLarge => return Err(AutomataError::ComparisonTooLarge.into()),
            };
            automaton.layers[layer].push(next);
        }
    }
    Ok(automaton)
}

/// The open states that have been met.
struct States<Memory> {
    /// Their numbers, layer by layer.
    numbers: Vec<Map<Memory, State>>,
    /// Those that have no row yet. They wait in the order of their numbers, so each row lands in its place.
    unlisted: VecDeque<Unlisted<Memory>>,
}

struct Unlisted<Memory> {
    layer: usize,
    memory: Memory,
}

impl<Memory: Copy + Eq + Hash> States<Memory> {
    fn number(&mut self, layer: usize, memory: Memory) -> State {
        let numbers = &mut self.numbers[layer];
        let unused = OPEN + numbers.len() as State;
        let number = *numbers.entry(memory).or_insert(unused);
        if number == unused {
            self.unlisted.push_back(Unlisted { layer, memory });
        }
        number
    }
}
