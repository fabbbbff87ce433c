//! The measures that an invariant may take.

use crate::Problem;

/// Lexicographic orders are tried in every order of up to so many coordinates.
pub const MAX_PERMUTED: usize = 4;

/// The measures to try: the user's, the sum of the coordinates, then the coordinates in lexicographic orders.
pub fn measures(problem: &Problem) -> Vec<Vec<String>> {
    let names: Vec<String> = problem
        .coordinate_names()
        .into_iter()
        .map(String::from)
        .collect();
    let sum = names.join(" + ");
    // Merging two heaps keeps the sum, but leaves fewer of them.
    let heaps = names
        .iter()
        .map(|name| format!("min({name}, 1)"))
        .collect::<Vec<_>>()
        .join(" + ");
    let mut measures = problem.hints.measures.clone();
    measures.push(vec![sum.clone()]);
    if names.len() > 1 {
        measures.extend(orders(&names));
        measures.push(vec![sum, heaps]);
    }
    measures
}

/// Every order of a few names, or else theirs and its reverse.
fn orders(names: &[String]) -> Vec<Vec<String>> {
    if names.len() > MAX_PERMUTED {
        return vec![names.to_vec(), names.iter().rev().cloned().collect()];
    }
    let longer = |order: &Vec<String>| {
        let unused = names.iter().filter(|name| !order.contains(name));
        unused
            .map(|name| [&order[..], std::slice::from_ref(name)].concat())
            .collect::<Vec<_>>()
    };
    names.iter().fold(vec![vec![]], |orders, _| {
        orders.iter().flat_map(longer).collect()
    })
}
