//! Picks the region of an invariant: conditions from the claim that small moves keep true.

use crate::instance::Instance;
use crate::table::{Subject, Table};
use mexcert_automata::is_unbounded;
use mexcert_problem::formulas::{conjuncts, parts};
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
    let mut conditions = conditions_on_the_position(claim);
    let consulted = consulted_tuples(&claim.body);

    let mut found = Vec::new();
    for (index, coordinate) in current.iter().enumerate() {
        let entries = consulted.iter().map(|tuple| &tuple[index]);
        let bounds = entries.map(|entry| largest_value(instance, &conditions, entry));
        if let Some(most) = greatest(bounds)
            && most < SMALL
        {
            found.push(coordinate.at_most(&Term::number(most)));
        }
    }
    if consulted.iter().all(|tuple| *tuple == current) {
        // `d <= 0` already says that `d = 0`.
        let sets_to_zero = |c: &Condition| current.iter().any(|x| bound(instance, c, x) == Some(0));
        conditions.retain(|condition| !found.contains(condition) && !sets_to_zero(condition));
        found.extend(conditions);
    }
    found
}

/// What the body's premise and the claim's `where` say of the position alone, as far as a region may say it.
fn conditions_on_the_position(claim: &Claim) -> Vec<Condition> {
    let mut conditions = Vec::new();
    if let ConditionKind::Or(cases) = claim.body.kind()
        && let Some(ConditionKind::Not(premise)) = cases.first().map(Condition::kind)
    {
        conditions = conjuncts(premise);
    }
    conditions.extend(conjuncts(&claim.domain));
    conditions.retain(|condition| {
        !condition.consults()
            && !condition.has_condition(is_unbounded)
            && condition.as_truth() != Some(false)
    });
    conditions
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

/// The term's value if it is constant, or else the first bound that a condition puts on it.
fn largest_value(instance: &Instance, conditions: &[Condition], term: &Term) -> Option<Int> {
    let bounded = || conditions.iter().find_map(|c| bound(instance, c, term));
    instance.constant(term).or_else(bounded)
}

/// The largest value that the condition allows the term, if it plainly gives one.
fn bound(instance: &Instance, condition: &Condition, term: &Term) -> Option<Int> {
    match condition.kind() {
        ConditionKind::Equal(a, b) | ConditionKind::AtMost(a, b) if a == term => {
            instance.constant(b)
        }
        ConditionKind::Equal(a, b) if b == term => instance.constant(a),
        ConditionKind::Or(cases) => greatest(cases.iter().map(|case| bound(instance, case, term))),
        ConditionKind::Not(inner) => match inner.kind() {
            ConditionKind::AtMost(a, b) if b == term => instance.constant(a)?.checked_sub(1),
            _ => None,
        },
        _ => None,
    }
}

/// The greatest of the bounds and 0, unless one is missing.
fn greatest(bounds: impl Iterator<Item = Option<Int>>) -> Option<Int> {
    let mut greatest = 0;
    for bound in bounds {
        greatest = greatest.max(bound?);
    }
    Some(greatest)
}
