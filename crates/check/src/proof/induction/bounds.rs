//! The reasoning of rule `resolve`: formulas are assumed one by one, and the bounds that they force are gathered.
//!
//! Wherever all the assumed formulas are true, every gathered bound holds, and so every refuted formula is false. If an
//! assumed formula is refuted, they are therefore nowhere all true.

use super::charge;
use super::formula::Formula;
use super::polynomial::Polynomial;
use crate::error::Result;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use std::collections::BTreeMap;

pub(super) struct Bounds<'a> {
    budget: &'a Budget,
    /// Each of these forms is at most its bound.
    upper: BTreeMap<Polynomial, Int>,
    is_absurd: bool,
}

impl<'a> Bounds<'a> {
    pub(super) fn new(budget: &'a Budget) -> Bounds<'a> {
        Bounds {
            budget,
            upper: BTreeMap::new(),
            is_absurd: false,
        }
    }

    /// Whether the assumed formulas have been found to contradict each other.
    pub(super) fn is_absurd(&self) -> bool {
        self.is_absurd
    }

    /// Takes the formula as true.
    pub(super) fn assume(&mut self, formula: &Formula) -> Result<()> {
        charge::visit(self.budget, formula)?;
        match formula {
            Formula::AtLeast { form, bound } => {
                self.note_at_least(form, *bound)?;
                if self.refutes(formula)? {
                    self.is_absurd = true;
                }
            }
            Formula::And(parts) => {
                for part in parts {
                    self.assume(part)?;
                }
            }
            Formula::Or(parts) => self.assume_some(parts)?,
            Formula::Quantified(_) => {}
        }
        Ok(())
    }

    /// `form >= bound` is kept as `-form <= -bound`.
    fn note_at_least(&mut self, form: &Polynomial, bound: Int) -> Result<()> {
        let negated = Polynomial::default().minus(form)?;
        let upper = self.upper.entry(negated).or_insert(-bound);
        *upper = Int::min(*upper, -bound);
        Ok(())
    }

    /// Some part is true, and it is no refuted one. If several remain, nothing follows about any of them.
    fn assume_some(&mut self, parts: &[Formula]) -> Result<()> {
        let mut remaining = Vec::new();
        for part in parts {
            if !self.refutes(part)? {
                remaining.push(part);
            }
        }
        match remaining[..] {
            [] => self.is_absurd = true,
            [only] => self.assume(only)?,
            _ => {}
        }
        Ok(())
    }

    /// Whether the bounds show that the formula is false.
    fn refutes(&self, formula: &Formula) -> Result<bool> {
        charge::visit(self.budget, formula)?;
        match formula {
            Formula::AtLeast { form, bound } => {
                let upper = self.upper.get(form);
                Ok(upper.is_some_and(|upper| upper < bound))
            }
            Formula::And(parts) => Ok(self.count_refuted(parts)? > 0),
            Formula::Or(parts) => Ok(self.count_refuted(parts)? == parts.len()),
            Formula::Quantified(_) => Ok(false),
        }
    }

    fn count_refuted(&self, parts: &[Formula]) -> Result<usize> {
        let mut count = 0;
        for part in parts {
            if self.refutes(part)? {
                count += 1;
            }
        }
        Ok(count)
    }
}
