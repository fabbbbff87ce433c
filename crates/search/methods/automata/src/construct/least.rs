//! The accepted tuple with the least sum.
//!
//! Costs are worked out backwards from the last digit of a word, and the tuple is then read off forwards.

use super::layers::{size, states};
use super::subsets::Subsets;
use crate::error::Obstacle;
use mexcert_problem::{Fuel, Stop};
use mexcheck::proof::automata::automaton::{Automaton, NEVER, State};
use mexcheck::proof::automata::numeration::Numeration;
use mexcheck_language::arithmetic::Int;

/// The cost of a state from which no word of the given length is accepted.
const IMPOSSIBLE: Int = Int::MAX;
/// The most costs that are kept.
const MAX_COSTS: usize = 1 << 24;

/// The values on the first `kept` tracks, whatever the others need. The automaton accepts something. Among tuples
/// with the same sum, earlier digits are the smaller.
pub fn least(
    automaton: &Automaton,
    kept: usize,
    numeration: Numeration,
    fuel: &mut Fuel,
) -> Result<Vec<Int>, Stop> {
    let radix = numeration.radix();
    let subsets = Subsets {
        body: automaton,
        radix,
        kept,
    };
    let starts = subsets.start(&[automaton.start], fuel)?;
    let mut costs = Costs::at_the_end(automaton, radix, kept);
    for place in numeration.places() {
        if costs.places.len() * size(automaton, radix) >= MAX_COSTS {
            break;
        }
        // Shorter words count too, since they may have leading zeros. A longer one would have a greater sum.
        let start = costs.cheapest(&starts);
        if place > start.cost {
            return Ok(costs.tuple_from(start.state));
        }
        costs.prepend_round(place, fuel)?;
    }
    Err(Obstacle::FailsFarOut.into())
}

struct Costs<'a> {
    automaton: &'a Automaton,
    radix: u32,
    kept: usize,
    /// Entry n holds, for each state, the least sum with which n more digits lead to acceptance.
    by_length: Vec<Vec<Int>>,
    /// What a digit is worth in each round so far, from the last.
    places: Vec<Int>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Start {
    cost: Int,
    state: State,
}

impl<'a> Costs<'a> {
    fn at_the_end(automaton: &'a Automaton, radix: u32, kept: usize) -> Self {
        let cost = |state| {
            if automaton.accepts(state) {
                0
            } else {
                IMPOSSIBLE
            }
        };
        Costs {
            automaton,
            radix,
            kept,
            by_length: vec![states(automaton, radix, 0).map(cost).collect()],
            places: Vec::new(),
        }
    }

    fn longest(&self) -> &[Int] {
        &self.by_length[self.by_length.len() - 1]
    }

    fn cheapest(&self, starts: &[State]) -> Start {
        let mut best = Start {
            cost: IMPOSSIBLE,
            state: NEVER,
        };
        for &state in starts {
            let cost = self.longest()[state as usize];
            best = best.min(Start { cost, state });
        }
        best
    }

    /// The least sum of a word that begins with this digit, and goes on as the longest so far.
    fn with_digit(&self, place: Int, layer: usize, state: State, digit: u32) -> Int {
        let next = self.automaton.next(self.radix, layer, state, digit);
        let rest = self.longest()[next as usize];
        if layer >= self.kept {
            return rest;
        }
        rest.saturating_add(place.saturating_mul(digit.into()))
    }

    fn prepend_round(&mut self, place: Int, fuel: &mut Fuel) -> Result<(), Stop> {
        for layer in (0..self.automaton.layers.len()).rev() {
            fuel.burn(10 * self.automaton.layers[layer].len() as u64)?;
            let mut costs = Vec::new();
            for state in states(self.automaton, self.radix, layer) {
                let by_digit = (0..self.radix).map(|d| self.with_digit(place, layer, state, d));
                costs.push(by_digit.fold(IMPOSSIBLE, Int::min));
            }
            self.by_length.push(costs);
        }
        self.places.push(place);
        Ok(())
    }

    fn tuple_from(mut self, mut state: State) -> Vec<Int> {
        let mut tuple = vec![0; self.automaton.layers.len()];
        while let Some(place) = self.places.pop() {
            for (layer, value) in tuple.iter_mut().enumerate() {
                self.by_length.pop();
                let digit = (0..self.radix)
                    .min_by_key(|&digit| self.with_digit(place, layer, state, digit))
                    .unwrap_or(0);
                *value += place * Int::from(digit);
                state = self.automaton.next(self.radix, layer, state, digit);
            }
        }
        tuple.truncate(self.kept);
        tuple
    }
}
