//! The value of a term, and the truth of a formula, at a sample.

use super::opened::{Opened, OpenedQuantifier};
use crate::derivation::allowance::Allowance;
use crate::derivation::facts::Facts;
use crate::derivation::failure::Result;
use mexcheck::proof::induction::{
    Application, Atom, AtomNumber, Polynomial, Quantifier, SymbolNumber,
};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tree::Var;
use std::ops::RangeInclusive;

/// Values of variables. The last one for a variable counts.
pub type Sample = Vec<(Var, Int)>;

/// The values that a quantified variable is given: somewhat more than those of the sample.
pub fn values_to_try(sample: &Sample) -> RangeInclusive<Int> {
    let sizes = sample.iter().map(|(_, value)| value.abs());
    let largest = sizes.max().unwrap_or(0).min(100);
    let is_signed = sample.iter().any(|&(_, value)| value < -2);
    let lowest = if is_signed { -2 * largest - 4 } else { -2 };
    lowest..=2 * largest + 8
}

/// How the outermost quantifiers of a formula get their truth.
#[derive(Clone, Copy)]
enum Quantifiers {
    Evaluated,
    /// They count as true, but for the one with this variable.
    TrueExcept(Option<Var>),
}

pub struct SampleEvaluator<'e, 'f> {
    facts: &'e Facts<'e>,
    allowance: &'e mut Allowance<'f>,
    /// How often an inequality has had no truth value.
    pub undefined: usize,
    /// The value of each `if` that has been met, with the number of the term in which it was. The test of a `min` has both
    /// branches in it, so nested ones would be evaluated again and again.
    ifs: Vec<(u64, Option<Int>)>,
    terms_evaluated: u64,
}

impl<'e, 'f> SampleEvaluator<'e, 'f> {
    pub fn new(facts: &'e Facts<'e>, allowance: &'e mut Allowance<'f>) -> Self {
        SampleEvaluator {
            facts,
            allowance,
            undefined: 0,
            ifs: Vec::new(),
            terms_evaluated: 0,
        }
    }

    pub fn spend(&mut self, units: u64) -> Result<()> {
        self.allowance.spend(units)
    }

    /// Absent if the term is undefined, or has a variable that the sample lacks.
    pub fn term(&mut self, term: &Polynomial, sample: &Sample) -> Option<Int> {
        self.terms_evaluated += 1;
        self.sum(term, sample)
    }

    fn sum(&mut self, term: &Polynomial, sample: &Sample) -> Option<Int> {
        let mut sum: Int = 0;
        for (monomial, &coefficient) in term.coefficients() {
            let mut product = coefficient;
            for &atom in monomial {
                product = product.checked_mul(self.atom(atom, sample)?)?;
            }
            sum = sum.checked_add(product)?;
        }
        Some(sum)
    }

    fn atom(&mut self, atom: AtomNumber, sample: &Sample) -> Option<Int> {
        match self.facts.atom(atom) {
            Atom::Var(var) => {
                let (_, value) = sample.iter().rfind(|(other, _)| other == var)?;
                Some(*value)
            }
            Atom::Application(Application::If(parts)) => self.choice(atom, parts, sample),
            Atom::Application(Application::Unary(op, a)) => op.apply(self.sum(a, sample)?).ok(),
            Atom::Application(Application::Binary(op, [a, b])) => {
                op.apply(self.sum(a, sample)?, self.sum(b, sample)?).ok()
            }
            Atom::Application(Application::Symbol(number, arguments)) => {
                self.symbol(*number, arguments, sample)
            }
        }
    }

    fn choice(
        &mut self,
        atom: AtomNumber,
        [test, yes, no]: &[Polynomial; 3],
        sample: &Sample,
    ) -> Option<Int> {
        if self.ifs.len() <= atom {
            self.ifs.resize(atom + 1, (0, None));
        }
        if self.ifs[atom].0 != self.terms_evaluated {
            let branch = if self.sum(test, sample)? >= 0 {
                yes
            } else {
                no
            };
            self.ifs[atom] = (self.terms_evaluated, self.sum(branch, sample));
        }
        self.ifs[atom].1
    }

    fn symbol(
        &mut self,
        number: SymbolNumber,
        arguments: &[Polynomial],
        sample: &Sample,
    ) -> Option<Int> {
        let values = arguments.iter().map(|argument| self.sum(argument, sample));
        let values = values.collect::<Option<_>>()?;
        let symbol = self.facts.normalizer.symbol(number);
        let mut symbol_values = self.facts.symbol_values.borrow_mut();
        symbol_values.value(symbol, values, sample)
    }

    /// The truth, with quantifiers ranging over small values. Those that make an `exists` true stay in the sample.
    pub fn holds(&mut self, formula: &Opened, sample: &mut Sample) -> Result<bool> {
        self.truth(formula, sample, Quantifiers::Evaluated)
    }

    /// The truth if all quantified parts are true.
    pub fn may_hold(&mut self, formula: &Opened, sample: &mut Sample) -> Result<bool> {
        self.truth(formula, sample, Quantifiers::TrueExcept(None))
    }

    /// The truth if one quantified part is false, and all others are true.
    pub fn may_hold_without(
        &mut self,
        formula: &Opened,
        sample: &mut Sample,
        false_part: &OpenedQuantifier,
    ) -> Result<bool> {
        self.truth(
            formula,
            sample,
            Quantifiers::TrueExcept(Some(false_part.var)),
        )
    }

    /// An inequality that is undefined counts as false.
    fn truth(&mut self, formula: &Opened, sample: &mut Sample, how: Quantifiers) -> Result<bool> {
        match formula {
            Opened::AtLeast { form, bound } => {
                let value = self.term(form, sample);
                let for_symbols = self.facts.symbol_values.borrow_mut().take_work();
                self.spend(80 + for_symbols)?;
                self.undefined += usize::from(value.is_none());
                Ok(value.is_some_and(|value| value >= *bound))
            }
            Opened::And(parts) => {
                for part in parts {
                    if !self.truth(part, sample, how)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
            Opened::Or(parts) => {
                for part in parts {
                    if self.truth(part, sample, how)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            Opened::Quantified(quantified) => match how {
                Quantifiers::Evaluated => self.quantified_holds(quantified, sample),
                Quantifiers::TrueExcept(var) => Ok(var != Some(quantified.var)),
            },
        }
    }

    pub fn quantified_holds(
        &mut self,
        quantified: &OpenedQuantifier,
        sample: &mut Sample,
    ) -> Result<bool> {
        let length = sample.len();
        for value in values_to_try(sample) {
            sample.push((quantified.var, value));
            let body_holds = self.holds(&quantified.body, sample)?;
            if body_holds && quantified.quantifier == Quantifier::Exists {
                return Ok(true);
            }
            sample.truncate(length);
            if !body_holds && quantified.quantifier == Quantifier::All {
                return Ok(false);
            }
        }
        Ok(quantified.quantifier == Quantifier::All)
    }
}
