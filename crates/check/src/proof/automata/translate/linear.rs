//! Linear forms over tracks. Their arithmetic is exact, or is refused under rule `overflow`.

use crate::error::Result;
use crate::proof::automata::error::AutomataError;
use crate::proof::automata::track::Track;
use mexcheck_language::arithmetic::Int;
use std::collections::BTreeMap;

/// A constant, plus tracks times their coefficients. Counts may stand in for the tracks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Linear<T = Track> {
    pub constant: Int,
    /// None of them is zero.
    pub coefficients: BTreeMap<T, Int>,
}

impl Linear {
    pub const ZERO: Linear = Linear::number(0);
    pub const ONE: Linear = Linear::number(1);
}

impl<T: Clone + Ord> Linear<T> {
    pub const fn number(constant: Int) -> Self {
        Linear {
            constant,
            coefficients: BTreeMap::new(),
        }
    }

    pub fn track(track: T) -> Self {
        Linear {
            constant: 0,
            coefficients: BTreeMap::from([(track, 1)]),
        }
    }

    /// The constant, if there is no track.
    pub fn as_number(&self) -> Option<Int> {
        self.coefficients.is_empty().then_some(self.constant)
    }

    /// The track, if the form is that and no more.
    pub fn as_track(&self) -> Option<T> {
        let (first, &coefficient) = self.coefficients.first_key_value()?;
        let is_alone = self.constant == 0 && self.coefficients.len() == 1;
        (is_alone && coefficient == 1).then(|| first.clone())
    }

    pub fn tracks(&self) -> Vec<T> {
        self.coefficients.keys().cloned().collect()
    }

    /// The sum of the sizes of the coefficients.
    pub fn weight(&self) -> u128 {
        let mut weight: u128 = 0;
        for coefficient in self.coefficients.values() {
            weight = weight.saturating_add(coefficient.unsigned_abs());
        }
        weight
    }

    /// The same tracks with another constant.
    pub fn with_constant(self, constant: Int) -> Self {
        Linear { constant, ..self }
    }

    pub fn plus(&self, other: &Self) -> Result<Self> {
        self.plus_multiple(1, other)
    }

    pub fn minus(&self, other: &Self) -> Result<Self> {
        self.plus_multiple(-1, other)
    }

    pub fn times(&self, factor: Int) -> Result<Self> {
        Linear::number(0).plus_multiple(factor, self)
    }

    /// This form, plus the factor times the other.
    pub fn plus_multiple(&self, factor: Int, other: &Self) -> Result<Self> {
        let mut sum = self.clone();
        sum.add_multiple(factor, other)?;
        Ok(sum)
    }

    /// The same in place, so that a long sum is not copied for each of its terms.
    pub fn add_multiple(&mut self, factor: Int, other: &Self) -> Result<()> {
        self.constant = plus_product(self.constant, factor, other.constant)?;
        for (track, &coefficient) in &other.coefficients {
            let total = self.coefficients.entry(track.clone()).or_default();
            *total = plus_product(*total, factor, coefficient)?;
            if *total == 0 {
                self.coefficients.remove(track);
            }
        }
        Ok(())
    }
}

/// Rule `overflow`: a wrapped number would make the formula say something else.
fn plus_product(start: Int, a: Int, b: Int) -> Result<Int> {
    match a
        .checked_mul(b)
        .and_then(|product| product.checked_add(start))
    {
        Some(total) => Ok(total),
        None => Err(AutomataError::LinearFormOverflows.into()),
    }
}
