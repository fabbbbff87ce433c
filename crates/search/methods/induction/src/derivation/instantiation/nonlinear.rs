//! Instances of the axiom `product` that a case violates.
//!
//! Where the model gives a product another value than that of its factors, something that is true of the one factor is
//! multiplied by something that is true of the other.

use super::case::Case;
use super::elimination::bounds_on_factors;
use super::generations::Generation;
use crate::derivation::allowance::Allowance;
use crate::derivation::clauses::Clauses;
use crate::derivation::facts::Rule;
use crate::derivation::failure::Result;
use crate::derivation::normal_form::shifted;
use mexcheck::proof::induction::{AtomNumber, Monomial, Polynomial};
use mexcheck_language::arithmetic::Int;
use std::collections::{BTreeMap, BTreeSet};

const MAX_AT_ONCE: usize = 8;
const SUMMAND_WORK: u64 = 80;
const LITERAL_WORK: u64 = 3000;

#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// Only the products that the solver has.
    Near,
    /// Also new products, and factors at single small values. The higher the level, the more.
    Far(Generation),
}

impl Reach {
    fn new_products(self) -> usize {
        match self {
            Reach::Near => 0,
            Reach::Far(level) => 1 + level as usize / 2,
        }
    }

    fn largest_numeral(self) -> Int {
        match self {
            Reach::Near => 1,
            Reach::Far(level) => 1 + Int::from(level),
        }
    }
}

/// A term that is at least 0 in the model.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Natural {
    /// The case does not say so, and an instance with it splits the case.
    is_guessed: bool,
    term: Polynomial,
}

/// The instances that are added first come first in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Violation {
    new_products: usize,
    guesses: usize,
    size: usize,
    factors: [Polynomial; 2],
}

pub fn violated(
    clauses: &Clauses,
    case: &Case,
    reach: Reach,
    allowance: &mut Allowance,
) -> Result<Vec<Rule>> {
    let Some(degree) = case.products.iter().map(Vec::len).max() else {
        return Ok(Vec::new());
    };
    // A product that an earlier instance has brought in may be the step to the next.
    let is_relevant = |atom: &AtomNumber| case.relevant.atoms.contains(atom);
    let mut products: Vec<&Monomial> = clauses.monomials().iter().collect();
    products.retain(|product| product.len() > 1 && product.iter().all(is_relevant));
    let mut search = Search {
        clauses,
        case,
        reach,
        degree: degree + usize::from(matches!(reach, Reach::Far(2..))),
        cofactors: BTreeMap::new(),
        consequences: BTreeSet::new(),
        work: 0,
    };
    if reach != Reach::Near {
        search.consequences = bounds_on_factors(case)?;
        search.work += LITERAL_WORK * case.literals.len() as u64;
    }
    for product in &products {
        for [factor, cofactor] in splits(product) {
            let of_factor = search.cofactors.entry(factor.clone()).or_default();
            of_factor.insert(cofactor.clone());
            search.cofactors.entry(cofactor).or_default().insert(factor);
        }
    }

    let mut best = BTreeSet::new();
    for product in &products {
        for [factor, cofactor] in splits(product) {
            if search.is_wrong(product, &factor, &cofactor) {
                best.extend(search.best_violation(&factor, &cofactor)?);
            }
        }
        allowance.spend(std::mem::take(&mut search.work))?;
    }
    let rule = |violation: Violation| Rule::Use("product".into(), violation.factors.into());
    Ok(best.into_iter().take(MAX_AT_ONCE).map(rule).collect())
}

/// The ways to take one atom out of a product.
fn splits(product: &[AtomNumber]) -> BTreeSet<[Monomial; 2]> {
    let mut found = BTreeSet::new();
    for index in 0..product.len() {
        let mut cofactor = product.to_vec();
        let factor = vec![cofactor.remove(index)];
        let mut pair = [factor, cofactor];
        pair.sort();
        found.insert(pair);
    }
    found
}

struct Search<'s> {
    clauses: &'s Clauses,
    case: &'s Case,
    reach: Reach,
    /// No new product has more factors than this.
    degree: usize,
    /// For each factor, what the case multiplies it by.
    cofactors: BTreeMap<Monomial, BTreeSet<Monomial>>,
    /// What several literals say of the factors together.
    consequences: BTreeSet<Polynomial>,
    work: u64,
}

impl Search<'_> {
    fn is_wrong(&self, product: &[AtomNumber], factor: &Monomial, cofactor: &Monomial) -> bool {
        let value = |monomial| self.clauses.monomial_value(monomial);
        match (value(factor), value(cofactor)) {
            (Some(a), Some(b)) => a.checked_mul(b) != value(product),
            _ => false,
        }
    }

    fn best_violation(
        &mut self,
        factor: &Monomial,
        cofactor: &Monomial,
    ) -> Result<Option<Violation>> {
        let lefts = self.naturals(factor, cofactor)?;
        let rights = self.naturals(cofactor, factor)?;
        let mut best: Option<Violation> = None;
        for left in &lefts {
            let conjugate = match factor == cofactor {
                true => self.conjugate(&left.term, factor)?,
                false => None,
            };
            for right in rights.iter().chain(&conjugate) {
                let Some(new_products) = self.new_products_if_violated(&left.term, &right.term)
                else {
                    continue;
                };
                let violation = Violation {
                    new_products,
                    guesses: usize::from(left.is_guessed) + usize::from(right.is_guessed),
                    size: left.term.coefficients().len() + right.term.coefficients().len(),
                    factors: [left.term.clone(), right.term.clone()],
                };
                if best.as_ref().is_none_or(|best| violation < *best) {
                    best = Some(violation);
                }
            }
        }
        Ok(best)
    }

    /// For `a + b`, whichever of `a - b` and `b - a` is at least 0. Their product compares the squares.
    fn conjugate(&self, term: &Polynomial, squared: &Monomial) -> Result<Option<Natural>> {
        let Some(&coefficient) = term.coefficients().get(squared) else {
            return Ok(None);
        };
        let conjugate = Polynomial::of(squared.clone(), 2 * coefficient)?.minus(term)?;
        let Some(value) = self.clauses.value(&conjugate) else {
            return Ok(None);
        };
        let sign = if value >= 0 { 1 } else { -1 };
        Ok(Some(Natural {
            is_guessed: true,
            term: Polynomial::default().plus(sign, &conjugate)?,
        }))
    }

    /// The factors that one is compared with: those of the same cofactor, and for a square those of the other squares.
    fn rivals(&self, factor: &Monomial, cofactor: &Monomial) -> Vec<Monomial> {
        let mut rivals = Vec::new();
        for (other, its_cofactors) in &self.cofactors {
            let are_squares = factor == cofactor && its_cofactors.contains(other);
            let is_near = its_cofactors.contains(cofactor) || are_squares;
            let is_far = matches!(self.reach, Reach::Far(3..)) && other.len() == factor.len();
            if other != factor && (is_near || is_far) {
                rivals.push(other.clone());
            }
        }
        rivals
    }

    /// What is true of a factor: the literals that have it, and how it compares with small numbers and with the other
    /// factors of the same cofactor.
    fn naturals(&mut self, factor: &Monomial, cofactor: &Monomial) -> Result<BTreeSet<Natural>> {
        let mut found = BTreeSet::new();
        let mut compared = Vec::new();
        let mut known = Vec::new();
        for literal in &self.case.literals {
            self.work += SUMMAND_WORK;
            if literal.form.coefficients().contains_key(factor) {
                known.push(literal.excess()?);
            }
        }
        let has_factor = |term: &&Polynomial| term.coefficients().contains_key(factor);
        known.extend(self.consequences.iter().filter(has_factor).cloned());
        for term in known {
            // A strict inequality is often needed only as a weak one, which leaves the cofactor out of the product.
            for term in [shifted(&term, 1)?, term] {
                found.insert(Natural {
                    is_guessed: false,
                    term,
                });
            }
        }
        let term = Polynomial::of(factor.clone(), 1)?;
        let value = self.clauses.value(&term).unwrap_or(0);
        compared.push(term.clone());
        if value.abs() <= self.reach.largest_numeral() {
            compared.push(shifted(&term, -value)?);
        }
        for rival in self.rivals(factor, cofactor) {
            let rival = Polynomial::of(rival, 1)?;
            let difference = term.clone().minus(&rival)?;
            if let Some(gap @ (-2 | 2)) = self.clauses.value(&difference) {
                compared.push(shifted(&difference, -gap)?);
            }
            compared.push(difference);
            if self.reach != Reach::Near {
                compared.push(term.clone().plus(1, &rival)?);
            }
        }
        for difference in compared {
            self.add_comparisons(&difference, &mut found)?;
        }
        Ok(found)
    }

    /// How the term compares with 0 and with the numbers next to it.
    fn add_comparisons(&mut self, term: &Polynomial, found: &mut BTreeSet<Natural>) -> Result<()> {
        let Some(value) = self.clauses.value(term) else {
            return Ok(());
        };
        for sign in [1, -1] {
            for shift in [0, -1, 1] {
                let is_telling = shift <= 0 || value.abs() <= 1;
                if sign * value + shift >= 0 && is_telling {
                    self.work += 4 * SUMMAND_WORK;
                    found.insert(Natural {
                        is_guessed: true,
                        term: Polynomial::constant(shift)?.plus(sign, term)?,
                    });
                }
            }
        }
        Ok(())
    }

    /// Absent unless the model makes the product negative, with each new product at its true value.
    fn new_products_if_violated(&mut self, left: &Polynomial, right: &Polynomial) -> Option<usize> {
        let mut sum: Int = 0;
        let mut new_products: BTreeMap<Monomial, Int> = BTreeMap::new();
        let mut product = Monomial::new();
        for (a, a_coefficient) in left.coefficients() {
            for (b, b_coefficient) in right.coefficients() {
                self.work += SUMMAND_WORK;
                product.clear();
                product.extend(a.iter().chain(b));
                product.sort_unstable();
                let coefficient = a_coefficient.checked_mul(*b_coefficient)?;
                let value = match self.clauses.monomial_value(&product) {
                    Some(value) => value,
                    None if product.len() > self.degree => return None,
                    None => {
                        *new_products.entry(product.clone()).or_default() += coefficient;
                        let factor = |monomial| self.clauses.monomial_value(monomial);
                        factor(a)?.checked_mul(factor(b)?)?
                    }
                };
                sum = sum.checked_add(value.checked_mul(coefficient)?)?;
            }
        }
        new_products.retain(|_, coefficient| *coefficient != 0);
        (sum < 0 && new_products.len() <= self.reach.new_products()).then_some(new_products.len())
    }
}
