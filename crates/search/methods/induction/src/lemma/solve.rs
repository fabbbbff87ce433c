//! Solves an equation for one variable, by undoing the operations round it.

use mexcert_problem::linear::simplify;
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::tree::{Term, TermKind, Var};
use mexcheck_language::walk::Walk;

/// The only value of the variable at which the term has this value, if just `+`, `-` and `xor` stand round it.
pub fn exactly(term: &Term, var: Var, value: &Term) -> Option<Term> {
    if term.as_var() == Some(var) {
        return Some(simplify(value));
    }
    let (inner, inner_value) = undo(term, var, value)?;
    exactly(inner, var, &inner_value)
}

/// Values of the variable at which the term may well have this value.
pub fn roughly(term: &Term, var: Var, value: &Term) -> Vec<Term> {
    if term.as_var() == Some(var) {
        return vec![simplify(value)];
    }
    if let Some((inner, inner_value)) = undo(term, var, value) {
        return roughly(inner, var, &inner_value);
    }
    let is_constant = |term: &Term| !term.mentions(&[var]);
    let quotient = |divisor: &Term| Term::binary(Binary::Div, value.clone(), divisor.clone());
    match term.kind() {
        TermKind::Binary(Binary::Mul, a, b) if is_constant(a) => roughly(b, var, &quotient(a)),
        TermKind::Binary(Binary::Mul, a, b) if is_constant(b) => roughly(a, var, &quotient(b)),
        TermKind::Binary(Binary::Div, a, b) if is_constant(b) => {
            roughly(a, var, &(value.clone() * b.clone()))
        }
        TermKind::Binary(Binary::Div, a, b) if is_constant(a) => {
            roughly(b, var, &Term::binary(Binary::Div, a.clone(), value.clone()))
        }
        TermKind::Binary(Binary::Min | Binary::Max, a, b) | TermKind::If(_, a, b) => {
            [roughly(a, var, value), roughly(b, var, value)].concat()
        }
        _ => Vec::new(),
    }
}

/// The one operand that mentions the variable, and the value that it must have.
fn undo<'t>(term: &'t Term, var: Var, value: &Term) -> Option<(&'t Term, Term)> {
    let TermKind::Binary(op, a, b) = term.kind() else {
        return None;
    };
    let is_left = a.mentions(&[var]);
    if is_left == b.mentions(&[var]) {
        return None;
    }
    let (inner, other) = if is_left { (a, b) } else { (b, a) };
    let (value, other) = (value.clone(), other.clone());
    let inner_value = match op {
        Binary::Add => value - other,
        Binary::Sub if is_left => value + other,
        Binary::Sub => other - value,
        Binary::Xor if value.as_number() == Some(0) => other,
        Binary::Xor => Term::binary(Binary::Xor, other, value),
        _ => return None,
    };
    Some((inner, inner_value))
}
