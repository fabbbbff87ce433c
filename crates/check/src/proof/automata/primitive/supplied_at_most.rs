//! The automaton for *at most*, in a supplied numeration.
//!
//! Let N_q(n) count the words of n digits that the numeration accepts from its state q. With n rounds left, the place
//! just read is worth N_0(n). The automaton does not know n, so it holds the sum so far as a multiple of each N_q(n).
//! It goes one place lower by N_q(n + 1) = greatest(q) N_0(n) + N_next(q)(n).
//!
//! What is left of a numeral is worth at most the largest N_q(n), less 1. That bounds the final sum on both sides, and
//! a state is settled only if a bound decides the comparison for every n. Whether finitely many states stay open
//! depends on the numeration. If not, the budget ends the table, or the multiples grow too large.

use super::tabulate::{Description, Next};
use crate::proof::automata::numeration::Supplied;
use mexcheck_language::arithmetic::Int;

/// A bound that has not begun to rise after so many places, or by this size, settles nothing. Each place multiplies
/// sizes by less than 2^10, so nothing overflows.
const MAX_PLACES: usize = 32;
const MAX_MULTIPLE: Int = 1 << 100;

/// The sum, over the states q, of entry q times N_q(n). The entries past the last state are 0.
type Multiples = [Int; Supplied::MAX_STATES];

pub(super) struct SuppliedAtMost<'a> {
    numeration: Supplied,
    constant: Int,
    coefficients: &'a [Int],
    /// The sum of the negative coefficients.
    negative: Int,
    /// The sum of the positive coefficients.
    positive: Int,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SumSoFar {
    reads_signs: bool,
    multiples: [i32; Supplied::MAX_STATES],
}

impl<'a> SuppliedAtMost<'a> {
    pub fn new(numeration: Supplied, constant: Int, coefficients: &'a [Int]) -> Self {
        SuppliedAtMost {
            numeration,
            constant,
            coefficients,
            negative: coefficients.iter().filter(|&&c| c < 0).sum(),
            positive: coefficients.iter().filter(|&&c| c > 0).sum(),
        }
    }

    /// The same sum, in terms of counts for one digit fewer. No entry falls if an entry of the argument rises.
    fn one_place_lower(&self, sum: &Multiples) -> Multiples {
        let mut lower = Multiples::default();
        for (state, &multiple) in sum.iter().enumerate().take(self.numeration.states()) {
            lower[0] += multiple * Int::from(self.numeration.greatest(state));
            lower[self.numeration.after_greatest(state)] += multiple;
        }
        lower
    }

    /// What the sum is if no round is left. Then N_q is 1 if q accepts, and otherwise 0.
    fn at_the_end(&self, sum: &Multiples) -> Int {
        let accepting = (0..self.numeration.states()).filter(|&q| self.numeration.accepts(q));
        accepting.map(|state| sum[state]).sum()
    }

    /// True only if the sum is at least the bound, however many rounds are left. It tries 0 rounds, 1, and so on,
    /// until going a place lower makes no entry smaller. Then the same goes for all later places, so the sum never
    /// falls again.
    fn stays_at_least(&self, mut sum: Multiples, bound: Int) -> bool {
        for _ in 0..MAX_PLACES {
            let is_too_large = sum.iter().any(|multiple| multiple.abs() > MAX_MULTIPLE);
            if is_too_large || self.at_the_end(&sum) < bound {
                return false;
            }
            let lower = self.one_place_lower(&sum);
            if sum.iter().zip(&lower).all(|(old, new)| old <= new) {
                return true;
            }
            sum = lower;
        }
        false
    }

    /// The same for the sum less `weight` times (N_q - 1), whichever q has the largest count.
    fn stays_at_least_without(&self, sum: Multiples, weight: Int, bound: Int) -> bool {
        (0..self.numeration.states()).all(|state| {
            let mut least = sum;
            least[state] -= weight;
            self.stays_at_least(least, bound - weight)
        })
    }

    /// Whether the comparison fails however the numerals go on.
    fn stays_positive(&self, sum: Multiples) -> bool {
        self.stays_at_least_without(sum, -self.negative, 1 - self.constant)
    }

    /// Whether the comparison holds however the numerals go on.
    fn stays_at_most_zero(&self, sum: Multiples) -> bool {
        let negated = sum.map(|multiple| -multiple);
        self.stays_at_least_without(negated, self.positive, self.constant)
    }
}

impl Description for SuppliedAtMost<'_> {
    type Memory = SumSoFar;

    fn tracks(&self) -> usize {
        self.coefficients.len()
    }

    fn steps_per_digit(&self) -> u64 {
        40 * self.numeration.states().pow(2) as u64
    }

    fn start(&self) -> SumSoFar {
        SumSoFar {
            reads_signs: true,
            multiples: Default::default(),
        }
    }

    fn read(&self, layer: usize, mut so_far: SumSoFar, digit: u32) -> Next<SumSoFar> {
        let mut sum = so_far.multiples.map(Int::from);
        if layer == 0 {
            sum = self.one_place_lower(&sum);
        }
        let share = self.coefficients[layer] * Int::from(digit);
        sum[0] += if so_far.reads_signs { -share } else { share };

        if layer + 1 == self.tracks() {
            if self.stays_positive(sum) {
                return Next::Never;
            }
            if self.stays_at_most_zero(sum) {
                return Next::Always;
            }
            so_far.reads_signs = false;
        }
        for (kept, multiple) in so_far.multiples.iter_mut().zip(sum) {
            let Ok(multiple) = i32::try_from(multiple) else {
                return Next::TooLarge;
            };
            *kept = multiple;
        }
        Next::Open(so_far)
    }

    fn accepts(&self, so_far: SumSoFar) -> bool {
        self.at_the_end(&so_far.multiples.map(Int::from)) + self.constant <= 0
    }
}
