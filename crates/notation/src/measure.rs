//! A `measure`, which the search wants as trees in the variables of one statement.

use crate::excerpt::Excerpt;
use crate::print::print_term;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::fold::folded;
use mexcheck_language::meaning::File;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{ConditionKind, Term};

#[derive(Clone, Debug)]
pub(crate) struct Measure {
    /// The positions, with the parameters and `let`s that the terms need.
    pub declarations: Excerpt,
    pub terms: Vec<Excerpt>,
}

impl Measure {
    /// There is none if it needs a parameter, a recursive function or a grammar that the statement lacks.
    pub(crate) fn in_statement(&self, statement: &Statement) -> Option<Vec<Term>> {
        let grammar = statement.scope.grammar();
        let mut own =
            File::read_with_codes(self.declarations.text(), grammar, &set_values(statement))
                .ok()?;
        own.scope.show_position(&own.game).ok()?;
        let mut scope = statement.scope.clone();
        scope.show(&statement.game.coordinates).ok()?;

        let mut terms = Vec::new();
        for term in &self.terms {
            // The two readings share only their names, and printing writes out the `let`s that the statement lacks.
            let tree = own.scope.with_lists(|scope| scope.term(term.text())).ok()?;
            let tree = if statement.game.coded_lists().is_empty() {
                tree
            } else {
                folded(&tree)
            };
            terms.push(scope.term(&print_term(&tree, &own.scope)).ok()?);
        }
        Some(terms)
    }
}

/// The parameters that the narrowing sets, among which are those that the lengths depend on.
fn set_values(statement: &Statement) -> Vec<(String, Int)> {
    let mut values = Vec::new();
    if let ConditionKind::And(conditions) = statement.admits.kind() {
        for condition in conditions {
            if let ConditionKind::Equal(param, value) = condition.kind()
                && let (Some(var), Some(value)) = (param.as_var(), value.as_number())
            {
                values.push((statement.scope.name(var).into(), value));
            }
        }
    }
    values
}
