//! A lemma in normal form, with what tells at which terms to try it.

use crate::derivation::facts::Facts;
use crate::derivation::failure::Result;
use crate::derivation::goal::UsableLemma;
use crate::derivation::normal_form::{Operator, ShiftedAtom, leaves};
use mexcheck::proof::induction::{AtomNumber, Formula, Polynomial, facts as checker};
use mexcheck_language::arithmetic::Int;
use std::collections::BTreeSet;

pub struct Pattern {
    pub name: String,
    /// It is a step towards other lemmas, and is tried late.
    pub is_minor: bool,
    /// The atom of each variable.
    pub variables: Vec<AtomNumber>,
    pub roles: Vec<Role>,
    pub formula: Formula,
}

/// Where a variable of the lemma stands, and so which terms of a goal are worth putting for it.
#[derive(Clone, Copy, Default)]
pub struct Role {
    /// An opaque operation that has the variable as an argument, if there is one.
    pub operator: Option<Operator>,
    /// The constant that is added to the variable there.
    pub shift: Int,
}

impl Pattern {
    pub fn new(facts: &mut Facts, lemma: UsableLemma) -> Result<Pattern> {
        let schema = &facts.schemas[lemma.name];
        let own_variables = facts.vars(schema.vars());
        let variables: Vec<AtomNumber> = own_variables
            .iter()
            .filter_map(Polynomial::as_atom)
            .collect();
        let formula = checker::instantiate(&mut facts.normalizer, schema, own_variables)?;
        let atoms = atoms_within_leading_quantifiers(facts, &formula)?;
        let roles = variables
            .iter()
            .map(|variable| role(facts, &atoms, *variable))
            .collect();
        Ok(Pattern {
            name: lemma.name.into(),
            is_minor: lemma.is_minor,
            variables,
            roles,
            formula,
        })
    }

    pub fn is_about_xor(&self) -> bool {
        let mut operators = self.roles.iter().map(|role| role.operator);
        operators.any(|operator| operator == Some(Operator::XOR))
    }

    /// Whether the lemma says that something exists.
    pub fn is_existential(&self) -> bool {
        matches!(self.formula, Formula::Quantified(_))
    }
}

fn atoms_within_leading_quantifiers(
    facts: &mut Facts,
    formula: &Formula,
) -> Result<BTreeSet<AtomNumber>> {
    let mut atoms = facts.atoms_of(formula);
    let mut inner = formula.clone();
    while let [Formula::Quantified(quantified)] = leaves(&inner)[..] {
        let variable = facts.var(quantified.var());
        inner = facts.normalizer.instance(quantified, variable)?;
        atoms.extend(facts.atoms_of(&inner));
    }
    Ok(atoms)
}

fn role(facts: &Facts, atoms: &BTreeSet<AtomNumber>, variable: AtomNumber) -> Role {
    for application in atoms.iter().filter_map(|atom| facts.opaque(*atom)) {
        for argument in application.arguments().iter().filter_map(ShiftedAtom::of) {
            if argument.atom == variable {
                return Role {
                    operator: Some(Operator::of(application)),
                    shift: argument.shift,
                };
            }
        }
    }
    Role::default()
}
