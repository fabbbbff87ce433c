//! What checking a proof by induction costs, in steps of work and in bytes that are kept.

use super::atom::Application;
use super::formula::{Bindings, Exists, Formula};
use super::polynomial::Polynomial;
use mexcheck_language::budget::Budget;
use mexcheck_language::error::Result;
use mexcheck_language::syntax::Grammar;
use mexcheck_language::tree::Term;

const STEPS_FOR_AXIOMS: u64 = 200_000;
const STEPS_PER_MONOMIAL: u64 = 100;
const STEPS_PER_BINDING: u64 = 50;
const STEPS_PER_CONNECTIVE: u64 = 20;

const BYTES_PER_NAME: u64 = 1024;
const BYTES_PER_POLYNOMIAL: u64 = 512;
const BYTES_PER_MONOMIAL: u64 = 160;
const BYTES_PER_QUANTIFIER: u64 = 512;
const BYTES_PER_NODE: u64 = 64;
const BYTES_PER_LET: u64 = 400;
const BYTES_PER_LET_VARIABLE: u64 = 64;

fn monomials(polynomial: &Polynomial) -> u64 {
    polynomial.coefficients().len() as u64
}

/// Reading the axioms.
pub(super) fn axioms(budget: &Budget) -> Result<()> {
    budget.spend(STEPS_FOR_AXIOMS)
}

/// Bringing so many names into scope.
pub(super) fn names(budget: &Budget, count: usize) -> Result<()> {
    budget.reserve(BYTES_PER_NAME * count as u64)
}

/// Keeping a `let` with so many variables. The first grammar keeps only its text and names, and the second its parsed text.
pub(super) fn abbreviation(
    budget: &Budget,
    text: &str,
    grammar: Grammar,
    vars: usize,
) -> Result<()> {
    let per_character = if grammar == Grammar::First { 2 } else { 128 };
    budget.reserve(
        BYTES_PER_LET + BYTES_PER_LET_VARIABLE * vars as u64 + per_character * text.len() as u64,
    )
}

/// Keeping a polynomial.
pub(super) fn kept(budget: &Budget, polynomial: &Polynomial) -> Result<()> {
    budget.reserve(BYTES_PER_POLYNOMIAL + BYTES_PER_MONOMIAL * monomials(polynomial))
}

/// Keeping one node of a formula.
pub(super) fn node(budget: &Budget) -> Result<()> {
    budget.reserve(BYTES_PER_NODE)
}

/// Keeping a quantifier, with its own copy of the range and the bindings.
pub(super) fn quantifier(budget: &Budget, exists: &Exists, bindings: &Bindings) -> Result<()> {
    let range_terms = match exists {
        Exists::InRange { range, .. } => range.terms().len(),
        Exists::Integer { .. } => 0,
    };
    let nodes = (range_terms + bindings.len()) as u64;
    budget.reserve(BYTES_PER_QUANTIFIER + BYTES_PER_NODE * nodes)
}

/// Copying the bindings for an instance of a quantifier.
pub(super) fn instance(budget: &Budget, bindings: &Bindings) -> Result<()> {
    budget.spend(STEPS_PER_BINDING * bindings.len() as u64)
}

/// Making this polynomial for one node of a term.
pub(super) fn term(budget: &Budget, polynomial: &Polynomial) -> Result<()> {
    budget.spend(STEPS_PER_MONOMIAL * (1 + monomials(polynomial)))
}

/// Copying the branches of an `if` for one node of its test.
pub(super) fn branches(budget: &Budget, yes: &Polynomial, no: &Polynomial) -> Result<()> {
    budget.spend(STEPS_PER_MONOMIAL * (1 + monomials(yes) + monomials(no)))
}

/// Looking through a term for so many bound variables, and keeping its outermost node in a shape.
pub(super) fn shaping(budget: &Budget, term: &Term, bound: usize) -> Result<()> {
    node(budget)?;
    budget.spend(
        term.size()
            .saturating_mul(STEPS_PER_CONNECTIVE + bound as u64),
    )
}

/// Building the meaning of a symbol, which has a few copies of its body.
pub(super) fn unfolding(budget: &Budget, body: &Term) -> Result<()> {
    budget.reserve(4 * BYTES_PER_NODE * body.size())
}

/// An operation is charged as the product of its first argument and its last, and a symbol as the sum of all.
pub(super) fn application(budget: &Budget, application: &Application) -> Result<()> {
    let pairs = match application {
        Application::Unary(_, a) => monomials(a) * monomials(a),
        Application::Binary(_, [a, b]) | Application::If([a, _, b]) => monomials(a) * monomials(b),
        Application::Symbol(_, arguments) => arguments.iter().map(monomials).sum(),
    };
    budget.spend(STEPS_PER_MONOMIAL * pairs)
}

/// Going once through a polynomial.
pub(super) fn reading(budget: &Budget, polynomial: &Polynomial) -> Result<()> {
    budget.spend(STEPS_PER_MONOMIAL * monomials(polynomial))
}

/// Looking at the outermost node of a formula.
pub(super) fn visit(budget: &Budget, formula: &Formula) -> Result<()> {
    match formula {
        Formula::AtLeast { form, .. } => reading(budget, form),
        _ => budget.spend(STEPS_PER_CONNECTIVE),
    }
}
