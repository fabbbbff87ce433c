//! Multiplies the equations of a case through: where it has `a = b + c` and the product `a * d`, it gets
//! `a * d = b * d + c * d`. The step of an induction about an identity needs little else.

use super::case::Case;
use crate::derivation::clauses::Clauses;
use crate::derivation::facts::{Facts, Rule};
use crate::derivation::failure::Result;
use crate::derivation::normal_form::linear_atoms;
use mexcheck::proof::induction::{AtomNumber, Polynomial};
use mexcheck_language::arithmetic::Int;
use std::collections::BTreeSet;

const MAX_AT_ONCE: usize = 16;

/// Instances of the axiom `product` for the multiples that the model does not make 0.
pub fn multiplied(facts: &Facts, clauses: &Clauses, case: &Case) -> Result<Vec<Rule>> {
    let mut rules = Vec::new();
    if case.products.is_empty() {
        return Ok(rules);
    }
    let zero = Polynomial::default();
    let mut tight = BTreeSet::new();
    for literal in &case.literals {
        if literal.generation.is_some() && clauses.value(&literal.form) == Some(literal.bound) {
            tight.insert(case.without_ifs(facts, &literal.excess()?)?);
        }
    }
    for term in &tight {
        let opposite = zero.clone().minus(term)?;
        if *term >= opposite || !tight.contains(&opposite) {
            continue;
        }
        for cofactor in cofactors(term, case)? {
            let (Ok(multiple), Some(value)) = (term.times(&cofactor), clauses.value(&cofactor))
            else {
                continue;
            };
            if rules.len() < MAX_AT_ONCE && clauses.value(&multiple) != Some(0) {
                let sign: Int = if value >= 0 { 1 } else { -1 };
                let natural = zero.clone().plus(sign, &cofactor)?;
                for side in [term, &opposite] {
                    rules.push(Rule::Use(
                        "product".into(),
                        vec![side.clone(), natural.clone()],
                    ));
                }
            }
        }
    }
    rules.retain(|rule| !facts.has_tried(rule));
    Ok(rules)
}

/// What the case multiplies the atoms of a term by.
fn cofactors(term: &Polynomial, case: &Case) -> Result<BTreeSet<Polynomial>> {
    let mut found = BTreeSet::new();
    for (atom, _) in linear_atoms(term) {
        for product in &case.products {
            if let Some(place) = product.iter().position(|other| *other == atom) {
                let mut cofactor: Vec<AtomNumber> = product.clone();
                cofactor.remove(place);
                found.insert(Polynomial::of(cofactor, 1)?);
            }
        }
    }
    Ok(found)
}
