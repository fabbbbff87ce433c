//! The automaton for: the last track holds a count that is taken from the digits of the others, in a base.
//!
//! A count has no bound, so the automaton keeps only its remainder, or stops it at a limit. Either can be kept up to
//! date from its own last value and the digit just read. The result is small, so the automaton remembers it whole.

use super::tabulate::{Description, Next};

/// What is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Count {
    /// The sum of the digits of the one track, or 0 if it is negative.
    DigitSum,
    /// The places after the first nonzero digit of the one track, or 0 if it is not positive. On a power of the base,
    /// that is its exponent.
    Logarithm,
    /// The number on the first track, cut off after the first place at which the second is not 0. If the second holds
    /// a power of the base, that is their quotient, rounded down.
    Quotient,
}

/// What is kept of a count. Both numbers are at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kept {
    /// Its remainder on division by this.
    Modulo(u8),
    /// The nearest number to it that is at most this in size.
    UpTo(u8),
}

impl Kept {
    fn of(self, count: i32) -> i32 {
        match self {
            Kept::Modulo(divisor) => count.rem_euclid(divisor.into()),
            Kept::UpTo(limit) => count.clamp(-i32::from(limit), limit.into()),
        }
    }
}

pub(super) struct Counter {
    pub count: Count,
    pub kept: Kept,
    pub base: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Progress {
    reads_signs: bool,
    phase: Phase,
    count: i32,
    /// The number on the last track so far.
    result: i32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Phase {
    /// A logarithm has met only zeros.
    Waiting,
    Counting,
    Finished,
}

impl Counter {
    /// A sign of 1 is worth -1 at its place.
    fn appended(&self, number: i32, digit: u32, progress: Progress) -> i32 {
        if progress.reads_signs {
            return -(digit as i32);
        }
        number * self.base as i32 + digit as i32
    }

    fn read_source(&self, layer: usize, mut progress: Progress, digit: u32) -> Progress {
        match (self.count, progress.phase) {
            (_, Phase::Finished) => {}
            (Count::Quotient, _) if layer == 0 => {
                progress.count = self.appended(progress.count, digit, progress);
            }
            (Count::Quotient, _) if digit == 0 => {}
            (Count::Quotient, _) => progress.phase = Phase::Finished,
            // A negative number has as many nonzero digits as its padding gives it.
            _ if progress.reads_signs && digit == 1 => progress.phase = Phase::Finished,
            (Count::DigitSum, _) => progress.count += digit as i32,
            (Count::Logarithm, Phase::Waiting) if digit == 0 => {}
            (Count::Logarithm, Phase::Waiting) => progress.phase = Phase::Counting,
            (Count::Logarithm, Phase::Counting) => progress.count += 1,
        }
        progress.count = self.kept.of(progress.count);
        progress
    }
}

impl Description for Counter {
    type Memory = Progress;

    fn tracks(&self) -> usize {
        match self.count {
            Count::DigitSum | Count::Logarithm => 2,
            Count::Quotient => 3,
        }
    }

    fn start(&self) -> Progress {
        let phase = match self.count {
            Count::Logarithm => Phase::Waiting,
            Count::DigitSum | Count::Quotient => Phase::Counting,
        };
        Progress {
            reads_signs: true,
            phase,
            count: 0,
            result: 0,
        }
    }

    fn read(&self, layer: usize, progress: Progress, digit: u32) -> Next<Progress> {
        if layer + 1 < self.tracks() {
            return Next::Open(self.read_source(layer, progress, digit));
        }
        // More digits never bring a number closer to 0, so a result that is out of range stays so.
        let result = self.appended(progress.result, digit, progress);
        if self.kept.of(result) != result {
            return Next::Never;
        }
        Next::Open(Progress {
            reads_signs: false,
            result,
            ..progress
        })
    }

    fn accepts(&self, progress: Progress) -> bool {
        progress.count == progress.result
    }
}
