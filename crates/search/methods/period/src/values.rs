//! Grundy values of an octal game by the rare-value method.
//!
//! A mask sorts values by the parity of their masked bits. In most octal games nearly all heaps have odd, or "common",
//! values. Two common values xor to a rare one, so only the few splits with a rare part can rule a common value out.
//! That gives the least free common value. The rare values below it are nearly always met within a few more splits.

use mexcert_problem::{Fuel, Stop};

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
    /// The heaps from 1 on that have rare values, with those values.
    rare: Vec<(u32, u16)>,
    /// For each value, the last heap that has a follower of that value.
    seen: Box<[u32; VALUES]>,
}

/// Which values count as common.
#[derive(Clone, Copy, Default)]
struct Classes {
    mask: u16,
    /// The classes also swap from each heap to the next, starting like this. That keeps the xor rule if all splits
    /// take numbers of tokens of the same parity.
    alternation: Option<usize>,
}

impl Classes {
    fn is_common(self, heap: usize, value: u16) -> bool {
        ((value & self.mask).count_ones() as usize
            + self.alternation.map_or(0, |phase| heap + phase))
            % 2
            == 1
    }
}

impl Values {
    /// The digits of the code, from place 0.
    pub fn new(digits: &[u8]) -> Values {
        let splits = (0..digits.len())
            .filter(|place| digits[*place] & 4 != 0)
            .collect();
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
            let (mex, work) = self.mex(heap);
            let value = u16::try_from(mex)
                .map_err(|_| Stop::Unsuitable(format!("heap {heap} has a value past {VALUES}")))?;
            self.values.push(value);
            if !self.classes.is_common(heap, value) {
                self.rare.push((heap as u32, value));
            }
            fuel.burn(work as u64)?;
        }
        Ok(())
    }

    /// The value of the next heap, and the work that it took.
    fn mex(&mut self, heap: usize) -> (usize, usize) {
        let (seen, values, stamp) = (&mut *self.seen, &self.values[..], heap as u32);
        for (take, digit) in self.digits.iter().enumerate().take(heap + 1).skip(1) {
            if digit & if take == heap { 1 } else { 2 } != 0 {
                seen[usize::from(values[heap - take])] = stamp;
            }
        }
        let lefts = self
            .splits
            .iter()
            .filter(|take| **take + 2 <= heap)
            .map(|take| heap - take);
        for left in lefts.clone() {
            let fitting = self.rare.len()
                - self
                    .rare
                    .iter()
                    .rev()
                    .take_while(|(part, _)| *part as usize >= left)
                    .count();
            for (part, value) in &self.rare[..fitting] {
                seen[usize::from(value ^ values[left - *part as usize])] = stamp;
            }
        }

        let mut work = 20 + self.rare.len() * self.splits.len();
        let (mut mex, mut first) = (0, 1);
        loop {
            while mex < VALUES && seen[mex] == stamp {
                mex += 1;
            }
            if mex == VALUES || self.classes.is_common(heap, mex as u16) || first > heap / 2 {
                return (mex, work);
            }
            for left in lefts.clone().filter(|left| first <= left / 2) {
                let count = BATCH.min(left / 2 + 1 - first);
                let (small, large) = (
                    &values[first..first + count],
                    &values[left - first + 1 - count..=left - first],
                );
                small
                    .iter()
                    .zip(large.iter().rev())
                    .for_each(|(a, b)| seen[usize::from(a ^ b)] = stamp);
                work += count;
            }
            first += BATCH;
            if self.splits.is_empty() {
                return (mex, work);
            }
        }
    }

    /// Takes the classes that make the fewest of the heaps so far rare. A Walsh-Hadamard transform of the counts of
    /// the values scores all masks at once.
    fn choose_classes(&mut self) {
        let size = (usize::from(self.values.iter().fold(0, |all, value| all | value)) + 1)
            .next_power_of_two();
        let phase = self
            .splits
            .first()
            .filter(|first| self.splits.iter().all(|take| take % 2 == *first % 2));
        let best = |alternation: Option<usize>| {
            let mut surplus = vec![0_i64; size];
            for (heap, value) in self.values.iter().enumerate() {
                surplus[usize::from(*value)] += if (Classes {
                    mask: 0,
                    alternation,
                })
                .is_common(heap, 0)
                {
                    -1
                } else {
                    1
                };
            }
            for half in (0..size.ilog2()).map(|bit| 1 << bit) {
                for low in (0..size).filter(|index| index & half == 0) {
                    (surplus[low], surplus[low + half]) = (
                        surplus[low] + surplus[low + half],
                        surplus[low] - surplus[low + half],
                    );
                }
            }
            (0..size).map(move |mask| {
                (
                    surplus[mask],
                    Classes {
                        mask: mask as u16,
                        alternation,
                    },
                )
            })
        };
        let choices = best(None).chain(phase.into_iter().flat_map(|phase| best(Some(*phase))));
        self.classes = choices
            .min_by_key(|(surplus, _)| *surplus)
            .map_or(self.classes, |(_, classes)| classes);
        let heaps = (0..).zip(&self.values).skip(1);
        self.rare = heaps
            .filter(|(heap, value)| !self.classes.is_common(*heap as usize, **value))
            .map(|(heap, value)| (heap, *value))
            .collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
