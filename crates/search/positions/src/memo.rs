//! What is known about positions and lines, within a limit on memory.

use crate::error::Limit;
use crate::memory::need_memory;
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;
use rustc_hash::FxHashMap;

/// The most bytes that a memo holds.
const MEMORY: usize = 640 << 20;

/// The bytes of a map's entry, with the room that the map keeps free and needs while it grows.
const ENTRY: usize = 88;

/// The system is asked for more memory each time that the memo has grown by so many bytes.
const BETWEEN_REQUESTS: usize = 4 << 20;

/// More positions than a walk adds between two look-ups.
const SPARE_NODES: usize = 16;

/// Past so many positions the map is out of the processor's cache, and each look-up takes this much more fuel.
const CACHED: usize = 30_000;
const CACHE_MISS: u64 = 80;

/// A tuple in 128 bits: its coordinates side by side if they are small, or else a serial number.
pub type Key = [u64; 2];

/// A line of a move: the index of the move, and the key of the line's base.
pub type LineKey = (usize, Key);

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
    /// For each line: how many of its first choices lead to no P-position.
    pub all_n: FxHashMap<LineKey, u32>,
    /// For each line: the Grundy values that its first choices lead to, with `ILLEGAL` for the others.
    pub values: FxHashMap<LineKey, Vec<u32>>,
    /// The bytes that the maps' entries point to.
    pub bytes: usize,
    /// How many followers the Grundy values so far rest on.
    pub followers_valued: u64,
    serials: FxHashMap<Vec<Int>, u64>,
    /// The tuples that have serial numbers, in their order.
    large: Vec<Vec<Int>>,
    ranks: u32,
    /// The bytes in use when the system last had room for more.
    granted: usize,
}

/// Stands on a line for a choice that gives no follower.
pub const ILLEGAL: u32 = u32::MAX;

/// The second half of a key whose first half is a serial number.
const SERIAL: u64 = u64::MAX;

impl Node {
    #[inline]
    pub fn known_grundy(self) -> Option<u32> {
        (self.grundy_rank > 0).then_some(self.grundy)
    }
}

/// The bits that each coordinate has in the key of a tuple of this length.
#[inline]
fn bits_per_coordinate(length: usize) -> u32 {
    127 / length.max(1) as u32
}

impl Outcome {
    pub fn is_p(self) -> Option<bool> {
        matches!(self, Outcome::P | Outcome::N).then_some(self == Outcome::P)
    }
}

impl Memo {
    #[inline]
    pub fn key(&mut self, tuple: &[Int]) -> Key {
        let bits = bits_per_coordinate(tuple.len());
        let mut packed = 0_u128;
        let mut all = 0_u128;
        for coordinate in tuple {
            packed = packed << bits | *coordinate as u128;
            all |= *coordinate as u128;
        }
        if all >> bits == 0 {
            [packed as u64, (packed >> 64) as u64]
        } else {
            [self.serial(tuple), SERIAL]
        }
    }

    #[cold]
    fn serial(&mut self, tuple: &[Int]) -> u64 {
        if let Some(serial) = self.serials.get(tuple) {
            return *serial;
        }
        let serial = self.large.len() as u64;
        self.bytes += 2 * (ENTRY + size_of_val(tuple));
        self.serials.insert(tuple.to_vec(), serial);
        self.large.push(tuple.to_vec());
        serial
    }

    /// The tuple that has this key.
    pub fn tuple(&self, [low, high]: Key, length: usize) -> Vec<Int> {
        if high == SERIAL {
            return self.large[low as usize].clone();
        }
        let packed = u128::from(high) << 64 | u128::from(low);
        let bits = bits_per_coordinate(length) as usize;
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
            node.outcome = if is_p { Outcome::P } else { Outcome::N };
            node.rank = self.ranks;
        }
    }

    pub fn settle_grundy(&mut self, key: Key, value: u32) {
        self.settle(key, value == 0);
        self.ranks += 1;
        let node = self.nodes.entry(key).or_default();
        node.grundy = value;
        node.grundy_rank = self.ranks;
        node.awaits_grundy = false;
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
            let positions = self.nodes.len();
            let mebibytes = MEMORY >> 20;
            return Err(Limit::Memory {
                positions,
                mebibytes,
            }
            .into());
        }
        let is_full = is_large && self.nodes.capacity() - self.nodes.len() < SPARE_NODES;
        if is_full || total.abs_diff(self.granted) > BETWEEN_REQUESTS {
            self.nodes
                .try_reserve(SPARE_NODES)
                .map_err(|_| Limit::SystemMemory)?;
            // Any of the other collections may be about to double.
            need_memory(2 * besides_nodes)?;
            self.granted = total;
        }
        Ok(())
    }
}
