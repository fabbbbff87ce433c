//! Thins out the terms of a goal that has many `min`s and `max`s.
//!
//! Where the goal puts its variables in order, most of those always take the same branch. They would crowd out the other
//! terms, and a witness made of them would bring all their cases into every term that it is put in.

use super::MAX_PAIRED;
use crate::derivation::facts::Facts;
use crate::derivation::failure::Result;
use crate::derivation::normal_form::Operator;
use crate::derivation::sample::{Sample, SampleEvaluator};
use mexcheck::proof::induction::{Application, AtomNumber, Polynomial};
use mexcheck_language::arithmetic::Int;
use std::collections::{BTreeMap, BTreeSet};

/// Up to so many terms stay as they are, unless more than so many of them are `if`s.
const CROWD: usize = 2 * MAX_PAIRED;
const FEW_IFS: usize = 4;

/// For some `if`s, the branch that has their value at all samples.
pub struct Branches(BTreeMap<AtomNumber, Polynomial>);

pub fn is_needed(terms: &[Polynomial], facts: &Facts) -> bool {
    let is_if = |term: &&Polynomial| facts.operator_of_term(term) == Some(Operator::If);
    terms.len() > CROWD || terms.iter().filter(is_if).count() > FEW_IFS
}

fn values(
    term: &Polynomial,
    evaluator: &mut SampleEvaluator,
    samples: &[Sample],
) -> Result<Vec<Option<Int>>> {
    evaluator.spend(100 * samples.len() as u64)?;
    Ok(samples.iter().map(|at| evaluator.term(term, at)).collect())
}

/// The terms without those that agree with an earlier one at all samples.
pub fn distinct(
    terms: Vec<Polynomial>,
    evaluator: &mut SampleEvaluator,
    samples: &[Sample],
) -> Result<Vec<Polynomial>> {
    let mut seen = BTreeSet::new();
    let mut distinct = Vec::new();
    for term in terms {
        if seen.insert(values(&term, evaluator, samples)?) {
            distinct.push(term);
        }
    }
    Ok(distinct)
}

impl Branches {
    /// For the `if`s within these terms.
    pub fn within(
        terms: &[Polynomial],
        facts: &Facts,
        evaluator: &mut SampleEvaluator,
        samples: &[Sample],
    ) -> Result<Branches> {
        let mut atoms = BTreeSet::new();
        for term in terms {
            facts.gather_atoms(term, &mut atoms);
        }
        let mut branches = BTreeMap::new();
        for atom in atoms {
            let Some(Application::If([_, yes, no])) = facts.application(atom) else {
                continue;
            };
            let wanted = values(&Polynomial::atom(atom), evaluator, samples)?;
            for branch in [yes, no] {
                if values(branch, evaluator, samples)? == wanted {
                    branches.insert(atom, branch.clone());
                    break;
                }
            }
        }
        Ok(Branches(branches))
    }

    /// The term with those branches for their `if`s. That needs no proof, since any term may be tried as a witness.
    pub fn taken_in(&self, term: &Polynomial, facts: &mut Facts) -> Result<Polynomial> {
        let mut sum = Polynomial::default();
        for (monomial, &coefficient) in term.coefficients() {
            let mut product = Polynomial::constant(coefficient)?;
            for &atom in monomial {
                product = product.times(&self.taken_in_atom(atom, facts)?)?;
            }
            sum = sum.plus(1, &product)?;
        }
        Ok(sum)
    }

    fn taken_in_atom(&self, atom: AtomNumber, facts: &mut Facts) -> Result<Polynomial> {
        if let Some(branch) = self.0.get(&atom) {
            return self.taken_in(branch, facts);
        }
        match facts.shared_application(atom).as_deref() {
            Some(Application::Binary(op, [a, b])) => {
                let (a, b) = (self.taken_in(a, facts)?, self.taken_in(b, facts)?);
                facts.apply(*op, &a, &b)
            }
            _ => Ok(Polynomial::atom(atom)),
        }
    }
}
