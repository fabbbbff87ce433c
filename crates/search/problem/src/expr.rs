//! Questions about expressions, and about the rules of a game, that several methods ask.

use mexcheck::language::{Expr, Game, Kind, Op, Var};

pub fn mentions(expr: &Expr, var: Var) -> bool {
    expr.has(&|kind| *kind == Kind::Var(var))
}

/// Whether any of these operations occurs.
pub fn has_op(expr: &Expr, ops: &[Op]) -> bool {
    expr.has(&|kind| matches!(kind, Kind::Op(op, _) if ops.contains(op)))
}

/// Whether it asks for the outcome or the Grundy value of a position.
pub fn consults(expr: &Expr) -> bool {
    has_op(expr, &[Op::P, Op::Grundy])
}

/// The conditions that `and` joins, at any depth, but for those that are just true.
pub fn conjuncts(condition: &Expr) -> Vec<Expr> {
    match condition.kind() {
        Kind::Op(Op::And, args) => args.iter().flat_map(conjuncts).collect(),
        Kind::Bool(true) => vec![],
        _ => vec![condition.clone()],
    }
}

/// The expressions and all their parts, from right to left, each before its own parts.
pub fn subexpressions<'a>(
    exprs: impl IntoIterator<Item = &'a Expr>,
) -> impl Iterator<Item = &'a Expr> {
    let mut pending = Vec::from_iter(exprs);
    std::iter::from_fn(move || {
        pending
            .pop()
            .inspect(|expr| pending.extend(expr.kind().children()))
    })
}

/// The condition on positions, and the terms and the condition of each move.
pub fn in_rules(game: &Game) -> impl Iterator<Item = &Expr> {
    let in_moves = game.moves.iter().flat_map(|rule| {
        let ends = rule.ranges.iter().flat_map(|range| &range.terms);
        rule.parts
            .iter()
            .flatten()
            .chain(ends)
            .chain([&rule.condition])
    });
    [&game.position].into_iter().chain(in_moves)
}
