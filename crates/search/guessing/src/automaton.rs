//! Automata with a value in each state.

use crate::Table;
use mexcert_automata::{Dfa, Numeration};
use mexcheck_language::arithmetic::Int;

const MAX_VALUE: u32 = 15;

/// Reads the coordinates side by side, most significant digits first, as a `Dfa` does. It starts in state 0. Its
/// value is 0 on what is no position of the region.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    pub numeration: Numeration,
    pub tracks: usize,
    /// By state and letter.
    pub next: Vec<Vec<usize>>,
    pub values: Vec<u32>,
}

impl Automaton {
    /// The state from which every value is 0.
    pub const DEAD: usize = 1;

    /// Whether the values are small enough to be bounded.
    pub fn can_hold(table: &Table) -> bool {
        table.values().iter().all(|value| *value <= MAX_VALUE)
    }

    pub fn value(&self, at: &[Int]) -> u32 {
        self.values[word(self.numeration, at)
            .into_iter()
            .fold(0, |state, letter| self.next[state][letter as usize])]
    }

    /// Accepts the positions that have this value.
    pub(crate) fn accepting(&self, value: u32) -> Dfa {
        let accepts = self.values.iter().map(|own| *own == value).collect();
        Dfa {
            tracks: self.tracks,
            next: self.next.clone(),
            accepts,
        }
    }
}

/// The letters of a position, with no zeros in front.
pub fn word(numeration: Numeration, at: &[Int]) -> Vec<u32> {
    let numerals: Vec<Vec<u32>> = at
        .iter()
        .map(|coordinate| numeration.digits(*coordinate))
        .collect();
    let length = numerals.iter().map(Vec::len).max().unwrap_or(0);
    let digit = |numeral: &Vec<u32>, index: usize| {
        (index + numeral.len())
            .checked_sub(length)
            .map_or(0, |i| numeral[i])
    };
    let letter = |index| {
        numerals.iter().fold(0, |letter, numeral| {
            letter * numeration.radix() + digit(numeral, index)
        })
    };
    (0..length).map(letter).collect()
}
