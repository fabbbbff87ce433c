//! New variables with names that the checker's grammar allows, and trees moved from one scope to another.

use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Condition, ConditionKind, Range, Term, TermKind, Tree, Var};
use mexcheck_language::walk::{Rewriting, Walk};

/// A name that gets a number is cut to this length first, since the grammar limits the length of names.
const MAX_STEM: usize = 24;

/// The first of `x`, `x_1`, `x_2` and so on that passes the test. An entry such as `x[1]` starts from `x_1`.
pub fn name_like(wanted: &str, is_free: impl Fn(&str) -> bool) -> String {
    let mut stem = wanted.replace('[', "_").replace(']', "");
    if is_free(&stem) {
        return stem;
    }
    stem.truncate(MAX_STEM);
    (1..)
        .map(|number| format!("{stem}_{number}"))
        .find(|name| is_free(name))
        .expect("only finitely many names are taken")
}

/// Brings a new variable into scope, under a name like the one wanted.
pub fn bind_like(scope: &mut Scope, wanted: &str) -> Var {
    let name = name_like(wanted, |name| scope.is_free_name(name));
    scope.bind(&name).expect("the name is free")
}

/// The tree with a new number for each variable, whether it is free or bound.
pub fn renumbered<T: Walk>(tree: &T, new_number: &dyn Fn(Var) -> Var) -> T {
    let renumber = |range: &mut Range| range.var = new_number(range.var);
    let term = |term: Term| {
        let mut kind = term.kind().clone();
        match &mut kind {
            TermKind::Var(var) => *var = new_number(*var),
            TermKind::Sum(range, _) | TermKind::Least(range, _) => renumber(range),
            TermKind::Collect(collection) => collection.ranges.iter_mut().for_each(renumber),
            _ => return term,
        }
        Tree::with_span(kind, term.span().cloned())
    };
    let condition = |condition: Condition| {
        let mut kind = condition.kind().clone();
        match &mut kind {
            ConditionKind::Exists(range, _) => renumber(range),
            _ => return condition,
        }
        Tree::with_span(kind, condition.span().cloned())
    };
    tree.rewrite(Rewriting {
        term: &term,
        condition: &condition,
    })
}
