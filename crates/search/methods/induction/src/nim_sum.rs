//! What follows from xor being associative, commutative and its own inverse.
//!
//! In a model each atom `t = a xor b` says that three values sum to zero over the field of two elements. If some of
//! these relations add up to two different values being equal, the model is wrong.

use crate::facts::{AtomId, FactId, Facts, Rule, of_atom};
use crate::failure::{Meter, Result};
use crate::ground::Ground;
use mexcheck_language::arithmetic::Int;
use mexcheck::induction::normal::{Formula, Normalizer};
use mexcheck::induction::polynomial::Polynomial;
use mexcheck::language::Op;
use std::collections::{BTreeMap, BTreeSet};

const MAX_AT_ONCE: usize = 4;

/// A set of the model's values, or of the relations, that stands for their sum.
pub type Bits = u128;

/// The relations of a model, in echelon form.
#[derive(Default)]
pub struct Relations {
    /// A bit for each value but 0.
    bits: BTreeMap<Int, Bits>,
    /// Each atom with the values that it says sum to zero.
    stated: Vec<(AtomId, Bits)>,
    /// Sums of values, each with the relations that make it zero.
    basis: Vec<(Bits, Bits)>,
    values: BTreeMap<Bits, Int>,
}

impl Relations {
    pub fn new(facts: &Facts, ground: &Ground, atoms: &BTreeSet<AtomId>) -> Relations {
        let mut relations = Relations::default();
        for &atom in atoms {
            let Some((Op::Xor, [a, b])) = facts.application(atom) else {
                continue;
            };
            if relations.bits.len() + 3 > Bits::BITS as usize
                || relations.stated.len() == Bits::BITS as usize
            {
                break;
            }
            let values = [
                ground.value(a),
                ground.value(b),
                ground.monomial_value(&[atom]),
            ];
            let sum = values
                .into_iter()
                .flatten()
                .filter(|&value| value != 0)
                .fold(0, |sum, value| {
                    let next = 1 << relations.bits.len();
                    sum ^ *relations.bits.entry(value).or_insert(next)
                });
            if sum != 0 && relations.stated.iter().all(|&(_, other)| other != sum) {
                let (rest, by) = relations.reduce(sum);
                relations
                    .basis
                    .extend((rest != 0).then_some((rest, by ^ (1 << relations.stated.len()))));
                relations.stated.push((atom, sum));
            }
        }
        relations.values = relations
            .bits
            .iter()
            .map(|(&value, &bit)| (relations.reduce(bit).0, value))
            .chain([(0, 0)])
            .collect();
        relations
    }

    fn reduce(&self, sum: Bits) -> (Bits, Bits) {
        self.basis
            .iter()
            .fold((sum, 0), |(sum, by), &(row, reason)| {
                if sum & (1 << row.ilog2()) == 0 {
                    (sum, by)
                } else {
                    (sum ^ row, by ^ reason)
                }
            })
    }

    /// The normal form of a value that takes part in some relation.
    pub fn sum_of(&self, value: Int) -> Option<Bits> {
        if value == 0 {
            Some(0)
        } else {
            self.bits.get(&value).map(|&bit| self.reduce(bit).0)
        }
    }

    /// The value that a sum in normal form must have.
    pub fn value_of(&self, sum: Bits) -> Option<Int> {
        self.values.get(&sum).copied()
    }

    /// Rearrangements that the model violates: short ones, which rest on few equalities.
    pub fn violated(&self, facts: &Facts, ground: &Ground, meter: &mut Meter) -> Result<Vec<Rule>> {
        if self.values.len() == self.bits.len() + 1 {
            return Ok(vec![]);
        }
        meter.spend(20_000 + (self.stated.len() as u64).pow(3))?;
        let mut clashes = (1..=3)
            .map(|size| self.short_clashes(size))
            .find(|found| !found.is_empty())
            .unwrap_or_else(|| {
                let mut first = BTreeMap::from([(0, 0)]);
                let reduced = self.bits.values().map(|&bit| self.reduce(bit));
                reduced
                    .map(|(sum, by)| by ^ *first.entry(sum).or_insert(by))
                    .filter(|&by| by != 0)
                    .collect()
            });
        clashes.truncate(64);
        meter.spend(5000 * clashes.len() as u64)?;
        let atoms = |by: Bits| {
            (0..self.stated.len())
                .filter(|i| by >> i & 1 == 1)
                .map(|i| self.stated[i].0)
                .collect()
        };
        let mut found = clashes
            .into_iter()
            .map(|by| Rearrangement::new(facts, ground, atoms(by)))
            .collect::<Result<Vec<_>>>()?;
        found.sort_by_key(|found| found.equal.len() + found.atoms.len());
        Ok(found
            .into_iter()
            .take(MAX_AT_ONCE)
            .map(Rule::Rearrange)
            .collect())
    }

    /// The sets of so many relations whose sum has one or two values.
    fn short_clashes(&self, size: usize) -> Vec<Bits> {
        let mut found = Vec::new();
        self.extend_clash(size, self.stated.len(), (0, 0), &mut found);
        found
    }

    fn extend_clash(
        &self,
        more: usize,
        below: usize,
        (sum, by): (Bits, Bits),
        found: &mut Vec<Bits>,
    ) {
        if more == 0 {
            return found.extend((1..=2).contains(&sum.count_ones()).then_some(by));
        }
        for (index, (_, relation)) in self.stated[..below].iter().enumerate() {
            self.extend_clash(more - 1, index, (sum ^ relation, by | 1 << index), found);
        }
    }
}

/// If the pairs are equal then so are the ends, since all else cancels in the relations of the atoms.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rearrangement {
    atoms: Vec<AtomId>,
    equal: Vec<(Polynomial, Polynomial)>,
    ends: [Polynomial; 2],
}

fn relation(facts: &Facts, atom: AtomId) -> Result<[Polynomial; 3]> {
    let Some((_, [a, b])) = facts.application(atom) else {
        unreachable!("relations come from xor atoms")
    };
    Ok([a.clone(), b.clone(), of_atom(atom)?])
}

impl Rearrangement {
    fn new(facts: &Facts, ground: &Ground, atoms: Vec<AtomId>) -> Result<Rearrangement> {
        let mut odd = BTreeSet::new();
        for &atom in &atoms {
            for term in relation(facts, atom)? {
                if !odd.remove(&term) {
                    odd.insert(term);
                }
            }
        }
        odd.remove(&Polynomial::default());
        let (mut single, mut equal) = (BTreeMap::new(), Vec::new());
        for term in odd {
            match single.remove(&ground.value(&term)) {
                Some(other) => equal.push((term, other)),
                None => _ = single.insert(ground.value(&term), term),
            }
        }
        equal.extend(
            single
                .remove(&Some(0))
                .map(|term| (term, Polynomial::default())),
        );
        let mut ends = single.into_values();
        Ok(Rearrangement {
            atoms,
            equal,
            ends: [(); 2].map(|()| ends.next().unwrap_or_default()),
        })
    }

    pub fn formula(&self, normalizer: &Normalizer) -> Result<Formula> {
        let mut parts = self
            .equal
            .iter()
            .map(|(a, b)| normalizer.equal(a, b, false))
            .collect::<Result<Vec<_>, _>>()?;
        parts.push(normalizer.equal(&self.ends[0], &self.ends[1], true)?);
        Ok(Formula::Or(parts))
    }

    /// Instances of the laws of xor from which the formula follows by linear arithmetic.
    ///
    /// They rewrite a running sum that starts as the first end, takes in each relation, and so becomes the second.
    pub fn justify(&self, facts: &mut Facts) -> Result<Vec<FactId>> {
        let mut chain = Chain {
            facts,
            equal: &self.equal,
            used: Vec::new(),
        };
        let mut sum = vec![self.ends[0].clone()];
        for &atom in &self.atoms {
            let [a, b, t] = relation(chain.facts, atom)?;
            let start = chain.total(&sum)?;
            chain.law("xor_associates", [&start, &a, &b])?;
            chain.law("xor_cancels", [&start, &t])?;
            let with_a = chain.facts.apply(Op::Xor, &start, &a)?;
            let with_t = chain.facts.apply(Op::Xor, &start, &t)?;
            sum = chain.push(sum, &a)?;
            for (before, term) in [(with_a, b), (with_t, t)] {
                let after = chain.total(&sum)?;
                chain.congruence([&before, &term], [&after, &term])?;
                sum = chain.push(sum, &term)?;
            }
        }
        for end in [&self.ends[0]].into_iter().chain(&sum) {
            chain.law("xor_zero", [end])?;
        }
        Ok(chain.used)
    }
}

struct Chain<'c, 'a> {
    facts: &'c mut Facts<'a>,
    equal: &'c [(Polynomial, Polynomial)],
    used: Vec<FactId>,
}

impl Chain<'_, '_> {
    /// `0 xor t1 xor t2 ...`.
    fn total(&mut self, terms: &[Polynomial]) -> Result<Polynomial> {
        terms.iter().try_fold(Polynomial::default(), |sum, term| {
            self.facts.apply(Op::Xor, &sum, term)
        })
    }

    fn same(&self, a: &Polynomial, b: &Polynomial) -> bool {
        a == b
            || self
                .equal
                .iter()
                .any(|(c, d)| (a, b) == (c, d) || (a, b) == (d, c))
    }

    fn law<const N: usize>(&mut self, name: &str, args: [&Polynomial; N]) -> Result<()> {
        self.used.push(
            self.facts
                .make(Rule::Use(name.into(), args.map(Polynomial::clone).into()))?,
        );
        Ok(())
    }

    fn congruence(&mut self, left: [&Polynomial; 2], right: [&Polynomial; 2]) -> Result<()> {
        // The rule starts from an atom, which the xor of two constants is not.
        let is_atom = |args: &[&Polynomial; 2]| args.iter().any(|arg| arg.constant().is_none());
        let (left, right) = if is_atom(&left) {
            (left, right)
        } else {
            (right, left)
        };
        if is_atom(&left) && left != right {
            let rule = Rule::Congruence(
                Op::Xor,
                left.map(Polynomial::clone).into(),
                right.map(Polynomial::clone).into(),
            );
            self.used.push(self.facts.make(rule)?);
        }
        Ok(())
    }

    /// The terms whose total is `total(terms) xor term`: with the term added, or with its partner taken out.
    fn push(&mut self, mut terms: Vec<Polynomial>, term: &Polynomial) -> Result<Vec<Polynomial>> {
        let (whole, zero) = (self.total(&terms)?, Polynomial::default());
        if self.same(term, &zero) {
            self.congruence([&whole, term], [&whole, &zero])?;
            self.law("xor_zero", [&whole])?;
            return Ok(terms);
        }
        let has_partner = terms.iter().any(|other| self.same(other, term));
        let Some(last) = terms.pop_if(|_| has_partner) else {
            return Ok([terms, vec![term.clone()]].concat());
        };
        let rest = self.total(&terms)?;
        if self.same(&last, term) {
            self.congruence([&whole, term], [&whole, &last])?;
            self.law("xor_cancels", [&rest, &last])?;
            return Ok(terms);
        }
        self.law("xor_swaps", [&rest, &last, term])?;
        let before = self.facts.apply(Op::Xor, &rest, term)?;
        let mut terms = self.push(terms, term)?;
        let after = self.total(&terms)?;
        self.congruence([&before, &last], [&after, &last])?;
        terms.push(last);
        Ok(terms)
    }
}
