//! Bounds on the factors of products that follow from several literals together.
//!
//! From `2 * q <= x + r` and `y <= q` comes `2 * y - x <= r`, which is worth multiplying if x, y and r are factors and q
//! is not.

use super::case::Case;
use crate::derivation::failure::Result;
use crate::derivation::normal_form::{linear_atoms, shifted};
use mexcheck::proof::induction::{AtomNumber, Inequality, Polynomial};
use std::collections::BTreeSet;

/// So many atoms are eliminated one after another.
const MAX_STEPS: usize = 3;
/// So many sums are kept after each step.
const MAX_SUMS: usize = 48;

/// Terms in factors and products alone that are at least 0 in the case.
pub fn bounds_on_factors(case: &Case) -> Result<BTreeSet<Polynomial>> {
    let factors: BTreeSet<AtomNumber> = case.products.iter().flatten().copied().collect();
    let is_factor = |(atom, _): &(AtomNumber, _)| factors.contains(atom);
    let mut known = Vec::new();
    for literal in &case.literals {
        known.push(literal.excess()?);
    }

    let mut found = BTreeSet::new();
    let mut open = known.clone();
    open.retain(|term| linear_atoms(term).any(|each| is_factor(&each)));
    for _ in 0..MAX_STEPS {
        let mut sums = BTreeSet::new();
        for term in &open {
            let Some((atom, coefficient)) = linear_atoms(term).find(|each| !is_factor(each)) else {
                continue;
            };
            for other in &known {
                if let Some(&opposite) = other.coefficients().get([atom].as_slice())
                    && opposite.signum() != coefficient.signum()
                {
                    let multiple = Polynomial::default().plus(opposite.abs(), term)?;
                    let sum = multiple.plus(coefficient.abs(), other)?;
                    let Inequality { form, bound } = sum.inequality();
                    if form.as_constant().is_none() {
                        sums.insert(shifted(&form, -bound)?);
                    }
                }
            }
        }
        let is_done = |sum: &Polynomial| linear_atoms(sum).all(|each| is_factor(&each));
        let done: Vec<Polynomial>;
        (done, open) = sums.into_iter().partition(is_done);
        found.extend(done.into_iter().take(MAX_SUMS));
        open.sort_by_key(|sum| sum.coefficients().len());
        open.truncate(MAX_SUMS);
    }
    Ok(found)
}
