//! The box of tuples that `table` and `plot` go through.

use super::error::{RequestError, Result};
use super::rules::Rules;
use super::sweep::{NamedValues, given_for};
use mexcheck_language::arithmetic::Int;

/// The most tuples that a command goes through.
pub(super) const MAX_TUPLES: u128 = 5_000_000;
/// A walk through many tuples reports its progress once in so many.
pub(super) const BETWEEN_REPORTS: usize = 256;

#[derive(Clone, Debug)]
pub struct Window {
    /// Each coordinate that has no slice runs from 0 to this.
    pub up_to: Int,
    /// The only values of some coordinates.
    pub slices: Vec<NamedValues>,
}

/// The values that one coordinate takes.
#[derive(Clone)]
pub(super) enum Side {
    UpTo(Int),
    Listed(Vec<Int>),
}

impl Window {
    /// One for each coordinate of the game.
    pub(super) fn sides(&self, rules: &Rules) -> Result<Vec<Side>> {
        let coordinates = rules.coordinates();
        for NamedValues { name, .. } in &self.slices {
            if !coordinates.contains(name) {
                return Err(RequestError::UnknownCoordinate {
                    path: rules.game.path.clone(),
                    name: name.clone(),
                    coordinates,
                }
                .into());
            }
        }
        let mut sides = Vec::new();
        for name in &coordinates {
            let values = given_for(name, &self.slices);
            sides.push(if values.is_empty() {
                Side::UpTo(self.up_to)
            } else {
                Side::Listed(values)
            });
        }
        Ok(sides)
    }
}

impl Side {
    pub(super) fn is_listed(&self) -> bool {
        matches!(self, Side::Listed(_))
    }

    fn len(&self) -> u128 {
        match self {
            Side::UpTo(last) => last.unsigned_abs() + 1,
            Side::Listed(values) => values.len() as u128,
        }
    }

    fn get(&self, index: u128) -> Int {
        match self {
            Side::UpTo(_) => index as Int,
            Side::Listed(values) => values[index as usize],
        }
    }
}

/// The number of tuples, as far as it can be counted.
pub(super) fn size(sides: &[Side]) -> u128 {
    sides.iter().map(Side::len).fold(1, u128::saturating_mul)
}

/// The number of combinations of the listed values.
pub(super) fn listed_size(sides: &[Side]) -> u128 {
    let listed = sides.iter().filter(|side| side.is_listed());
    listed.map(Side::len).fold(1, u128::saturating_mul)
}

/// In lexicographic order. With no side there is one tuple, which is empty.
pub(super) fn tuples(sides: &[Side]) -> impl Iterator<Item = Vec<Int>> {
    (0..size(sides)).map(move |mut index| {
        let mut tuple = vec![0; sides.len()];
        for (coordinate, side) in tuple.iter_mut().zip(sides).rev() {
            *coordinate = side.get(index % side.len());
            index /= side.len();
        }
        tuple
    })
}
