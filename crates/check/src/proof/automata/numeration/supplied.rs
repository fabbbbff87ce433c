//! Numerations that a certificate supplies, as the automaton of their numerals.
//!
//! Its states stand in a row, and each has a greatest digit. That digit leads to the next state, or from the last
//! back to an earlier one. Every smaller digit leads to state 0, where words start. Among the numerals of one length,
//! in the order of a dictionary, the first means 0, the second 1, and so on. So no number can be left out or meant
//! twice.
//!
//! Let U(n) count the words of n digits that are accepted from state 0. A digit d with n more after it passes over d
//! smaller digits, each of which goes on in U(n) ways. So a numeral means the sum of its digits, each times its U(n).

use crate::json::objects;
use mexcheck_language::arithmetic::Int;
use serde::{Deserialize, Serialize};
use std::iter::successors;

/// A value of this type has met all the conditions on a numeration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Supplied {
    states: u8,
    greatest: [u8; Supplied::MAX_STATES],
    accepts: [bool; Supplied::MAX_STATES],
    back_to: u8,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
struct Written {
    greatest: Vec<u32>,
    accepts: Vec<bool>,
    back_to: usize,
}

objects!(Written);

/// The ways in which an automaton can fail to make a numeration.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SuppliedError {
    #[error(
        "a numeration has at most {} states, and digits up to {}",
        Supplied::MAX_STATES,
        Supplied::MAX_DIGIT
    )]
    TooLarge,
    #[error(
        "a numeration must say of each state whether it accepts, and go back to one of its states"
    )]
    Incomplete,
    #[error("state 0 of a numeration must accept, and have a digit above 0")]
    LeadingZerosMatter,
    #[error("the states that a numeration repeats must have a digit above 0")]
    DoesNotGrow,
}

impl Supplied {
    pub const MAX_STATES: usize = 8;
    pub const MAX_DIGIT: u32 = 63;

    /// Takes each state's greatest digit, whether each accepts, and the state that follows the last.
    pub fn new(
        greatest: &[u32],
        accepts: &[bool],
        back_to: usize,
    ) -> Result<Supplied, SuppliedError> {
        is_small(greatest)?;
        is_complete(greatest, accepts, back_to)?;
        leading_zeros_do_not_matter(greatest[0], accepts[0])?;
        places_grow(&greatest[back_to..])?;
        let mut supplied = Supplied {
            states: greatest.len() as u8,
            greatest: Default::default(),
            accepts: Default::default(),
            back_to: back_to as u8,
        };
        for state in 0..greatest.len() {
            supplied.greatest[state] = greatest[state] as u8;
            supplied.accepts[state] = accepts[state];
        }
        Ok(supplied)
    }

    /// The number of states.
    pub fn states(self) -> usize {
        self.states.into()
    }

    pub fn greatest(self, state: usize) -> u32 {
        self.greatest[state].into()
    }

    /// Whether a numeral may end in this state.
    pub fn accepts(self, state: usize) -> bool {
        self.accepts[state]
    }

    /// Where the state's greatest digit leads.
    pub fn after_greatest(self, state: usize) -> usize {
        if state + 1 < self.states() {
            state + 1
        } else {
            self.back_to.into()
        }
    }

    /// Where the digit leads, if a numeral can have it here.
    pub fn after(self, state: usize, digit: u32) -> Option<usize> {
        if digit < self.greatest(state) {
            return Some(0);
        }
        (digit == self.greatest(state)).then(|| self.after_greatest(state))
    }

    pub(super) fn radix(self) -> u32 {
        1 + u32::from(self.greatest.into_iter().max().unwrap_or(0))
    }

    /// What the places are worth, from the lowest, as far as integers go. A count that is too large to hold is
    /// also too large for an integer, and so is any sum that it goes into.
    pub(super) fn places(self) -> impl Iterator<Item = Int> {
        let with_one_more_digit = move |counts: &[u128; Supplied::MAX_STATES]| {
            let mut longer = *counts;
            for (state, count) in longer.iter_mut().enumerate().take(self.states()) {
                let smaller_first = counts[0].saturating_mul(self.greatest(state).into());
                *count = smaller_first.saturating_add(counts[self.after_greatest(state)]);
            }
            Some(longer)
        };
        let counts = successors(Some(self.accepts.map(u128::from)), with_one_more_digit);
        counts.map_while(|counts| Int::try_from(counts[0]).ok())
    }

    /// The numeral of a natural number, with no leading zero.
    pub(super) fn digits(self, number: Int) -> Vec<u32> {
        let places: Vec<Int> = self.places().take_while(|&place| place <= number).collect();
        let mut digits = Vec::new();
        let mut rest = number;
        let mut state = 0;
        for place in places.into_iter().rev() {
            let greatest = self.greatest(state);
            let digit = (rest / place).min(greatest.into()) as u32;
            digits.push(digit);
            rest -= place * Int::from(digit);
            state = if digit < greatest {
                0
            } else {
                self.after_greatest(state)
            };
        }
        digits
    }
}

/// The limits keep tables small.
fn is_small(greatest: &[u32]) -> Result<(), SuppliedError> {
    let has_large_digit = greatest.iter().any(|&digit| digit > Supplied::MAX_DIGIT);
    if greatest.len() > Supplied::MAX_STATES || has_large_digit {
        return Err(SuppliedError::TooLarge);
    }
    Ok(())
}

/// Otherwise there is no automaton.
fn is_complete(greatest: &[u32], accepts: &[bool], back_to: usize) -> Result<(), SuppliedError> {
    if accepts.len() != greatest.len() || back_to >= greatest.len() {
        return Err(SuppliedError::Incomplete);
    }
    Ok(())
}

/// A walk pads numerals to one length, so a zero in front has to lead back to state 0. The word of zeros alone has
/// to be a numeral, or a longer word would mean 0 in its place.
fn leading_zeros_do_not_matter(greatest: u32, accepts: bool) -> Result<(), SuppliedError> {
    if greatest == 0 || !accepts {
        return Err(SuppliedError::LeadingZerosMatter);
    }
    Ok(())
}

/// If the numerals were finitely many, a walk would miss every larger number. With a digit above 0 in the loop,
/// greatest digits as often as one likes, and then a zero, make a numeral.
fn places_grow(repeated: &[u32]) -> Result<(), SuppliedError> {
    if repeated.iter().all(|&digit| digit == 0) {
        return Err(SuppliedError::DoesNotGrow);
    }
    Ok(())
}

impl TryFrom<Written> for Supplied {
    type Error = SuppliedError;

    fn try_from(written: Written) -> Result<Supplied, SuppliedError> {
        Supplied::new(&written.greatest, &written.accepts, written.back_to)
    }
}

impl From<Supplied> for Written {
    fn from(supplied: Supplied) -> Written {
        let states = 0..supplied.states();
        Written {
            greatest: states.clone().map(|q| supplied.greatest(q)).collect(),
            accepts: states.map(|q| supplied.accepts(q)).collect(),
            back_to: supplied.back_to.into(),
        }
    }
}
