//! Which recursive functions a claim depends on.

use crate::source::formulas_in_use;
use mexcert_problem::formulas::terms;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Definition, Function, Part, Recursive, Term, TermKind};
use mexcheck_language::walk::Walk;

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
    let mut groups: Vec<UsedGroup> = Vec::new();
    for function in functions_in_use(statement) {
        let first = function.sibling(0);
        let (_, index) = function.group();
        match groups.iter_mut().find(|group| group.first == first) {
            Some(group) => group.functions.push(index),
            None => groups.push(UsedGroup {
                first,
                functions: vec![index],
            }),
        }
    }
    for group in &mut groups {
        group.functions.sort_unstable();
    }
    // A group calls only those declared before it, and variables are numbered in the order of the text.
    groups.sort_by_key(|group| last_argument(group.definitions()));
    groups
}

pub fn bodies_in_use(statement: &Statement) -> Vec<Term> {
    let functions = functions_in_use(statement).into_iter();
    functions
        .map(|function| function.definition().body.clone())
        .collect()
}

fn last_argument(definitions: &[Definition]) -> Option<usize> {
    let arguments = definitions.iter().flat_map(|one| &one.arguments);
    arguments.max().copied()
}

/// Those that the claim calls, and then those that they do.
fn functions_in_use(statement: &Statement) -> Vec<Recursive> {
    let mut found = Vec::new();
    add_called(formulas_in_use(statement), None, &mut found);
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
