//! The part of a model that matters.
//!
//! One true part satisfies an `or`. The atoms of its other parts could have any values, so it is no use correcting
//! them.

use crate::facts::{AtomId, Facts, of_atom, shifted};
use crate::failure::Result;
use crate::ground::Ground;
use mexcheck_language::arithmetic::Int;
use mexcheck::induction::normal::Formula;
use mexcheck::induction::polynomial::Polynomial;
use mexcheck::language::Op;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Focus {
    /// Whether all parts count, after the ones that matter have turned out right.
    pub whole: bool,
    pub atoms: BTreeSet<AtomId>,
    /// The forms that are bounded, with those bounds.
    pub bounds: BTreeMap<Polynomial, BTreeSet<Int>>,
}

impl Focus {
    /// Takes in what makes a formula true in the model.
    pub fn add(&mut self, facts: &Facts, ground: &Ground, formula: &Formula) -> Result<()> {
        let parts = match formula {
            Formula::AtLeast(form, bound) => {
                self.bounds
                    .entry(Polynomial::clone(form))
                    .or_default()
                    .insert(*bound);
                return self.add_term(facts, form);
            }
            Formula::Or(parts) if !self.whole => parts
                .iter()
                .find(|part| ground.violated(part).is_none())
                .into_iter()
                .collect(),
            Formula::And(parts) | Formula::Or(parts) => parts.iter().collect(),
            Formula::Quantified(_) => Vec::new(),
        };
        parts
            .into_iter()
            .try_for_each(|part| self.add(facts, ground, part))
    }

    fn add_term(&mut self, facts: &Facts, term: &Polynomial) -> Result<()> {
        for &atom in term.terms().keys().flatten() {
            let Some((op, args)) = self
                .atoms
                .insert(atom)
                .then(|| facts.application(atom))
                .flatten()
            else {
                continue;
            };
            // The inequalities in the atom's definition.
            let defining = match (op, args[args.len() - 1].constant()) {
                (Op::If, _) => vec![args[0].clone()],
                (Op::Div, Some(divisor)) => {
                    let remainder = args[0].clone().plus(-divisor, &of_atom(atom)?)?;
                    vec![shifted(&remainder, 1 - divisor)?, remainder]
                }
                _ => vec![],
            };
            for (form, bound) in defining.into_iter().map(Polynomial::inequality) {
                self.bounds.entry(form).or_default().insert(bound);
            }
            args.iter().try_for_each(|arg| self.add_term(facts, arg))?;
        }
        Ok(())
    }
}
