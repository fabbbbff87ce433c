//! The checker's product of automata, as a machine to explore. Using it here makes the search meet the same states.

use crate::explore::Machine;
use mexcert_problem::{Fuel, Stop};
use mexcheck::automata::automaton::{NEVER, OPEN, State};
use mexcheck::automata::formula::Track;
use mexcheck::automata::product::{Product, Reader};
use std::collections::BTreeSet;

/// The most slots in all the start states together.
const MAX_SLOTS: usize = 1 << 24;

pub struct Lockstep<'a> {
    product: Product<'a>,
    layers: Vec<(Track, Vec<Reader<'a>>)>,
}

impl<'a> Lockstep<'a> {
    /// It reads these tracks as well as the product's own.
    pub fn new(mut product: Product<'a>, tracks: &[Track]) -> Self {
        let mut readers = std::mem::take(&mut product.readers);
        for &track in tracks {
            readers.entry(track).or_default();
        }
        Lockstep {
            product,
            layers: readers.into_iter().collect(),
        }
    }

    /// The states after the round of signs.
    pub fn starts(&self, fuel: &mut Fuel) -> Result<Vec<Vec<State>>, Stop> {
        let mut states = BTreeSet::from([self.product.start()]);
        for (track, readers) in &self.layers {
            let slots = states.iter().map(Vec::len).sum::<usize>();
            if slots > MAX_SLOTS {
                return Err(Stop::Unsuitable(
                    "a comparison has too many terms that may be negative".into(),
                ));
            }
            fuel.burn(20 * slots as u64)?;
            let signs = 0..=u32::from(matches!(track, Track::Term(_)));
            let after = |mut state: Vec<State>, sign| {
                self.product.read(&mut state, readers, sign);
                (self.settled(&state) != Some(NEVER)).then_some(state)
            };
            states = signs
                .flat_map(|sign| {
                    states
                        .iter()
                        .filter_map(move |state| after(state.clone(), sign))
                })
                .collect();
        }
        Ok(states.into_iter().collect())
    }
}

impl Machine for Lockstep<'_> {
    fn layers(&self) -> usize {
        self.layers.len()
    }

    fn step(&self, layer: usize, from: &[State], digit: u32, to: &mut Vec<State>) {
        to.clear();
        to.extend_from_slice(from);
        self.product.read(to, &self.layers[layer].1, digit);
    }

    fn settled(&self, state: &[State]) -> Option<State> {
        state.last().copied().filter(|&whole| whole < OPEN)
    }

    fn accepts(&self, state: &[State]) -> bool {
        self.product.accepts(state)
    }
}
