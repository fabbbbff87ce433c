//! How far from the goal each atom is.

use crate::derivation::facts::Facts;
use crate::derivation::normal_form::outer_atoms;
use mexcheck::proof::induction::{AtomNumber, Polynomial};
use std::collections::{BTreeMap, BTreeSet};

pub type Generation = u32;

#[derive(Default)]
pub struct Generations(BTreeMap<AtomNumber, Generation>);

impl Generations {
    /// An atom that has an earlier generation keeps it.
    pub fn record(&mut self, atoms: BTreeSet<AtomNumber>, generation: Generation) {
        for atom in atoms {
            let recorded = self.0.entry(atom).or_insert(generation);
            *recorded = generation.min(*recorded);
        }
    }

    pub fn record_term(&mut self, facts: &Facts, term: &Polynomial, generation: Generation) {
        let mut atoms = BTreeSet::new();
        facts.gather_atoms(term, &mut atoms);
        self.record(atoms, generation);
    }

    /// An atom that came with the definition of another is as late as its arguments.
    pub fn of_atom(&self, facts: &Facts, atom: AtomNumber) -> Generation {
        if let Some(generation) = self.0.get(&atom) {
            return *generation;
        }
        let arguments = facts.application(atom).map(|each| each.arguments());
        let of_arguments = arguments.into_iter().flatten();
        of_arguments
            .map(|argument| self.of_term(facts, argument))
            .max()
            .unwrap_or(0)
    }

    pub fn of_term(&self, facts: &Facts, term: &Polynomial) -> Generation {
        let of_atoms = outer_atoms(term).map(|atom| self.of_atom(facts, atom));
        of_atoms.max().unwrap_or(0)
    }
}
