//! What becomes of a text, in the words that the checker would print.

use mexcheck_language::budget::{Budget, Limits};
use mexcheck_language::error::Error;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::meaning::{File, Scope};
use mexcheck_language::syntax::Grammar;
use std::fmt::Debug;

/// `RULE: MESSAGE`
pub fn described(error: Error) -> String {
    format!("{}: {error}", error.fault().rule())
}

/// `accepted`, or why the file is not.
pub fn reading(text: &str) -> String {
    reading_in(Grammar::First, text)
}

pub fn reading_in(grammar: Grammar, text: &str) -> String {
    match File::read(text, grammar, &[]) {
        Ok(_) => "accepted".into(),
        Err(error) => described(error),
    }
}

/// The names that these declarations of the second grammar leave in scope.
pub fn scope_after(declarations: &str) -> Scope {
    let text = format!("game g {declarations} position (heap)");
    File::read(&text, Grammar::Second, &[]).unwrap().scope
}

/// The scope of evidence for a statement in the first grammar. It has the new forms, and writes nothing out.
pub fn unwritten() -> Scope {
    let mut scope = Scope::default();
    scope.allow_new_forms();
    scope
}

/// The value of a term where the first variable is 3, or why it has none.
pub fn value_in(scope: &Scope, text: &str) -> String {
    let budget = Budget::new(Limits::default());
    let mut evaluator = Evaluator::new(&budget);
    evaluator.set(0, 3);
    let value = scope
        .clone()
        .term(text)
        .and_then(|term| evaluator.value(&term));
    value.map_or_else(described, |value| value.to_string())
}

/// Each text has its outcome. A failure shows all that have another.
#[track_caller]
pub fn assert_each<E: Debug, F: Debug + PartialEq<E>>(
    cases: &[(&str, E)],
    outcome: impl Fn(&str) -> F,
) {
    let mut wrong = Vec::new();
    for (text, expected) in cases {
        let found = outcome(text);
        if found != *expected {
            wrong.push(format!(
                "{text}\n  expected {expected:?}\n  found    {found:?}"
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
