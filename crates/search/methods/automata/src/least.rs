//! The accepted tuple with the least sum.

use crate::explore::{size, states};
use crate::project::Subsets;
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck::automata::automaton::{Automaton, NEVER};
use mexcheck::automata::primitive::Numeration;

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
    let (radix, count) = (numeration.radix(), automaton.layers.len());
    let starts = Subsets {
        body: automaton,
        radix,
        kept,
    }
    .start(&[automaton.start], fuel)?;
    let ends = states(automaton, radix, 0).map(|state| {
        if automaton.accepts(state) {
            0
        } else {
            IMPOSSIBLE
        }
    });
    // Entry n holds, for each state, the least sum with which n more digits lead to acceptance.
    let mut costs: Vec<Vec<Int>> = vec![ends.collect()];
    let cost = |after: &[Int], place: Int, layer, state, digit: u32| {
        let own = if layer < kept {
            place.saturating_mul(digit.into())
        } else {
            0
        };
        after[automaton.next(radix, layer, state, digit) as usize].saturating_add(own)
    };
    let best = |costs: &[Vec<Int>]| {
        starts
            .iter()
            .map(|&start| (costs[costs.len() - 1][start as usize], start))
            .fold((IMPOSSIBLE, NEVER), Ord::min)
    };
    let (mut places, mut higher) = (Vec::new(), numeration.places());
    loop {
        let Some(place) = higher
            .next()
            .filter(|_| places.len() * size(automaton, radix) < MAX_COSTS)
        else {
            return Err(Stop::Unsuitable(
                "the formula fails, but only at positions too large to find".into(),
            ));
        };
        // Shorter words count too, since they may have leading zeros. A longer one would have a greater sum.
        if place > best(&costs).0 {
            break;
        }
        for layer in (0..count).rev() {
            fuel.burn(10 * automaton.layers[layer].len() as u64)?;
            let after = &costs[costs.len() - 1];
            let cheapest = |state| {
                (0..radix)
                    .map(|d| cost(after, place, layer, state, d))
                    .fold(IMPOSSIBLE, Int::min)
            };
            costs.push(states(automaton, radix, layer).map(cheapest).collect());
        }
        places.push(place);
    }

    let (mut tuple, mut state) = (vec![0; count], best(&costs).1);
    for &place in places.iter().rev() {
        for (layer, value) in tuple.iter_mut().enumerate() {
            costs.pop();
            let after = &costs[costs.len() - 1];
            let digit = (0..radix)
                .min_by_key(|&digit| cost(after, place, layer, state, digit))
                .unwrap_or(0);
            *value += place * Int::from(digit);
            state = automaton.next(radix, layer, state, digit);
        }
    }
    tuple.truncate(kept);
    Ok(tuple)
}
