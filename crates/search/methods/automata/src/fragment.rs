//! Finds, before any work is spent, what in a statement rules out a proof by automata.
//!
//! This covers the terms that only evaluation knows. Whether the others can be expressed depends on the numeration,
//! and the checker's translation says so.

use crate::error::{Obstacle, Quoted};
use mexcert_problem::formulas::{in_rules, terms};
use mexcert_problem::{Problem, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::builtin::Builtin;
use mexcheck_language::fold::folded;
use mexcheck_language::tree::{
    Collector, ConditionKind, Function, Part, Term, TermKind, Values, Var,
};
use mexcheck_language::walk::Walk;

/// Stops with the reason if no invariant, in any numeration, could settle the claim at these parameter values.
pub fn check_statement(problem: &Problem, params: &[Int]) -> Result<(), Stop> {
    let game = &problem.rewritten().game;
    let claim = &problem.rewritten().claim;
    if claim.by_move.is_some() {
        return Err(Obstacle::MoveArgument.into());
    }
    let fixed = FixedParams {
        vars: &game.params,
        values: Term::numbers(params),
    };
    // A claim that consults no position is true or false whatever the moves are.
    let rules: Vec<Part> = if claim.body.consults() {
        in_rules(game)
    } else {
        vec![game.position.as_part()]
    };
    for part in rules {
        if let Some(term) = fixed.inexpressible_in(part) {
            return Err(Obstacle::InRules(term).into());
        }
    }
    if let Some(term) = fixed.inexpressible_in(claim.body.as_part()) {
        return Err(Obstacle::InBody(term).into());
    }
    if let Some(term) = fixed.inexpressible_in(claim.domain.as_part()) {
        return Err(Obstacle::InDomain(term).into());
    }
    Ok(())
}

/// Whether it is a quantifier with no bound.
pub fn is_unbounded(kind: &ConditionKind) -> bool {
    matches!(kind, ConditionKind::Exists(range, _) if matches!(range.values, Values::From(_)))
}

struct FixedParams<'a> {
    vars: &'a [Var],
    values: Vec<Term>,
}

impl FixedParams<'_> {
    /// Looks at the formula as an obligation will hold it. There a term such as `fib(k)` has become a numeral.
    fn inexpressible_in(&self, formula: Part) -> Option<Quoted> {
        match formula {
            Part::Term(term) => self.inexpressible_once_folded(term),
            Part::Condition(condition) => self.inexpressible_once_folded(condition),
        }
    }

    fn inexpressible_once_folded(&self, formula: &impl Walk) -> Option<Quoted> {
        if !formula.has_term(needs_evaluation) {
            return None;
        }
        let formula = folded(&formula.substitute(self.vars, &self.values));
        let term = terms([formula.as_part()]).find(|term| needs_evaluation(term.kind()))?;
        Some(Quoted(term.span().map(|span| span.as_str().into())))
    }
}

fn needs_evaluation(kind: &TermKind) -> bool {
    match kind {
        TermKind::Collect(set) => set.collector != Collector::Mex,
        TermKind::Call(Function::Builtin(Builtin::Digit | Builtin::Valuation), _) => false,
        other => matches!(other, TermKind::Call(..)),
    }
}
