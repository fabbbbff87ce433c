//! Polynomials with integer coefficients over numbered atoms. Their arithmetic is exact, or is refused.

use super::error::InductionError;
use crate::error::Result;
use mexcheck_language::arithmetic::{Int, gcd};
use std::collections::BTreeMap;

const MAX_MONOMIALS: usize = 256;
const MAX_DEGREE: usize = 8;
/// A coefficient has at most so many bits, so it can be negated or raised by 1 without overflow.
const COEFFICIENT_BITS: u32 = 126;

/// Atoms are numbered from 0, in the order in which a derivation meets them.
pub type AtomNumber = usize;

/// A product of atoms, in increasing order. The empty one is 1.
pub type Monomial = Vec<AtomNumber>;

/// A sum of multiples of monomials. No coefficient is 0, so equal polynomials are stored alike.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Polynomial(BTreeMap<Monomial, Int>);

/// `form >= bound`, where the form has no constant term, and its coefficients have no common factor.
#[derive(Clone, Debug)]
pub struct Inequality {
    pub form: Polynomial,
    pub bound: Int,
}

impl Polynomial {
    /// A multiple of one monomial.
    pub fn of(monomial: Monomial, coefficient: Int) -> Result<Polynomial> {
        let mut polynomial = Polynomial::default();
        polynomial.add_monomial(monomial, coefficient)?;
        Ok(polynomial)
    }

    pub fn constant(value: Int) -> Result<Polynomial> {
        Polynomial::of(Monomial::new(), value)
    }

    pub fn atom(number: AtomNumber) -> Polynomial {
        let mut coefficients = BTreeMap::new();
        coefficients.insert(vec![number], 1);
        Polynomial(coefficients)
    }

    /// The coefficients that are not 0.
    pub fn coefficients(&self) -> &BTreeMap<Monomial, Int> {
        &self.0
    }

    /// The value, if there is no atom.
    pub fn as_constant(&self) -> Option<Int> {
        let mut value = 0;
        for (monomial, coefficient) in &self.0 {
            if !monomial.is_empty() {
                return None;
            }
            value = *coefficient;
        }
        Some(value)
    }

    /// The atom, if the polynomial is one atom with coefficient 1.
    pub fn as_atom(&self) -> Option<AtomNumber> {
        if self.0.len() != 1 {
            return None;
        }
        let (monomial, coefficient) = self.0.first_key_value()?;
        match monomial[..] {
            [number] if *coefficient == 1 => Some(number),
            _ => None,
        }
    }

    /// `self + factor * other`.
    pub fn plus(mut self, factor: Int, other: &Polynomial) -> Result<Polynomial> {
        for (monomial, coefficient) in &other.0 {
            let multiple = no_overflow(coefficient.checked_mul(factor))?;
            self.add_monomial(monomial.clone(), multiple)?;
        }
        Ok(self)
    }

    pub fn minus(self, other: &Polynomial) -> Result<Polynomial> {
        self.plus(-1, other)
    }

    pub fn times(&self, other: &Polynomial) -> Result<Polynomial> {
        let mut product = Polynomial::default();
        for (left, left_coefficient) in &self.0 {
            for (right, right_coefficient) in &other.0 {
                let mut monomial = [left.as_slice(), right].concat();
                monomial.sort_unstable();
                let coefficient = no_overflow(left_coefficient.checked_mul(*right_coefficient))?;
                product.add_monomial(monomial, coefficient)?;
            }
        }
        Ok(product)
    }

    /// `-1 - self`, which on integers is at least 0 just where this polynomial is not.
    pub fn opposite(&self) -> Result<Polynomial> {
        Polynomial::constant(-1)?.minus(self)
    }

    /// `self >= 0`, divided by the common factor. The form's value is an integer, so the bound is rounded up.
    pub fn inequality(mut self) -> Inequality {
        let constant = self.0.remove(&Monomial::new()).unwrap_or(0);
        let divisor = self.common_factor();
        for coefficient in self.0.values_mut() {
            *coefficient /= divisor;
        }
        Inequality {
            form: self,
            bound: -constant.div_euclid(divisor),
        }
    }

    /// The greatest common divisor of the coefficients, or 1 if there are none.
    fn common_factor(&self) -> Int {
        let mut divisor = 0;
        for coefficient in self.0.values() {
            divisor = gcd(coefficient.abs(), divisor);
        }
        divisor.max(1)
    }

    /// Sums and products grow only through this function, so they stay within the limits.
    fn add_monomial(&mut self, monomial: Monomial, coefficient: Int) -> Result<()> {
        let present = self.0.remove(&monomial).unwrap_or(0);
        let sum = no_overflow(present.checked_add(coefficient))?;
        if sum.unsigned_abs() >= 1 << COEFFICIENT_BITS {
            return Err(LARGE_COEFFICIENT.into());
        }
        if monomial.len() > MAX_DEGREE {
            return Err(InductionError::HighDegree { limit: MAX_DEGREE }.into());
        }
        if sum != 0 {
            self.0.insert(monomial, sum);
        }
        if self.0.len() > MAX_MONOMIALS {
            return Err(InductionError::ManyMonomials {
                limit: MAX_MONOMIALS,
            }
            .into());
        }
        Ok(())
    }
}

const LARGE_COEFFICIENT: InductionError = InductionError::LargeCoefficient {
    bits: COEFFICIENT_BITS,
};

/// Refuses a sum or product of coefficients that has overflowed.
fn no_overflow(checked: Option<Int>) -> Result<Int> {
    checked.ok_or_else(|| LARGE_COEFFICIENT.into())
}
