//! Picks the region of an invariant: conditions from the claim that small moves keep true.

use crate::bounds::{Bounds, greatest};
use crate::instance::Instance;
use crate::subject::Subject;
use crate::table::Table;
use mexcert_automata::is_unbounded;
use mexcert_problem::formulas::parts;
use mexcert_problem::{Fuel, Problem, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::fold::and;
use mexcheck_language::game::Claim;
use mexcheck_language::tree::{Condition, ConditionKind, Part, Term, TermKind};
use mexcheck_language::walk::Walk;

/// A coordinate that the claim keeps below this is worth bounding.
const SMALL: Int = 64;

/// The conjunction of those conditions in the claim that no small move leaves.
pub fn closed_region(
    problem: &Problem,
    params: &[Int],
    subject: Subject,
    fuel: &mut Fuel,
) -> Result<Condition, Stop> {
    let instance = Instance::new(problem, params);
    let mut conditions = suggested(&problem.statement.claim, &instance);
    while !conditions.is_empty() {
        let mut table = Table::new(problem, params, subject, &and(conditions.iter().cloned()));
        let enough = Table::SAMPLED_ROWS;
        while table.values().len() < enough && table.limit() < enough as Int {
            table.grow(fuel)?;
        }
        let moves = table.sample_moves(&[], fuel)?;
        if moves.is_empty() {
            // Conditions such as `n >= 1000` hide all small moves, and are rarely kept by the others.
            conditions.pop();
            continue;
        }
        let count_before = conditions.len();
        instance.evaluate(fuel, |evaluator| {
            conditions.retain(|condition| {
                let mut ends = moves.iter().map(|sample| &sample.to);
                ends.all(|to| instance.holds(evaluator, condition, to) == Some(true))
            });
            Ok(())
        })?;
        if conditions.len() == count_before {
            break;
        }
    }
    Ok(and(conditions))
}

/// Bounds on the coordinates that the claim consults, and then its own conditions if it consults no other position.
fn suggested(claim: &Claim, instance: &Instance) -> Vec<Condition> {
    let current = instance.coordinates();
    let bounds = Bounds::new(claim, instance);
    let consulted = consulted_tuples(&claim.body);

    let mut found = Vec::new();
    for (index, coordinate) in current.iter().enumerate() {
        let entries = consulted.iter().map(|tuple| &tuple[index]);
        if let Some(most) = greatest(entries.map(|entry| bounds.largest_value(entry)))
            && most < SMALL
        {
            found.push(coordinate.at_most(&Term::number(most)));
        }
    }
    if consulted.iter().all(|tuple| *tuple == current) {
        // `d <= 0` already says that `d = 0`.
        let sets_to_zero = |c: &Condition| current.iter().any(|x| bounds.bound(c, x) == Some(0));
        let mut conditions = bounds.conditions.clone();
        conditions.retain(|condition| !condition.has_condition(is_unbounded));
        conditions.retain(|condition| !found.contains(condition) && !sets_to_zero(condition));
        found.extend(conditions);
    }
    found
}

/// The arguments of each `P` and `grundy`.
fn consulted_tuples(body: &Condition) -> Vec<&[Term]> {
    let mut tuples: Vec<&[Term]> = Vec::new();
    for part in parts([body.as_part()]) {
        match part {
            Part::Term(term) => {
                if let TermKind::Grundy(at) = term.kind() {
                    tuples.push(at);
                }
            }
            Part::Condition(condition) => {
                if let ConditionKind::P(at) = condition.kind() {
                    tuples.push(at);
                }
            }
        }
    }
    tuples
}
