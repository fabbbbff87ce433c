//! Evaluates terms and conditions at a point. An undefined term or an overflow is an error, never a value.
//!
//! `and`, `or`, `if` and `exists` evaluate from the left and stop early, so what they skip may be undefined.

mod calls;
mod ranges;
mod recursion;

pub use calls::KnownCalls;

use crate::arithmetic::{Binary, Int, Unary};
use crate::budget::Budget;
use crate::builtin::Builtin;
use crate::error::{ConsultError, Error, Fault, Need, Quote, Result};
use crate::tree::{Condition, ConditionKind, Function, Recursive, Term, TermKind, Var};
use calls::Call;
use std::ops::RangeInclusive;

/// Answers for `P` and `grundy`, as some evidence has established them.
pub trait Oracle {
    fn is_p(&mut self, at: &[Int]) -> Result<bool>;

    fn grundy(&mut self, at: &[Int]) -> Result<Int>;

    /// Whether the predicate with this number, which the evidence supplies, holds.
    fn given(&mut self, _number: usize, at: &[Int]) -> Result<bool> {
        Err(ConsultError::Unknown(at.to_vec()).into())
    }
}

/// The oracle for formulas that consult no position.
pub struct NothingKnown;

impl Oracle for NothingKnown {
    fn is_p(&mut self, at: &[Int]) -> Result<bool> {
        Err(ConsultError::Unknown(at.to_vec()).into())
    }

    fn grundy(&mut self, at: &[Int]) -> Result<Int> {
        Err(ConsultError::Unknown(at.to_vec()).into())
    }
}

/// The values of the variables, with the budget that evaluation draws on.
#[derive(Clone)]
pub struct Evaluator<'a> {
    values: Vec<Int>,
    budget: &'a Budget,
    known_calls: KnownCalls,
    /// The recursive function whose body is being evaluated.
    caller: Option<Recursive>,
    /// The call that this body turned out to need first.
    needed: Option<Call>,
}

/// The values of a range, from the least.
pub enum RangeValues {
    Between(RangeInclusive<Int>),
    Among(std::vec::IntoIter<Int>),
}

impl Iterator for RangeValues {
    type Item = Int;

    #[inline]
    fn next(&mut self) -> Option<Int> {
        match self {
            RangeValues::Between(values) => values.next(),
            RangeValues::Among(values) => values.next(),
        }
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(budget: &'a Budget) -> Evaluator<'a> {
        Evaluator {
            values: Vec::new(),
            budget,
            known_calls: KnownCalls::default(),
            caller: None,
            needed: None,
        }
    }

    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// The value of each variable, by its number, up to the last one that was set.
    #[inline(always)]
    pub fn values(&self) -> &[Int] {
        &self.values
    }

    /// Returns the value that the variable had.
    #[inline]
    pub fn set(&mut self, var: Var, value: Int) -> Int {
        if self.values.len() <= var {
            self.values.resize(var + 1, 0);
        }
        std::mem::replace(&mut self.values[var], value)
    }

    pub fn set_all(&mut self, vars: &[Var], values: &[Int]) {
        for (var, value) in vars.iter().zip(values) {
            self.set(*var, *value);
        }
    }

    /// The value of a term that consults no position.
    pub fn value(&mut self, term: &Term) -> Result<Int> {
        self.value_with(term, &mut NothingKnown)
    }

    /// The truth of a condition that consults no position.
    pub fn holds(&mut self, condition: &Condition) -> Result<bool> {
        self.holds_with(condition, &mut NothingKnown)
    }

    pub fn tuple(&mut self, terms: &[Term]) -> Result<Vec<Int>> {
        terms.iter().map(|term| self.value(term)).collect()
    }

    /// Sets the variables, and says whether the values are natural numbers, one for each, that satisfy the condition.
    pub fn satisfies(
        &mut self,
        vars: &[Var],
        values: &[Int],
        condition: &Condition,
    ) -> Result<bool> {
        self.set_all(vars, values);
        if values.len() != vars.len() || values.iter().any(|value| *value < 0) {
            return Ok(false);
        }
        self.holds(condition).map_err(|error| error.at(values))
    }

    pub fn value_with(&mut self, term: &Term, oracle: &mut dyn Oracle) -> Result<Int> {
        self.budget.spend(term.size())?;
        self.term(term, oracle)
    }

    pub fn holds_with(&mut self, condition: &Condition, oracle: &mut dyn Oracle) -> Result<bool> {
        self.budget.spend(condition.size())?;
        self.condition(condition, oracle)
    }

    /// Applies the outermost operation of the term to the value of its argument.
    #[inline(always)]
    pub fn apply_unary(&self, term: &Term, op: Unary, a: Int) -> Result<Int> {
        self.budget.spend(op.extra_work(a))?;
        op.apply(a).map_err(|why| Error::no_value(why, term.span()))
    }

    /// Applies the outermost operation of the term to the values of its arguments.
    #[inline(always)]
    pub fn apply_binary(&self, term: &Term, op: Binary, a: Int, b: Int) -> Result<Int> {
        let extra_work = op.extra_work(a, b);
        if extra_work > 0 {
            self.budget.spend(extra_work)?;
        }
        op.apply(a, b)
            .map_err(|why| Error::no_value(why, term.span()))
    }

    fn term(&mut self, term: &Term, oracle: &mut dyn Oracle) -> Result<Int> {
        match term.kind() {
            TermKind::Number(value) => Ok(*value),
            TermKind::Var(var) => self.values.get(*var).copied().ok_or_else(|| unset(term)),
            TermKind::Unary(op, a) => {
                let a = self.term(a, oracle)?;
                self.apply_unary(term, *op, a)
            }
            TermKind::Binary(op, a, b) => {
                let a = self.term(a, oracle)?;
                let b = self.term(b, oracle)?;
                self.apply_binary(term, *op, a, b)
            }
            TermKind::If(test, yes, no) => {
                let branch = if self.condition(test, oracle)? {
                    yes
                } else {
                    no
                };
                self.term(branch, oracle)
            }
            TermKind::Sum(range, body) => self.sum(term, range, body, oracle),
            TermKind::Collect(collection) => self.collect(term, collection, oracle),
            TermKind::Least(range, body) => {
                let least = self.first_true(range, body, oracle)?;
                least.ok_or_else(|| Error::unmet(Need::Witness, term.span()))
            }
            TermKind::Call(function, arguments) => self.function(term, function, arguments, oracle),
            TermKind::Provided(need, condition, inner) => {
                if !self.condition(condition, oracle)? {
                    return Err(Error::unmet(*need, term.span()));
                }
                self.term(inner, oracle)
            }
            TermKind::Grundy(at) => {
                let at = self.terms(at, oracle)?;
                oracle
                    .grundy(&at)
                    .map_err(|error| error.pointing(term.span()))
            }
        }
    }

    fn function(
        &mut self,
        call: &Term,
        function: &Function,
        arguments: &[Term],
        oracle: &mut dyn Oracle,
    ) -> Result<Int> {
        let arguments = self.terms(arguments, oracle)?;
        match function {
            Function::Builtin(function) => {
                self.budget.spend(Builtin::WORK)?;
                function
                    .apply(&arguments)
                    .map_err(|why| Error::no_value_of_call(why, call.span()))
            }
            Function::Recursive(function) => self.call(function, arguments),
            Function::Sibling(index) => self.sibling_call(*index, arguments),
        }
    }

    fn terms(&mut self, terms: &[Term], oracle: &mut dyn Oracle) -> Result<Vec<Int>> {
        terms.iter().map(|term| self.term(term, oracle)).collect()
    }

    fn condition(&mut self, condition: &Condition, oracle: &mut dyn Oracle) -> Result<bool> {
        match condition.kind() {
            ConditionKind::Truth(value) => Ok(*value),
            ConditionKind::Equal(a, b) => Ok(self.term(a, oracle)? == self.term(b, oracle)?),
            ConditionKind::AtMost(a, b) => Ok(self.term(a, oracle)? <= self.term(b, oracle)?),
            ConditionKind::Not(inner) => Ok(!self.condition(inner, oracle)?),
            ConditionKind::And(parts) => Ok(!self.some_part_is(false, parts, oracle)?),
            ConditionKind::Or(parts) => self.some_part_is(true, parts, oracle),
            ConditionKind::Iff(a, b) => {
                Ok(self.condition(a, oracle)? == self.condition(b, oracle)?)
            }
            ConditionKind::If(test, yes, no) => {
                let branch = if self.condition(test, oracle)? {
                    yes
                } else {
                    no
                };
                self.condition(branch, oracle)
            }
            ConditionKind::Exists(range, body) => {
                Ok(self.first_true(range, body, oracle)?.is_some())
            }
            ConditionKind::P(at) => {
                let at = self.terms(at, oracle)?;
                oracle
                    .is_p(&at)
                    .map_err(|error| error.pointing(condition.span()))
            }
            ConditionKind::Given(number, at) => {
                let at = self.terms(at, oracle)?;
                oracle.given(*number, &at)
            }
        }
    }

    fn some_part_is(
        &mut self,
        truth: bool,
        parts: &[Condition],
        oracle: &mut dyn Oracle,
    ) -> Result<bool> {
        for part in parts {
            if self.condition(part, oracle)? == truth {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn unset(variable: &Term) -> Error {
    let term = Quote::of(variable.span());
    Error::from(Fault::Unset { term }).pointing(variable.span())
}
