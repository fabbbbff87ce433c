//! Which recursive functions some formulas depend on.

use super::terms;
use mexcheck_language::tree::{Definition, Function, Part, Recursive, TermKind};
use mexcheck_language::walk::Walk;

/// The first function of each group that the formulas depend on. Each comes after those that it calls.
pub fn groups_called(formulas: Vec<Part>) -> Vec<Recursive> {
    let mut groups = Vec::new();
    for function in functions_called(formulas) {
        if !groups.contains(&function.sibling(0)) {
            groups.push(function.sibling(0));
        }
    }
    // A group calls only those declared before it, and variables are numbered in the order of the text.
    groups.sort_by_key(|first| last_argument(first.group().0));
    groups
}

fn last_argument(definitions: &[Definition]) -> Option<usize> {
    let arguments = definitions.iter().flat_map(|one| &one.arguments);
    arguments.max().copied()
}

/// Those that the formulas call, and then those that they do.
pub fn functions_called(formulas: Vec<Part>) -> Vec<Recursive> {
    let mut found = Vec::new();
    add_called(formulas, None, &mut found);
    let mut next = 0;
    while let Some(caller) = found.get(next).cloned() {
        let body = caller.definition().body.as_part();
        add_called(vec![body], Some(&caller), &mut found);
        next += 1;
    }
    found
}

fn add_called(formulas: Vec<Part>, caller: Option<&Recursive>, found: &mut Vec<Recursive>) {
    for term in terms(formulas) {
        let called = match (term.kind(), caller) {
            (TermKind::Call(Function::Recursive(function), _), _) => function.clone(),
            (TermKind::Call(Function::Sibling(index), _), Some(caller)) => caller.sibling(*index),
            _ => continue,
        };
        if !found.contains(&called) {
            found.push(called);
        }
    }
}
