//! The instances of the laws of xor from which a rearrangement follows by linear arithmetic.
//!
//! They rewrite a running nim-sum. It starts as the first end, takes in the three terms of each atom, which changes
//! nothing, and so becomes the second end.

use crate::derivation::facts::{FactId, Facts, Rearrangement, Rule};
use crate::derivation::failure::Result;
use mexcheck::proof::induction::{Application, Polynomial};
use mexcheck_language::arithmetic::Binary;

/// The library's lemmas that the search applies by rearranging, and not by matching.
pub const XOR_LAWS: [&str; 4] = [ZERO, CANCELS, ASSOCIATES, SWAPS];
const ZERO: &str = "xor_zero";
const CANCELS: &str = "xor_cancels";
const ASSOCIATES: &str = "xor_associates";
const SWAPS: &str = "xor_swaps";

pub fn justify(facts: &mut Facts, rearrangement: &Rearrangement) -> Result<Vec<FactId>> {
    let triples: Vec<[Polynomial; 3]> = rearrangement
        .atoms
        .iter()
        .filter_map(|atom| facts.xor_triple(*atom))
        .collect();
    let mut rewriter = Rewriter {
        facts,
        equal_pairs: &rearrangement.pairs,
        used: Vec::new(),
    };
    let start = &rearrangement.ends[0];
    let mut operands = vec![start.clone()];
    for triple in triples {
        rewriter.take_in_triple(&mut operands, triple)?;
    }
    rewriter.law(ZERO, &[start])?;
    for end in &operands {
        rewriter.law(ZERO, &[end])?;
    }
    Ok(rewriter.used)
}

struct Rewriter<'r, 'a> {
    facts: &'r mut Facts<'a>,
    equal_pairs: &'r [[Polynomial; 2]],
    used: Vec<FactId>,
}

impl Rewriter<'_, '_> {
    fn xor(&mut self, a: &Polynomial, b: &Polynomial) -> Result<Polynomial> {
        self.facts.apply(Binary::Xor, a, b)
    }

    /// `0 xor t1 xor t2 ...`.
    fn nim_sum(&mut self, operands: &[Polynomial]) -> Result<Polynomial> {
        let mut sum = Polynomial::default();
        for operand in operands {
            sum = self.xor(&sum, operand)?;
        }
        Ok(sum)
    }

    fn are_equal(&self, a: &Polynomial, b: &Polynomial) -> bool {
        let is_this_pair = |[c, d]: &[Polynomial; 2]| (a == c && b == d) || (a == d && b == c);
        a == b || self.equal_pairs.iter().any(is_this_pair)
    }

    fn law(&mut self, name: &str, arguments: &[&Polynomial]) -> Result<()> {
        let arguments = arguments.iter().copied().cloned().collect();
        let fact = self.facts.make(Rule::Use(name.into(), arguments))?;
        self.used.push(fact);
        Ok(())
    }

    /// Two nim-sums with equal operands are equal.
    fn congruence(&mut self, left: [&Polynomial; 2], right: [&Polynomial; 2]) -> Result<()> {
        // The rule starts from an atom, which the xor of two constants is not.
        let is_atom = |pair: [&Polynomial; 2]| pair.iter().any(|term| term.as_constant().is_none());
        let [atom, others] = if is_atom(left) {
            [left, right]
        } else {
            [right, left]
        };
        if is_atom(atom) && atom != others {
            let application = Application::Binary(Binary::Xor, atom.map(Polynomial::clone));
            let others = others.map(Polynomial::clone).into();
            let fact = self.facts.make(Rule::Congruence(application, others))?;
            self.used.push(fact);
        }
        Ok(())
    }

    /// For `both = a xor b`, shows that the nim-sum stays the same when it takes in all three.
    fn take_in_triple(
        &mut self,
        operands: &mut Vec<Polynomial>,
        [a, b, both]: [Polynomial; 3],
    ) -> Result<()> {
        let start = self.nim_sum(operands)?;
        self.law(ASSOCIATES, &[&start, &a, &b])?;
        self.law(CANCELS, &[&start, &both])?;
        let with_a = self.xor(&start, &a)?;
        let with_both = self.xor(&start, &both)?;
        self.take_in(operands, &a)?;
        for [unsorted, next] in [[with_a, b], [with_both, both]] {
            let sorted = self.nim_sum(operands)?;
            self.congruence([&unsorted, &next], [&sorted, &next])?;
            self.take_in(operands, &next)?;
        }
        Ok(())
    }

    /// Adds the term to the operands, or takes its equal out, and shows that this is to xor their nim-sum with it.
    fn take_in(&mut self, operands: &mut Vec<Polynomial>, term: &Polynomial) -> Result<()> {
        let whole = self.nim_sum(operands)?;
        let zero = Polynomial::default();
        if self.are_equal(term, &zero) {
            self.congruence([&whole, term], [&whole, &zero])?;
            return self.law(ZERO, &[&whole]);
        }
        let has_equal = operands.iter().any(|other| self.are_equal(other, term));
        let Some(last) = operands.pop_if(|_| has_equal) else {
            operands.push(term.clone());
            return Ok(());
        };
        let rest = self.nim_sum(operands)?;
        if self.are_equal(&last, term) {
            self.congruence([&whole, term], [&whole, &last])?;
            return self.law(CANCELS, &[&rest, &last]);
        }
        self.law(SWAPS, &[&rest, &last, term])?;
        let before = self.xor(&rest, term)?;
        self.take_in(operands, term)?;
        let after = self.nim_sum(operands)?;
        self.congruence([&before, &last], [&after, &last])?;
        operands.push(last);
        Ok(())
    }
}
