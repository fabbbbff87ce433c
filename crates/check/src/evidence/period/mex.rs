//! Confirms the Grundy values of the first heaps of an octal game.
//!
//! The followers are taken straight from the digits, and not from the moves, since there can be 10^14 of them.
//!
//! Most splits need not be tried. Once those with a rare part have been, the others can only have rare values. So as soon
//! as the least value that has not been seen is a common one, it is the mex. With no classes, every split is tried.

use super::classes::Classes;
use super::code::{LEAVES_NO_HEAP, LEAVES_ONE_HEAP, tokens_taken_by_splits};
use super::error::PeriodError;
use crate::error::Result;
use crate::parallel;
use mexcheck_language::budget::Budget;
use std::ops::Range;

const VALUE_COUNT: usize = 1 << u16::BITS;

/// So many heaps make a part of the work.
const HEAPS_PER_PART: usize = 2048;

/// At least so many splits are tried between looks at the least value that is missing.
const LEAST_BATCH: usize = 16;

/// The game and its listed values.
struct Heaps<'a> {
    digits: &'a [u8],
    splits: Vec<usize>,
    values: &'a [u16],
    classes: Option<Classes>,
    /// Each nonempty heap whose value is rare, in rising order. With no classes there is no need for any.
    rare: Vec<RareHeap>,
}

struct RareHeap {
    heap: usize,
    value: u16,
}

/// The values that the followers of a heap have been seen to have.
struct Seen {
    heap: usize,
    /// For each value, the last heap that has a follower with it. This saves clearing the list for each heap.
    last_heap: Vec<usize>,
}

/// Rule `mex`: each value is the least natural number that no follower has, by the listed values. Followers are made of
/// smaller heaps, so by induction the listed values are the Grundy values, in whatever order the heaps are checked.
pub(super) fn each_value_is_the_mex(
    digits: &[u8],
    values: &[u16],
    classes: Option<Classes>,
    budget: &Budget,
) -> Result<()> {
    let heaps = Heaps {
        digits,
        splits: tokens_taken_by_splits(digits),
        values,
        classes,
        rare: rare_heaps(values, classes, budget)?,
    };
    budget.spend(heaps.foreseen_work())?;
    let parts = parallel::ranges(values.len(), HEAPS_PER_PART);
    parallel::check_each(&parts, budget, |part, budget| {
        let mut seen = Seen::new();
        for heap in part.clone() {
            let mex = heaps.mex(heap, &mut seen, budget)?;
            let stated = values[heap];
            if mex != usize::from(stated) {
                return Err(PeriodError::WrongValue { heap, mex, stated }.into());
            }
        }
        Ok(())
    })
}

fn rare_heaps(values: &[u16], classes: Option<Classes>, budget: &Budget) -> Result<Vec<RareHeap>> {
    let mut rare = Vec::new();
    for (heap, &value) in values.iter().enumerate().skip(1) {
        if classes.is_some_and(|classes| !classes.is_common(heap, value)) {
            budget.reserve(2 * size_of::<RareHeap>() as u64)?;
            rare.push(RareHeap { heap, value });
        }
    }
    Ok(rare)
}

impl Heaps<'_> {
    fn mex(&self, heap: usize, seen: &mut Seen, budget: &Budget) -> Result<usize> {
        seen.heap = heap;
        self.note_single_heaps(heap, seen);
        for left in self.tokens_left_by_splits(heap) {
            seen.note_splits_with_a_rare_part(left, &self.rare, self.values);
        }
        let mut missing = seen.least_missing_from(0);
        // The splits whose smaller part is below this have been tried.
        let mut next = 1;
        while next <= heap / 2 && !self.splits.is_empty() && !self.is_common(heap, missing) {
            let batch = next..next + LEAST_BATCH + next / LEAST_BATCH;
            for left in self.tokens_left_by_splits(heap) {
                seen.note_splits(left, batch.clone(), self.values);
            }
            missing = seen.least_missing_from(missing);
            next = batch.end;
        }
        if self.classes.is_some() {
            budget.spend((next * self.splits.len() + missing) as u64)?;
        }
        Ok(missing)
    }

    fn is_common(&self, heap: usize, value: usize) -> bool {
        match (self.classes, u16::try_from(value)) {
            (Some(classes), Ok(value)) => classes.is_common(heap, value),
            _ => false,
        }
    }

    /// The followers that are one heap, or none.
    fn note_single_heaps(&self, heap: usize, seen: &mut Seen) {
        for (taken, digit) in self.digits.iter().enumerate().take(heap + 1) {
            let left = heap - taken;
            let leaves = if left == 0 {
                LEAVES_NO_HEAP
            } else {
                LEAVES_ONE_HEAP
            };
            if digit & leaves != 0 {
                seen.last_heap[usize::from(self.values[left])] = heap;
            }
        }
    }

    fn tokens_left_by_splits(&self, heap: usize) -> impl Iterator<Item = usize> {
        self.splits
            .iter()
            .filter_map(move |taken| heap.checked_sub(*taken))
    }

    /// A step for each digit at each heap, and one for each split that is sure to be tried. Of those, n heaps have about
    /// n^2 / 4 for each digit that splits if there are no classes, and else one for each heap above each rare heap.
    fn foreseen_work(&self) -> u64 {
        let heaps = self.values.len() as u64;
        let splits = match self.classes {
            None => heaps * heaps / 4,
            Some(_) => self.rare.iter().map(|rare| heaps - rare.heap as u64).sum(),
        };
        let all_splits = splits.saturating_mul(self.splits.len() as u64);
        all_splits.saturating_add(heaps * self.digits.len() as u64)
    }
}

// Nearly all the time goes into the two loops over splits. With its length known, the list needs no bounds check there.
impl Seen {
    fn new() -> Seen {
        Seen {
            heap: 0,
            last_heap: vec![usize::MAX; VALUE_COUNT],
        }
    }

    /// The tokens that are left make two nonempty heaps, and the value of their sum is the xor of their values.
    fn note_splits_with_a_rare_part(&mut self, left: usize, rare: &[RareHeap], values: &[u16]) {
        let last_heap = &mut self.last_heap[..VALUE_COUNT];
        for part in rare {
            if part.heap >= left {
                break;
            }
            last_heap[usize::from(part.value ^ values[left - part.heap])] = self.heap;
        }
    }

    /// The splits whose smaller part, which may also equal the other, is in the range. That starts at 1 or later.
    fn note_splits(&mut self, left: usize, smaller: Range<usize>, values: &[u16]) {
        let last_heap = &mut self.last_heap[..VALUE_COUNT];
        let last = (smaller.end - 1).min(left / 2);
        if last < smaller.start {
            return;
        }
        let smaller_parts = &values[smaller.start..=last];
        let larger_parts = &values[left - last..=left - smaller.start];
        for (a, b) in smaller_parts.iter().zip(larger_parts.iter().rev()) {
            last_heap[usize::from(a ^ b)] = self.heap;
        }
    }

    fn least_missing_from(&self, mut value: usize) -> usize {
        while self.last_heap.get(value) == Some(&self.heap) {
            value += 1;
        }
        value
    }
}
