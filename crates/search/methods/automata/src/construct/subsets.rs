//! The subset construction, which hides the last tracks of an automaton.

use super::explore::{Explorable, Explored, explore_all};
use mexcert_problem::{Fuel, Stop};
use mexcheck::proof::automata::automaton::{ALWAYS, Automaton, NEVER, State};

/// Its states are sets of the body's states. It reads the first `kept` tracks.
pub struct Subsets<'a> {
    pub body: &'a Automaton,
    pub radix: u32,
    pub kept: usize,
}

/// Brings a set into its one form.
fn normalise(states: &mut Vec<State>) {
    states.retain(|&state| state != NEVER);
    states.sort_unstable();
    states.dedup();
    if states.first() == Some(&ALWAYS) {
        states.truncate(1);
    }
}

impl Subsets<'_> {
    /// Reads every digit from each hidden track.
    fn read_hidden(&self, states: &mut Vec<State>) {
        for layer in self.kept..self.body.layers.len() {
            for index in 0..states.len() {
                let from = states[index];
                states[index] = self.body.next(self.radix, layer, from, 0);
                states.extend(
                    (1..self.radix).map(|digit| self.body.next(self.radix, layer, from, digit)),
                );
            }
            normalise(states);
        }
    }

    /// The states that leading zeros lead to, whatever the hidden tracks hold.
    pub fn start(&self, starts: &[State], fuel: &mut Fuel) -> Result<Vec<State>, Stop> {
        let mut before = Vec::new();
        let mut reached = starts.to_vec();
        normalise(&mut reached);
        while before != reached {
            fuel.burn(20 * (reached.len() * self.body.layers.len()) as u64)?;
            before.clone_from(&reached);
            for state in &mut reached {
                for layer in 0..self.kept {
                    *state = self.body.next(self.radix, layer, *state, 0);
                }
            }
            self.read_hidden(&mut reached);
            reached.extend(&before);
            normalise(&mut reached);
        }
        Ok(reached)
    }
}

impl Explorable for Subsets<'_> {
    fn layers(&self) -> usize {
        self.kept
    }

    fn step(&self, layer: usize, from: &[State], digit: u32, to: &mut Vec<State>) {
        to.clear();
        to.extend(
            from.iter()
                .map(|&state| self.body.next(self.radix, layer, state, digit)),
        );
        normalise(to);
        if layer + 1 == self.kept {
            self.read_hidden(to);
        }
    }

    fn settled(&self, state: &[State]) -> Option<State> {
        match state {
            [] => Some(NEVER),
            [ALWAYS] => Some(ALWAYS),
            _ => None,
        }
    }

    fn accepts(&self, state: &[State]) -> bool {
        state.iter().any(|&state| self.body.accepts(state))
    }
}

/// An automaton on the first `kept` tracks, for the words that some numerals on the others complete.
pub fn project(
    body: &Automaton,
    starts: &[State],
    radix: u32,
    kept: usize,
    fuel: &mut Fuel,
) -> Result<Explored, Stop> {
    let subsets = Subsets { body, radix, kept };
    let start = subsets.start(starts, fuel)?;
    explore_all(&subsets, radix, start, fuel)
}
