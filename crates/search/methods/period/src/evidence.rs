//! Writes a period in the plain form of version 1 if that is quickly checked, and else with rare and packed values.

use crate::classes::Sorting;
use mexcert_problem::packing::pack;
use mexcheck::evidence::period::{Period, PeriodicValues, tokens_taken_by_splits};

/// The checker tries so many splits in about a fifth of a second.
const MOST_PLAIN_SPLITS: u64 = 400_000_000;

/// A longer list is packed even if there is no split.
const MOST_PLAIN_VALUES: usize = 1_000_000;

/// The values are all that the theorem needs.
pub fn write(periodic: PeriodicValues, stride: u32, digits: &[u8]) -> Period {
    let PeriodicValues {
        start,
        period,
        values,
    } = periodic;
    let mut evidence = Period {
        start,
        period,
        stride,
        rare: None,
        values: None,
        packed: None,
    };
    let splitting_digits = tokens_taken_by_splits(digits).len() as u64;
    let splits = (values.len() as u64).pow(2) / 4 * splitting_digits;
    if splits <= MOST_PLAIN_SPLITS && values.len() <= MOST_PLAIN_VALUES {
        evidence.values = Some(values.to_vec());
        return evidence;
    }
    evidence.packed = Some(pack(&values[..(start + period) as usize]));
    let sorting = Sorting::best(values, digits);
    let is_rare = |heap: &usize| !sorting.classes.is_common(*heap, values[*heap]);
    // A split with a rare part is tried before all the others, and again among them if its heap is rare.
    if (0..values.len()).filter(is_rare).count() < values.len() / 4 {
        evidence.rare = Some(sorting.written);
    }
    evidence
}
