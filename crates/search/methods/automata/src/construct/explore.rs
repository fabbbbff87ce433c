//! Tabulates an automaton that is given by its step from state to state, as far as it can be reached.

use super::layers::accepting_nothing;
use crate::error::Obstacle;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use mexcert_problem::{Fuel, Stop};
use mexcheck::proof::automata::automaton::{ALWAYS, Automaton, NEVER, OPEN, State, settled};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// The most bytes that the states of one automaton may take. Minimising it takes about as much again.
const MAX_BYTES: usize = 320 << 20;
/// What a state takes beside its list: its place in the hash table, and its transitions.
const STATE_BYTES: usize = 32;
/// The memory is added up once in so many states.
const BETWEEN_LOOKS: usize = 64;

/// A deterministic automaton whose states are lists of numbers.
pub trait Explorable {
    fn layers(&self) -> usize;
    /// Writes the state that follows into `to`.
    fn step(&self, layer: usize, from: &[State], digit: u32, to: &mut Vec<State>);
    /// `NEVER` or `ALWAYS`, if the state is known to be one of them.
    fn settled(&self, state: &[State]) -> Option<State>;
    fn accepts(&self, state: &[State]) -> bool;
}

/// The states that can be reached from some starts, which need not loop on zeros.
pub struct Explored {
    /// Its own `start` plays no part.
    pub automaton: Automaton,
    pub starts: Vec<State>,
    /// The total length of the lists that the states were found as.
    pub total_length: usize,
}

impl Explored {
    /// There must be at most one start.
    pub fn into_automaton(self) -> Automaton {
        Automaton {
            start: self.starts.first().copied().unwrap_or(NEVER),
            ..self.automaton
        }
    }

    pub fn accepts_nothing(&self) -> bool {
        let mut targets = self.automaton.layers.iter().chain([&self.starts]);
        !self.automaton.accepts.contains(&true) && !targets.any(|states| states.contains(&ALWAYS))
    }
}

/// The part that the starts reach, or nothing if it has more than `cap` states or than memory holds.
pub fn explore(
    source: &impl Explorable,
    radix: u32,
    starts: &[Vec<State>],
    cap: usize,
    fuel: &mut Fuel,
) -> Result<Option<Explored>, Stop> {
    let count = source.layers();
    let mut known = vec![NumberedStates::default(); count];
    let mut automaton = accepting_nothing(count);
    let starts = starts
        .iter()
        .map(|start| number(source, known.first_mut(), start))
        .collect();
    let mut from = Vec::new();
    let mut to = Vec::new();
    let mut total: usize = 0;
    // New states appear only in the layer after the one being read, so a layer with none ends the search.
    for layer in (0..count).cycle() {
        let done = automaton.layers[layer].len() / radix as usize;
        let found = known[layer].lists.len();
        if done == found {
            break;
        }
        let next_layer = (layer + 1) % count;
        for index in done..found {
            from.clear();
            from.extend_from_slice(known[layer].lists.get(index));
            total += 1;
            if total > cap || total.is_multiple_of(BETWEEN_LOOKS) && bytes(&known) > MAX_BYTES {
                return Ok(None);
            }
            fuel.burn(u64::from(radix) * (40 + 3 * from.len() as u64))?;
            if layer == 0 {
                automaton.accepts.push(source.accepts(&from));
            }
            for digit in 0..radix {
                source.step(layer, &from, digit, &mut to);
                automaton.layers[layer].push(number(source, known.get_mut(next_layer), &to));
            }
        }
    }
    Ok(Some(Explored {
        automaton,
        starts,
        total_length: known.iter().map(|layer| layer.lists.entries.len()).sum(),
    }))
}

/// The part that the start reaches, however many states it has.
pub fn explore_all(
    source: &impl Explorable,
    radix: u32,
    start: Vec<State>,
    fuel: &mut Fuel,
) -> Result<Explored, Stop> {
    explore(source, radix, &[start], NO_CAP, fuel)?.ok_or_else(out_of_memory)
}

/// With this cap, only the memory can end an exploration early.
pub const NO_CAP: usize = usize::MAX;

/// Why an exploration with no cap gave nothing.
pub fn out_of_memory() -> Stop {
    let mebibytes = MAX_BYTES >> 20;
    Obstacle::Memory { mebibytes }.into()
}

/// The number of a state in its layer. An automaton with no layer reads nothing, so its start is settled.
#[inline]
fn number(source: &impl Explorable, layer: Option<&mut NumberedStates>, state: &[State]) -> State {
    if let Some(settled) = source.settled(state) {
        return settled;
    }
    match layer {
        Some(layer) => layer.number(state),
        None => settled(source.accepts(state)),
    }
}

fn bytes(layers: &[NumberedStates]) -> usize {
    let mut bytes = 0;
    for NumberedStates { lists, .. } in layers {
        bytes += size_of::<State>() * lists.entries.len() + STATE_BYTES * lists.len();
    }
    bytes
}

/// The open states of one layer, numbered in the order in which they were found.
#[derive(Clone, Default)]
struct NumberedStates {
    lists: Lists,
    table: HashTable<Slot>,
}

/// Half of the hash is kept, so that growing the table reads no list.
#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    index: u32,
}

fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl NumberedStates {
    #[inline]
    fn number(&mut self, state: &[State]) -> State {
        let hash = FxBuildHasher.hash_one(state) as u32;
        let lists = &mut self.lists;
        // The lists are short, so a call of `memcmp` would cost more than this loop.
        let is_same =
            |slot: &Slot| slot.hash == hash && lists.get(slot.index as usize).iter().eq(state);
        let entry = self
            .table
            .entry(widened(hash), is_same, |slot| widened(slot.hash));
        match entry {
            Entry::Occupied(known) => OPEN + known.get().index,
            Entry::Vacant(place) => {
                let index = lists.len() as u32;
                lists.push(state);
                place.insert(Slot { hash, index });
                OPEN + index
            }
        }
    }
}

/// Many short lists in one allocation.
#[derive(Clone, Default)]
struct Lists {
    entries: Vec<State>,
    ends: Vec<u32>,
}

impl Lists {
    fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    fn get(&self, index: usize) -> &[State] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.entries[start as usize..self.ends[index] as usize]
    }

    fn push(&mut self, list: &[State]) {
        self.entries.extend_from_slice(list);
        self.ends.push(self.entries.len() as u32);
    }
}
