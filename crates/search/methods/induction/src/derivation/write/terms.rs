//! Turns the checker's normal forms back into trees, which the printer can write.

use mexcheck::proof::induction::{Application, AtomNumber, Polynomial};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tree::Term;

/// A polynomial with its positive monomials first and its constant last. `atom_term` gives the tree of each atom.
pub fn polynomial_term<E>(
    polynomial: &Polynomial,
    atom_term: &mut dyn FnMut(AtomNumber) -> Result<Term, E>,
) -> Result<Term, E> {
    let mut monomials: Vec<_> = polynomial.coefficients().iter().collect();
    monomials.sort_by_key(|&(monomial, &coefficient)| (monomial.is_empty(), coefficient < 0));
    let mut sum = None;
    for (monomial, &coefficient) in monomials {
        let mut factors = Vec::new();
        for &atom in monomial {
            factors.push(atom_term(atom)?);
        }
        sum = Some(match sum {
            None => product(coefficient, factors),
            Some(sum) if coefficient < 0 => sum - product(-coefficient, factors),
            Some(sum) => sum + product(coefficient, factors),
        });
    }
    Ok(sum.unwrap_or(Term::number(0)))
}

fn product(coefficient: Int, factors: Vec<Term>) -> Term {
    let mut factors = factors.into_iter();
    let Some(first) = factors.next() else {
        return Term::number(coefficient);
    };
    let start = match coefficient {
        1 => first,
        -1 => Term::number(0) - first,
        _ => Term::number(coefficient) * first,
    };
    factors.fold(start, |product, factor| product * factor)
}

/// An operation. `argument_term` gives the tree of each argument.
pub fn application_term<E>(
    application: &Application,
    argument_term: &mut dyn FnMut(&Polynomial) -> Result<Term, E>,
) -> Result<Term, E> {
    Ok(match application {
        Application::Unary(op, a) => Term::unary(*op, argument_term(a)?),
        Application::Binary(op, [a, b]) => Term::binary(*op, argument_term(a)?, argument_term(b)?),
        Application::Symbol(..) => unreachable!("a goal with a symbol is not attempted"),
        Application::If([test, yes, no]) => {
            let test = Term::number(0).at_most(&argument_term(test)?);
            Term::if_else(test, argument_term(yes)?, argument_term(no)?)
        }
    })
}
