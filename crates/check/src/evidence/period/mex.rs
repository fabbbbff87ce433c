//! Confirms the Grundy values of the first heaps of an octal game.
//!
//! The followers are taken straight from the digits, and not from the moves, since there can be 10^11 of them.

use super::error::PeriodError;
use crate::error::Result;
use mexcheck_language::budget::Budget;

// The digit in place k is the sum of what a move that takes k tokens may leave.
const LEAVES_NO_HEAP: u8 = 1;
const LEAVES_ONE_HEAP: u8 = 2;
const LEAVES_TWO_HEAPS: u8 = 4;

const VALUE_COUNT: usize = 1 << u16::BITS;

/// The values that the followers of a heap have.
struct FollowerValues {
    /// For each value, the last heap that has a follower with it. This saves clearing the list for each heap.
    last_heap: Vec<usize>,
}

/// Rule `mex`: each value is the least natural number that no follower has. Followers are made of smaller heaps, whose
/// values have been confirmed already.
pub(super) fn each_value_is_the_mex(digits: &[u8], values: &[u16], budget: &Budget) -> Result<()> {
    charge_for_followers(digits, values, budget)?;
    let mut followers = FollowerValues::new();
    for (heap, &stated) in values.iter().enumerate() {
        followers.note_all(heap, digits, values);
        let mex = followers.mex(heap);
        if mex != usize::from(stated) {
            return Err(PeriodError::WrongValue { heap, mex, stated }.into());
        }
    }
    Ok(())
}

impl FollowerValues {
    fn new() -> FollowerValues {
        let no_heap = usize::MAX;
        FollowerValues {
            last_heap: vec![no_heap; VALUE_COUNT],
        }
    }

    fn note_all(&mut self, heap: usize, digits: &[u8], values: &[u16]) {
        for (taken, digit) in digits.iter().enumerate().take(heap + 1) {
            let left = heap - taken;
            let leaves = if left == 0 {
                LEAVES_NO_HEAP
            } else {
                LEAVES_ONE_HEAP
            };
            if digit & leaves != 0 {
                self.last_heap[usize::from(values[left])] = heap;
            }
            if digit & LEAVES_TWO_HEAPS != 0 && left >= 2 {
                self.note_splits(heap, left, values);
            }
        }
    }

    /// The tokens that are left make two nonempty heaps, and the value of their sum is the xor of their values.
    fn note_splits(&mut self, heap: usize, left: usize, values: &[u16]) {
        // Nearly all the time goes here. With its length known, the list needs no bounds check in the loop.
        let last_heap = &mut self.last_heap[..VALUE_COUNT];
        let mut parts = &values[1..left];
        while let [smallest, between @ .., largest] = parts {
            last_heap[usize::from(smallest ^ largest)] = heap;
            parts = between;
        }
        // Two equal heaps have the value 0.
        if left.is_multiple_of(2) {
            last_heap[0] = heap;
        }
    }

    fn mex(&self, heap: usize) -> usize {
        self.last_heap
            .iter()
            .take_while(|last| **last == heap)
            .count()
    }
}

/// A step for each digit at each heap, and one for each split: n heaps have about n^2 / 4 for each digit that splits.
fn charge_for_followers(digits: &[u8], values: &[u16], budget: &Budget) -> Result<()> {
    let heaps = values.len() as u64;
    let splitting_digits = digits.iter().filter(|digit| *digit & LEAVES_TWO_HEAPS != 0);
    let splits_per_heap = heaps * splitting_digits.count() as u64 / 4;
    Ok(budget.spend(heaps * (digits.len() as u64 + splits_per_heap))?)
}
