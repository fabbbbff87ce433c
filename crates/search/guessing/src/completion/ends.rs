//! Makes a formula such as `exists m: x = a(m)` fit to be compared with a table.
//!
//! Where it is false, evaluation would try every m, since it cannot see that a recursive function keeps growing. The
//! witnesses are nearly always small beside the coordinates, and this only guides a guess, so the search for one stops there.

use mexcheck::evidence::invariant::ValueFormula;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tree::{Condition, ConditionKind, Function, Range, Term, TermKind, Values};
use mexcheck_language::walk::Walk;

/// So many values are tried, and two more for each unit of a coordinate.
const LEAST_TRIED: Int = 16;

pub fn with_ends(formula: &ValueFormula, coordinates: &[Term]) -> ValueFormula {
    let tried = coordinates
        .iter()
        .fold(Term::number(LEAST_TRIED), |sum, x| {
            sum + Term::number(2) * x.clone()
        });
    let is_recursive = |kind: &TermKind| matches!(kind, TermKind::Call(Function::Recursive(_), _));
    let ended = |condition: Condition| {
        if let ConditionKind::Exists(range, body) = condition.kind()
            && let Values::From(low) = &range.values
            && body.has_term(is_recursive)
        {
            let var = range.var;
            let values = Values::Between(low.clone(), low.clone() + tried.clone());
            return Condition::exists(&[Range { var, values }], body.clone());
        }
        condition
    };
    match formula {
        ValueFormula::P(is_p) => ValueFormula::P(is_p.rewrite_conditions(ended)),
        ValueFormula::Grundy(value) => ValueFormula::Grundy(value.rewrite_conditions(ended)),
    }
}
