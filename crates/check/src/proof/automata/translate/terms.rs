//! From a term that holds no `if`, `min` or `max` to a form with the same value.

use super::atoms::{Atoms, Function};
use super::digit_terms::{binary_digits, digit, division, valuation};
use super::form::Form;
use super::linear::Linear;
use crate::error::{Error, Result};
use crate::proof::automata::error::AutomataError;
use crate::proof::automata::numeration::Numeration;
use crate::proof::automata::primitive::BitOperator;
use crate::proof::automata::track::Track;
use mexcheck_language::arithmetic::{Binary, Int, Unary};
use mexcheck_language::builtin::Builtin;
use mexcheck_language::span::Span;
use mexcheck_language::tree::{self, Term, TermKind, Var};

/// Each operation may copy a linear form. This is its charge, and the charge for each term's track that it may hold.
const STEPS_PER_TRACK: u64 = 20;
const BYTES_PER_COEFFICIENT: u64 = 48;

/// What the variable of an enclosing `exists` stands for. In a list of these, the innermost is last.
#[derive(Clone, Copy)]
pub(super) struct Binding<'v> {
    pub var: Var,
    pub value: &'v Form,
}

/// Rule `fragment`: what has no translation is refused, and never approximated.
pub(super) fn outside_fragment(span: Option<&Span>) -> Error {
    let text = span.map(|span| span.as_str().into());
    AutomataError::OutsideFragment { text }.into()
}

/// Rule `fragment`: no track can hold a count.
pub(super) fn linear(form: &Form, span: Option<&Span>) -> Result<Linear> {
    let linear = form.as_linear().cloned();
    linear.ok_or_else(|| outside_fragment(span))
}

pub(super) fn forms(atoms: &mut Atoms, terms: &[Term], bound: &[Binding]) -> Result<Vec<Form>> {
    let mut forms = Vec::new();
    for term in terms {
        forms.push(form(atoms, term, bound)?);
    }
    Ok(forms)
}

fn form(atoms: &mut Atoms, term: &Term, bound: &[Binding]) -> Result<Form> {
    charge_operation(atoms)?;
    let numeration = atoms.formulas().numeration();
    let form = match term.kind() {
        TermKind::Number(value) => Some(Linear::number(*value).into()),
        TermKind::Var(var) => Some(variable(atoms, *var, bound)?),
        TermKind::Unary(op, a) => {
            let a = linear(&form(atoms, a, bound)?, term.span())?;
            match (op, numeration) {
                (Unary::FloorPhi, Numeration::Fibonacci) => Some(floor_phi(atoms, &a)?.into()),
                _ => binary_digits(atoms, *op, &a)?,
            }
        }
        TermKind::Binary(op, a, b) => match (BitOperator::of(*op), numeration) {
            (Some(operator), Numeration::Base(2)) => {
                Some(bitwise(atoms, operator, term, bound)?.into())
            }
            _ => {
                let a = form(atoms, a, bound)?;
                let b = form(atoms, b, bound)?;
                match (op, b.as_number()) {
                    (Binary::Div | Binary::Mod, None) => division(atoms, term, &a, &b)?,
                    _ => arithmetic(atoms, *op, a, &b)?,
                }
            }
        },
        TermKind::Call(tree::Function::Builtin(function), arguments) => {
            match (function, &arguments[..]) {
                (Builtin::Digit, [number, base, place]) => {
                    Some(form(atoms, &digit(term, number, base, place), bound)?)
                }
                (Builtin::Valuation, [number, base]) => {
                    let number = form(atoms, number, bound)?;
                    let base = form(atoms, base, bound)?;
                    valuation(atoms, &number, &base)?
                }
                _ => None,
            }
        }
        TermKind::Grundy(at) => {
            // The innermost term that has no translation is the one to report.
            forms(atoms, at, bound)?;
            None
        }
        TermKind::If(..)
        | TermKind::Sum(..)
        | TermKind::Collect(_)
        | TermKind::Least(..)
        | TermKind::Call(..)
        | TermKind::Provided(..) => None,
    };
    form.ok_or_else(|| outside_fragment(term.span()))
}

fn variable(atoms: &mut Atoms, var: Var, bound: &[Binding]) -> Result<Form> {
    let Some(binding) = bound.iter().rfind(|binding| binding.var == var) else {
        return Ok(Linear::track(Track::Free(var)).into());
    };
    charge_copy(atoms, binding.value)?;
    Ok(binding.value.clone())
}

/// The result of the operation, if it is in the fragment.
fn arithmetic(atoms: &mut Atoms, op: Binary, a: Form, b: &Form) -> Result<Option<Form>> {
    let result = match (op, a.as_number(), b.as_number()) {
        (Binary::Add, _, _) => a.with_multiple(1, b)?,
        (Binary::Sub, _, _) => a.with_multiple(-1, b)?,
        (Binary::Mul, Some(factor), _) => b.times(factor)?,
        (Binary::Mul, _, Some(factor)) => a.times(factor)?,
        (Binary::Div, _, Some(divisor @ 1..)) => match a.as_linear() {
            Some(a) => quotient(atoms, a, divisor)?.into(),
            None => return Ok(None),
        },
        (Binary::Mod, _, Some(divisor @ 1..)) => remainder(atoms, &a, divisor)?.into(),
        (Binary::Pow, Some(base), _) if atoms.reads_digits() => {
            return Ok(atoms.power(base, b)?.map(Form::from));
        }
        _ => return Ok(None),
    };
    Ok(Some(result))
}

fn remainder(atoms: &mut Atoms, dividend: &Form, divisor: Int) -> Result<Linear> {
    let congruent = atoms.congruent(dividend, divisor)?;
    let is_one_count = dividend.linear == Linear::ZERO && dividend.counts.as_track().is_some();
    if is_one_count {
        // It has been replaced by its remainder.
        return Ok(congruent);
    }
    let quotient = quotient(atoms, &congruent, divisor)?;
    congruent.plus_multiple(-divisor, &quotient)
}

/// Multiples of the divisor leave the constant first, so that a large one is not spelt in the definition.
fn quotient(atoms: &mut Atoms, dividend: &Linear, divisor: Int) -> Result<Linear> {
    let multiples = dividend.constant / divisor;
    let rest = dividend.constant % divisor;
    let dividend = dividend.clone().with_constant(rest);
    let track = atoms.track_for(Function::Quotient { dividend, divisor })?;
    Ok(Linear::track(track).with_constant(multiples))
}

/// Appending a zero to the Fibonacci numeral of n - 1 gives floor_phi(n) - 1. The format reference has the proof.
fn floor_phi(atoms: &mut Atoms, n: &Linear) -> Result<Linear> {
    let predecessor = atoms.on_track(n.minus(&Linear::ONE)?, None)?;
    let shifted = atoms.track_for(Function::Shift(predecessor))?;
    Ok(Linear::track(shifted).with_constant(1))
}

/// Each bitwise operator is associative and commutative, so a whole chain of it takes one track.
fn bitwise(
    atoms: &mut Atoms,
    operator: BitOperator,
    chain: &Term,
    bound: &[Binding],
) -> Result<Linear> {
    let mut operands = Linear::ZERO;
    add_operands(atoms, operator, chain, bound, &mut operands)?;
    let track = atoms.track_for(Function::Bitwise { operator, operands })?;
    Ok(Linear::track(track))
}

/// Adds the track of each operand of a chain to the sum. So a coefficient says how often its track is an operand.
fn add_operands(
    atoms: &mut Atoms,
    operator: BitOperator,
    chain: &Term,
    bound: &[Binding],
    sum: &mut Linear,
) -> Result<()> {
    if let TermKind::Binary(op, a, b) = chain.kind()
        && BitOperator::of(*op) == Some(operator)
    {
        add_operands(atoms, operator, a, bound, sum)?;
        return add_operands(atoms, operator, b, bound, sum);
    }
    let value = form(atoms, chain, bound)?;
    let track = atoms.on_track(linear(&value, chain.span())?, None)?;
    *sum.coefficients.entry(track).or_default() += 1;
    Ok(())
}

fn charge_operation(atoms: &mut Atoms) -> Result<()> {
    let formulas = atoms.formulas();
    let tracks = 1 + formulas.term_count() as u64;
    Ok(formulas.budget().spend(STEPS_PER_TRACK * tracks)?)
}

fn charge_copy(atoms: &mut Atoms, form: &Form) -> Result<()> {
    let coefficients = form.linear.coefficients.len() + form.counts.coefficients.len();
    let bytes = BYTES_PER_COEFFICIENT * coefficients as u64;
    Ok(atoms.formulas().budget().reserve(bytes)?)
}
