//! Tabulates an automaton that is given by its step from state to state, as far as it can be reached.

use super::layers::accepting_nothing;
use super::signatures::of_list;
use crate::error::Obstacle;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use mexcert_problem::{Fuel, Stop};
use mexcheck::proof::automata::automaton::{ALWAYS, Automaton, NEVER, OPEN, State, settled};

/// The most bytes that the states of one automaton may take. Minimising it takes about as much again.
const MAX_BYTES: usize = 320 << 20;
/// What a state takes beside its list: its place in the hash table, and its transitions.
const STATE_BYTES: usize = 32;
/// The memory is added up once in so many states.
const BETWEEN_LOOKS: usize = 64;
/// Most layers have no more states than this.
const FIRST_CAPACITY: usize = 7;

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

/// The part that the starts reach, or nothing if it outgrows the cap on its states, or the memory.
///
/// One layer may have only twice its share of the cap. A product that grows from each layer to the next is so given up
/// early.
pub fn explore(
    source: &impl Explorable,
    radix: u32,
    starts: &[Vec<State>],
    cap: usize,
    fuel: &mut Fuel,
) -> Result<Option<Explored>, Stop> {
    let count = source.layers();
    let cap_of_layer = (cap / count.max(1)).saturating_mul(2);
    let mut known: Vec<NumberedStates> = (0..count).map(|_| NumberedStates::new()).collect();
    let mut automaton = accepting_nothing(count);
    let starts = starts
        .iter()
        .map(|start| number(source, known.first_mut(), start))
        .collect();
    let mut waiting = Lists::default();
    let mut to = Vec::new();
    let mut total: usize = 0;
    // New states appear only in the layer after the one being read, so a layer with none ends the search.
    for layer in (0..count).cycle() {
        known[layer].hand_over(&mut waiting);
        if waiting.ends.is_empty() {
            break;
        }
        if known[layer].len() > cap_of_layer {
            return Ok(None);
        }
        let next_layer = (layer + 1) % count;
        let rows = &mut automaton.layers[layer];
        rows.reserve(waiting.ends.len() * radix as usize);
        for from in waiting.iter() {
            total += 1;
            if total > cap || total.is_multiple_of(BETWEEN_LOOKS) && bytes(&known) > MAX_BYTES {
                return Ok(None);
            }
            fuel.burn(u64::from(radix) * (40 + 3 * from.len() as u64))?;
            if layer == 0 {
                automaton.accepts.push(source.accepts(from));
            }
            for digit in 0..radix {
                source.step(layer, from, digit, &mut to);
                rows.push(number(source, known.get_mut(next_layer), &to));
            }
        }
    }
    Ok(Some(Explored {
        automaton,
        starts,
        total_length: known.iter().map(|layer| layer.total_length).sum(),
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

/// It counts all the lists, though few are held at a time, since the checker's walk will hold them.
fn bytes(layers: &[NumberedStates]) -> usize {
    let of_layer = |layer: &NumberedStates| {
        size_of::<State>() * layer.total_length + STATE_BYTES * layer.len()
    };
    layers.iter().map(of_layer).sum()
}

/// The open states of one layer, numbered in the order in which they were found.
struct NumberedStates {
    /// A state is known by its signature alone.
    numbers: HashTable<(u64, State)>,
    /// The states whose successors have not been looked at.
    waiting: Lists,
    total_length: usize,
}

impl NumberedStates {
    fn new() -> NumberedStates {
        NumberedStates {
            numbers: HashTable::with_capacity(FIRST_CAPACITY),
            waiting: Lists::default(),
            total_length: 0,
        }
    }

    fn len(&self) -> usize {
        self.numbers.len()
    }

    #[inline]
    fn number(&mut self, state: &[State]) -> State {
        let signature = of_list(state);
        let fresh = OPEN + self.len() as State;
        let is_same = |known: &(u64, State)| known.0 == signature;
        match self.numbers.entry(signature, is_same, |known| known.0) {
            Entry::Occupied(known) => known.get().1,
            Entry::Vacant(place) => {
                place.insert((signature, fresh));
                self.waiting.push(state);
                self.total_length += state.len();
                fresh
            }
        }
    }

    /// Swaps the waiting states for the room that the other lists take.
    fn hand_over(&mut self, lists: &mut Lists) {
        lists.entries.clear();
        lists.ends.clear();
        std::mem::swap(&mut self.waiting, lists);
    }
}

/// Many short lists in one allocation.
#[derive(Default)]
struct Lists {
    entries: Vec<State>,
    ends: Vec<u32>,
}

impl Lists {
    fn iter(&self) -> impl Iterator<Item = &[State]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| {
            let list = &self.entries[start..end as usize];
            start = end as usize;
            list
        })
    }

    #[inline]
    fn push(&mut self, list: &[State]) {
        self.entries.extend_from_slice(list);
        self.ends.push(self.entries.len() as u32);
    }
}
