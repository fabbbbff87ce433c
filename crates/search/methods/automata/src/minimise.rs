//! Merges the states that accept the same words, by Moore's refinement, a whole round at a time.

use crate::explore::{Graph, nothing, states};
use mexcert_problem::{Fuel, Stop};
use mexcheck::automata::automaton::{ALWAYS, NEVER, OPEN, State};
use rustc_hash::FxHashMap;

pub fn minimise(graph: &Graph, radix: u32, fuel: &mut Fuel) -> Result<Graph, Stop> {
    let (old, count) = (&graph.automaton, graph.automaton.layers.len());
    if count == 0 {
        return Ok(Graph {
            automaton: old.clone(),
            starts: graph.starts.clone(),
            ..*graph
        });
    }
    let mut classes: Vec<Vec<State>> = vec![Vec::new(); count];
    classes[0] = states(old, radix, 0)
        .map(|state| old.accepts(state).into())
        .collect();
    let (mut numbers, mut refined, mut distinct) =
        (FxHashMap::default(), Vec::new(), OPEN as usize);
    loop {
        for layer in (0..count).rev() {
            fuel.burn(6 * old.layers[layer].len() as u64)?;
            let (rows, after) = (&old.layers[layer], &classes[(layer + 1) % count]);
            let successors = |digit: u32| {
                rows.chunks_exact(radix as usize)
                    .map(move |row| after[row[digit as usize] as usize])
            };
            refined.clear();
            refined.extend([NEVER, ALWAYS].into_iter().chain(successors(0)));
            for digit in 1..radix {
                // Acceptance is told apart along with the last digit, so that base 2 needs a single pass.
                let judged = if layer == 0 && digit + 1 == radix {
                    &old.accepts[..]
                } else {
                    &[]
                };
                split(&mut refined, successors(digit), judged, &mut numbers);
            }
            std::mem::swap(&mut classes[layer], &mut refined);
        }
        if std::mem::replace(&mut distinct, numbers.len()) == numbers.len() {
            break;
        }
    }

    let mut automaton = nothing(count);
    for (layer, rows) in automaton.layers.iter_mut().enumerate() {
        let after = &classes[(layer + 1) % count];
        for (state, &class) in (0..).zip(&classes[layer]) {
            // Classes are numbered in the order of their first members.
            if class as usize == OPEN as usize + rows.len() / radix as usize {
                rows.extend(
                    (0..radix).map(|digit| after[old.next(radix, layer, state, digit) as usize]),
                );
                automaton
                    .accepts
                    .extend((layer == 0).then(|| old.accepts(state)));
            }
        }
    }
    Ok(Graph {
        automaton,
        starts: graph
            .starts
            .iter()
            .map(|&start| classes[0][start as usize])
            .collect(),
        ..*graph
    })
}

/// Splits the classes of the open states by another number each, and by `accepts` unless that is empty.
fn split(
    classes: &mut [State],
    by: impl Iterator<Item = State>,
    accepts: &[bool],
    numbers: &mut FxHashMap<u64, State>,
) {
    let key = |class: State, other: State, accepts: bool| {
        u64::from(class) << 33 | u64::from(other) << 1 | u64::from(accepts)
    };
    numbers.clear();
    numbers.extend([
        (key(NEVER, NEVER, false), NEVER),
        (key(ALWAYS, ALWAYS, !accepts.is_empty()), ALWAYS),
    ]);
    for (index, (class, other)) in classes[OPEN as usize..].iter_mut().zip(by).enumerate() {
        let fresh = numbers.len() as State;
        *class = *numbers
            .entry(key(*class, other, accepts.get(index) == Some(&true)))
            .or_insert(fresh);
    }
}
