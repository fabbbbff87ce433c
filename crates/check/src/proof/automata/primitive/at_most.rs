//! The automaton for: a constant plus the tracks, each times its coefficient, is at most zero.
//!
//! It remembers the sum so far. It does not know how many rounds are left, so it holds that sum as multiples of the
//! place just read and of the next lower one.
//!
//! What is left of each numeral is at most the worth U of the place just read, less 1. So with m for the sum of the
//! negative coefficients, the final sum is at least (the sum so far + m U) - m. As a function of the number of rounds
//! that are left, the part in brackets obeys the recurrence of the places. If its first two values are not negative,
//! no later one is below both, so those two can rule the comparison out for good. The positive coefficients give an
//! upper bound in the same way. That leaves finitely many open states.

use super::tabulate::{Description, Next};
use crate::proof::automata::numeration::{Place, Recurrence};
use mexcheck_language::arithmetic::Int;

pub(super) struct AtMost<'a> {
    recurrence: Recurrence,
    constant: Int,
    coefficients: &'a [Int],
    /// The sum of the negative coefficients.
    negative: Int,
    /// The sum of the positive coefficients.
    positive: Int,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Round {
    Signs,
    Digits,
}

/// The sum so far is `high` times the place being read, plus `low` times the next lower one.
///
/// In an open state both are within a small multiple of the sizes of the coefficients. The translation keeps those
/// below 2^40, so 64 bits hold them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SumSoFar {
    round: Round,
    high: i64,
    low: i64,
}

impl<'a> AtMost<'a> {
    pub fn new(recurrence: Recurrence, constant: Int, coefficients: &'a [Int]) -> AtMost<'a> {
        AtMost {
            recurrence,
            constant,
            coefficients,
            negative: coefficients.iter().filter(|&&c| c < 0).sum(),
            positive: coefficients.iter().filter(|&&c| c > 0).sum(),
        }
    }

    /// The place just read if no round is left, and if one is.
    fn last_two_places(&self) -> [Place; 2] {
        [Place::LAST, self.recurrence.second_place()]
    }

    /// Whether the comparison fails however the numerals go on.
    fn stays_positive(&self, high: Int, low: Int) -> bool {
        self.last_two_places().iter().all(|place| {
            let recurring = (high + self.negative) * place.worth + low * place.lower;
            let least = recurring - self.negative + self.constant;
            recurring >= 0 && least > 0
        })
    }

    /// Whether the comparison holds however the numerals go on.
    fn stays_at_most_zero(&self, high: Int, low: Int) -> bool {
        self.last_two_places().iter().all(|place| {
            let recurring = (high + self.positive) * place.worth + low * place.lower;
            let greatest = recurring - self.positive + self.constant;
            recurring <= 0 && greatest <= 0
        })
    }
}

impl Description for AtMost<'_> {
    type Memory = SumSoFar;

    fn tracks(&self) -> usize {
        self.coefficients.len()
    }

    fn start(&self) -> SumSoFar {
        SumSoFar {
            round: Round::Signs,
            high: 0,
            low: 0,
        }
    }

    fn read(&self, layer: usize, sum: SumSoFar, digit: u32) -> Next<SumSoFar> {
        let mut round = sum.round;
        let mut high = Int::from(sum.high);
        let mut low = Int::from(sum.low);
        if layer == 0 {
            // A new round is one place lower, so the old place is written out by the recurrence.
            let old_high = high;
            high = self.recurrence.p * old_high + low;
            low = self.recurrence.q * old_high;
        }

        let share = self.coefficients[layer] * Int::from(digit);
        match round {
            Round::Signs => high -= share,
            Round::Digits => high += share,
        }

        if layer + 1 == self.tracks() {
            if self.stays_positive(high, low) {
                return Next::Never;
            }
            if self.stays_at_most_zero(high, low) {
                return Next::Always;
            }
            round = Round::Digits;
        }
        Next::Open(SumSoFar {
            round,
            high: high as i64,
            low: low as i64,
        })
    }

    /// The last place and the one below it are both worth 1.
    fn accepts(&self, sum: SumSoFar) -> bool {
        Int::from(sum.high) + Int::from(sum.low) + self.constant <= 0
    }
}
