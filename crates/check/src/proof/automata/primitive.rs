//! The few relations whose automata the checker builds for itself. Nothing confirms these, so they are trusted.
//!
//! They read integers of both signs. The first digit of a track is its sign, and the rest is a numeral. A sign of 1
//! takes the worth of its own place away from that numeral, which in base 2 is two's complement.

mod at_most;
mod bitwise;
mod constant;
mod count;
mod lowest_place;
mod numeral;
mod shift;
mod sparse;
mod supplied_at_most;
mod tabulate;

pub use bitwise::BitOperator;
pub use count::{Count, Kept};

use super::automaton::Automaton;
use super::numeration::{Numeration, Places, Supplied};
use crate::error::Result;
use at_most::AtMost;
use bitwise::Bitwise;
use constant::Constant;
use count::Counter;
use lowest_place::LowestPlace;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use numeral::Numeral;
use supplied_at_most::SuppliedAtMost;
use tabulate::tabulate;

/// A relation between tracks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Primitive {
    /// The constant plus the tracks, each times its coefficient, is at most zero.
    AtMost {
        constant: Int,
        coefficients: Vec<Int>,
    },
    /// In base 2, the last track is the operator applied to the others, each taken so many times. In any base, `And`
    /// takes the least digit at each place.
    Bitwise {
        operator: BitOperator,
        times: Vec<Int>,
    },
    /// The track holds this natural number.
    Constant(Int),
    /// In a base, the last track holds what is kept of a count that is taken from the others.
    Count(Count, Kept),
    /// The second track is the greatest power of the base that divides the first, or 1 if that is 0.
    LowestPlace,
    /// After the sign, no two ones are adjacent.
    Sparse,
    /// After the sign comes a numeral of this numeration.
    Numeral(Supplied),
    /// The second track is the first, which is not negative, with a zero appended.
    Shift,
}

impl Primitive {
    pub fn automaton(&self, numeration: Numeration, budget: &Budget) -> Result<Automaton> {
        let radix = numeration.radix();
        match self {
            Primitive::AtMost {
                constant,
                coefficients,
            } => match numeration.kind_of_places() {
                Places::Recurring(recurrence) => {
                    let at_most = AtMost::new(recurrence, *constant, coefficients);
                    tabulate(&at_most, radix, budget)
                }
                Places::Counted(supplied) => {
                    let at_most = SuppliedAtMost::new(supplied, *constant, coefficients);
                    tabulate(&at_most, radix, budget)
                }
            },
            Primitive::Bitwise { operator, times } => {
                tabulate(&Bitwise::new(*operator, times, radix), radix, budget)
            }
            Primitive::Constant(value) => {
                tabulate(&Constant::new(numeration, *value), radix, budget)
            }
            &Primitive::Count(count, kept) => {
                let base = radix;
                tabulate(&Counter { count, kept, base }, radix, budget)
            }
            Primitive::LowestPlace => tabulate(&LowestPlace, radix, budget),
            Primitive::Sparse => Ok(sparse::automaton()),
            Primitive::Numeral(supplied) => tabulate(&Numeral(*supplied), radix, budget),
            Primitive::Shift => Ok(shift::automaton()),
        }
    }
}
