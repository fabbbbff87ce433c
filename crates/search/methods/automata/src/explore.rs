//! Lists the states that a machine can reach, layer by layer.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use mexcert_problem::{Fuel, Stop};
use mexcheck::automata::automaton::{ALWAYS, Automaton, NEVER, OPEN, State};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// The most bytes that the states of one machine may take. Minimising it takes about as much again.
const MAX_BYTES: usize = 320 << 20;
/// What a state takes beside its description: its place in the hash table, and its transitions.
const STATE_BYTES: usize = 32;

/// A deterministic machine whose states are lists of numbers.
pub trait Machine {
    fn layers(&self) -> usize;
    /// Writes the state that follows into `to`.
    fn step(&self, layer: usize, from: &[State], digit: u32, to: &mut Vec<State>);
    /// `NEVER` or `ALWAYS`, if the state is known to be one of them.
    fn settled(&self, state: &[State]) -> Option<State>;
    fn accepts(&self, state: &[State]) -> bool;
}

/// An automaton with any number of start states, which need not loop on zeros. Its own `start` plays no part.
pub struct Graph {
    pub automaton: Automaton,
    pub starts: Vec<State>,
    /// The total length of the lists that its states were found as.
    pub length: usize,
}

impl Graph {
    /// The automaton of a graph with at most one start state.
    pub fn started(self) -> Automaton {
        Automaton {
            start: self.starts.first().copied().unwrap_or(NEVER),
            ..self.automaton
        }
    }

    /// Whether it accepts nothing, provided that all its states can be reached.
    pub fn is_empty(&self) -> bool {
        let Graph {
            automaton, starts, ..
        } = self;
        !automaton.accepts.contains(&true)
            && !automaton
                .layers
                .iter()
                .chain([starts])
                .any(|states| states.contains(&ALWAYS))
    }
}

/// The descriptions of one layer's open states, in the order of their numbers.
#[derive(Clone, Default)]
struct Descriptions {
    words: Vec<State>,
    ends: Vec<u32>,
    /// Half of each hash is kept, so that growing the table reads no description.
    table: HashTable<(u32, u32)>,
}

fn description<'a>(words: &'a [State], ends: &[u32], index: usize) -> &'a [State] {
    &words[index
        .checked_sub(1)
        .map_or(0, |before| ends[before] as usize)..ends[index] as usize]
}

impl Descriptions {
    fn number(&mut self, state: &[State]) -> State {
        let Descriptions { words, ends, table } = self;
        let hash = FxBuildHasher.hash_one(state) as u32;
        let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let same = |&(other, index): &(u32, u32)| {
            other == hash && description(words, ends, index as usize) == state
        };
        OPEN + match table.entry(spread(hash), same, |&(hash, _)| spread(hash)) {
            Entry::Occupied(known) => known.get().1,
            Entry::Vacant(place) => {
                words.extend_from_slice(state);
                ends.push(words.len() as u32);
                place.insert((hash, ends.len() as u32 - 1)).get().1
            }
        }
    }
}

/// The automaton on so many tracks that accepts nothing.
pub fn nothing(tracks: usize) -> Automaton {
    Automaton {
        layers: vec![Vec::new(); tracks],
        ..Automaton::default()
    }
}

/// The states of a layer.
pub fn states(automaton: &Automaton, radix: u32, layer: usize) -> std::ops::Range<State> {
    0..OPEN + automaton.layers.get(layer).map_or(0, Vec::len) as State / radix
}

/// The number of open states in all layers.
pub fn size(automaton: &Automaton, radix: u32) -> usize {
    automaton.layers.iter().map(Vec::len).sum::<usize>() / radix as usize
}

/// The reachable part of the machine, or nothing if it has more than `cap` states or than memory holds. With
/// `usize::MAX` for a cap, the latter stops the search.
pub fn explore(
    machine: &impl Machine,
    radix: u32,
    starts: &[Vec<State>],
    cap: usize,
    fuel: &mut Fuel,
) -> Result<Option<Graph>, Stop> {
    let count = machine.layers();
    let mut known = vec![Descriptions::default(); count];
    let mut automaton = nothing(count);
    let number = |known: &mut [Descriptions], layer: usize, state: &[State]| {
        machine
            .settled(state)
            .unwrap_or_else(|| match known.get_mut(layer) {
                Some(known) => known.number(state),
                None if machine.accepts(state) => ALWAYS,
                None => NEVER,
            })
    };
    let starts = starts
        .iter()
        .map(|start| number(&mut known, 0, start))
        .collect();
    let (mut from, mut to, mut total) = (Vec::new(), Vec::new(), 0_usize);
    // New states appear only in the layer after the one being read, so a layer with none ends the search.
    for layer in (0..count).cycle() {
        let fresh = automaton.layers[layer].len() / radix as usize..known[layer].ends.len();
        if fresh.is_empty() {
            break;
        }
        for index in fresh {
            from.clear();
            from.extend_from_slice(description(&known[layer].words, &known[layer].ends, index));
            total += 1;
            if total > cap || total.is_multiple_of(64) && held(&known) > MAX_BYTES {
                let outgrown = format!("an automaton outgrew {} MiB of memory", MAX_BYTES >> 20);
                return if cap < usize::MAX {
                    Ok(None)
                } else {
                    Err(Stop::Unsuitable(outgrown))
                };
            }
            fuel.burn(u64::from(radix) * (40 + 3 * from.len() as u64))?;
            if layer == 0 {
                automaton.accepts.push(machine.accepts(&from));
            }
            for digit in 0..radix {
                machine.step(layer, &from, digit, &mut to);
                automaton.layers[layer].push(number(&mut known, (layer + 1) % count, &to));
            }
        }
    }
    Ok(Some(Graph {
        automaton,
        starts,
        length: known.iter().map(|layer| layer.words.len()).sum(),
    }))
}

/// The reachable part of the machine, however large.
pub fn explore_all(
    machine: &impl Machine,
    radix: u32,
    start: Vec<State>,
    fuel: &mut Fuel,
) -> Result<Graph, Stop> {
    Ok(explore(machine, radix, &[start], usize::MAX, fuel)?.expect("there is no cap"))
}

fn held(known: &[Descriptions]) -> usize {
    known
        .iter()
        .map(|layer| 4 * layer.words.len() + STATE_BYTES * layer.ends.len())
        .sum()
}
