//! Makes the automaton of a file deterministic, and lets it read the most significant digits first.

use super::parse::{File, FirstDigit, MAX_ENTRIES};
use mexcert_automata::ValueAutomaton;
use std::collections::{BTreeSet, HashMap};

/// The most states of the file that a conversion may look at, counted with repeats.
const MAX_WORK: usize = 64 * MAX_ENTRIES;

/// There is none if it grows too large.
pub fn convert(file: &File) -> Option<ValueAutomaton> {
    let targets = |state: usize, letter: usize| file.next[state].get(&letter).into_iter().flatten();
    match file.system.first_digit {
        // It remembers the states that the file's automaton may be in.
        FirstDigit::MostSignificant => explore(
            file,
            vec![0],
            |states, letter| {
                let next = states.iter().flat_map(|&state| targets(state, letter));
                next.copied().collect::<BTreeSet<_>>().into_iter().collect()
            },
            |states| {
                states
                    .iter()
                    .map(|&state| file.outputs[state])
                    .max()
                    .unwrap_or(0)
            },
        ),
        // It remembers, for each state, the output that the digits so far lead to from there when read backwards.
        FirstDigit::LeastSignificant => explore(
            file,
            file.outputs.iter().map(|&output| output as usize).collect(),
            |outputs, letter| {
                let from = |state| targets(state, letter).map(|&next| outputs[next]).max();
                (0..outputs.len())
                    .map(|state| from(state).unwrap_or(0))
                    .collect()
            },
            |outputs| outputs[0] as u32,
        ),
    }
}

/// Has a state for each memory that can be reached, after a start of its own that passes over leading zeros.
fn explore(
    file: &File,
    start: Vec<usize>,
    step: impl Fn(&[usize], usize) -> Vec<usize>,
    value: impl Fn(&[usize]) -> u32,
) -> Option<ValueAutomaton> {
    let mut memories = vec![start];
    let mut numbers = HashMap::new();
    let mut next = Vec::new();
    let mut entries = 0;
    let mut work = 0;
    while let Some(memory) = memories.get(next.len()).cloned() {
        entries += file.letters;
        work += file.letters * memory.len();
        let mut row = Vec::new();
        for letter in 0..file.letters {
            if entries > MAX_ENTRIES || work > MAX_WORK {
                return None;
            }
            if next.is_empty() && letter == 0 {
                row.push(0);
                continue;
            }
            let number = numbers
                .entry(step(&memory, letter))
                .or_insert_with_key(|new| {
                    entries += new.len();
                    memories.push(new.clone());
                    memories.len() - 1
                });
            row.push(*number);
        }
        next.push(row);
    }
    Some(ValueAutomaton {
        numeration: file.system.numeration,
        tracks: file.tracks,
        next,
        values: memories.iter().map(|memory| value(memory)).collect(),
    })
}
