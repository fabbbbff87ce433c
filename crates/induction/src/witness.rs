//! Terms for the variables that a goal asks to exist.
//!
//! At each sample some value works. The witnesses are a few simple terms that between them work at all samples.

use crate::facts::{AtomId, Facts, of_atom, shifted};
use crate::failure::{Meter, Outcome};
use crate::refute::is_linear;
use crate::sample::{Evaluator, Sample, Test};
use mexcheck::arithmetic::Int;
use mexcheck::induction::normal::Atom;
use mexcheck::induction::polynomial::Polynomial;
use mexcheck::language::{Op, Var};
use std::collections::{BTreeMap, BTreeSet};

const MOST_WITNESSES: usize = 24;
/// More terms than this for one variable suggest that they fit the samples by chance.
const FEW: usize = 3;
/// Sums and differences are tried of so many terms, and nim-sums of so many operands.
const MOST_PAIRED: usize = 24;
const MOST_OPERANDS: usize = 7;

/// The terms of a goal that mention no bound variable.
pub struct Material {
    terms: Vec<Polynomial>,
    /// The arguments of each opaque operation. For xor: the operands of its chains, and the names that they lack.
    pub operands: BTreeMap<Op, Vec<Polynomial>>,
    pub names: Vec<Polynomial>,
    /// A bound variable at `offset + sign * t` makes some argument of an opaque operation t.
    frames: Vec<(Polynomial, Int)>,
    /// What bound variables are divided by.
    divisors: Vec<Polynomial>,
}

fn push_new<T: PartialEq>(terms: &mut Vec<T>, term: T) {
    if !terms.contains(&term) {
        terms.push(term);
    }
}

/// The least terms with given quotients.
fn multiples(divisors: &[Polynomial], quotients: &[Polynomial]) -> Outcome<Vec<Polynomial>> {
    divisors.iter().flat_map(|divisor| quotients.iter().map(|quotient| Ok(divisor.times(quotient)?))).collect()
}

impl Material {
    /// `names` are the variables that are not bound, the parameters aside.
    pub fn new(facts: &mut Facts, test: &Test, params: &[Var], names: &[Var]) -> Outcome<Material> {
        let name_terms = names.iter().map(|&var| facts.name(var)).collect::<Outcome<Vec<_>>>()?;
        let mut terms = name_terms.clone();
        // For a term with one bound variable u: the offset and sign with which `u = offset + sign * term`.
        let solved = |facts: &Facts, term: &Polynomial| -> Outcome<Option<(Polynomial, Int)>> {
            let is_bound =
                |atom| matches!(facts.atom(atom), Atom::Name(var) if !names.contains(var) && !params.contains(var));
            let found =
                term.terms().iter().find(|(monomial, c)| monomial.len() == 1 && c.abs() == 1 && is_bound(monomial[0]));
            found.map(|(monomial, &sign)| Ok((of_atom(monomial[0])?.plus(-sign, term)?, sign))).transpose()
        };
        let (mut atoms, mut operands) = (BTreeSet::<AtomId>::new(), BTreeMap::<Op, Vec<_>>::new());
        for (form, bound) in test.inequalities() {
            facts.gather(form, &mut atoms);
            terms.extend(solved(facts, &shifted(form, -bound)?)?.map(|(tight, _)| tight));
        }
        let (mut frames, mut divisors) = (Vec::new(), Vec::new());
        for atom in atoms {
            terms.push(of_atom(atom)?);
            let Some((op, args)) = facts.application(atom).map(|(op, args)| (op, args.to_vec())) else { continue };
            if op == Op::Div {
                terms.push(facts.apply(Op::Mod, &args[0], &args[1])?);
                if facts.names_in(&args[0]).iter().any(|var| !names.contains(var) && !params.contains(var)) {
                    push_new(&mut divisors, args[1].clone());
                }
            }
            for frame in args.iter().filter(|_| op != Op::If).map(|arg| solved(facts, arg)) {
                frame?.into_iter().for_each(|frame| push_new(&mut frames, frame));
            }
            if !is_linear(op, &args) {
                let plain = args.iter().filter(|arg| facts.op_of(arg) != Some(op));
                plain.for_each(|arg| push_new(operands.entry(op).or_default(), arg.clone()));
            }
        }
        let is_free =
            |term: &Polynomial| facts.names_in(term).iter().all(|var| names.contains(var) || params.contains(var));
        operands.values_mut().for_each(|args| args.retain(is_free));
        if let Some(operands) = operands.get_mut(&Op::Xor) {
            let used: Vec<Var> = operands.iter().flat_map(|term| facts.names_in(term)).collect();
            operands.extend(
                names.iter().zip(&name_terms).filter(|(var, _)| !used.contains(var)).map(|(_, term)| term.clone()),
            );
        }
        frames.retain(|(offset, _)| is_free(offset));
        push_new(&mut frames, (Polynomial::default(), 1));
        divisors.retain(is_free);
        terms.extend(multiples(&divisors, &name_terms)?);
        let mut distinct = Vec::new();
        terms.into_iter().filter(is_free).for_each(|term| push_new(&mut distinct, term));
        Ok(Material { terms: distinct, operands, names: name_terms, frames, divisors })
    }

    /// The terms to try, simplest first: those of the goal, the `extra` ones, and nim-sums with at most one extra.
    pub fn terms(&self, facts: &mut Facts, extra: &[Polynomial]) -> Outcome<Vec<Polynomial>> {
        let mut terms = [&self.terms[..], extra].concat();
        let operands = self.operands.get(&Op::Xor).map_or(&[][..], |all| &all[..all.len().min(MOST_OPERANDS)]);
        let mut subsets: Vec<usize> = (1..1 << operands.len()).collect();
        subsets.sort_by_key(|subset| subset.count_ones());
        for first in [None].into_iter().chain(extra.iter().map(Some)) {
            for subset in subsets.iter().filter(|subset| (subset.count_ones() as usize) < operands.len()) {
                let mut chosen =
                    first.into_iter().chain((0..operands.len()).filter(|i| subset >> i & 1 == 1).map(|i| &operands[i]));
                let start = chosen.next().cloned().unwrap_or_default();
                push_new(&mut terms, chosen.try_fold(start, |sum, term| facts.apply(Op::Xor, &sum, term))?);
            }
        }
        // Where quotients are the operands, a nim-sum is the quotient of the witness.
        if operands.iter().any(|operand| facts.op_of(operand) == Some(Op::Div)) {
            multiples(&self.divisors, &terms)?.into_iter().for_each(|term| push_new(&mut terms, term));
        }
        // Where samples cannot tell a constant from another term, the other is the likelier to work everywhere.
        terms.push(Polynomial::default());
        terms.sort_by_key(|term| term.constant().is_some());
        Ok(terms)
    }

    pub fn offsets(&self) -> Vec<Polynomial> {
        self.frames.iter().map(|(offset, _)| offset.clone()).collect()
    }

    pub fn signs(&self) -> Vec<Int> {
        self.frames.iter().map(|&(_, sign)| sign).collect()
    }
}

/// `terms[first] + sign * terms[second] + shift`.
#[derive(Clone, Copy)]
struct Candidate {
    first: usize,
    second: usize,
    sign: Int,
    shift: Int,
}

/// The choice of terms for the outermost `all`s of a negated goal.
pub struct Cover<'c> {
    pub test: &'c Test,
    pub terms: &'c [Polynomial],
    /// The first terms are the offsets of frames with these signs.
    pub signs: &'c [Int],
}

/// A sample that has to be refuted, by an instance of any one of these quantifiers.
struct Need {
    sample: Sample,
    quantifiers: Vec<usize>,
    values: Vec<Option<Int>>,
}

impl Cover<'_> {
    /// The terms for each quantifier, and whether they serve at all samples.
    pub fn choose(
        &self,
        atoms: &[Atom],
        samples: &[Sample],
        meter: &mut Meter,
    ) -> Outcome<(Vec<Vec<Polynomial>>, bool)> {
        let mut evaluator = Evaluator { atoms, meter };
        let mut needs = self.needs(&mut evaluator, samples)?;
        let mut candidates = Vec::new();
        for shift in [0, 1, -1, 2, -2] {
            for (first, &sign) in self.signs.iter().enumerate() {
                candidates.extend((self.signs.len()..self.terms.len()).map(|second| Candidate {
                    first,
                    second,
                    sign,
                    shift,
                }));
            }
        }
        let mut chosen = self.greedy(&mut evaluator, &mut needs, &candidates)?;
        let crowded =
            |&(quantifier, _): &(usize, Candidate)| chosen.0.iter().filter(|other| other.0 == quantifier).count() > FEW;
        if !chosen.1 || chosen.0.iter().any(crowded) {
            let paired = self.terms.len().min(MOST_PAIRED);
            for (shift, sign) in [0, 1, -1].into_iter().flat_map(|shift| [(shift, -1), (shift, 1)]) {
                let pairs = (0..paired).flat_map(|first| (0..paired).map(move |second| (first, second)));
                candidates.extend(pairs.map(|(first, second)| Candidate { first, second, sign, shift }));
            }
            let wider = self.greedy(&mut evaluator, &mut needs, &candidates)?;
            if !chosen.1 || wider.1 && wider.0.len() < chosen.0.len() {
                chosen = wider;
            }
        }
        let mut terms = vec![Vec::new(); self.test.quantifiers(false).len()];
        for (quantifier, Candidate { first, second, sign, shift }) in chosen.0 {
            terms[quantifier].push(shifted(&self.terms[first], shift)?.plus(sign, &self.terms[second])?);
        }
        Ok((terms, chosen.1))
    }

    fn needs(&self, evaluator: &mut Evaluator, samples: &[Sample]) -> Outcome<Vec<Need>> {
        let (quantifiers, mut needs) = (self.test.quantifiers(false), Vec::new());
        for mut sample in samples.iter().cloned() {
            if !evaluator.holds_without(self.test, &mut sample, &[])? {
                continue;
            }
            let mut decisive = Vec::new();
            for (index, quantifier) in quantifiers.iter().enumerate() {
                decisive
                    .extend((!evaluator.holds_without(self.test, &mut sample, &[quantifier.var])?).then_some(index));
            }
            // If no one quantifier decides, several must fail together, and each that can fail needs its term.
            let mut groups = vec![decisive];
            if groups[0].is_empty() {
                groups.clear();
                for (index, quantifier) in quantifiers.iter().enumerate() {
                    groups.extend((!evaluator.quantified(quantifier, &mut sample.clone())?).then(|| vec![index]));
                }
            }
            evaluator.meter.spend(100 * self.terms.len() as u64)?;
            let values: Vec<_> = self.terms.iter().map(|term| evaluator.term(term, &sample)).collect();
            needs.extend(groups.into_iter().map(|quantifiers| Need {
                sample: sample.clone(),
                quantifiers,
                values: values.clone(),
            }));
        }
        Ok(needs)
    }

    fn greedy(
        &self,
        evaluator: &mut Evaluator,
        needs: &mut [Need],
        candidates: &[Candidate],
    ) -> Outcome<(Vec<(usize, Candidate)>, bool)> {
        let quantifiers = self.test.quantifiers(false);
        // For each candidate at each quantifier, the needs that it meets.
        let mut meets = vec![Vec::new(); candidates.len() * quantifiers.len()];
        for (number, need) in needs.iter_mut().enumerate() {
            for &quantifier in &need.quantifiers {
                evaluator.meter.spend(25 * candidates.len() as u64)?;
                let (mut works, length) = (BTreeMap::new(), need.sample.len());
                for (index, &Candidate { first, second, sign, shift }) in candidates.iter().enumerate() {
                    let values =
                        need.values[first].zip(need.values[second]).filter(|(a, b)| a.abs().max(b.abs()) < 1 << 60);
                    let Some(value) = values.map(|(a, b)| a + sign * b + shift) else { continue };
                    if let std::collections::btree_map::Entry::Vacant(entry) = works.entry(value) {
                        need.sample.push((quantifiers[quantifier].var, value));
                        entry.insert(!evaluator.holds(&quantifiers[quantifier].body, &mut need.sample)?);
                        need.sample.truncate(length);
                    }
                    meets[index * quantifiers.len() + quantifier].extend(works[&value].then_some(number));
                }
            }
        }
        // How many of the chosen terms meet each need.
        let (mut met, mut chosen) = (vec![0; needs.len()], Vec::new());
        while chosen.len() < MOST_WITNESSES {
            evaluator.meter.spend(meets.iter().map(|needs| 2 + needs.len() as u64).sum())?;
            let gain = |&pick: &usize| meets[pick].iter().filter(|&&need| met[need] == 0).count();
            // Of two terms that gain as much, the one that works more often is the less likely to do so by chance.
            let merit = |pick: &usize| (gain(pick), meets[*pick].len());
            let Some(best) = (0..meets.len()).rev().max_by_key(merit).filter(|best| gain(best) > 0) else { break };
            meets[best].iter().for_each(|&need| met[need] += 1);
            chosen.push(best);
        }
        let complete = !met.contains(&0);
        chosen.retain(|&pick| {
            let spare = meets[pick].iter().all(|&need| met[need] > 1);
            meets[pick].iter().for_each(|&need| met[need] -= i32::from(spare));
            !spare
        });
        let split = |pick: usize| (pick % quantifiers.len(), candidates[pick / quantifiers.len()]);
        Ok((chosen.into_iter().map(split).collect(), complete))
    }
}
