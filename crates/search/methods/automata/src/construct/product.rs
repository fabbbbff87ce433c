//! The checker's product of automata, made explorable. Using it here makes the search meet the same states.

use super::explore::Explorable;
use crate::error::Obstacle;
use mexcert_problem::{Fuel, Stop};
use mexcheck::proof::automata::automaton::{NEVER, OPEN, State};
use mexcheck::proof::automata::product::{Product, Reader};
use mexcheck::proof::automata::track::Track;
use std::collections::BTreeSet;

/// The most slots in all the start states together.
const MAX_SLOTS: usize = 1 << 24;

/// A product, with a layer for each track that it reads.
pub struct LayeredProduct {
    product: Product,
    layers: Vec<Layer>,
}

struct Layer {
    track: Track,
    readers: Vec<Reader>,
}

impl LayeredProduct {
    /// It reads these tracks as well as the product's own.
    pub fn new(product: Product, tracks: &[Track]) -> Self {
        let mut readers = product.readers().clone();
        for &track in tracks {
            readers.entry(track).or_default();
        }
        let layers = readers
            .into_iter()
            .map(|(track, readers)| Layer { track, readers })
            .collect();
        LayeredProduct { product, layers }
    }

    /// The states after the round of signs.
    pub fn starts(&self, fuel: &mut Fuel) -> Result<Vec<Vec<State>>, Stop> {
        let mut states = BTreeSet::from([self.product.start()]);
        for layer in &self.layers {
            let slots: usize = states.iter().map(Vec::len).sum();
            if slots > MAX_SLOTS {
                return Err(Obstacle::TooManySigns.into());
            }
            fuel.burn(20 * slots as u64)?;
            let mut after = BTreeSet::new();
            for sign in 0..layer.track.signs() {
                for mut state in states.iter().cloned() {
                    self.product.read(&mut state, &layer.readers, sign);
                    if self.settled(&state) != Some(NEVER) {
                        after.insert(state);
                    }
                }
            }
            states = after;
        }
        Ok(states.into_iter().collect())
    }
}

impl Explorable for LayeredProduct {
    fn layers(&self) -> usize {
        self.layers.len()
    }

    fn step(&self, layer: usize, from: &[State], digit: u32, to: &mut Vec<State>) {
        to.clear();
        to.extend_from_slice(from);
        self.product.read(to, &self.layers[layer].readers, digit);
    }

    fn settled(&self, state: &[State]) -> Option<State> {
        state.last().copied().filter(|&whole| whole < OPEN)
    }

    fn accepts(&self, state: &[State]) -> bool {
        self.product.accepts(state)
    }
}
