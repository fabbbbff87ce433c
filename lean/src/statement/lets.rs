//! Finds the statement's `let`s again in its trees, where they are written out.
//!
//! Any tree that has the shape of a `let` is printed as a call of it. Lean unfolds the call, so a match can only bear on how a
//! statement reads.

use crate::syntax::{Formula, Operation, Part, Style, Term};
use mexcheck_language::meaning::Scope;
use mexcheck_language::syntax::{self, Declared, Let};
use mexcheck_language::tree::Var;
use std::collections::BTreeMap;
use std::mem::discriminant;

pub struct Abbreviation {
    pub name: String,
    /// The parameters that it mentions.
    pub params: Vec<Var>,
    pub arguments: Vec<Var>,
    body: Body,
}

enum Body {
    Term(Term),
    Formula(Formula),
}

/// The `let`s of numbers and conditions that consult no position, in order. Their arguments are declared in the scope.
pub fn read(source: &str, scope: &mut Scope, params: &[Var]) -> Vec<Abbreviation> {
    let Ok(file) = syntax::file(source, scope.text_grammar()) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for declaration in &file.declarations {
        if let Declared::Let(written) = &declaration.declared {
            found.extend(Abbreviation::read(written, scope, params));
        }
    }
    found
}

impl Abbreviation {
    fn read(written: &Let, scope: &mut Scope, params: &[Var]) -> Option<Abbreviation> {
        let names: Vec<&str> = written.arguments.iter().map(|name| name.as_str()).collect();
        let arguments: Vec<Var> = names
            .iter()
            .map_while(|name| scope.bind(name).ok())
            .collect();
        let name = written.name.as_str().to_string();
        let call = if names.is_empty() {
            name.clone()
        } else {
            format!("{name}({})", names.join(", "))
        };
        let (term, condition) = (scope.term(&call), scope.condition(&call));
        scope.hide(&arguments);
        let body = match (term, condition) {
            (Ok(term), _) => Body::Term(Style::Statement.term(&term).ok()?),
            (_, Ok(condition)) => Body::Formula(Style::Statement.formula(&condition).ok()?),
            _ => return None,
        };
        let mut abbreviation = Abbreviation {
            name,
            params: Vec::new(),
            arguments,
            body,
        };
        let body = abbreviation.body();
        // A leaf would match everywhere, and an argument that is not used has nothing to match.
        let can_match = !body.parts().is_empty()
            && abbreviation.arguments.len() == names.len()
            && abbreviation.arguments.iter().all(|var| body.mentions(*var));
        abbreviation.params = params
            .iter()
            .copied()
            .filter(|var| body.mentions(*var))
            .collect();
        can_match.then_some(abbreviation)
    }

    pub fn body(&self) -> Part<'_> {
        match &self.body {
            Body::Term(term) => Part::Term(term),
            Body::Formula(formula) => Part::Formula(formula),
        }
    }

    /// The arguments that stand for lists.
    pub fn lists(&self) -> impl Iterator<Item = Var> {
        self.arguments.iter().copied().filter(|var| {
            self.body().any(&|part| {
                matches!(part, Part::Term(Term::Apply(Operation::Entry, at)) if at[0] == Term::Var(*var))
            })
        })
    }

    /// The arguments at which a call stands for the tree.
    pub fn arguments_for<'a>(&self, tree: Part<'a>) -> Option<Vec<&'a Term>> {
        let mut values = BTreeMap::new();
        if !self.matches(self.body(), tree, &[], &mut values) {
            return None;
        }
        self.arguments
            .iter()
            .map(|var| values.get(var).copied())
            .collect()
    }

    fn matches<'a>(
        &self,
        pattern: Part,
        tree: Part<'a>,
        bound: &[Var],
        values: &mut BTreeMap<Var, &'a Term>,
    ) -> bool {
        if let (Part::Term(Term::Var(var)), Part::Term(term)) = (pattern, tree)
            && self.arguments.contains(var)
        {
            let is_captured = bound.iter().any(|var| tree.mentions(*var));
            return !is_captured && *values.entry(*var).or_insert(term) == term;
        }
        let bound = [bound, pattern.range().map(|range| range.var).as_slice()].concat();
        let (patterns, parts) = (pattern.parts(), tree.parts());
        same_node(pattern, tree)
            && patterns.len() == parts.len()
            && patterns
                .into_iter()
                .zip(parts)
                .all(|(pattern, part)| self.matches(pattern, part, &bound, values))
    }
}

/// Whether two trees are the same but for their parts.
fn same_node(a: Part, b: Part) -> bool {
    let binder = |part: Part| part.range().map(|range| (range.var, range.kind));
    binder(a) == binder(b)
        && match (a, b) {
            (Part::Term(Term::Apply(first, _)), Part::Term(Term::Apply(second, _))) => {
                first == second
            }
            (Part::Term(Term::Fold(first, ..)), Part::Term(Term::Fold(second, ..))) => {
                first == second
            }
            (Part::Term(Term::Pick(first, ..)), Part::Term(Term::Pick(second, ..))) => {
                first == second
            }
            (Part::Term(Term::Recur(first, _)), Part::Term(Term::Recur(second, _))) => {
                first == second
            }
            (Part::Term(Term::Sibling(first, _)), Part::Term(Term::Sibling(second, _))) => {
                first == second
            }
            (
                Part::Formula(Formula::Compare(first, ..)),
                Part::Formula(Formula::Compare(second, ..)),
            ) => first == second,
            (
                Part::Formula(Formula::Connect(first, ..)),
                Part::Formula(Formula::Connect(second, ..)),
            ) => first == second,
            (
                Part::Formula(Formula::Quantify(first, ..)),
                Part::Formula(Formula::Quantify(second, ..)),
            ) => first == second,
            _ if a.parts().is_empty() => a == b,
            (Part::Term(first), Part::Term(second)) => discriminant(first) == discriminant(second),
            (Part::Formula(first), Part::Formula(second)) => {
                discriminant(first) == discriminant(second)
            }
            _ => false,
        }
}
