//! What follows from xor being associative, commutative and its own inverse.
//!
//! In a model each atom `t = a xor b` says that three values sum to zero over the field of two elements. If some of
//! these relations add up to two different values being equal, they clash, and the model is wrong.

use crate::derivation::allowance::Allowance;
use crate::derivation::clauses::Clauses;
use crate::derivation::facts::{Facts, Rearrangement, Rule};
use crate::derivation::failure::Result;
use mexcheck::proof::induction::{Application, AtomNumber, Polynomial};
use mexcheck_language::arithmetic::{Binary, Int};
use std::collections::{BTreeMap, BTreeSet};

const MAX_AT_ONCE: usize = 4;
/// So many clashes are compared, to find the simplest.
const MAX_CLASHES: usize = 64;
/// All sets of up to so many relations are tried for a clash.
const MAX_SHORT_CLASH: usize = 3;

/// A set of the model's values, with a bit for each. It stands for their nim-sum.
pub type ValueSet = u128;
/// A set of relations, with a bit for each.
type RelationSet = u128;

/// An atom, and the values that it says sum to zero.
struct Relation {
    atom: AtomNumber,
    values: ValueSet,
}

/// A sum of values, and the relations that were added in to get it.
#[derive(Clone, Copy, Default)]
struct Sum {
    values: ValueSet,
    relations: RelationSet,
}

impl Sum {
    fn plus(self, other: Sum) -> Sum {
        Sum {
            values: self.values ^ other.values,
            relations: self.relations ^ other.relations,
        }
    }
}

#[derive(Default)]
pub struct XorRelations {
    /// A bit for each value but 0.
    bits: BTreeMap<Int, ValueSet>,
    relations: Vec<Relation>,
    /// Sums that are zero, in echelon form.
    basis: Vec<Sum>,
    /// A value for each normal form that has one.
    values: BTreeMap<ValueSet, Int>,
}

impl XorRelations {
    /// The relations of these atoms, or of as many as there are bits for.
    pub fn new(facts: &Facts, clauses: &Clauses, atoms: &BTreeSet<AtomNumber>) -> XorRelations {
        let mut all = XorRelations::default();
        for &atom in atoms {
            let Some(Application::Binary(Binary::Xor, [a, b])) = facts.application(atom) else {
                continue;
            };
            if all.bits.len() + 3 > ValueSet::BITS as usize
                || all.relations.len() == RelationSet::BITS as usize
            {
                break;
            }
            let triple = [
                clauses.value(a),
                clauses.value(b),
                clauses.monomial_value(&[atom]),
            ];
            all.add(atom, triple.into_iter().flatten());
        }
        for (&value, &bit) in &all.bits {
            let normal_form = all.reduce(bit).values;
            all.values.insert(normal_form, value);
        }
        all.values.insert(0, 0);
        all
    }

    fn add(&mut self, atom: AtomNumber, summands: impl Iterator<Item = Int>) {
        let mut values = 0;
        for value in summands.filter(|value| *value != 0) {
            let next_bit = 1 << self.bits.len();
            values ^= *self.bits.entry(value).or_insert(next_bit);
        }
        if values == 0 || self.relations.iter().any(|other| other.values == values) {
            return;
        }
        let mut reduced = self.reduce(values);
        if reduced.values != 0 {
            reduced.relations ^= 1 << self.relations.len();
            self.basis.push(reduced);
        }
        self.relations.push(Relation { atom, values });
    }

    /// The normal form of a sum. Two sums have the same one just if the relations make them equal.
    fn reduce(&self, values: ValueSet) -> Sum {
        let mut sum = Sum {
            values,
            relations: 0,
        };
        for row in &self.basis {
            let leading_bit = 1 << row.values.ilog2();
            if sum.values & leading_bit != 0 {
                sum = sum.plus(*row);
            }
        }
        sum
    }

    /// The normal form of 0, or of a value that takes part in some relation.
    pub fn normal_form(&self, value: Int) -> Option<ValueSet> {
        if value == 0 {
            return Some(0);
        }
        Some(self.reduce(*self.bits.get(&value)?).values)
    }

    /// The value that a sum in normal form must have.
    pub fn value_of(&self, normal_form: ValueSet) -> Option<Int> {
        self.values.get(&normal_form).copied()
    }

    /// Rearrangements that the model violates: short ones, which rest on few equalities.
    pub fn violated(
        &self,
        facts: &Facts,
        clauses: &Clauses,
        allowance: &mut Allowance,
    ) -> Result<Vec<Rule>> {
        let normal_forms_differ = self.values.len() == self.bits.len() + 1;
        if normal_forms_differ {
            return Ok(Vec::new());
        }
        allowance.spend(20_000 + (self.relations.len() as u64).pow(3))?;
        let mut clashes = self.clashes();
        clashes.truncate(MAX_CLASHES);
        allowance.spend(5000 * clashes.len() as u64)?;

        let mut found = Vec::new();
        for clash in clashes {
            found.push(rearrangement(facts, clauses, self.atoms_of(clash)));
        }
        found.sort_by_key(|found| found.pairs.len() + found.atoms.len());
        found.truncate(MAX_AT_ONCE);
        Ok(found.into_iter().map(Rule::Rearrange).collect())
    }

    fn atoms_of(&self, set: RelationSet) -> Vec<AtomNumber> {
        let mut atoms = Vec::new();
        for (index, relation) in self.relations.iter().enumerate() {
            if (set >> index) & 1 == 1 {
                atoms.push(relation.atom);
            }
        }
        atoms
    }

    /// The shortest clashes if there are short ones, and otherwise those that the echelon form shows.
    fn clashes(&self) -> Vec<RelationSet> {
        let mut found = Vec::new();
        for size in 1..=MAX_SHORT_CLASH {
            self.find_clashes(Sum::default(), size, self.relations.len(), &mut found);
            if !found.is_empty() {
                return found;
            }
        }
        // For each normal form, the relations that reduce the first value to it.
        let mut firsts = BTreeMap::from([(0, 0)]);
        for &bit in self.bits.values() {
            let reduced = self.reduce(bit);
            let first = *firsts.entry(reduced.values).or_insert(reduced.relations);
            if first != reduced.relations {
                found.push(first ^ reduced.relations);
            }
        }
        found
    }

    /// Finds each way to add so many `more` of the relations before `end`, and be left with one value or two.
    fn find_clashes(&self, sum: Sum, more: usize, end: usize, found: &mut Vec<RelationSet>) {
        if more == 0 {
            if (1..=2).contains(&sum.values.count_ones()) {
                found.push(sum.relations);
            }
            return;
        }
        for (index, relation) in self.relations[..end].iter().enumerate() {
            let added = Sum {
                values: relation.values,
                relations: 1 << index,
            };
            self.find_clashes(sum.plus(added), more - 1, index, found);
        }
    }
}

/// Adds up the relations of the atoms as terms, and pairs off those that are equal in the model.
fn rearrangement(facts: &Facts, clauses: &Clauses, atoms: Vec<AtomNumber>) -> Rearrangement {
    let mut uncancelled = BTreeSet::new();
    for term in atoms
        .iter()
        .filter_map(|atom| facts.xor_triple(*atom))
        .flatten()
    {
        if !uncancelled.remove(&term) {
            uncancelled.insert(term);
        }
    }
    let zero = Polynomial::default();
    uncancelled.remove(&zero);

    let mut unpaired = BTreeMap::new();
    let mut pairs = Vec::new();
    for term in uncancelled {
        let value = clauses.value(&term);
        if let Some(partner) = unpaired.remove(&value) {
            pairs.push([term, partner]);
        } else {
            unpaired.insert(value, term);
        }
    }
    if let Some(term) = unpaired.remove(&Some(0)) {
        pairs.push([term, zero]);
    }

    let mut rest = unpaired.into_values();
    let first = rest.next().unwrap_or_default();
    let second = rest.next().unwrap_or_default();
    Rearrangement {
        atoms,
        pairs,
        ends: [first, second],
    }
}
