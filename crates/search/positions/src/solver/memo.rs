//! What is known about positions and lines, within a limit on memory.

use super::{Solver, out_of_memory};
use crate::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;
use rustc_hash::FxHashMap;

/// The most bytes that a solver holds.
const MEMORY: usize = 640 << 20;

/// The bytes of a map's entry, with the room that the map keeps free and needs while it grows.
const ENTRY: usize = 88;

/// The system is asked for more memory each time that the solver has grown by so many bytes.
const BETWEEN_REQUESTS: usize = 4 << 20;

/// More positions than a walk adds between two look-ups.
const SPARE_NODES: usize = 16;

/// Past so many positions the map is out of the processor's cache, and each look-up takes this much more fuel.
const CACHED: usize = 30_000;
const CACHE_MISS: u64 = 80;

/// A tuple in 128 bits: its coordinates side by side if they are small, or else a serial number.
pub type Key = [u64; 2];

/// Ranks say in which order values were found. A value follows from those of lower rank alone.
#[derive(Clone, Copy, Default)]
pub struct Node {
    pub outcome: Outcome,
    pub rank: u32,
    pub grundy: u32,
    /// Zero while there is no Grundy value.
    pub grundy_rank: u32,
    pub awaits_grundy: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Outcome {
    #[default]
    Unknown,
    /// The current question has looked at the position, and has no answer yet.
    Open,
    P,
    N,
}

#[derive(Default)]
pub struct Memo {
    pub nodes: FxHashMap<Key, Node>,
    /// For a move and a line: how many of its first choices lead to no P-position.
    pub all_n: FxHashMap<(usize, Key), u32>,
    /// For a move and a line: the Grundy values that its first choices lead to, with `ILLEGAL` for the others.
    pub values: FxHashMap<(usize, Key), Vec<u32>>,
    /// The bytes that the maps' entries point to.
    pub bytes: usize,
    serials: FxHashMap<Vec<Int>, u64>,
    large: Vec<Vec<Int>>,
    ranks: u32,
    /// The bytes in use when the system last had room for more.
    granted: usize,
}

pub const ILLEGAL: u32 = u32::MAX;

impl Outcome {
    pub fn is_p(self) -> Option<bool> {
        matches!(self, Outcome::P | Outcome::N).then_some(self == Outcome::P)
    }
}

impl Memo {
    #[inline]
    pub fn key(&mut self, tuple: &[Int]) -> Key {
        let bits = 127 / tuple.len() as u32;
        let (packed, all) = tuple.iter().fold((0, 0), |(packed, all), x| {
            (packed << bits | *x as u128, all | *x as u128)
        });
        if all >> bits == 0 {
            [packed as u64, (packed >> 64) as u64]
        } else {
            [self.serial(tuple), u64::MAX]
        }
    }

    #[cold]
    fn serial(&mut self, tuple: &[Int]) -> u64 {
        self.serials.get(tuple).copied().unwrap_or_else(|| {
            let serial = self.large.len() as u64;
            self.bytes += 2 * (ENTRY + size_of_val(tuple));
            self.serials.insert(tuple.to_vec(), serial);
            self.large.push(tuple.to_vec());
            serial
        })
    }

    /// The tuple that has this key.
    pub fn tuple(&self, [low, high]: Key, length: usize) -> Vec<Int> {
        if high == u64::MAX {
            return self.large[low as usize].clone();
        }
        let (packed, bits) = (u128::from(high) << 64 | u128::from(low), 127 / length);
        (0..length)
            .rev()
            .map(|place| (packed >> (place * bits) & ((1 << bits) - 1)) as Int)
            .collect()
    }

    #[inline]
    pub fn get(&self, key: Key) -> Node {
        self.nodes.get(&key).copied().unwrap_or_default()
    }

    pub fn node(&mut self, key: Key) -> &mut Node {
        self.nodes.entry(key).or_default()
    }

    /// Records an outcome, unless it is known already.
    pub fn settle(&mut self, key: Key, is_p: bool) {
        let node = self.nodes.entry(key).or_default();
        if node.outcome.is_p().is_none() {
            self.ranks += 1;
            (node.outcome, node.rank) = (if is_p { Outcome::P } else { Outcome::N }, self.ranks);
        }
    }

    pub fn settle_grundy(&mut self, key: Key, value: u32) {
        self.settle(key, value == 0);
        self.ranks += 1;
        let node = self.nodes.entry(key).or_default();
        (node.grundy, node.grundy_rank, node.awaits_grundy) = (value, self.ranks, false);
    }

    /// Pays for a look-up, and stops if what is known and so many bytes of work in progress are too much.
    #[inline]
    pub fn look_up(&mut self, in_progress: usize, fuel: &mut Fuel) -> Result<(), Stop> {
        let is_large = self.nodes.len() > CACHED;
        fuel.burn(if is_large { CACHE_MISS } else { 0 })?;
        let besides_nodes =
            (self.all_n.len() + self.values.len()) * ENTRY + self.bytes + in_progress;
        let total = self.nodes.len() * ENTRY + besides_nodes;
        if total > MEMORY {
            let (count, megabytes) = (self.nodes.len(), MEMORY >> 20);
            return Err(Stop::Unsuitable(format!(
                "after {count} positions the search has used its {megabytes} MiB of memory"
            )));
        }
        let is_full = is_large && self.nodes.capacity() - self.nodes.len() < SPARE_NODES;
        if is_full || total.abs_diff(self.granted) > BETWEEN_REQUESTS {
            self.nodes
                .try_reserve(SPARE_NODES)
                .map_err(|_| out_of_memory())?;
            // Any of the other collections may be about to double.
            Solver::need_memory(2 * besides_nodes)?;
            self.granted = total;
        }
        Ok(())
    }
}
