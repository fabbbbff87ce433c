//! Small questions about the checker's normal forms: polynomials, their atoms, and formulas.

use super::failure::Result;
use mexcheck::proof::induction::{
    Application, AtomNumber, Formula, Polynomial, Quantified, Quantifier, SymbolNumber,
};
use mexcheck_language::arithmetic::{Binary, Int, Unary};

/// The operation of an atom, without its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Operator {
    Binary(Binary),
    Unary(Unary),
    If,
    Symbol(SymbolNumber),
}

impl Operator {
    pub const XOR: Operator = Operator::Binary(Binary::Xor);
    pub const DIV: Operator = Operator::Binary(Binary::Div);

    pub fn of(application: &Application) -> Operator {
        match application {
            Application::Binary(op, _) => Operator::Binary(*op),
            Application::Unary(op, _) => Operator::Unary(*op),
            Application::If(_) => Operator::If,
            Application::Symbol(number, _) => Operator::Symbol(*number),
        }
    }

    /// The value at these arguments, if there is one. A symbol has none.
    pub fn apply(self, arguments: &[Int]) -> Option<Int> {
        match (self, arguments) {
            (Operator::Binary(op), &[a, b]) => op.apply(a, b).ok(),
            (Operator::Unary(op), &[a]) => op.apply(a).ok(),
            (Operator::If, &[test, yes, no]) => Some(if test >= 0 { yes } else { no }),
            _ => None,
        }
    }
}

/// Whether the definition of an atom is linear, so that the solver knows all about it. Other atoms are called opaque.
pub fn is_linear(application: &Application) -> bool {
    match application {
        Application::If(_) => true,
        Application::Binary(Binary::Div, [_, divisor]) => divisor.as_constant().is_some(),
        _ => false,
    }
}

/// `form >= bound`, as it stands in a formula.
#[derive(Clone, Copy)]
pub struct AtLeast<'f> {
    pub form: &'f Polynomial,
    pub bound: Int,
}

/// The parts of a formula that are neither `and` nor `or`, from left to right.
pub fn leaves(formula: &Formula) -> Vec<&Formula> {
    match formula {
        Formula::And(parts) | Formula::Or(parts) => parts.iter().flat_map(leaves).collect(),
        _ => vec![formula],
    }
}

/// The inequalities of a formula, outside its quantifiers.
pub fn inequalities(formula: &Formula) -> Vec<AtLeast<'_>> {
    let mut found = Vec::new();
    for leaf in leaves(formula) {
        if let Formula::AtLeast { form, bound } = leaf {
            found.push(AtLeast {
                form,
                bound: *bound,
            });
        }
    }
    found
}

/// The outermost quantifiers of one kind, from left to right.
pub fn quantifiers(formula: &Formula, kind: Quantifier) -> Vec<&Quantified> {
    let mut found = Vec::new();
    for leaf in leaves(formula) {
        if let Formula::Quantified(quantified) = leaf
            && quantified.quantifier() == kind
        {
            found.push(&**quantified);
        }
    }
    found
}

/// The polynomial that gives the dividend when it is multiplied by the divisor, if there is one.
pub fn exact_quotient(dividend: &Polynomial, divisor: &Polynomial) -> Option<Polynomial> {
    // Multiplying keeps this order of monomials, so each step takes out the greatest that is left.
    let leading = |term: &Polynomial| {
        let summands = term.coefficients().iter();
        let greatest = summands.max_by_key(|(monomial, _)| (monomial.len(), *monomial));
        greatest.map(|(monomial, coefficient)| (monomial.clone(), *coefficient))
    };
    let (factors, factor) = leading(divisor)?;
    let mut rest = dividend.clone();
    let mut quotient = Polynomial::default();
    while let Some((mut monomial, coefficient)) = leading(&rest) {
        for atom in &factors {
            monomial.remove(monomial.iter().position(|other| other == atom)?);
        }
        if coefficient % factor != 0 {
            return None;
        }
        let summand = Polynomial::of(monomial, coefficient / factor).ok()?;
        rest = rest.minus(&summand.times(divisor).ok()?).ok()?;
        quotient = quotient.plus(1, &summand).ok()?;
    }
    Some(quotient)
}

/// The factors of all monomials of a term. An atom may come several times.
pub fn outer_atoms(term: &Polynomial) -> impl Iterator<Item = AtomNumber> {
    term.coefficients().keys().flatten().copied()
}

/// The atoms that are monomials of the term by themselves, with their coefficients.
pub fn linear_atoms(term: &Polynomial) -> impl Iterator<Item = (AtomNumber, Int)> {
    let coefficients = term.coefficients().iter();
    coefficients.filter_map(|(monomial, coefficient)| match monomial[..] {
        [atom] => Some((atom, *coefficient)),
        _ => None,
    })
}

/// `term + shift`.
pub fn shifted(term: &Polynomial, shift: Int) -> Result<Polynomial> {
    Ok(Polynomial::constant(shift)?.plus(1, term)?)
}

/// `atom + shift`.
#[derive(Clone, Copy)]
pub struct ShiftedAtom {
    pub atom: AtomNumber,
    pub shift: Int,
}

impl ShiftedAtom {
    /// The term, if it has this shape.
    pub fn of(term: &Polynomial) -> Option<ShiftedAtom> {
        let mut atom = None;
        let mut shift = 0;
        for (monomial, &coefficient) in term.coefficients() {
            match monomial[..] {
                [] => shift = coefficient,
                [only] if coefficient == 1 && atom.is_none() => atom = Some(only),
                _ => return None,
            }
        }
        Some(ShiftedAtom { atom: atom?, shift })
    }
}
