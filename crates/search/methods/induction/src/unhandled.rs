//! The forms of the language that the checker's rules for induction know nothing of.

use mexcert_problem::formulas::{in_rules, parts, terms};
use mexcheck::context::Params;
use mexcheck::evidence::invariant::{InvariantTrees, ValueFormula};
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Collector, ConditionKind, Function, Part, TermKind, Values};
use mexcheck_language::walk::Walk;

#[derive(Debug, thiserror::Error)]
pub enum UnhandledForm {
    /// It holds the word for the form.
    #[error("`{0}` over a range")]
    OverRange(&'static str),
    #[error("the recursive function `{0}`")]
    Recursive(String),
    #[error("a quantifier with no bound in the formula for the values")]
    UnboundedInInvariant,
}

/// A form in a statement that obligations count as undefined. They would simply be false, and hide the reason.
pub fn in_statement(statement: &Statement, params: &Params) -> Option<UnhandledForm> {
    let claim = &statement.claim;
    let mut formulas = in_rules(&statement.game);
    formulas.extend([claim.domain.as_part(), claim.body.as_part()]);
    if let Some(ends) = &claim.by_move {
        formulas.extend(ends.from.iter().chain(&ends.to).map(Part::Term));
    }
    if let Params::AllBut(_) = params {
        formulas.push(statement.admits.as_part());
    }
    terms(formulas).find_map(|term| never_shown_defined(term.kind()))
}

/// The search has no way to pick witnesses for a quantifier with no bound in the invariant.
pub fn in_invariant(invariant: &InvariantTrees) -> Option<UnhandledForm> {
    let formula = match &invariant.formula {
        ValueFormula::P(is_p) => is_p.as_part(),
        ValueFormula::Grundy(value) => value.as_part(),
    };
    for part in parts([invariant.region.as_part(), formula]) {
        if let Part::Condition(condition) = part
            && let ConditionKind::Exists(range, _) = condition.kind()
            && let Values::From(_) = range.values
        {
            return Some(UnhandledForm::UnboundedInInvariant);
        }
    }
    None
}

fn never_shown_defined(kind: &TermKind) -> Option<UnhandledForm> {
    Some(match kind {
        TermKind::Collect(collection) => UnhandledForm::OverRange(match collection.collector {
            Collector::Xor => "xor",
            Collector::Min => "min",
            Collector::Max => "max",
            Collector::Mex => "mex",
            Collector::Code => "for",
        }),
        TermKind::Least(..) => UnhandledForm::OverRange("least"),
        TermKind::Call(Function::Recursive(function), _) => {
            UnhandledForm::Recursive(function.definition().name.clone())
        }
        _ => return None,
    })
}
