//! Which recursive functions a claim depends on.

use mexcert_problem::formulas::{formulas_in_use, functions_called, groups_called};
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Definition, Recursive, Term};

pub struct UsedGroup {
    /// The first function of the group, which need not be in use.
    first: Recursive,
    /// The indices of those that are, from the least.
    pub functions: Vec<usize>,
}

impl UsedGroup {
    pub fn definitions(&self) -> &[Definition] {
        let (definitions, _) = self.first.group();
        definitions
    }
}

/// Each group comes after those that it calls.
pub fn groups_in_use(statement: &Statement) -> Vec<UsedGroup> {
    let called = functions_called(formulas_in_use(statement));
    let mut groups = Vec::new();
    for first in groups_called(formulas_in_use(statement)) {
        let (definitions, _) = first.group();
        let is_called = |index: &usize| called.contains(&first.sibling(*index));
        let functions = (0..definitions.len()).filter(is_called).collect();
        groups.push(UsedGroup { first, functions });
    }
    groups
}

pub fn bodies_in_use(statement: &Statement) -> Vec<Term> {
    let functions = functions_called(formulas_in_use(statement)).into_iter();
    functions
        .map(|function| function.definition().body.clone())
        .collect()
}
