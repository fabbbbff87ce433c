//! The measures that an invariant may take.

pub(crate) mod by_outcome;
mod lists;

use crate::problem::Problem;
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::tree::Term;

/// Lexicographic orders are tried in every order of up to so many coordinates.
pub const MAX_PERMUTED: usize = 4;

/// The measures to try: the user's, the sum of the coordinates, then the coordinates in lexicographic orders.
pub fn measures(problem: &Problem) -> Vec<Vec<Term>> {
    let coordinates = Term::vars(&problem.statement.game.coordinates);
    let total = sum(coordinates.iter().cloned());
    let mut measures = problem.hints.measures(&problem.statement);
    if problem.has_codes() {
        measures.extend(lists::over_lists(&problem.statement));
        return measures;
    }
    measures.push(vec![total.clone()]);
    if coordinates.len() > 1 {
        measures.extend(orders(&coordinates));
        // Merging two heaps keeps the sum, but leaves fewer of them.
        let heaps = sum(coordinates
            .iter()
            .map(|x| Term::binary(Binary::Min, x.clone(), Term::number(1))));
        measures.push(vec![total, heaps]);
    }
    measures
}

fn sum(terms: impl Iterator<Item = Term>) -> Term {
    terms
        .reduce(|sum, term| sum + term)
        .unwrap_or_else(|| Term::number(0))
}

/// Every order of a few coordinates, or else theirs and its reverse.
fn orders(coordinates: &[Term]) -> Vec<Vec<Term>> {
    if coordinates.len() > MAX_PERMUTED {
        return vec![
            coordinates.to_vec(),
            coordinates.iter().rev().cloned().collect(),
        ];
    }
    let mut orders: Vec<Vec<Term>> = vec![Vec::new()];
    for _ in coordinates {
        let mut longer = Vec::new();
        for order in &orders {
            for unused in coordinates.iter().filter(|x| !order.contains(x)) {
                longer.push([&order[..], std::slice::from_ref(unused)].concat());
            }
        }
        orders = longer;
    }
    orders
}
