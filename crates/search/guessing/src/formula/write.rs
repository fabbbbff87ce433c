//! Writes formulas as a reader would, and weighs how hard they are to read.

use mexcheck::language::{Expr, Kind, Op};
use mexcheck::obligation::{and, or};

/// How hard a formula is to read. The operations that a reader has to think about count for more.
pub fn weight(expr: &Expr) -> u64 {
    match expr.kind() {
        Kind::Op(Op::Max, args)
            if args[1] == Expr::op(Op::Sub, [Expr::num(0), args[0].clone()]) =>
        {
            1 + weight(&args[0])
        }
        kind => {
            let is_hard = matches!(
                kind,
                Kind::Op(
                    Op::Div | Op::OddPart | Op::Min | Op::Max | Op::BitAnd | Op::BitOr,
                    _
                )
            );
            kind.children().map(weight).sum::<u64>() + 1 + u64::from(is_hard)
        }
    }
}

pub fn negated(condition: &Expr) -> Expr {
    match condition.kind() {
        Kind::Op(Op::Not, inner) => inner[0].clone(),
        _ => !condition.clone(),
    }
}

/// An `if`, or something shorter where a branch is plainly true or false.
pub fn choice(guard: &Expr, then: Expr, otherwise: Expr) -> Expr {
    match (then.kind(), otherwise.kind()) {
        (Kind::Bool(true), _) => or([guard.clone(), otherwise]),
        (Kind::Bool(false), _) => and([negated(guard), otherwise]),
        (_, Kind::Bool(true)) => or([negated(guard), then]),
        (_, Kind::Bool(false)) => and([guard.clone(), then]),
        _ => Expr::op(Op::If, [guard.clone(), then, otherwise]),
    }
}

pub fn number(value: i64) -> Expr {
    Expr::num(value.into())
}

pub fn plus(term: Expr, offset: i64) -> Expr {
    match offset {
        0 => term,
        1.. => Expr::op(Op::Add, [term, number(offset)]),
        _ => Expr::op(Op::Sub, [term, number(-offset)]),
    }
}

pub fn times(factor: i64, term: Expr) -> Expr {
    if factor == 1 {
        term
    } else {
        Expr::op(Op::Mul, [number(factor), term])
    }
}

/// That the term has one of these values.
pub fn among(term: &Expr, values: impl IntoIterator<Item = i64>) -> Expr {
    or(values.into_iter().map(|value| term.equals(&number(value))))
}
