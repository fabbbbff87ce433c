//! Completes a formula that a claim gives for sorted coordinates only, by putting the sorted coordinates into it.
//!
//! The k-th least coordinate is written as the least, over all sets of k coordinates, of their greatest. A network of
//! comparisons would be shorter, but the checker would not see that it is symmetric.

use mexcert_problem::StatedFormula;
use mexcert_problem::formulas::conjuncts;
use mexcert_problem::linear::Linear;
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck_language::arithmetic::{Binary, Int};
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Condition, ConditionKind, Term, Var};
use mexcheck_language::walk::Walk;

/// The terms grow with the number of sets.
const MAX_SORTED: usize = 8;

/// There is none unless the claim's conditions put some coordinates in order.
pub fn completed(statement: &Statement) -> Option<ValueFormula> {
    let stated = StatedFormula::of(statement)?;
    let conditions: Vec<Condition> = stated.conditions.iter().flat_map(conjuncts).collect();
    let chains = chains(&conditions);
    if chains.is_empty() || chains.iter().any(|chain| chain.len() > MAX_SORTED) {
        return None;
    }
    let vars = chains.concat();
    let sorted = Vec::from_iter(chains.iter().flat_map(|chain| in_order(&Term::vars(chain))));
    Some(match stated.formula {
        ValueFormula::P(is_p) => ValueFormula::P(is_p.substitute(&vars, &sorted)),
        ValueFormula::Grundy(value) => ValueFormula::Grundy(value.substitute(&vars, &sorted)),
    })
}

/// The lists of variables of which the conditions say that each is at most the next. No variable is in two.
fn chains(conditions: &[Condition]) -> Vec<Vec<Var>> {
    let mut chains: Vec<Vec<Var>> = Vec::new();
    for condition in conditions {
        let ConditionKind::AtMost(low, high) = condition.kind() else {
            continue;
        };
        let (Some(low), Some(high)) = (low.as_var(), high.as_var()) else {
            continue;
        };
        for var in [low, high] {
            if !chains.iter().any(|chain| chain.contains(&var)) {
                chains.push(vec![var]);
            }
        }
        let lower = chains.iter().position(|chain| chain.ends_with(&[low]));
        let upper = chains.iter().position(|chain| chain.starts_with(&[high]));
        if let (Some(lower), Some(upper)) = (lower, upper)
            && lower != upper
        {
            let rest = chains[upper].clone();
            chains[lower].extend(rest);
            chains.remove(upper);
        }
    }
    chains.retain(|chain| chain.len() > 1);
    chains
}

/// The sum of the terms from the least to the greatest, each times its factor. The commonest factor needs no sorting.
pub fn weighted_sum(factors: &[Int], terms: &[Term]) -> Term {
    let times_used = |factor: &Int| factors.iter().filter(|other| *other == factor).count();
    let commonest = factors
        .iter()
        .copied()
        .max_by_key(|factor| (times_used(factor), *factor == 0));
    let common = commonest.unwrap_or(0);
    let mut all_factors = vec![common; terms.len()];
    all_factors.extend(factors.iter().map(|factor| factor - common));
    let all_terms = [terms, &in_order(terms)].concat();
    Linear::combination(all_factors.into_iter().zip(all_terms), 0).term()
}

/// The terms from the least to the greatest. The upper half is taken from above, where its sets are smaller.
fn in_order(terms: &[Term]) -> Vec<Term> {
    let ranked = |rank: usize| {
        let from_above = terms.len() + 1 - rank;
        if rank <= from_above {
            over_sets(terms, rank, Binary::Min, Binary::Max)
        } else {
            over_sets(terms, from_above, Binary::Max, Binary::Min)
        }
    };
    (1..=terms.len()).map(ranked).collect()
}

/// Joins the terms within each set of this size by one operation, and the sets by the other.
fn over_sets(terms: &[Term], size: usize, between: Binary, within: Binary) -> Term {
    let mut of_sets = Vec::new();
    for set in (0..1_usize << terms.len()).filter(|set| set.count_ones() as usize == size) {
        let members = (0..terms.len()).filter(|index| set >> index & 1 == 1);
        let members = Vec::from_iter(members.map(|index| terms[index].clone()));
        of_sets.push(joined(within, &members));
    }
    joined(between, &of_sets)
}

/// A balanced tree, in which every term is near the root.
fn joined(op: Binary, terms: &[Term]) -> Term {
    if let [only] = terms {
        return only.clone();
    }
    let (left, right) = terms.split_at(terms.len().div_ceil(2));
    Term::binary(op, joined(op, left), joined(op, right))
}
