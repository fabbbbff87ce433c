//! Instances of the rule `congruence` that a model violates: equal arguments have to give equal values.

use super::relevant::Relevant;
use crate::derivation::clauses::Clauses;
use crate::derivation::facts::{Facts, Rule};
use crate::derivation::failure::Result;
use crate::derivation::normal_form::Operator;
use mexcheck::proof::induction::{Application, Polynomial};
use mexcheck_language::arithmetic::Int;
use std::collections::BTreeMap;

/// An opaque atom, with what the model says of it.
struct ValuedAtom<'f> {
    application: &'f Application,
    arguments: Vec<Int>,
    value: Int,
}

fn valued_atoms<'f>(
    facts: &'f Facts,
    clauses: &Clauses,
    relevant: &Relevant,
) -> Vec<ValuedAtom<'f>> {
    let mut atoms = Vec::new();
    for &atom in &relevant.atoms {
        if let Some(application) = facts.opaque(atom)
            && let Some(arguments) = clauses.values(application.arguments())
            && let Some(value) = clauses.monomial_value(&[atom])
        {
            atoms.push(ValuedAtom {
                application,
                arguments,
                value,
            });
        }
    }
    atoms
}

/// Compares each atom with the first that has the same operator and, in the model, the same arguments.
pub fn between_atoms(facts: &Facts, clauses: &Clauses, relevant: &Relevant) -> Vec<Rule> {
    let atoms = valued_atoms(facts, clauses, relevant);
    let mut firsts = BTreeMap::new();
    let mut rules = Vec::new();
    for atom in &atoms {
        let key = (Operator::of(atom.application), &atom.arguments);
        let first = *firsts.entry(key).or_insert(atom);
        if first.value != atom.value {
            let others = first.application.arguments().to_vec();
            rules.push(Rule::Congruence(atom.application.clone(), others));
        }
    }
    rules
}

/// Corrects atoms whose arguments are small in the model. Recursive definitions end at 0 or 1.
pub fn with_numerals(
    facts: &Facts,
    clauses: &Clauses,
    relevant: &Relevant,
    largest: Int,
) -> Result<Vec<Rule>> {
    let mut rules = Vec::new();
    for atom in valued_atoms(facts, clauses, relevant) {
        if !atom
            .arguments
            .iter()
            .all(|value| (0..=largest).contains(value))
        {
            continue;
        }
        let true_value = facts.true_value(Operator::of(atom.application), &atom.arguments);
        if true_value.is_some_and(|value| value != atom.value) {
            let mut numerals = Vec::new();
            for value in atom.arguments {
                numerals.push(Polynomial::constant(value)?);
            }
            rules.push(Rule::Congruence(atom.application.clone(), numerals));
        }
    }
    Ok(rules)
}
