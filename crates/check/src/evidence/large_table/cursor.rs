//! Cuts a range of integers into runs with a given stride, so that each integer is in exactly one run.
//!
//! The residue classes of the stride are taken in turn, and each run begins where the one before it was cut off.

use crate::evidence::progression::Length;
use mexcheck_language::arithmetic::{Int, divide};

/// The most points in a run, and so the most marks that are read or written before they are paid for.
const LONGEST_RUN: Int = 1 << 16;

/// Marks that are read past the final end of a run are read in vain. So a run is at most this many times as long as the
/// one before it.
const GREATEST_GROWTH: Int = 16;

/// The beginning of the next run.
pub(super) struct Cursor {
    low: Int,
    high: Int,
    stride: Int,
    /// The current class is that of `low + residue`.
    residue: Int,
    at: Int,
    longest: Int,
}

impl Cursor {
    /// There is none if the range from `low` to `high` is empty.
    pub(super) fn new(low: Int, high: Int, stride: Int) -> Option<Cursor> {
        if low > high {
            return None;
        }
        Some(Cursor {
            low,
            high,
            stride,
            residue: 0,
            at: low,
            longest: LONGEST_RUN,
        })
    }

    pub(super) fn at(&self) -> Int {
        self.at
    }

    /// How long the run may be. It stays in the range.
    pub(super) fn length(&self) -> Length {
        let later_points = divide(self.high.saturating_sub(self.at), self.stride).quotient;
        let mut length = Length::ENDLESS;
        length.shorten_to(self.longest);
        length.shorten_to(later_points.saturating_add(1));
        length
    }

    /// Moves past a run that has been dealt with, and says whether there is another.
    pub(super) fn advance(&mut self, done: Length) -> bool {
        if let Some(next) = self.in_range(self.at, self.stride * done.points()) {
            self.at = next;
            self.longest = LONGEST_RUN.min(GREATEST_GROWTH * done.points());
            return true;
        }
        self.begin_next_class()
    }

    fn begin_next_class(&mut self) -> bool {
        self.residue += 1;
        if self.residue >= self.stride {
            return false;
        }
        let Some(first) = self.in_range(self.low, self.residue) else {
            return false;
        };
        self.at = first;
        self.longest = LONGEST_RUN;
        true
    }

    /// The sum, unless it is past the end of the range.
    fn in_range(&self, from: Int, distance: Int) -> Option<Int> {
        from.checked_add(distance).filter(|sum| *sum <= self.high)
    }
}
