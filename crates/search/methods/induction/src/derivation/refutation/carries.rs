//! The arithmetic of congruences modulo a parameter.
//!
//! Where the dividends of some quotients by one divisor cancel, the quotients cancel but for a small carry:
//! `(a + b) div m - a div m - b div m` is 0 or 1. Once the product of the divisor with that carry is right, all that is
//! said of the remainders is linear.

use super::relevant::Relevant;
use crate::derivation::clauses::Clauses;
use crate::derivation::facts::{Facts, Rule};
use crate::derivation::failure::Result;
use crate::derivation::normal_form::shifted;
use mexcheck::proof::induction::{Application, Monomial, Polynomial};
use mexcheck_language::arithmetic::{Binary, Int};
use std::collections::BTreeMap;

/// The values that a carry is compared with, in this order.
const CARRIES: [Int; 9] = [0, 1, -1, 2, -2, 3, -3, 4, -4];
/// The branches of `if`s are followed to this depth.
const MAX_DEPTH: usize = 8;

/// `quotient` is `dividend` divided by the divisor, but for a small number.
#[derive(Clone)]
struct Ratio {
    dividend: Polynomial,
    quotient: Polynomial,
}

/// The instances of the axiom `product`, about a divisor and a carry, that the model violates.
pub fn violated(facts: &Facts, clauses: &Clauses, relevant: &Relevant) -> Result<Vec<Rule>> {
    let mut by_divisor: BTreeMap<&Polynomial, Vec<Ratio>> = BTreeMap::new();
    for &atom in &relevant.atoms {
        if let Some(Application::Binary(Binary::Div, [dividend, divisor])) = facts.opaque(atom) {
            let ratio = Ratio {
                dividend: in_this_model(dividend, facts, clauses, MAX_DEPTH)?,
                quotient: Polynomial::atom(atom),
            };
            let ratios = by_divisor.entry(divisor).or_default();
            ratios.push(without_multiples(ratio, divisor)?);
        }
    }
    let mut rules = Vec::new();
    for (divisor, ratios) in by_divisor {
        for carry in carries(ratios)? {
            rules.extend(violation(divisor, &carry, clauses)?);
        }
    }
    Ok(rules)
}

/// The term with each `if` among its summands replaced by the branch that the model takes.
fn in_this_model(
    term: &Polynomial,
    facts: &Facts,
    clauses: &Clauses,
    depth: usize,
) -> Result<Polynomial> {
    let mut sum = Polynomial::default();
    for (monomial, &coefficient) in term.coefficients() {
        let mut summand = Polynomial::of(monomial.clone(), 1)?;
        if let ([atom], 1..) = (&monomial[..], depth)
            && let Some(Application::If([test, yes, no])) = facts.application(*atom)
            && let Some(test) = clauses.value(test)
        {
            let branch = if test >= 0 { yes } else { no };
            summand = in_this_model(branch, facts, clauses, depth - 1)?;
        }
        sum = sum.plus(coefficient, &summand)?;
    }
    Ok(sum)
}

/// Takes the multiples of the divisor out of the dividend, and their factors out of the quotient.
fn without_multiples(mut ratio: Ratio, divisor: &Polynomial) -> Result<Ratio> {
    let monomials = divisor.coefficients().iter();
    let Some((leading, &factor)) = monomials.max_by_key(|(monomial, _)| monomial.len()) else {
        return Ok(ratio);
    };
    for (monomial, &coefficient) in ratio.dividend.clone().coefficients() {
        if let Some(cofactor) = cofactor(monomial, leading)
            && coefficient % factor == 0
        {
            let multiple = Polynomial::of(cofactor, coefficient / factor)?;
            ratio.dividend = ratio.dividend.minus(&multiple.times(divisor)?)?;
            ratio.quotient = ratio.quotient.minus(&multiple)?;
        }
    }
    Ok(ratio)
}

fn cofactor(product: &Monomial, factor: &Monomial) -> Option<Monomial> {
    let mut rest = product.clone();
    for atom in factor {
        rest.remove(rest.iter().position(|other| other == atom)?);
    }
    Some(rest)
}

/// The combinations of the quotients in which only a constant is left of the dividends, by Gaussian elimination.
fn carries(ratios: Vec<Ratio>) -> Result<Vec<Polynomial>> {
    let mut pivots: Vec<(Monomial, Ratio)> = Vec::new();
    let mut found = Vec::new();
    for mut ratio in ratios {
        for (monomial, pivot) in &pivots {
            let sign = pivot.dividend.coefficients()[monomial];
            if let Some(&coefficient) = ratio.dividend.coefficients().get(monomial) {
                ratio.dividend = ratio.dividend.plus(-sign * coefficient, &pivot.dividend)?;
                ratio.quotient = ratio.quotient.plus(-sign * coefficient, &pivot.quotient)?;
            }
        }
        let mut summands = ratio.dividend.coefficients().iter();
        let unit = summands.find(|(monomial, factor)| !monomial.is_empty() && factor.abs() == 1);
        match unit {
            Some((monomial, _)) => pivots.push((monomial.clone(), ratio)),
            None if ratio.dividend.as_constant().is_some() => found.push(ratio.quotient),
            None => {}
        }
    }
    Ok(found)
}

/// An instance about `divisor * (carry - constant)`, if the model gives that product the wrong sign.
fn violation(divisor: &Polynomial, carry: &Polynomial, clauses: &Clauses) -> Result<Option<Rule>> {
    let (Some(divisor_value @ 0..), Some(value), Some(product)) = (
        clauses.value(divisor),
        clauses.value(carry),
        clauses.value(&divisor.times(carry)?),
    ) else {
        return Ok(None);
    };
    // The bound that is nearest to the model's value says the most.
    let mut constants = CARRIES;
    constants.sort_by_key(|constant| value.abs_diff(*constant));
    for constant in constants {
        for sign in [1, -1] {
            if sign * (value - constant) >= 0 && sign * (product - constant * divisor_value) < 0 {
                let distance = Polynomial::default().plus(sign, &shifted(carry, -constant)?)?;
                let factors = vec![divisor.clone(), distance];
                return Ok(Some(Rule::Use("product".into(), factors)));
            }
        }
    }
    Ok(None)
}
