//! The terms of a goal from which its witnesses are put together.

use crate::facts::{AtomId, Facts, is_linear, of_atom, shifted};
use crate::failure::Result;
use crate::sample::Test;
use mexcheck_language::arithmetic::Int;
use mexcheck::induction::normal::Atom;
use mexcheck::induction::polynomial::Polynomial;
use mexcheck::language::{Op, Var};
use std::collections::{BTreeMap, BTreeSet};

/// Nim-sums are tried of so many operands.
const MAX_OPERANDS: usize = 7;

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
fn multiples(divisors: &[Polynomial], quotients: &[Polynomial]) -> Result<Vec<Polynomial>> {
    divisors
        .iter()
        .flat_map(|divisor| {
            quotients
                .iter()
                .map(|quotient| Ok(divisor.times(quotient)?))
        })
        .collect()
}

impl Material {
    /// `names` are the variables that are not bound, the parameters aside.
    pub fn new(facts: &mut Facts, test: &Test, params: &[Var], names: &[Var]) -> Result<Material> {
        let name_terms = names
            .iter()
            .map(|&var| facts.name(var))
            .collect::<Result<Vec<_>>>()?;
        let mut terms = name_terms.clone();
        // For a term with one bound variable u: the offset and sign with which `u = offset + sign * term`.
        let solved = |facts: &Facts, term: &Polynomial| -> Result<Option<(Polynomial, Int)>> {
            let is_bound = |atom| matches!(facts.atom(atom), Atom::Name(var) if !names.contains(var) && !params.contains(var));
            let found = term
                .terms()
                .iter()
                .find(|(monomial, c)| monomial.len() == 1 && c.abs() == 1 && is_bound(monomial[0]));
            found
                .map(|(monomial, &sign)| Ok((of_atom(monomial[0])?.plus(-sign, term)?, sign)))
                .transpose()
        };
        let (mut atoms, mut operands) = (BTreeSet::<AtomId>::new(), BTreeMap::<Op, Vec<_>>::new());
        for (form, bound) in test.inequalities() {
            facts.gather(form, &mut atoms);
            terms.extend(solved(facts, &shifted(form, -bound)?)?.map(|(tight, _)| tight));
        }
        let (mut frames, mut divisors) = (Vec::new(), Vec::new());
        for atom in atoms {
            terms.push(of_atom(atom)?);
            let Some((op, args)) = facts
                .application(atom)
                .map(|(op, args)| (op, args.to_vec()))
            else {
                continue;
            };
            if op == Op::Div {
                terms.push(facts.apply(Op::Mod, &args[0], &args[1])?);
                if facts
                    .names_in(&args[0])
                    .iter()
                    .any(|var| !names.contains(var) && !params.contains(var))
                {
                    push_new(&mut divisors, args[1].clone());
                }
            }
            for frame in args
                .iter()
                .filter(|_| op != Op::If)
                .map(|arg| solved(facts, arg))
            {
                frame?
                    .into_iter()
                    .for_each(|frame| push_new(&mut frames, frame));
            }
            if !is_linear(op, &args) {
                let plain = args.iter().filter(|arg| facts.op_of(arg) != Some(op));
                plain.for_each(|arg| push_new(operands.entry(op).or_default(), arg.clone()));
            }
        }
        let is_free = |term: &Polynomial| {
            facts
                .names_in(term)
                .iter()
                .all(|var| names.contains(var) || params.contains(var))
        };
        operands.values_mut().for_each(|args| args.retain(is_free));
        if let Some(operands) = operands.get_mut(&Op::Xor) {
            let used: Vec<Var> = operands
                .iter()
                .flat_map(|term| facts.names_in(term))
                .collect();
            operands.extend(
                names
                    .iter()
                    .zip(&name_terms)
                    .filter(|(var, _)| !used.contains(var))
                    .map(|(_, term)| term.clone()),
            );
        }
        frames.retain(|(offset, _)| is_free(offset));
        push_new(&mut frames, (Polynomial::default(), 1));
        divisors.retain(is_free);
        terms.extend(multiples(&divisors, &name_terms)?);
        let mut distinct = Vec::new();
        terms
            .into_iter()
            .filter(is_free)
            .for_each(|term| push_new(&mut distinct, term));
        Ok(Material {
            terms: distinct,
            operands,
            names: name_terms,
            frames,
            divisors,
        })
    }

    /// The terms to try, simplest first: those of the goal, the `extra` ones, and nim-sums with at most one extra.
    pub fn terms(&self, facts: &mut Facts, extra: &[Polynomial]) -> Result<Vec<Polynomial>> {
        let mut terms = [&self.terms[..], extra].concat();
        let operands = self
            .operands
            .get(&Op::Xor)
            .map_or(&[][..], |all| &all[..all.len().min(MAX_OPERANDS)]);
        let mut subsets: Vec<usize> = (1..1 << operands.len()).collect();
        subsets.sort_by_key(|subset| subset.count_ones());
        for first in [None].into_iter().chain(extra.iter().map(Some)) {
            for subset in subsets
                .iter()
                .filter(|subset| (subset.count_ones() as usize) < operands.len())
            {
                let mut chosen = first.into_iter().chain(
                    (0..operands.len())
                        .filter(|i| subset >> i & 1 == 1)
                        .map(|i| &operands[i]),
                );
                let start = chosen.next().cloned().unwrap_or_default();
                push_new(
                    &mut terms,
                    chosen.try_fold(start, |sum, term| facts.apply(Op::Xor, &sum, term))?,
                );
            }
        }
        // Where quotients are the operands, a nim-sum is the quotient of the witness.
        if operands
            .iter()
            .any(|operand| facts.op_of(operand) == Some(Op::Div))
        {
            multiples(&self.divisors, &terms)?
                .into_iter()
                .for_each(|term| push_new(&mut terms, term));
        }
        // Where samples cannot tell a constant from another term, the other is the likelier to work everywhere.
        terms.push(Polynomial::default());
        terms.sort_by_key(|term| term.constant().is_some());
        Ok(terms)
    }

    pub fn offsets(&self) -> Vec<Polynomial> {
        self.frames
            .iter()
            .map(|(offset, _)| offset.clone())
            .collect()
    }

    pub fn signs(&self) -> Vec<Int> {
        self.frames.iter().map(|&(_, sign)| sign).collect()
    }
}
