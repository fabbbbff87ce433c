//! The short words of a game file for the lists that a message would otherwise show entry by entry.

use super::replacement::{Replacement, as_code};
use super::sorting::as_sorted_entry;
use mexcert_notation::print_term;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::Term;

/// Such as `x[i := u]` or `sorted(x[i := u])`, if the term is the code of such a list.
pub fn list_as_written(term: &Term, scope: &Scope) -> Option<String> {
    let (index, length, entry) = as_code(term)?;
    if let Some((replacement, list)) = as_sorted_entry(entry) {
        return Some(format!("sorted({})", replaced(&replacement, &list, scope)));
    }
    let (replacement, list) = Replacement::with_entry(index, length, entry)?;
    Some(replaced(&replacement, &list, scope))
}

fn replaced(replacement: &Replacement, list: &Term, scope: &Scope) -> String {
    let mut changes = Vec::new();
    for change in replacement.changes.iter().rev() {
        let [place, entry] = [&change.place, &change.entry].map(|term| print_term(term, scope));
        changes.push(format!("{place} := {entry}"));
    }
    format!("{}[{}]", print_term(list, scope), changes.join(", "))
}
