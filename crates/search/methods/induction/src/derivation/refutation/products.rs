//! Instances of the axiom `product` that a model violates.
//!
//! A monomial is its first atom, the factor, times its cofactor. Parameters come first, so the factor is usually one of
//! them. What is known of the cofactors, alone or against each other, is multiplied by what is known of the factor.

use super::relevant::Relevant;
use crate::derivation::allowance::Allowance;
use crate::derivation::clauses::Clauses;
use crate::derivation::facts::{Facts, Rule};
use crate::derivation::failure::Result;
use crate::derivation::normal_form::{Operator, shifted};
use mexcheck::proof::induction::{Application, AtomNumber, Monomial, Polynomial};
use mexcheck_language::arithmetic::{Binary, Int};
use std::collections::{BTreeMap, BTreeSet};

const MAX_AT_ONCE: usize = 12;
/// The signs that the two sides of a product may have.
const SIGNS: [[Int; 2]; 4] = [[1, 1], [1, -1], [-1, 1], [-1, -1]];

/// A linear form in the cofactors, and the constants to compare it with.
struct Comparison {
    form: Polynomial,
    constants: Vec<Int>,
}

/// Gives an unknown to each product in a term whose atoms have theirs.
pub fn introduce_all(clauses: &mut Clauses, term: &Polynomial) {
    for monomial in term.coefficients().keys() {
        introduce(clauses, monomial);
    }
}

/// Gives an unknown to a product, and to its cofactor.
fn introduce(clauses: &mut Clauses, monomial: &[AtomNumber]) {
    if monomial.len() <= 1 || clauses.has_monomial(monomial) {
        return;
    }
    let (factor, cofactor) = monomial.split_at(1);
    introduce(clauses, cofactor);
    let value = match (
        clauses.monomial_value(factor),
        clauses.monomial_value(cofactor),
    ) {
        (Some(a), Some(b)) => a * b,
        _ => 0,
    };
    clauses.introduce(monomial, value);
}

/// For each factor, the monomials that it multiplies.
pub fn cofactors_by_factor(clauses: &Clauses) -> BTreeMap<AtomNumber, BTreeSet<Monomial>> {
    let mut found: BTreeMap<AtomNumber, BTreeSet<Monomial>> = BTreeMap::new();
    for monomial in clauses.monomials() {
        if monomial.len() > 1 {
            let cofactors = found.entry(monomial[0]).or_default();
            cofactors.insert(monomial[1..].to_vec());
        }
    }
    found
}

/// Compares each cofactor with the constants from `-reach` to `reach`.
pub fn violated(
    facts: &Facts,
    clauses: &mut Clauses,
    relevant: &Relevant,
    reach: Int,
    allowance: &mut Allowance,
) -> Result<Vec<Rule>> {
    let mut rules = Vec::new();
    for (factor, mut cofactors) in cofactors_by_factor(clauses) {
        cofactors.retain(|cofactor| cofactor.iter().all(|atom| relevant.atoms.contains(atom)));
        for atom in compared_with_quotients(facts, relevant, factor, &cofactors) {
            introduce(clauses, &[factor, atom]);
            cofactors.insert(vec![atom]);
        }
        let comparisons = comparisons(relevant, &cofactors, reach)?;
        allowance.spend(1500 * comparisons.len() as u64)?;
        for comparison in &comparisons {
            if rules.len() < MAX_AT_ONCE {
                rules.extend(violation(clauses, factor, comparison)?);
            }
        }
    }
    Ok(rules)
}

/// Where a fact compares a quotient with one other atom, as in `y <= x div k`, the factor multiplies that atom too.
fn compared_with_quotients(
    facts: &Facts,
    relevant: &Relevant,
    factor: AtomNumber,
    cofactors: &BTreeSet<Monomial>,
) -> Vec<AtomNumber> {
    let is_quotient = |monomial: &Monomial| {
        cofactors.contains(monomial) && facts.operator(monomial[0]) == Some(Operator::DIV)
    };
    let mut atoms = Vec::new();
    for form in relevant.bounds.keys() {
        let monomials = form.coefficients();
        if monomials.len() != 2 || !monomials.keys().any(is_quotient) {
            continue;
        }
        for monomial in monomials.keys() {
            if let [atom] = monomial[..]
                && atom > factor
                && facts.operator(atom) != Some(Operator::If)
            {
                atoms.push(atom);
            }
        }
    }
    atoms
}

/// Each cofactor, each form in them that a fact bounds, and each difference of two.
fn comparisons(
    relevant: &Relevant,
    cofactors: &BTreeSet<Monomial>,
    reach: Int,
) -> Result<Vec<Comparison>> {
    let mut near_zero = vec![0];
    for distance in 1..=reach {
        near_zero.extend([distance, -distance]);
    }
    let with_near_zero = |form| Comparison {
        form,
        constants: near_zero.clone(),
    };

    let mut terms = Vec::new();
    for cofactor in cofactors {
        terms.push(Polynomial::of(cofactor.clone(), 1)?);
    }
    let mut comparisons: Vec<Comparison> = terms.iter().cloned().map(with_near_zero).collect();
    for (form, bounds) in &relevant.bounds {
        let mut monomials = form.coefficients().keys();
        if monomials.all(|monomial| cofactors.contains(monomial)) {
            let near_bounds = bounds
                .iter()
                .flat_map(|&bound| [bound, bound - 1, bound + 1]);
            comparisons.push(Comparison {
                form: form.clone(),
                constants: near_bounds.collect(),
            });
        }
    }
    for (index, first) in terms.iter().enumerate() {
        for second in &terms[..index] {
            comparisons.push(with_near_zero(first.clone().minus(second)?));
        }
    }
    Ok(comparisons)
}

/// An instance about `(factor - least) * (form - constant)`, if the model gives that product the wrong sign.
fn violation(
    clauses: &Clauses,
    factor: AtomNumber,
    Comparison { form, constants }: &Comparison,
) -> Result<Option<Rule>> {
    let factor_term = Polynomial::atom(factor);
    let (Some(factor_value), Some(form_value), Some(product)) = (
        clauses.value(&factor_term),
        clauses.value(form),
        clauses.value(&factor_term.times(form)?),
    ) else {
        return Ok(None);
    };
    if product == factor_value * form_value {
        return Ok(None);
    }
    let least = clauses.lower_bound(factor).unwrap_or(0);
    for &constant in constants {
        let multiplied_out =
            product - least * form_value - constant * factor_value + least * constant;
        for signs @ [left_sign, right_sign] in SIGNS {
            if left_sign * (factor_value - least) >= 0
                && right_sign * (form_value - constant) >= 0
                && left_sign * right_sign * multiplied_out < 0
            {
                let left = shifted(&factor_term, -least)?;
                let right = shifted(form, -constant)?;
                return Ok(Some(product_axiom(signs, &left, &right)?));
            }
        }
    }
    Ok(None)
}

/// Multiplies an equation such as `k = 2 * (k div 2)` by each cofactor, so that `k * q` is seen to be even.
pub fn residues(facts: &Facts, clauses: &Clauses, relevant: &Relevant) -> Result<Vec<Rule>> {
    let mut rules = Vec::new();
    for (factor, cofactors) in cofactors_by_factor(clauses) {
        for &atom in &relevant.atoms {
            let Some(remainder) = remainder_of_factor(facts, factor, atom)? else {
                continue;
            };
            let zero = shifted(&remainder, -clauses.value(&remainder).unwrap_or(0))?;
            for cofactor in &cofactors {
                let cofactor = Polynomial::of(cofactor.clone(), 1)?;
                for signs in SIGNS {
                    rules.push(product_axiom(signs, &zero, &cofactor)?);
                }
            }
        }
    }
    Ok(rules)
}

/// The remainder, if the atom is the quotient of the factor by a constant.
fn remainder_of_factor(
    facts: &Facts,
    factor: AtomNumber,
    atom: AtomNumber,
) -> Result<Option<Polynomial>> {
    if let Some(Application::Binary(Binary::Div, [dividend, divisor])) = facts.application(atom)
        && dividend.as_atom() == Some(factor)
        && let Some(divisor) = divisor.as_constant()
    {
        return Ok(Some(
            dividend.clone().plus(-divisor, &Polynomial::atom(atom))?,
        ));
    }
    Ok(None)
}

fn product_axiom(
    [left_sign, right_sign]: [Int; 2],
    left: &Polynomial,
    right: &Polynomial,
) -> Result<Rule> {
    let left = Polynomial::default().plus(left_sign, left)?;
    let right = Polynomial::default().plus(right_sign, right)?;
    Ok(Rule::Use("product".into(), vec![left, right]))
}
