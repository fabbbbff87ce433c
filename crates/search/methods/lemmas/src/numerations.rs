//! The numerations in which to look for lemmas, likeliest first.

use crate::recursion::bodies_in_use;
use mexcert_automata::{Numeration, digit_base};
use mexcert_problem::Problem;
use mexcert_problem::formulas::formulas_in_use;
use mexcert_problem::formulas::terms;
use mexcheck_language::arithmetic::{Binary, Int, Unary};
use mexcheck_language::fold::folded;
use mexcheck_language::tree::{Term, TermKind};
use mexcheck_language::walk::Walk;

const MAX_BASE: u32 = 16;

pub fn to_try(problem: &Problem, params: &[Int]) -> Vec<Numeration> {
    let statement = &problem.statement;
    let bodies = bodies_in_use(statement);
    let mut formulas = formulas_in_use(statement);
    formulas.extend(bodies.iter().map(Walk::as_part));

    let values = Term::numbers(params);
    let mut suggested = Vec::from_iter(digit_base(problem, params));
    for term in terms(formulas) {
        match term.kind() {
            // Only Fibonacci numerals express it.
            TermKind::Unary(Unary::FloorPhi, _) => return vec![Numeration::Fibonacci],
            TermKind::Binary(Binary::Div, _, divisor) => {
                let divisor = folded(&divisor.substitute(&statement.game.params, &values));
                suggested.extend(divisor.as_number().and_then(base_for));
            }
            _ => {}
        }
    }
    suggested.extend([
        Numeration::Base(2),
        Numeration::Fibonacci,
        Numeration::Base(3),
    ]);

    let mut distinct = Vec::new();
    for numeration in suggested {
        if !distinct.contains(&numeration) {
            distinct.push(numeration);
        }
    }
    distinct
}

/// The least base of which the divisor is a power. Dividing then drops digits.
fn base_for(divisor: Int) -> Option<Numeration> {
    let is_power = |base: &u32| {
        let base = Int::from(*base);
        divisor >= base && base.pow(divisor.ilog(base)) == divisor
    };
    (2..=MAX_BASE).find(is_power).map(Numeration::Base)
}
