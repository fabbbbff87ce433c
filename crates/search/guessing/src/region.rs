//! The frame of an invariant, judged on small positions: a region that moves keep, and a measure that they lower.

use crate::{Instance, Subject, Table};
use mexcert_problem::expr::{conjuncts, consults, subexpressions};
use mexcert_problem::{Fuel, Problem, Stop, measures};
use mexcheck_language::arithmetic::Int;
use mexcheck::language::{Claim, Expr, Kind, Op};
use mexcheck::obligation::and;

/// Positions whose moves are looked at.
const SAMPLES: usize = 120;
/// A coordinate that the claim keeps below this is worth bounding.
const SMALL: Int = 64;

/// A position, and one that a move leads to.
type Move = (Vec<Int>, Vec<Int>);

/// The conjunction of those conditions in the claim that no small move leaves.
pub fn closed(
    problem: &Problem,
    params: &[Int],
    subject: Subject,
    fuel: &mut Fuel,
) -> Result<Expr, Stop> {
    let instance = Instance::new(problem, params);
    let mut conditions = suggested(problem, &instance);
    while !conditions.is_empty() {
        let mut table = Table::new(problem, params, subject, &and(conditions.iter().cloned()));
        while table.values().len() < SAMPLES && table.limit() < SAMPLES as Int {
            table.grow(fuel)?;
        }
        let (moves, count) = (moves(&mut table, &[], fuel)?, conditions.len());
        instance.evaluate(fuel, |machine| {
            conditions.retain(|kept| {
                moves
                    .iter()
                    .all(|(_, to)| instance.value(machine, kept, to) == Some(1))
            });
            Ok(())
        })?;
        if moves.is_empty() {
            // Conditions such as `n >= 1000` hide all small moves, and are rarely kept by the others.
            conditions.pop();
        } else if conditions.len() == count {
            break;
        }
    }
    Ok(and(conditions))
}

/// Bounds on the coordinates that the claim consults, and then its own conditions if it consults no other position.
fn suggested(problem: &Problem, instance: &Instance) -> Vec<Expr> {
    let (claim, current) = (&problem.statement.claim, instance.coordinates());
    let mut conditions = conditions(claim);
    let consulted = subexpressions([&claim.body]).filter_map(|expr| match expr.kind() {
        Kind::Op(Op::P | Op::Grundy, at) => Some(at),
        _ => None,
    });
    let consulted: Vec<_> = consulted.collect();

    let largest = |term: &Expr| {
        instance
            .constant(term)
            .or_else(|| conditions.iter().find_map(|c| bound(instance, c, term)))
    };
    let bounded = |(index, coordinate): (usize, &Expr)| {
        let most = consulted
            .iter()
            .try_fold(0, |most, at| Some(largest(&at[index])?.max(most)))?;
        (most < SMALL).then(|| coordinate.at_most(&Expr::num(most)))
    };
    let mut found: Vec<Expr> = current.iter().enumerate().filter_map(bounded).collect();
    if consulted.iter().all(|at| **at == current) {
        // `d <= 0` already says that `d = 0`.
        let is_said = |condition: &Expr| {
            found.contains(condition)
                || current
                    .iter()
                    .any(|x| bound(instance, condition, x) == Some(0))
        };
        conditions.retain(|condition| !is_said(condition));
        found.extend(conditions);
    }
    found
}

/// What the body's premise and the claim's `where` say of the position alone.
fn conditions(claim: &Claim) -> Vec<Expr> {
    let mut conditions = Vec::new();
    if let Kind::Op(Op::Or, args) = claim.body.kind()
        && let Some(Kind::Op(Op::Not, premise)) = args.first().map(Expr::kind)
    {
        conditions = conjuncts(&premise[0]);
    }
    conditions.extend(conjuncts(&claim.domain));
    conditions.retain(|condition| !consults(condition) && *condition != Expr::truth(false));
    conditions
}

/// The largest value that the condition allows the term, if it plainly gives one.
fn bound(instance: &Instance, condition: &Expr, term: &Expr) -> Option<Int> {
    match condition.kind() {
        Kind::Op(Op::Eq | Op::Le, sides) if sides[0] == *term => instance.constant(&sides[1]),
        Kind::Op(Op::Eq, sides) if sides[1] == *term => instance.constant(&sides[0]),
        Kind::Op(Op::Or, cases) => cases
            .iter()
            .try_fold(0, |most, case| Some(bound(instance, case, term)?.max(most))),
        Kind::Op(Op::Not, inner) => match inner[0].kind() {
            Kind::Op(Op::Le, sides) if sides[1] == *term => {
                instance.constant(&sides[0])?.checked_sub(1)
            }
            _ => None,
        },
        _ => None,
    }
}

/// The moves from some rows of the table, and from these other positions.
fn moves(table: &mut Table, also: &[Vec<Int>], fuel: &mut Fuel) -> Result<Vec<Move>, Stop> {
    let stride = (table.values().len().min(50 * SAMPLES) / SAMPLES) | 1;
    let rows = table
        .rows()
        .step_by(stride)
        .take(2 * SAMPLES)
        .map(|(at, _)| at.to_vec());
    let mut moves = Vec::new();
    for from in rows.chain(also.iter().cloned()).collect::<Vec<_>>() {
        let followers = table.few_followers(&from, fuel)?.unwrap_or_default();
        let stride = (followers.len() / 32) | 1;
        let parts = followers
            .into_iter()
            .rev()
            .step_by(stride)
            .flat_map(|follower| follower.parts);
        moves.extend(parts.map(|to| (from.clone(), to)));
    }
    Ok(moves)
}

/// The first of the measures that most of those moves lower. An invariant for P does not need them all to.
pub fn measure(
    problem: &Problem,
    table: &mut Table,
    also: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Vec<String>, Stop> {
    let (moves, instance) = (moves(table, also, fuel)?, &table.instance);
    let mut scope = problem.statement.scope.clone();
    scope.show(&instance.game.coordinates)?;
    let mut best = (usize::MAX, Vec::new());
    for measure in measures(problem) {
        let terms = measure
            .iter()
            .map(|text| scope.term(text))
            .collect::<Result<Vec<_>, _>>()?;
        let rises = instance.evaluate(fuel, |machine| {
            let mut at = |at: &[Int]| {
                terms
                    .iter()
                    .map(|term| instance.value(machine, term, at))
                    .collect::<Vec<_>>()
            };
            Ok(moves.iter().filter(|(from, to)| at(to) >= at(from)).count())
        })?;
        if rises < best.0 {
            best = (rises, measure);
        }
        if rises == 0 {
            break;
        }
    }
    Ok(best.1)
}
