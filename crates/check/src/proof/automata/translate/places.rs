//! Quantifiers over exponents. The witness's track holds a power of the base.

use super::Translation;
use super::exponents::Exponents;
use super::form::Form;
use super::linear::Linear;
use super::terms::{Binding, outside_fragment};
use crate::error::Result;
use crate::proof::automata::formula::{Formula, Node};
use crate::proof::automata::track::Track;
use mexcheck_language::arithmetic::{Binary, Int, Unary};
use mexcheck_language::tree::{Condition, Term, TermKind, Var};
use mexcheck_language::walk::Walk;

/// A range of exponents with constant ends is written out if it has at most so many values.
const MAX_WRITTEN_OUT: Int = 16;

/// An `exists` from a lower end, whose form is known, up to `high` or with no end.
#[derive(Clone, Copy)]
pub(super) struct Quantifier<'c> {
    pub var: Var,
    pub low: &'c Form,
    pub high: Option<&'c Term>,
    pub body: &'c Condition,
}

impl Quantifier<'_> {
    /// The body, and that the variable is not above the range.
    pub fn bounded_body(self) -> Condition {
        let is_within = |high| Term::var(self.var).at_most(high);
        let in_range = self.high.map_or(Condition::truth(true), is_within);
        Condition::and([in_range, self.body.clone()])
    }

    fn few_values(self) -> Option<Vec<Form>> {
        let (low, high) = (self.low.as_number()?, self.high?.as_number()?);
        let values = (low..=high).map(|value| Linear::number(value).into());
        (high.checked_sub(low)? < MAX_WRITTEN_OUT).then(|| values.collect())
    }
}

impl Translation<'_, '_> {
    pub(super) fn exists_exponent(
        &mut self,
        whole: &Condition,
        quantifier: Quantifier,
        exponents: &Exponents,
        bound: &[Binding],
    ) -> Result<Formula> {
        let Quantifier { var, low, body, .. } = quantifier;
        if let Some(values) = quantifier.few_values() {
            return self.exists_among(var, &values, body, bound);
        }
        let base = self.formulas().numeration().radix().into();
        // Rule `fragment`: a logarithm is never negative, so it covers a range only from a constant on.
        let floor = low.floor().filter(|_| self.atoms.reads_digits_in(base));
        let floor = floor.ok_or_else(|| outside_fragment(whole.span()))?;
        let is_incomparable = |high: &&Term| {
            let is_bit_length = |kind: &_| matches!(kind, TermKind::Unary(Unary::BitLength, _));
            exponents.is_plain(high) || (base != 2 && high.has_term(is_bit_length))
        };
        let Some(high) = quantifier.high.filter(is_incomparable) else {
            return self.exists_power(whole, quantifier, floor, &quantifier.bounded_body(), bound);
        };

        // The quantifier lies between one with a tighter bound and one with none. The proof shows that those agree
        // wherever it matters.
        let far_within = Condition::and([far_below(base, var, floor, high), body.clone()]);
        let narrow = self.exists_power(whole, quantifier, floor, &far_within, bound)?;
        let wide = self.exists_power(whole, quantifier, floor, body, bound)?;
        let parts = [&self.premises[..], &[wide, !narrow]].concat();
        self.formulas().budget().spend(parts.len() as u64)?;
        let bound_matters = self.formulas().all(&parts)?;
        self.bounds.push(bound_matters);
        Ok(narrow)
    }

    /// The variable is the floor plus the logarithm of the witness, which has to be a power for that to be its exponent.
    fn exists_power(
        &mut self,
        whole: &Condition,
        Quantifier { var, low, .. }: Quantifier,
        floor: Int,
        body: &Condition,
        bound: &[Binding],
    ) -> Result<Formula> {
        let witness = Track::Bound(bound.len());
        let value = Form::logarithm(witness).plus_multiple(floor, &Linear::ONE.into())?;
        let is_power = self.atoms.is_power(witness)?;
        let from_low = self.at_most(whole, low, &value)?;
        let in_range = self.formulas().and(is_power, from_low)?;
        self.premises.push(in_range);
        let body = self.condition_with(Binding { var, value: &value }, body, bound)?;
        self.premises.pop();
        let body = self.formulas().and(in_range, body)?;
        self.formulas().make(Node::Exists { witness, body })
    }
}

/// A condition on a power which implies that the variable, which is at least the floor, is at most `high`.
///
/// A power is above its exponent. And a number that is at least a power of any base has more bits than the exponent.
fn far_below(base: Int, var: Var, floor: Int, high: &Term) -> Condition {
    let power = |exponent| Term::binary(Binary::Pow, Term::number(base), exponent);
    let (mut end, mut exponent) = (high, Term::var(var));
    loop {
        (end, exponent) = match end.kind() {
            TermKind::Binary(Binary::Add, rest, more) => (rest, exponent - more.clone()),
            TermKind::Binary(Binary::Sub, rest, less) => (rest, exponent + less.clone()),
            _ => break,
        };
    }
    if let TermKind::Unary(Unary::BitLength, number) = end.kind() {
        return power(exponent - Term::number(1)).at_most(number);
    }
    let room = high.clone() - Term::number(floor) + Term::number(1);
    power(Term::var(var) - Term::number(floor)).at_most(&room)
}
