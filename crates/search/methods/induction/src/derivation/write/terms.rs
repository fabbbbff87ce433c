//! Turns the checker's normal forms back into trees, which the printer can write.

use crate::names::renumbered;
use mexcert_problem::formulas::terms;
use mexcheck::proof::induction::{Application, AtomNumber, Normalizer, Polynomial, Symbol};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tree::{Term, Var};
use mexcheck_language::walk::Walk;

/// The bound variables of a symbol are numbered so far above those of its arguments, where a scope has no names for them.
const GAP: Var = 1 << 14;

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
    normalizer: &Normalizer,
    application: &Application,
    argument_term: &mut dyn FnMut(&Polynomial) -> Result<Term, E>,
) -> Result<Term, E> {
    let arguments: Result<Vec<Term>, E> =
        application.arguments().iter().map(argument_term).collect();
    Ok(operation_term(normalizer, application, &arguments?))
}

/// The operation of an atom, with these trees for its arguments.
pub fn operation_term(
    normalizer: &Normalizer,
    application: &Application,
    arguments: &[Term],
) -> Term {
    let argument = |index: usize| arguments[index].clone();
    match application {
        Application::Unary(op, _) => Term::unary(*op, argument(0)),
        Application::Binary(op, _) => Term::binary(*op, argument(0), argument(1)),
        Application::If(_) => {
            let test = Term::number(0).at_most(&arguments[0]);
            Term::if_else(test, argument(1), argument(2))
        }
        Application::Symbol(number, _) => symbol_term(normalizer.symbol(*number), arguments),
    }
}

/// The body of a symbol, with these terms for its arguments.
pub fn symbol_term(symbol: &Symbol, arguments: &[Term]) -> Term {
    let vars = terms(arguments.iter().map(Walk::as_part)).filter_map(Term::as_var);
    let offset = GAP + vars.max().unwrap_or(0);
    let holes: Vec<Var> = symbol.arguments.iter().map(|var| var + offset).collect();
    renumbered(&symbol.body, &|var| var + offset).substitute(&holes, arguments)
}
