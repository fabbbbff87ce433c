//! Automata that read a whole letter at a time, as a learner makes them.

use crate::explore::{Machine, explore_all};
use crate::minimise::minimise;
use mexcert_problem::{Fuel, Stop};
use mexcheck::automata::automaton::{Automaton, State};

/// Reads the most significant digits first. It starts in state 0, which must loop on letter 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dfa {
    pub tracks: usize,
    /// By state and letter. A letter is one digit of each track, read as a numeral with track 0 in front.
    pub next: Vec<Vec<usize>>,
    pub accepts: Vec<bool>,
}

/// Its state is the `Dfa`'s state and the part of the letter that it has read.
struct Spelling<'a>(&'a Dfa, u32);

impl Machine for Spelling<'_> {
    fn layers(&self) -> usize {
        self.0.tracks
    }

    fn step(&self, layer: usize, from: &[State], digit: u32, to: &mut Vec<State>) {
        let (Spelling(dfa, radix), state) = (self, from[0]);
        let letter = from[1] * radix + digit;
        to.clear();
        to.extend(if layer + 1 < dfa.tracks {
            [state, letter]
        } else {
            [dfa.next[state as usize][letter as usize] as State, 0]
        });
    }

    fn settled(&self, _: &[State]) -> Option<State> {
        None
    }

    fn accepts(&self, state: &[State]) -> bool {
        self.0.accepts[state[0] as usize]
    }
}

impl Dfa {
    pub(crate) fn layered(&self, radix: u32, fuel: &mut Fuel) -> Result<Automaton, Stop> {
        let graph = explore_all(&Spelling(self, radix), radix, vec![0, 0], fuel)?;
        Ok(minimise(&graph, radix, fuel)?.started())
    }
}
