//! Chooses the mask that sorts Grundy values into common and rare ones.

use mexcheck::evidence::period::{Classes, Rare};

/// A way to sort values, as a certificate gives it and as the checker reads it.
#[derive(Clone, Copy)]
pub struct Sorting {
    pub written: Rare,
    pub classes: Classes,
}

impl Sorting {
    /// There is none that alternates if the splits do not allow it.
    fn new(mask: u16, alternating: bool, digits: &[u8]) -> Option<Sorting> {
        let written = Rare { mask, alternating };
        let classes = Classes::new(written, digits).ok()?;
        Some(Sorting { written, classes })
    }

    /// The one that makes the fewest of these heaps rare.
    pub fn best(values: &[u16], digits: &[u8]) -> Sorting {
        let mut best = None;
        let mut least_surplus = i64::MAX;
        for alternating in [false, true] {
            let Some(unmasked) = Sorting::new(0, alternating, digits) else {
                continue;
            };
            for (mask, surplus) in rare_surpluses(values, unmasked.classes)
                .into_iter()
                .enumerate()
            {
                if surplus < least_surplus {
                    least_surplus = surplus;
                    best = Sorting::new(mask as u16, alternating, digits);
                }
            }
        }
        best.expect("any mask will do if the classes do not alternate")
    }
}

/// For each mask, how many more heaps are rare than common. A Walsh-Hadamard transform of the counts of the values
/// gives all of them at once.
fn rare_surpluses(values: &[u16], unmasked: Classes) -> Vec<i64> {
    let all_bits = values.iter().fold(0, |all, value| all | value);
    let size = (usize::from(all_bits) + 1).next_power_of_two();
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
