//! Grundy values of an octal game by the rare-value method.
//!
//! A mask sorts values by the parity of their masked bits. In most octal games nearly all heaps have odd, or "common",
//! values. Two common values xor to a rare one, so only the few splits with a rare part can rule a common value out.
//! That gives the least free common value. The rare values below it are nearly always met within a few more splits.

use crate::classes::Sorting;
use crate::error::NoPeriod;
use mexcert_problem::{Fuel, Stop};
use mexcheck::evidence::period::{Classes, tokens_taken_by_splits};

/// Splits are tried in batches of this many between looks at what is still missing.
const BATCH: usize = 16;
/// Values and their xors are below this.
const VALUES: usize = 1 << 16;

/// The Grundy values of the heaps from 0 on, as far as they have been computed.
pub struct Values {
    digits: Vec<u8>,
    /// The places of the digits that allow a split.
    splits: Vec<usize>,
    values: Vec<u16>,
    classes: Classes,
    /// The heaps from 1 on that have rare values.
    rare: Vec<Rare>,
    /// For each value, the last heap that has a follower of that value.
    seen: Box<[u32; VALUES]>,
}

/// A heap with a rare value.
#[derive(Clone, Copy)]
struct Rare {
    heap: u32,
    value: u16,
}

/// The value of a heap, and the fuel that it took.
struct Mex {
    value: usize,
    fuel: usize,
}

impl Values {
    /// The digits of the code, from place 0.
    pub fn new(digits: &[u8]) -> Values {
        let splits = tokens_taken_by_splits(digits);
        let seen = vec![0; VALUES].try_into().expect("the length is right");
        Values {
            digits: digits.to_vec(),
            splits,
            values: vec![0],
            classes: Classes::default(),
            rare: Vec::new(),
            seen,
        }
    }

    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    pub fn known(&self) -> &[u16] {
        &self.values
    }

    /// Goes on until so many heaps have their values. What is found stays if the fuel runs out.
    pub fn extend(&mut self, heaps: usize, fuel: &mut Fuel) -> Result<(), Stop> {
        while self.values.len() < heaps {
            let heap = self.values.len();
            if heap >= 64 && heap.is_power_of_two() {
                self.choose_classes();
            }
            let mex = self.mex(heap);
            let value = u16::try_from(mex.value)
                .map_err(|_| NoPeriod::ValueTooLarge { heap, most: VALUES })?;
            self.values.push(value);
            self.note_if_rare(heap);
            fuel.burn(mex.fuel as u64)?;
        }
        Ok(())
    }

    fn note_if_rare(&mut self, heap: usize) {
        let value = self.values[heap];
        if !self.classes.is_common(heap, value) {
            self.rare.push(Rare {
                heap: heap as u32,
                value,
            });
        }
    }

    fn choose_classes(&mut self) {
        self.classes = Sorting::best(&self.values, &self.digits).classes;
        self.rare.clear();
        for heap in 1..self.values.len() {
            self.note_if_rare(heap);
        }
    }

    /// The value of the next heap.
    fn mex(&mut self, heap: usize) -> Mex {
        self.see_single_heaps(heap);
        self.see_rare_splits(heap);
        let mut fuel = 20 + self.rare.len() * self.splits.len();
        let mut value = 0;
        let mut smaller_part = 1;
        loop {
            while value < VALUES && self.seen[value] == heap as u32 {
                value += 1;
            }
            let has_seen_all = smaller_part > heap / 2 || self.splits.is_empty();
            if value == VALUES || self.classes.is_common(heap, value as u16) || has_seen_all {
                return Mex { value, fuel };
            }
            fuel += self.see_batch_of_splits(heap, smaller_part);
            smaller_part += BATCH;
        }
    }

    /// Notes the values of the followers that are one heap, or none.
    fn see_single_heaps(&mut self, heap: usize) {
        const LEAVES_NOTHING: u8 = 1;
        const LEAVES_ONE_HEAP: u8 = 2;
        for (taken, digit) in self.digits.iter().enumerate().take(heap + 1).skip(1) {
            let needed = if taken == heap {
                LEAVES_NOTHING
            } else {
                LEAVES_ONE_HEAP
            };
            if digit & needed != 0 {
                self.seen[usize::from(self.values[heap - taken])] = heap as u32;
            }
        }
    }

    /// Notes the values of the splits that have a rare part.
    fn see_rare_splits(&mut self, heap: usize) {
        let seen = &mut *self.seen;
        let values = &self.values[..];
        for left in tokens_to_split(&self.splits, heap) {
            let last_first = self.rare.iter().rev();
            let too_large = last_first
                .take_while(|part| part.heap as usize >= left)
                .count();
            for part in &self.rare[..self.rare.len() - too_large] {
                seen[usize::from(part.value ^ values[left - part.heap as usize])] = heap as u32;
            }
        }
    }

    /// Notes the values of a batch of splits, by their smaller parts from `first` on. Returns how many there were.
    #[inline]
    fn see_batch_of_splits(&mut self, heap: usize, first: usize) -> usize {
        let seen = &mut *self.seen;
        let mut total = 0;
        for left in tokens_to_split(&self.splits, heap).filter(|left| first <= left / 2) {
            let count = BATCH.min(left / 2 + 1 - first);
            let smaller = &self.values[first..first + count];
            let larger = &self.values[left - first + 1 - count..=left - first];
            for (a, b) in smaller.iter().zip(larger.iter().rev()) {
                seen[usize::from(a ^ b)] = heap as u32;
            }
            total += count;
        }
        total
    }
}

/// For each move that can split the heap, how many tokens it leaves.
fn tokens_to_split(splits: &[usize], heap: usize) -> impl Iterator<Item = usize> {
    let possible = splits.iter().filter(move |taken| **taken + 2 <= heap);
    possible.map(move |taken| heap - taken)
}

#[cfg(test)]
mod tests {
    use super::Values;
    use mexcert_problem::Fuel;

    fn by_definition(digits: &[u8], heaps: usize) -> Vec<u16> {
        (0..heaps).fold(Vec::new(), |mut values: Vec<u16>, heap| {
            let mut seen = [false; 1024];
            for (digit, left) in digits.iter().zip((0..=heap).rev()) {
                if left == 0 && digit & 1 != 0 || left > 0 && digit & 2 != 0 {
                    seen[usize::from(values[left])] = true;
                }
                (1..left)
                    .filter(|_| digit & 4 != 0)
                    .for_each(|a| seen[usize::from(values[a] ^ values[left - a])] = true);
            }
            values.push(seen.iter().position(|seen| !seen).unwrap() as u16);
            values
        })
    }

    #[test]
    fn rare_values_give_the_values_of_the_definition() {
        for code in 0..0o2000_u32 {
            let digits =
                [(code >> 9) * 4, code >> 6 & 7, code >> 3 & 7, code & 7].map(|digit| digit as u8);
            let mut values = Values::new(&digits);
            values.extend(300, &mut Fuel::unlimited()).unwrap();
            assert_eq!(values.known(), by_definition(&digits, 300), "{digits:?}");
        }
    }
}
