//! The part of a model that matters.
//!
//! One true part satisfies an `or`. The atoms of its other parts could have any values, so it is no use correcting
//! them.

use crate::derivation::clauses::Clauses;
use crate::derivation::facts::{FactId, Facts};
use crate::derivation::failure::Result;
use crate::derivation::normal_form::{outer_atoms, shifted};
use mexcheck::proof::induction::{Application, AtomNumber, Formula, Inequality, Polynomial};
use mexcheck_language::arithmetic::{Binary, Int};
use std::collections::{BTreeMap, BTreeSet};

/// How much of an `or` counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    OneTruePart,
    /// For when the parts that matter have turned out right.
    AllParts,
}

#[derive(Clone)]
pub struct Relevant {
    pub extent: Extent,
    pub atoms: BTreeSet<AtomNumber>,
    /// The forms that are bounded, with those bounds.
    pub bounds: BTreeMap<Polynomial, BTreeSet<Int>>,
}

impl Relevant {
    pub fn nothing(extent: Extent) -> Relevant {
        Relevant {
            extent,
            atoms: BTreeSet::new(),
            bounds: BTreeMap::new(),
        }
    }

    /// What makes these facts true in the model.
    pub fn of(
        facts: &Facts,
        clauses: &Clauses,
        assertions: &[FactId],
        extent: Extent,
    ) -> Result<Relevant> {
        let mut relevant = Relevant::nothing(extent);
        for &fact in assertions {
            relevant.add_formula(facts, clauses, &facts.formula(fact))?;
        }
        Ok(relevant)
    }

    fn add_formula(&mut self, facts: &Facts, clauses: &Clauses, formula: &Formula) -> Result<()> {
        match formula {
            Formula::AtLeast { form, bound } => {
                self.add_bound(Polynomial::clone(form), *bound);
                self.add_term(facts, form)?;
            }
            Formula::Or(parts) if self.extent == Extent::OneTruePart => {
                if let Some(part) = parts.iter().find(|part| clauses.violated(part).is_none()) {
                    self.add_formula(facts, clauses, part)?;
                }
            }
            Formula::And(parts) | Formula::Or(parts) => {
                for part in parts {
                    self.add_formula(facts, clauses, part)?;
                }
            }
            Formula::Quantified(_) => {}
        }
        Ok(())
    }

    pub fn add_bound(&mut self, form: Polynomial, bound: Int) {
        self.bounds.entry(form).or_default().insert(bound);
    }

    fn add_term(&mut self, facts: &Facts, term: &Polynomial) -> Result<()> {
        for atom in outer_atoms(term) {
            if !self.atoms.insert(atom) {
                continue;
            }
            let Some(application) = facts.application(atom) else {
                continue;
            };
            for compared in compared_with_zero(atom, application)? {
                let Inequality { form, bound } = compared.inequality();
                self.add_bound(form, bound);
            }
            for argument in application.arguments() {
                self.add_term(facts, argument)?;
            }
        }
        Ok(())
    }
}

/// The terms whose sign a linear definition of the atom speaks of.
fn compared_with_zero(atom: AtomNumber, application: &Application) -> Result<Vec<Polynomial>> {
    match application {
        Application::If([test, ..]) => Ok(vec![test.clone()]),
        Application::Binary(Binary::Div, [dividend, divisor]) => {
            let Some(divisor) = divisor.as_constant() else {
                return Ok(Vec::new());
            };
            let remainder = dividend.clone().plus(-divisor, &Polynomial::atom(atom))?;
            Ok(vec![shifted(&remainder, 1 - divisor)?, remainder])
        }
        _ => Ok(Vec::new()),
    }
}
