//! Matches the list that a move leads to with the one that a hint names.

use super::replacement::{Replacement, as_code};
use super::sorting::sorted_replacement;
use mexcheck_language::fold::folded;
use mexcheck_language::tree::Term;
use mexcheck_language::walk::Walk;

/// The pairs of terms that have to be equal for a move's result to be the target, as far as their forms show.
pub fn equations(result: &Term, target: &Term) -> Vec<[Term; 2]> {
    let changes = |term: &Term| {
        let sorted = sorted_replacement([term.as_part()]);
        let (index, length, entry) = as_code(term)?;
        let replacement = sorted.or_else(|| Some(Replacement::with_entry(index, length, entry)?.0));
        Some(replacement?.changes)
    };
    let (Some(made), Some(wanted)) = (changes(&folded(result)), changes(&folded(target))) else {
        return vec![[result.clone(), target.clone()]];
    };
    let mut equations = Vec::new();
    for (made, wanted) in made.into_iter().zip(wanted) {
        equations.extend([[made.place, wanted.place], [made.entry, wanted.entry]]);
    }
    equations
}
