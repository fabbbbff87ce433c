//! Polynomials with integer coefficients over numbered atoms, and inequalities between them.

use super::*;
use crate::arithmetic::gcd;

const MAX_MONOMIALS: usize = 256;
const MAX_DEGREE: usize = 8;
/// No coefficient reaches this, so one can be negated or raised by 1 unchecked.
const MAX_COEFFICIENT: u128 = 1 << 126;

/// A product of atoms, in increasing order. The empty one is 1.
pub type Monomial = Vec<usize>;

/// The coefficients that are not zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Polynomial(BTreeMap<Monomial, Int>);

impl Polynomial {
    pub fn of(monomial: Monomial, coefficient: Int) -> Result<Polynomial> {
        Polynomial::default().with(monomial, Some(coefficient))
    }

    pub fn terms(&self) -> &BTreeMap<Monomial, Int> {
        &self.0
    }

    /// The value, if there is no atom.
    pub fn constant(&self) -> Option<Int> {
        self.0
            .keys()
            .all(Vec::is_empty)
            .then(|| self.0.values().sum())
    }

    fn with(mut self, monomial: Monomial, coefficient: Option<Int>) -> Result<Polynomial> {
        let sum = coefficient.and_then(|c| c.checked_add(self.0.remove(&monomial).unwrap_or(0)));
        let Some(sum) = sum.filter(|sum| sum.unsigned_abs() < MAX_COEFFICIENT) else {
            reject!("overflow", "a coefficient reaches 2^126");
        };
        ensure!(
            monomial.len() <= MAX_DEGREE,
            "size-limit",
            "a polynomial has a degree above {MAX_DEGREE}"
        );
        self.0.extend((sum != 0).then_some((monomial, sum)));
        ensure!(
            self.0.len() <= MAX_MONOMIALS,
            "size-limit",
            "a polynomial has over {MAX_MONOMIALS} monomials"
        );
        Ok(self)
    }

    /// `self + factor * other`.
    pub fn plus(self, factor: Int, other: &Polynomial) -> Result<Polynomial> {
        other.0.iter().try_fold(self, |sum, (monomial, c)| {
            sum.with(monomial.clone(), c.checked_mul(factor))
        })
    }

    pub fn times(&self, other: &Polynomial) -> Result<Polynomial> {
        let mut pairs = self
            .0
            .iter()
            .flat_map(|left| other.0.iter().map(move |right| (left, right)));
        pairs.try_fold(Polynomial::default(), |sum, ((left, a), (right, b))| {
            let mut monomial = [&left[..], right].concat();
            monomial.sort_unstable();
            sum.with(monomial, a.checked_mul(*b))
        })
    }

    /// A polynomial that is at least 0 just where this one is not.
    pub fn opposite(&self) -> Result<Polynomial> {
        Polynomial::of(vec![], -1)?.plus(-1, self)
    }

    /// `self >= 0` as `form >= bound`, where the form has no constant and no common factor. Since the form's value is
    /// an integer, the bound is rounded up.
    pub fn inequality(mut self) -> (Polynomial, Int) {
        let constant = self.0.remove(&vec![]).unwrap_or(0);
        let divisor = self
            .0
            .values()
            .fold(0, |divisor, c| gcd(c.abs(), divisor))
            .max(1);
        self.0.values_mut().for_each(|c| *c /= divisor);
        (self, -constant.div_euclid(divisor))
    }
}
