//! Sorts Grundy values into common and rare ones, by the parity of their masked bits.

/// Which values count as common.
#[derive(Clone, Copy, Default)]
pub struct Classes {
    mask: u16,
    /// The classes also swap from each heap to the next, starting like this. That keeps the xor rule if all splits
    /// take numbers of tokens of the same parity.
    alternation: Option<usize>,
}

impl Classes {
    #[inline]
    pub fn is_common(self, heap: usize, value: u16) -> bool {
        let swaps = self.alternation.map_or(0, |phase| heap + phase);
        ((value & self.mask).count_ones() as usize + swaps) % 2 == 1
    }

    /// The classes that make the fewest of these heaps rare. `splits` has the numbers of tokens that splits take.
    pub fn best(values: &[u16], splits: &[usize]) -> Classes {
        let mut alternations = vec![None];
        if let Some(first) = splits.first()
            && splits.iter().all(|taken| taken % 2 == first % 2)
        {
            alternations.push(Some(*first));
        }
        let mut best = Classes::default();
        let mut least_surplus = i64::MAX;
        for alternation in alternations {
            for (mask, surplus) in rare_surpluses(values, alternation).into_iter().enumerate() {
                if surplus < least_surplus {
                    least_surplus = surplus;
                    best = Classes {
                        mask: mask as u16,
                        alternation,
                    };
                }
            }
        }
        best
    }
}

/// For each mask, how many more heaps are rare than common. A Walsh-Hadamard transform of the counts of the values
/// gives all of them at once.
fn rare_surpluses(values: &[u16], alternation: Option<usize>) -> Vec<i64> {
    let all_bits = values.iter().fold(0, |all, value| all | value);
    let size = (usize::from(all_bits) + 1).next_power_of_two();
    let unmasked = Classes {
        mask: 0,
        alternation,
    };
    let mut surpluses = vec![0; size];
    for (heap, value) in values.iter().enumerate() {
        surpluses[usize::from(*value)] += if unmasked.is_common(heap, 0) { -1 } else { 1 };
    }
    for bit in (0..size.ilog2()).map(|place| 1 << place) {
        for index in (0..size).filter(|index| index & bit == 0) {
            let without = surpluses[index];
            let with = surpluses[index + bit];
            surpluses[index] = without + with;
            surpluses[index + bit] = without - with;
        }
    }
    surpluses
}
