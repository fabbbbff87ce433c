//! The base whose digits a statement speaks of.

use mexcert_problem::Problem;
use mexcert_problem::formulas::{in_rules, terms};
use mexcheck::proof::automata::numeration::Numeration;
use mexcheck_language::arithmetic::{Binary, Int, Unary};
use mexcheck_language::builtin::Builtin;
use mexcheck_language::fold::folded;
use mexcheck_language::tree::{Condition, Function, Term, TermKind};
use mexcheck_language::walk::Walk;

/// The base of a `valuation`, or of a `pow` or a `digit` at a place that varies. Automata express these in no other
/// numeration. The claim's own formula comes first, since a power in the rules may have only a few exponents.
pub fn digit_base(problem: &Problem, params: &[Int]) -> Option<Numeration> {
    let statement = problem.rewritten();
    let values = Term::numbers(params);
    let constant = |term: &Term| {
        let fixed = term.substitute(&statement.game.params, &values);
        folded(&fixed).as_number()
    };
    let mut formulas = in_rules(&statement.game);
    formulas.extend([statement.covers.as_part(), statement.claim.body.as_part()]);
    terms(formulas).find_map(|term| {
        let (base, varying) = base_and_varying(term)?;
        let base = constant(base).filter(|base| (2..=16).contains(base))?;
        constant(varying)
            .is_none()
            .then_some(Numeration::Base(base as u32))
    })
}

/// Fibonacci numerals for `floor_phi`, or else the base whose digits the formulas speak of, or else base 2.
pub fn numeration_of(formulas: &[Condition]) -> Numeration {
    let called_for = |term: &Term| {
        if let TermKind::Unary(Unary::FloorPhi, _) = term.kind() {
            return Some(Numeration::Fibonacci);
        }
        let (base, _) = base_and_varying(term)?;
        let base = base.as_number().filter(|base| (2..=16).contains(base))?;
        Some(Numeration::Base(base as u32))
    };
    let found = terms(formulas.iter().map(Walk::as_part)).find_map(called_for);
    found.unwrap_or(Numeration::Base(2))
}

/// The base of the term, and the argument that makes it need that base unless it is constant.
fn base_and_varying(term: &Term) -> Option<(&Term, &Term)> {
    match term.kind() {
        TermKind::Binary(Binary::Pow, base, exponent) => Some((base, exponent)),
        TermKind::Call(Function::Builtin(function), arguments) => {
            match (function, &arguments[..]) {
                (Builtin::Digit, [_, base, place]) => Some((base, place)),
                (Builtin::Valuation, [number, base]) => Some((base, number)),
                _ => None,
            }
        }
        _ => None,
    }
}
