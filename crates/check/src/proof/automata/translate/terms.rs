//! From a term that holds no `if`, `min` or `max` to a linear form with the same value.

use super::atoms::{Atoms, Function};
use super::linear::Linear;
use crate::error::{Error, Result};
use crate::proof::automata::error::AutomataError;
use crate::proof::automata::numeration::Numeration;
use crate::proof::automata::primitive::BitOperator;
use crate::proof::automata::track::Track;
use mexcheck_language::arithmetic::{Binary, Int, Unary};
use mexcheck_language::span::Span;
use mexcheck_language::tree::{Term, TermKind, Var};

/// Each operation may copy a linear form. This is its charge, and the charge for each term's track that it may hold.
const STEPS_PER_TRACK: u64 = 20;
const BYTES_PER_COEFFICIENT: u64 = 48;

/// What the variable of an enclosing `exists` stands for. In a list of these, the innermost is last.
#[derive(Clone, Copy)]
pub(super) struct Binding<'v> {
    pub var: Var,
    pub value: &'v Linear,
}

/// Rule `fragment`: what has no translation is refused, and never approximated.
pub(super) fn outside_fragment(span: Option<&Span>) -> Error {
    let text = span.map(|span| span.as_str().into());
    AutomataError::OutsideFragment { text }.into()
}

pub(super) fn linear_forms(
    atoms: &mut Atoms,
    terms: &[Term],
    bound: &[Binding],
) -> Result<Vec<Linear>> {
    let mut forms = Vec::new();
    for term in terms {
        forms.push(linear_form(atoms, term, bound)?);
    }
    Ok(forms)
}

fn linear_form(atoms: &mut Atoms, term: &Term, bound: &[Binding]) -> Result<Linear> {
    charge_operation(atoms)?;
    let numeration = atoms.formulas().numeration();
    let form = match term.kind() {
        TermKind::Number(value) => Some(Linear::number(*value)),
        TermKind::Var(var) => Some(variable(atoms, *var, bound)?),
        TermKind::Unary(op, a) => {
            let a = linear_form(atoms, a, bound)?;
            match (op, numeration) {
                (Unary::FloorPhi, Numeration::Fibonacci) => Some(floor_phi(atoms, &a)?),
                _ => None,
            }
        }
        TermKind::Binary(op, a, b) => match (BitOperator::of(*op), numeration) {
            (Some(operator), Numeration::Base(2)) => Some(bitwise(atoms, operator, term, bound)?),
            _ => {
                let a = linear_form(atoms, a, bound)?;
                let b = linear_form(atoms, b, bound)?;
                arithmetic(atoms, *op, &a, &b)?
            }
        },
        TermKind::Grundy(at) => {
            // The innermost term that has no translation is the one to report.
            linear_forms(atoms, at, bound)?;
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

fn variable(atoms: &mut Atoms, var: Var, bound: &[Binding]) -> Result<Linear> {
    let Some(binding) = bound.iter().rfind(|binding| binding.var == var) else {
        return Ok(Linear::track(Track::Free(var)));
    };
    charge_copy(atoms, binding.value)?;
    Ok(binding.value.clone())
}

/// The result of the operation, if it is in the fragment.
fn arithmetic(atoms: &mut Atoms, op: Binary, a: &Linear, b: &Linear) -> Result<Option<Linear>> {
    let result = match (op, a.as_number(), b.as_number()) {
        (Binary::Add, _, _) => a.plus(b)?,
        (Binary::Sub, _, _) => a.minus(b)?,
        (Binary::Mul, Some(factor), _) => b.times(factor)?,
        (Binary::Mul, _, Some(factor)) => a.times(factor)?,
        (Binary::Div, _, Some(divisor @ 1..)) => quotient(atoms, a, divisor)?,
        (Binary::Mod, _, Some(divisor @ 1..)) => {
            let quotient = quotient(atoms, a, divisor)?;
            a.plus_multiple(-divisor, &quotient)?
        }
        _ => return Ok(None),
    };
    Ok(Some(result))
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
    let operands = operands(atoms, operator, chain, bound)?;
    let track = atoms.track_for(Function::Bitwise { operator, operands })?;
    Ok(Linear::track(track))
}

/// The operands of a chain, as a sum of their tracks. So a coefficient says how often its track is an operand.
fn operands(
    atoms: &mut Atoms,
    operator: BitOperator,
    chain: &Term,
    bound: &[Binding],
) -> Result<Linear> {
    if let TermKind::Binary(op, a, b) = chain.kind()
        && BitOperator::of(*op) == Some(operator)
    {
        let left = operands(atoms, operator, a, bound)?;
        let right = operands(atoms, operator, b, bound)?;
        return left.plus(&right);
    }
    let value = linear_form(atoms, chain, bound)?;
    let track = atoms.on_track(value, None)?;
    Ok(Linear::track(track))
}

fn charge_operation(atoms: &mut Atoms) -> Result<()> {
    let formulas = atoms.formulas();
    let tracks = 1 + formulas.term_count() as u64;
    Ok(formulas.budget().spend(STEPS_PER_TRACK * tracks)?)
}

fn charge_copy(atoms: &mut Atoms, form: &Linear) -> Result<()> {
    let bytes = BYTES_PER_COEFFICIENT * form.coefficients.len() as u64;
    Ok(atoms.formulas().budget().reserve(bytes)?)
}
