//! The regions and formulas that the text of a claim suggests for an invariant. No position is looked at.

use crate::Problem;
use crate::expr::{conjuncts, consults};
use mexcheck::language::{Claim, Expr, Kind, Op};
use mexcheck::obligation::{and, fold};
use rustc_hash::FxHashSet;

/// So many regions are paired with the formula.
const MAX_REGIONS: usize = 12;

/// Pairs of a region and a formula, likeliest first.
pub fn suggestions(problem: &Problem) -> Vec<(Expr, Expr)> {
    let claim = &problem.statement.claim;
    if !consults(&claim.body) {
        return vec![(Expr::truth(false), Expr::num(0))];
    }
    let current = Expr::vars(&problem.statement.game.coordinates);
    let (conditions, body) = without_premises(claim);
    let (if_p, if_n) = (
        assuming(&body, &current, true),
        assuming(&body, &current, false),
    );
    let formula = stated(&body, &current).or(match (&if_p, &if_n) {
        (Some(if_p), _) if !matches!(if_p.kind(), Kind::Bool(_)) => Some(if_p.clone()),
        (_, Some(if_n)) if !matches!(if_n.kind(), Kind::Bool(_)) => Some(!if_n.clone()),
        _ => None,
    });

    let mut pairs = Vec::new();
    for region in regions(&conditions) {
        // A body that is just P or N leaves it to the `where` to say which positions those are.
        let rest = and(conditions
            .iter()
            .filter(|condition| !region.contains(condition))
            .cloned());
        let by_where = if_p.as_ref().map(|if_p| {
            if *if_p == Expr::truth(true) {
                rest
            } else {
                !rest
            }
        });
        pairs.extend(
            formula
                .clone()
                .or(by_where)
                .map(|formula| (and(region), formula)),
        );
    }
    if let Some(bound) = problem.text.up_to {
        let within = and(current.iter().map(|x| x.at_most(&Expr::num(bound.0))));
        let boxed = pairs
            .iter()
            .take(2)
            .cloned()
            .map(|(region, formula)| (and([region, within.clone()]), formula));
        pairs.extend(boxed.collect::<Vec<_>>());
    }
    let mut seen = FxHashSet::default();
    pairs.retain(|pair| seen.insert(pair.clone()));
    pairs
}

/// The conditions in the claim's `where` and in those premises that consult no position, and the rest of the body.
fn without_premises(claim: &Claim) -> (Vec<Expr>, Expr) {
    let (mut conditions, mut body) = (conjuncts(&claim.domain), claim.body.clone());
    while let Kind::Op(Op::Or, args) = body.kind()
        && let [premise, conclusion] = &args[..]
        && let Kind::Op(Op::Not, premise) = premise.kind()
        && !consults(&premise[0])
    {
        conditions.extend(conjuncts(&premise[0]));
        body = conclusion.clone();
    }
    (conditions, body)
}

/// None of the conditions, all of them, each alone, and all but each.
fn regions(conditions: &[Expr]) -> Vec<Vec<Expr>> {
    let mut regions = vec![vec![], conditions.to_vec()];
    if conditions.len() > 1 {
        regions.extend(conditions.iter().map(|condition| vec![condition.clone()]));
        regions.extend(
            (0..conditions.len()).map(|i| [&conditions[..i], &conditions[i + 1..]].concat()),
        );
    }
    regions.truncate(MAX_REGIONS);
    regions
}

/// The formula in `P iff F`, `N iff F` or `grundy = F`, either way round, alone or in a conjunction.
fn stated(body: &Expr, current: &[Expr]) -> Option<Expr> {
    let value = |op| Expr::op(op, current.to_vec());
    let is_zero = Expr::op(Op::Eq, [value(Op::Grundy), Expr::num(0)]);
    match body.kind() {
        Kind::Op(Op::And, args) => args.iter().find_map(|arg| stated(arg, current)),
        Kind::Op(Op::Iff | Op::Eq, sides) if *body != is_zero => {
            [(0, 1), (1, 0)].into_iter().find_map(|(left, right)| {
                let (left, right) = (&sides[left], sides[right].clone());
                match left {
                    _ if consults(&right) => None,
                    _ if [value(Op::P), value(Op::Grundy)].contains(left) => Some(right),
                    _ => (*left == !value(Op::P)).then(|| !right),
                }
            })
        }
        _ => None,
    }
}

/// The body if the current position is P, or is N, provided that it consults nothing else.
fn assuming(body: &Expr, current: &[Expr], is_p: bool) -> Option<Expr> {
    let is_zero = Expr::op(
        Op::Eq,
        [Expr::op(Op::Grundy, current.to_vec()), Expr::num(0)],
    );
    let rest = body.rewrite(&|expr| match expr.kind() {
        Kind::Op(Op::P, at) if at == current => Expr::truth(is_p),
        _ if expr == is_zero => Expr::truth(is_p),
        Kind::Op(Op::Iff, sides) if sides[0] == Expr::truth(true) => sides[1].clone(),
        Kind::Op(Op::Iff, sides) if sides[1] == Expr::truth(true) => sides[0].clone(),
        _ => fold(expr),
    });
    (!consults(&rest)).then_some(rest)
}
