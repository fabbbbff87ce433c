//! The terms about digits, in the words of `digits`. Each function gives `None` for a use that is not regular.

use super::atoms::{Atoms, Function};
use super::form::Form;
use super::linear::Linear;
use crate::error::Result;
use crate::proof::automata::primitive::Count;
use mexcheck_language::arithmetic::{Binary, Unary};
use mexcheck_language::tree::{Term, TermKind};

/// `popcount`, `bit_length` and `odd_part`, which are about base 2.
pub(super) fn binary_digits(atoms: &mut Atoms, op: Unary, a: &Linear) -> Result<Option<Form>> {
    if !atoms.reads_digits_in(2) {
        return Ok(None);
    }
    Ok(Some(match op {
        Unary::Popcount => Form::counted(Count::DigitSum, vec![atoms.on_track(a.clone(), None)?]),
        Unary::BitLength => Form::logarithm(atoms.track_for(Function::PowerAbove(a.clone()))?),
        Unary::OddPart => {
            let lowest = atoms.lowest_place(a)?;
            atoms.above(a, &Linear::track(lowest))?
        }
        Unary::Isqrt | Unary::FloorPhi => return Ok(None),
    }))
}

pub(super) fn valuation(atoms: &mut Atoms, number: &Form, base: &Form) -> Result<Option<Form>> {
    let (Some(number), Some(base)) = (number.as_linear(), base.as_number()) else {
        return Ok(None);
    };
    if !atoms.reads_digits_in(base) {
        return Ok(None);
    }
    let lowest = atoms.lowest_place(number)?;
    Ok(Some(Form::logarithm(lowest)))
}

/// `digit(number, base, place)` is `(number div pow(base, place)) mod base`.
pub(super) fn digit(whole: &Term, number: &Term, base: &Term, place: &Term) -> Term {
    let node = |op, a, b| Term::with_span(TermKind::Binary(op, a, b), whole.span().cloned());
    let power = node(Binary::Pow, base.clone(), place.clone());
    let above = node(Binary::Div, number.clone(), power);
    node(Binary::Mod, above, base.clone())
}

/// `div` or `mod` by a divisor that is not constant. Rule `fragment`: the divisor is written as a power, whose base has
/// been checked in making its form, or as the odd part of the dividend.
pub(super) fn division(
    atoms: &mut Atoms,
    whole: &Term,
    dividend: &Form,
    divisor: &Form,
) -> Result<Option<Form>> {
    let (TermKind::Binary(op, left, right), Some(number)) = (whole.kind(), dividend.as_linear())
    else {
        return Ok(None);
    };
    Ok(match (op, right.kind(), divisor.as_linear()) {
        (Binary::Div, TermKind::Binary(Binary::Pow, ..), Some(power)) => {
            Some(atoms.above(number, power)?)
        }
        (Binary::Mod, TermKind::Binary(Binary::Pow, ..), Some(power)) => {
            Some(atoms.below(number, power)?.into())
        }
        (Binary::Div, TermKind::Unary(Unary::OddPart, of), _) if of == left => {
            let lowest = atoms.lowest_place(number)?;
            Some(Linear::track(lowest).into())
        }
        _ => None,
    })
}
