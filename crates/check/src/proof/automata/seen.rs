//! Sets and maps for walks, which spend most of their time in them. No verdict depends on a hash, since what is found
//! is always compared.

use super::automaton::State;
use std::collections::HashMap;
use std::hash::{BuildHasher, Hasher, RandomState};

pub(super) type Map<K, V> = HashMap<K, V, KeyedHasher>;

/// It is several times as fast as the standard one on short keys. Its key is random, so that a certificate cannot be
/// written to make its states collide.
#[derive(Clone, Copy)]
pub(super) struct KeyedHasher {
    key: u64,
    hash: u64,
}

impl Default for KeyedHasher {
    fn default() -> KeyedHasher {
        let random = RandomState::new();
        KeyedHasher {
            key: random.hash_one(0) | 1,
            hash: random.hash_one(1),
        }
    }
}

impl BuildHasher for KeyedHasher {
    type Hasher = KeyedHasher;

    fn build_hasher(&self) -> KeyedHasher {
        *self
    }
}

impl Hasher for KeyedHasher {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.hash ^ word) * u128::from(self.key);
        self.hash = (product >> 64) as u64 ^ product as u64;
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    /// One more multiplication spreads the last word over all the bits.
    #[inline]
    fn finish(&self) -> u64 {
        let mut last = *self;
        last.write_u64(0x9e37_79b9_7f4a_7c15);
        last.hash
    }
}

/// A set of lists of states, all of one length. They lie end to end, in the order in which they were added.
#[derive(Clone)]
pub(super) struct Seen {
    length: usize,
    count: usize,
    states: Vec<State>,
    /// A list is at the first place, from its hash on, that was free. Over half of the places always are.
    places: Vec<Place>,
    hasher: KeyedHasher,
}

#[derive(Clone, Copy, Default)]
struct Place {
    /// Counted from 1, with 0 for a free place. The limit on memory keeps it within 32 bits.
    number: u32,
    hash: u32,
}

impl Seen {
    pub fn new(length: usize) -> Seen {
        Seen {
            length,
            count: 0,
            states: Vec::new(),
            places: vec![Place::default(); 16],
            hasher: KeyedHasher::default(),
        }
    }

    /// The list that was added after so many others, if there is one.
    #[inline]
    pub fn get(&self, index: usize) -> Option<&[State]> {
        (index < self.count).then(|| &self.states[index * self.length..][..self.length])
    }

    /// Adds the list, and returns whether it is new.
    #[inline]
    pub fn insert(&mut self, list: &[State]) -> bool {
        assert_eq!(list.len(), self.length);
        let hash = self.hash(list);
        let mut at = self.wrapped(hash as usize);
        while let Some(index) = self.places[at].number.checked_sub(1) {
            if self.places[at].hash == hash && self.get(index as usize) == Some(list) {
                return false;
            }
            at = self.wrapped(at + 1);
        }
        self.states.extend_from_slice(list);
        self.count += 1;
        let number = u32::try_from(self.count).expect("the memory runs out first");
        self.places[at] = Place { number, hash };
        if 2 * self.count >= self.places.len() {
            self.grow();
        }
        true
    }

    #[inline]
    fn hash(&self, list: &[State]) -> u32 {
        let mut hasher = self.hasher;
        for pair in list.chunks(2) {
            hasher.write_u64(u64::from(pair[0]) << 32 | u64::from(pair[pair.len() - 1]));
        }
        hasher.finish() as u32
    }

    /// The number of places is a power of two.
    #[inline]
    fn wrapped(&self, at: usize) -> usize {
        at & (self.places.len() - 1)
    }

    fn grow(&mut self) {
        let larger = vec![Place::default(); 2 * self.places.len()];
        for place in std::mem::replace(&mut self.places, larger) {
            if place.number == 0 {
                continue;
            }
            let mut at = self.wrapped(place.hash as usize);
            while self.places[at].number != 0 {
                at = self.wrapped(at + 1);
            }
            self.places[at] = place;
        }
    }
}
