//! Automata that give each tuple a value, such as its Grundy value.
//!
//! This is the form in which an automaton is guessed, drawn and exported. It reads a *letter* at a time: one digit of
//! each track, taken as a numeral with the first track in front. For a proof it is turned into the checker's form.

use crate::construct::explore::{Explorable, explore_all};
use crate::construct::minimise::minimise;
use mexcert_problem::{Fuel, Stop};
use mexcheck::proof::automata::automaton::{Automaton, State};
use mexcheck::proof::automata::numeration::Numeration;
use mexcheck_language::arithmetic::Int;

/// Reads the most significant digits first. It starts in state 0, which must loop on letter 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueAutomaton {
    pub numeration: Numeration,
    pub tracks: usize,
    /// The state that follows, by state and letter.
    pub next: Vec<Vec<usize>>,
    /// The value of a word that ends in each state.
    pub values: Vec<u32>,
}

impl ValueAutomaton {
    /// In an automaton that was guessed from a table, the state from which every value is 0.
    pub const DEAD: usize = 1;

    /// The size of the alphabet.
    pub fn letters(&self) -> u32 {
        self.numeration.radix().pow(self.tracks as u32)
    }

    /// The digit that the letter has on each track.
    pub fn digits(&self, letter: u32) -> Vec<u32> {
        let radix = self.numeration.radix();
        let places = (0..self.tracks as u32).rev();
        places
            .map(|place| letter / radix.pow(place) % radix)
            .collect()
    }

    /// The letters of a tuple, with no zeros in front.
    pub fn word(&self, at: &[Int]) -> Vec<u32> {
        let numerals: Vec<Vec<u32>> = at.iter().map(|x| self.numeration.digits(*x)).collect();
        let length = numerals.iter().map(Vec::len).max().unwrap_or(0);
        let mut word = vec![0; length];
        for numeral in &numerals {
            let padding = length - numeral.len();
            for (index, letter) in word.iter_mut().enumerate() {
                let digit = index.checked_sub(padding).map_or(0, |own| numeral[own]);
                *letter = *letter * self.numeration.radix() + digit;
            }
        }
        word
    }

    pub fn value(&self, at: &[Int]) -> u32 {
        let mut state = 0;
        for letter in self.word(at) {
            state = self.next[state][letter as usize];
        }
        self.values[state]
    }

    /// The least automaton of the checker's type that accepts the tuples with this value.
    pub(crate) fn accepting(&self, value: u32, fuel: &mut Fuel) -> Result<Automaton, Stop> {
        let radix = self.numeration.radix();
        let by_digit = DigitByDigit {
            automaton: self,
            accepted: value,
        };
        let explored = explore_all(&by_digit, radix, vec![0, 0], fuel)?;
        Ok(minimise(&explored, radix, fuel)?.into_automaton())
    }
}

/// Its state is the automaton's state, and then the part of a letter that has been read.
struct DigitByDigit<'a> {
    automaton: &'a ValueAutomaton,
    accepted: u32,
}

impl Explorable for DigitByDigit<'_> {
    fn layers(&self) -> usize {
        self.automaton.tracks
    }

    fn step(&self, layer: usize, from: &[State], digit: u32, to: &mut Vec<State>) {
        let state = from[0];
        let letter = from[1] * self.automaton.numeration.radix() + digit;
        to.clear();
        if layer + 1 < self.automaton.tracks {
            to.extend([state, letter]);
        } else {
            let next = self.automaton.next[state as usize][letter as usize];
            to.extend([next as State, 0]);
        }
    }

    fn settled(&self, _: &[State]) -> Option<State> {
        None
    }

    fn accepts(&self, state: &[State]) -> bool {
        self.automaton.values[state[0] as usize] == self.accepted
    }
}
