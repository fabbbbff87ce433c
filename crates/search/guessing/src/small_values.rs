//! Finds which Grundy values a claim needs to have told apart, and for which of them it gives the positions itself.

use crate::bounds::Bounds;
use crate::reduction::SmallValues;
use crate::table::{MAX_AUTOMATON_VALUE, Table};
use mexcert_problem::formulas::{parts, terms};
use mexcert_problem::{Fuel, Problem, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::fold::{and, fold_condition, fold_term, not};
use mexcheck_language::game::Claim;
use mexcheck_language::tree::{Condition, ConditionKind, Function, Part, Term, TermKind};
use mexcheck_language::walk::{Rewriting, Walk};

/// So many rows have to agree with what the claim says of a value.
const COMPARED_ROWS: usize = 3000;

/// The ways to get a formula for the values that the claim needs, likeliest first. The table has whole Grundy values.
pub fn small_values(
    problem: &Problem,
    table: &Table,
    fuel: &mut Fuel,
) -> Result<Vec<SmallValues>, Stop> {
    let claim = &problem.statement.claim;
    let Some(cut_off) = cut_off(claim, &Bounds::new(claim, &table.instance)) else {
        return Ok(Vec::new());
    };
    // The value of a sum needs the whole values of its parts.
    let cuts_something_off = table.values().iter().any(|v| Int::from(*v) > cut_off);
    if problem.statement.game.has_sums() || !cuts_something_off {
        return Ok(Vec::new());
    }
    let all_learned = SmallValues {
        learned: cut_off,
        stated: Vec::new(),
    };
    let mut partly_stated = all_learned.clone();
    for value in (0..cut_off).rev() {
        match stated_condition(claim, table, value) {
            Some(condition) if sets_apart(&condition, value, table, fuel)? => {
                partly_stated.learned = value;
                partly_stated.stated.insert(0, condition);
            }
            _ => break,
        }
    }
    let mut found = vec![partly_stated, all_learned];
    found.dedup();
    Ok(found)
}

/// The least number from which on all values compare alike in the body, if it only compares them with small terms.
fn cut_off(claim: &Claim, bounds: &Bounds) -> Option<Int> {
    let is_grundy = |term: &Term| matches!(term.kind(), TermKind::Grundy(_));
    let mut cut_off = 1;
    let mut comparisons = 0;
    for part in parts([claim.body.as_part()]) {
        let Part::Condition(condition) = part else {
            continue;
        };
        let needed = match condition.kind() {
            ConditionKind::Equal(a, b) | ConditionKind::AtMost(a, b) if is_grundy(a) => {
                bounds.largest_value(b)?.checked_add(1)?
            }
            ConditionKind::Equal(a, b) if is_grundy(b) => {
                bounds.largest_value(a)?.checked_add(1)?
            }
            ConditionKind::AtMost(a, b) if is_grundy(b) => bounds.largest_value(a)?,
            _ => continue,
        };
        cut_off = cut_off.max(needed);
        comparisons += 1;
    }
    let uses = terms([claim.body.as_part()]).filter(|term| is_grundy(term));
    let is_only_compared = comparisons > 0 && comparisons == uses.count();
    (is_only_compared && cut_off <= MAX_AUTOMATON_VALUE.into()).then_some(cut_off)
}

/// What the claim asks of a position with this value, if a lemma can say the same.
fn stated_condition(claim: &Claim, table: &Table, value: Int) -> Option<Condition> {
    let current = table.instance.coordinates();
    let with_value = |term: Term| match term.kind() {
        TermKind::Grundy(at) if *at == current => Term::number(value),
        _ => fold_term(term),
    };
    let with_outcome = |condition: Condition| match condition.kind() {
        ConditionKind::P(at) if *at == current => Condition::truth(value == 0),
        ConditionKind::Iff(a, b) => match (a.as_truth(), b.as_truth()) {
            (Some(true), _) => b.clone(),
            (Some(false), _) => not(b.clone()),
            (_, Some(true)) => a.clone(),
            (_, Some(false)) => not(a.clone()),
            (None, None) => condition,
        },
        _ => fold_condition(condition),
    };
    let asked = and([claim.domain.clone(), claim.body.clone()]).rewrite(Rewriting {
        term: &with_value,
        condition: &with_outcome,
    });
    let is_recursive = |kind: &TermKind| matches!(kind, TermKind::Call(Function::Recursive(_), _));
    (!asked.consults() && !asked.has_term(is_recursive)).then_some(asked)
}

/// Whether, among the first rows with at least this value, the condition holds just at those that have it.
fn sets_apart(
    condition: &Condition,
    value: Int,
    table: &Table,
    fuel: &mut Fuel,
) -> Result<bool, Stop> {
    let instance = &table.instance;
    instance.evaluate(fuel, |evaluator| {
        for (at, found) in table.rows().take(COMPARED_ROWS) {
            let found = Int::from(found);
            if found >= value && instance.holds(evaluator, condition, at) != Some(found == value) {
                return Ok(false);
            }
        }
        Ok(true)
    })
}
