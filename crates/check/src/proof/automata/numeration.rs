//! How natural numbers are written as numerals, with the most significant digit first.

mod supplied;

pub use supplied::{Supplied, SuppliedError};

use mexcheck_language::arithmetic::Int;
use serde::{Deserialize, Serialize};
use std::iter::successors;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Numeration {
    Base(u32),
    /// The places are worth 1, 2, 3, 5, 8 and so on, and no two ones are adjacent.
    Fibonacci,
    Supplied(Supplied),
}

/// What gives the places of a numeration their worth.
pub(super) enum Places {
    Recurring(Recurrence),
    Counted(Supplied),
}

/// A place is worth `p` times the next lower one, plus `q` times the one below that.
#[derive(Clone, Copy)]
pub(super) struct Recurrence {
    pub p: Int,
    pub q: Int,
}

/// The worth of a place, and of the next lower one.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub worth: Int,
    pub lower: Int,
}

impl Place {
    /// The last digit of a numeral. To start the recurrence, a place that is never written lies below it.
    pub const LAST: Place = Place { worth: 1, lower: 1 };

    /// The place before this one, if its worth fits.
    fn higher(self, Recurrence { p, q }: Recurrence) -> Option<Place> {
        let worth = self.worth.checked_mul(p)?.checked_add(self.lower * q)?;
        Some(Place {
            worth,
            lower: self.worth,
        })
    }
}

impl Recurrence {
    /// The place before the last.
    pub fn second_place(self) -> Place {
        Place {
            worth: self.p + self.q,
            lower: Place::LAST.worth,
        }
    }
}

impl Numeration {
    /// The number of digits.
    pub fn radix(self) -> u32 {
        match self {
            Numeration::Base(base) => base,
            Numeration::Fibonacci => 2,
            Numeration::Supplied(supplied) => supplied.radix(),
        }
    }

    pub(super) fn kind_of_places(self) -> Places {
        match self {
            Numeration::Base(base) => Places::Recurring(Recurrence {
                p: base.into(),
                q: 0,
            }),
            Numeration::Fibonacci => Places::Recurring(Recurrence { p: 1, q: 1 }),
            Numeration::Supplied(supplied) => Places::Counted(supplied),
        }
    }

    /// What the places are worth, from the lowest, as far as integers go.
    pub fn places(self) -> Box<dyn Iterator<Item = Int>> {
        match self.kind_of_places() {
            Places::Recurring(recurrence) => {
                let places = successors(Some(Place::LAST), move |place| place.higher(recurrence));
                Box::new(places.map(|place| place.worth))
            }
            Places::Counted(supplied) => Box::new(supplied.places()),
        }
    }

    /// The numeral of a natural number, with no leading zero.
    pub fn digits(self, number: Int) -> Vec<u32> {
        if let Numeration::Supplied(supplied) = self {
            return supplied.digits(number);
        }
        let places: Vec<Int> = self.places().take_while(|&place| place <= number).collect();
        let mut digits = Vec::new();
        let mut rest = number;
        for place in places.into_iter().rev() {
            digits.push((rest / place) as u32);
            rest %= place;
        }
        digits
    }
}
