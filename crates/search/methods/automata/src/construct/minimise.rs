//! Merges the states that accept the same words, by Moore's refinement, a whole round at a time.

use super::explore::Explored;
use super::layers::{accepting_nothing, states};
use super::signatures::classes_after;
use mexcert_problem::{Fuel, Stop};
use mexcheck::proof::automata::automaton::{ALWAYS, Automaton, NEVER, OPEN, State, settled};
use rustc_hash::FxHashMap;

/// From so many states in the first layer on, the refinement starts from their signatures.
const MANY_STATES: usize = 64;

/// The class of each state, by layer. The classes of a layer are numbered in the order of their first members.
type Classes = Vec<Vec<State>>;

pub fn minimise(explored: &Explored, radix: u32, fuel: &mut Fuel) -> Result<Explored, Stop> {
    let old = &explored.automaton;
    if old.layers.is_empty() {
        return Ok(Explored {
            automaton: old.clone(),
            starts: explored.starts.clone(),
            total_length: explored.total_length,
        });
    }
    let classes = classes(old, radix, fuel)?;
    let class = |start: &State| classes[0][*start as usize];
    Ok(Explored {
        automaton: quotient(old, radix, &classes),
        starts: explored.starts.iter().map(class).collect(),
        total_length: explored.total_length,
    })
}

/// Refines the layers from the last to the first, until a round splits no class of the first.
fn classes(automaton: &Automaton, radix: u32, fuel: &mut Fuel) -> Result<Classes, Stop> {
    let count = automaton.layers.len();
    let mut classes: Classes = vec![Vec::new(); count];
    let (first, mut classes_before) = first_classes(automaton, radix, fuel)?;
    classes[0] = first;
    let mut numbers = FxHashMap::with_capacity_and_hasher(classes_before, Default::default());
    let mut refined = Vec::new();
    loop {
        for layer in (0..count).rev() {
            let rows = &automaton.layers[layer];
            fuel.burn(6 * rows.len() as u64)?;
            let after = &classes[(layer + 1) % count];
            let successors = |digit: u32| {
                rows.chunks_exact(radix as usize)
                    .map(move |row| after[row[digit as usize] as usize])
            };
            refined.clear();
            refined.extend([NEVER, ALWAYS]);
            refined.extend(successors(0));
            for digit in 1..radix {
                // Acceptance is told apart along with the last digit, so that base 2 needs a single pass.
                let is_last_pass = layer == 0 && digit + 1 == radix;
                let accepts: &[bool] = if is_last_pass {
                    &automaton.accepts
                } else {
                    &[]
                };
                split(&mut refined, successors(digit), accepts, &mut numbers);
            }
            std::mem::swap(&mut classes[layer], &mut refined);
        }
        if numbers.len() == classes_before {
            return Ok(classes);
        }
        classes_before = numbers.len();
    }
}

/// The classes of the first layer that the refinement starts from, and their number.
fn first_classes(
    automaton: &Automaton,
    radix: u32,
    fuel: &mut Fuel,
) -> Result<(Vec<State>, usize), Stop> {
    let states = states(automaton, radix, 0);
    if states.len() >= MANY_STATES {
        return classes_after(states.len().ilog2() + 2, automaton, radix, fuel);
    }
    let classes = states.map(|state| settled(automaton.accepts(state)));
    Ok((classes.collect(), OPEN as usize))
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
    numbers.insert(key(NEVER, NEVER, false), NEVER);
    numbers.insert(key(ALWAYS, ALWAYS, !accepts.is_empty()), ALWAYS);
    for (index, (class, other)) in classes[OPEN as usize..].iter_mut().zip(by).enumerate() {
        let fresh = numbers.len() as State;
        let is_accepting = accepts.get(index) == Some(&true);
        *class = *numbers
            .entry(key(*class, other, is_accepting))
            .or_insert(fresh);
    }
}

/// The automaton with a state for each class, which behaves as the first member does.
fn quotient(old: &Automaton, radix: u32, classes: &Classes) -> Automaton {
    let count = old.layers.len();
    let mut new = accepting_nothing(count);
    for layer in 0..count {
        let after = &classes[(layer + 1) % count];
        let mut next_class = OPEN;
        for (state, &class) in (0..).zip(&classes[layer]) {
            if class != next_class {
                continue;
            }
            next_class += 1;
            for digit in 0..radix {
                let successor = old.next(radix, layer, state, digit);
                new.layers[layer].push(after[successor as usize]);
            }
            if layer == 0 {
                new.accepts.push(old.accepts(state));
            }
        }
    }
    new
}
