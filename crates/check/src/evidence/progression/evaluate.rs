//! Evaluates terms and conditions on a run, in the order of plain evaluation.
//!
//! Each condition has one truth value on the run, so `and`, `or` and `if` skip the same parts at every point.

use super::arithmetic::{Length, Progression, step_of};
use super::oracle::{AtOnePoint, RunOracle};
use mexcheck_language::arithmetic::{Binary, Int, Unary};
use mexcheck_language::error::Result;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::tree::{Condition, ConditionKind, Part, Term, TermKind, Var};

/// A run of points that differ in at most one variable.
///
/// The caller pays for each tree that it has evaluated: see [`RunEvaluator::WORK_PER_NODE`].
pub struct RunEvaluator<'a, 'b> {
    /// Holds the first point, with a value for every free variable.
    pub evaluator: &'a mut Evaluator<'b>,
    pub oracle: &'a mut dyn RunOracle,
    /// The variable that moves, by `step` from each point to the next.
    pub var: Option<Var>,
    pub step: Int,
    pub length: Length,
}

impl RunEvaluator<'_, '_> {
    /// One step for the value at the first point, and one for how it goes on.
    pub(crate) const WORK_PER_NODE: u64 = 2;

    /// Most operands are leaves, which are not worth a call.
    #[inline(always)]
    pub fn value(&mut self, term: &Term) -> Result<Progression> {
        match term.kind() {
            TermKind::Number(value) => Ok(Progression::constant(*value)),
            TermKind::Var(var) => Ok(self.variable(*var)),
            TermKind::Unary(op, a) => self.unary(term, *op, a),
            TermKind::Binary(op, a, b) => self.binary(term, *op, a, b),
            TermKind::If(test, yes, no) => self.branch(test, yes, no),
            TermKind::Grundy(at) => self.grundy(at),
            TermKind::Sum(..)
            | TermKind::Collect(_)
            | TermKind::Least(..)
            | TermKind::Call(..)
            | TermKind::Provided(..) => self.value_at_first_point(term),
        }
    }

    pub fn holds(&mut self, condition: &Condition) -> Result<bool> {
        match condition.kind() {
            ConditionKind::Truth(value) => Ok(*value),
            ConditionKind::Equal(a, b) => {
                let a = self.value(a)?;
                let b = self.value(b)?;
                Ok(a.equals(b, &mut self.length))
            }
            ConditionKind::AtMost(a, b) => {
                let a = self.value(a)?;
                self.is_at_most(a, b)
            }
            ConditionKind::Not(inner) => Ok(!self.holds(inner)?),
            ConditionKind::And(parts) => Ok(!self.some_part_is(false, parts)?),
            ConditionKind::Or(parts) => self.some_part_is(true, parts),
            ConditionKind::Iff(a, b) => Ok(self.holds(a)? == self.holds(b)?),
            ConditionKind::If(test, yes, no) => {
                let branch = if self.holds(test)? { yes } else { no };
                self.holds(branch)
            }
            ConditionKind::P(at) => {
                let at = self.values(at)?;
                self.oracle.is_p(&at, &mut self.length)
            }
            ConditionKind::Exists(..) | ConditionKind::Given(..) => {
                self.holds_at_first_point(condition)
            }
        }
    }

    /// For a positive d, `a <= n div d` says that `a d <= n`. In that form a run need not end where the quotient steps.
    fn is_at_most(&mut self, a: Progression, b: &Term) -> Result<bool> {
        let TermKind::Binary(Binary::Div, dividend, divisor) = b.kind() else {
            let b = self.value(b)?;
            return Ok(a.is_at_most(b, &mut self.length));
        };
        let dividend = self.value(dividend)?;
        let divisor = self.value(divisor)?;
        if divisor.first > 0
            && divisor.step == 0
            && let Some(product) = a.times(divisor.first)
        {
            return Ok(product.is_at_most(dividend, &mut self.length));
        }
        let quotient = self.apply(b, Binary::Div, dividend, divisor)?;
        Ok(a.is_at_most(quotient, &mut self.length))
    }

    #[inline(always)]
    fn variable(&self, var: Var) -> Progression {
        let first = self.evaluator.values()[var];
        let step = if self.var == Some(var) { self.step } else { 0 };
        Progression { first, step }
    }

    fn unary(&mut self, term: &Term, op: Unary, a: &Term) -> Result<Progression> {
        let a = self.value(a)?;
        let first = self.evaluator.apply_unary(term, op, a.first)?;
        // None of these operations takes a progression that moves to a progression.
        if a.step != 0 {
            self.length = Length::ONE;
        }
        Ok(Progression::constant(first))
    }

    fn binary(&mut self, term: &Term, op: Binary, a: &Term, b: &Term) -> Result<Progression> {
        let a = self.value(a)?;
        let b = self.value(b)?;
        self.apply(term, op, a, b)
    }

    #[inline(always)]
    fn apply(
        &mut self,
        term: &Term,
        op: Binary,
        a: Progression,
        b: Progression,
    ) -> Result<Progression> {
        let first = self.evaluator.apply_binary(term, op, a.first, b.first)?;
        if self.length == Length::ONE || (a.step == 0 && b.step == 0) {
            return Ok(Progression::constant(first));
        }
        let step = step_of(op, a, b, &mut self.length);
        Ok(Progression { first, step })
    }

    fn branch(&mut self, test: &Condition, yes: &Term, no: &Term) -> Result<Progression> {
        let branch = if self.holds(test)? { yes } else { no };
        self.value(branch)
    }

    fn grundy(&mut self, at: &[Term]) -> Result<Progression> {
        let at = self.values(at)?;
        let value = self.oracle.grundy(&at, &mut self.length)?;
        Ok(Progression::constant(value))
    }

    fn values(&mut self, terms: &[Term]) -> Result<Vec<Progression>> {
        let mut values = Vec::with_capacity(terms.len());
        for term in terms {
            values.push(self.value(term)?);
        }
        Ok(values)
    }

    fn some_part_is(&mut self, truth: bool, parts: &[Condition]) -> Result<bool> {
        for part in parts {
            if self.holds(part)? == truth {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn value_at_first_point(&mut self, term: &Term) -> Result<Progression> {
        self.length = Length::ONE;
        let value = self
            .evaluator
            .value_with(term, &mut AtOnePoint(self.oracle))?;
        Ok(Progression::constant(value))
    }

    fn holds_at_first_point(&mut self, condition: &Condition) -> Result<bool> {
        self.length = Length::ONE;
        self.evaluator
            .holds_with(condition, &mut AtOnePoint(self.oracle))
    }
}

/// The quotients and remainders in a formula that end a run unless its stride suits them. It bears only on speed.
pub fn divisions_needing_a_stride(formula: Part<'_>) -> Vec<&Term> {
    let mut found = Vec::new();
    let mut parts = formula.parts();
    match formula {
        Part::Term(term) => {
            if let TermKind::Binary(Binary::Div | Binary::Mod, ..) = term.kind() {
                found.push(term);
            }
        }
        Part::Condition(condition) => {
            if let ConditionKind::AtMost(a, b) = condition.kind()
                && let TermKind::Binary(Binary::Div, dividend, divisor) = b.kind()
            {
                parts = [a, dividend, divisor].map(Part::Term).into();
            }
        }
    }
    found.extend(parts.into_iter().flat_map(divisions_needing_a_stride));
    found
}
