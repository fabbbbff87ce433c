//! The statement's groups of recursive functions, and their names in Lean.

use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::Recursive;

/// Functions that may call one another, with their identifiers.
pub struct Group {
    pub first: Recursive,
    pub names: Vec<String>,
    /// That of the definition which holds their bodies.
    pub recurrence: String,
}

pub fn groups(scope: &Scope, mut declare: impl FnMut(&str) -> String) -> Vec<Group> {
    let firsts = scope
        .recursive_functions()
        .filter(|function| function.group().1 == 0);
    let group = |first: &Recursive| Group {
        first: first.clone(),
        names: first
            .group()
            .0
            .iter()
            .map(|definition| declare(&definition.name))
            .collect(),
        recurrence: declare(&format!("{}_recurrence", first.definition().name)),
    };
    firsts.map(group).collect()
}
