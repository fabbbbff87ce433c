//! Which of the violated instances of lemmas to add.

use crate::derivation::allowance::Allowance;
use crate::derivation::clauses::Clauses;
use crate::derivation::facts::{Facts, Rule};
use crate::derivation::failure::Result;
use crate::derivation::normal_form::inequalities;
use mexcheck::proof::induction::Formula;
use std::collections::BTreeSet;

/// So many instances are added at once if they bring in no term, and so many if they do.
const MAX_WITHOUT_NEW_TERMS: usize = 6;
const MAX_WITH_NEW_TERMS: usize = 2;

/// The new instances that bring in the fewest terms. The others mostly rest on values that are equal by accident.
pub fn cheapest(
    facts: &mut Facts,
    clauses: &Clauses,
    instances: Vec<Rule>,
    allowance: &mut Allowance,
) -> Result<Vec<Rule>> {
    allowance.spend(10_000 * instances.len() as u64)?;
    let mut fewest = usize::MAX;
    let mut best = Vec::new();
    for instance in instances {
        let fact = facts.make(instance.clone())?;
        if clauses.has_fact(fact) {
            continue;
        }
        let count = count_new_terms(facts, clauses, &facts.formula(fact));
        if count < fewest {
            fewest = count;
            best.clear();
        }
        if count == fewest {
            best.push(instance);
        }
    }
    best.truncate(if fewest == 0 {
        MAX_WITHOUT_NEW_TERMS
    } else {
        MAX_WITH_NEW_TERMS
    });
    Ok(best)
}

/// The opaque atoms and the products of a formula that have no unknown yet.
fn count_new_terms(facts: &Facts, clauses: &Clauses, formula: &Formula) -> usize {
    let mut terms = BTreeSet::new();
    for atom in facts.atoms_of(formula) {
        if facts.opaque(atom).is_some() {
            terms.insert(vec![atom]);
        }
    }
    for inequality in inequalities(formula) {
        let monomials = inequality.form.coefficients().keys();
        terms.extend(monomials.filter(|monomial| monomial.len() > 1).cloned());
    }
    terms.retain(|term| !clauses.has_monomial(term));
    terms.len()
}
