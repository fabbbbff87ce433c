//! Evaluates an expression at many points at once.
//!
//! The points are numbered t = 0, 1, ... below a length, and every value is `at + step * t`. An operation computes `at`
//! just as a [`Machine`] does, and shortens the length to where its result is defined and has that form: to 1 if need
//! be. The length only shrinks, so earlier results stay right. A condition has the same truth at all the points.

use crate::{evaluate::no_value, prelude::*};

/// The values `at + step * t`, as `Run(at, step)`.
#[derive(Clone, Copy, Debug)]
pub struct Run(pub Int, pub Int);

/// Gives the value of `Op::P` or `Op::Grundy` at the first tuple, and shortens the length to where it is the same.
pub type Consult<'a> = dyn FnMut(Op, &[Run], &mut Int) -> Result<Int> + 'a;

/// Points that differ in at most one variable.
pub struct Points<'a, 'b> {
    /// Holds the first point: a value for every free variable.
    pub machine: &'a mut Machine<'b>,
    pub var: Option<Var>,
    pub step: Int,
    /// At least 1. `Int::MAX` stands for no end: it stays only if every result has its form for all t.
    pub length: Int,
    pub consult: &'a mut Consult<'a>,
}

impl Run {
    /// Whether the first value is at most that of the other. Shortens the length to where the answer is the same.
    pub fn at_most(self, other: Run, length: &mut Int) -> bool {
        let at_most = self.0 <= other.0;
        if *length > 1 && self.1 != other.1 && at_most == (self.1 > other.1) {
            let last = (self.0.abs_diff(other.0) - u128::from(!at_most)) / self.1.abs_diff(other.1);
            *length = (*length).min(last.min(1 << 120) as Int + 1);
        }
        at_most
    }

    /// Whether the first value is in `0..end`, for a positive `end`. Shortens the length likewise.
    pub fn below(self, end: Int, length: &mut Int) -> bool {
        Run(0, 0).at_most(self, length) && self.at_most(Run(end - 1, 0), length)
    }
}

/// A tuple that is the same at all points.
pub fn fixed(tuple: &[Int]) -> Vec<Run> {
    tuple.iter().map(|x| Run(*x, 0)).collect()
}

impl Points<'_, '_> {
    /// The caller pays for this: twice the size of the expression. Most operands are leaves, not worth a call.
    #[inline(always)]
    pub fn value(&mut self, expr: &Expr) -> Result<Run> {
        match expr.kind() {
            Kind::Num(value) => Ok(Run(*value, 0)),
            Kind::Bool(value) => Ok(Run((*value).into(), 0)),
            Kind::Var(var) => Ok(Run(
                self.machine.values[*var],
                if Some(*var) == self.var { self.step } else { 0 },
            )),
            _ => self.compound(expr),
        }
    }

    fn compound(&mut self, expr: &Expr) -> Result<Run> {
        let &Kind::Op(op, ref args) = expr.kind() else {
            // A quantifier is evaluated at the first point alone.
            self.length = 1;
            return Ok(Run(
                self.machine
                    .consulting(expr, &mut |op, at| (self.consult)(op, &fixed(at), &mut 1))?,
                0,
            ));
        };
        match op {
            Op::And | Op::Or => {
                let decisive = Int::from(op == Op::Or);
                let ends =
                    |value: &Result<Run>| !matches!(value, Ok(Run(truth, _)) if *truth != decisive);
                args.iter()
                    .map(|arg| self.value(arg))
                    .find(ends)
                    .unwrap_or(Ok(Run(1 - decisive, 0)))
            }
            Op::If => self
                .value(&args[0])
                .and_then(|test| self.value(&args[if test.0 == 1 { 1 } else { 2 }])),
            Op::P | Op::Grundy | Op::Given(_) => {
                let tuple = args
                    .iter()
                    .map(|arg| self.value(arg))
                    .collect::<Result<Vec<_>>>()?;
                Ok(Run((self.consult)(op, &tuple, &mut self.length)?, 0))
            }
            _ => {
                let (a, b) = (
                    self.value(&args[0])?,
                    if args.len() > 1 {
                        self.value(&args[1])?
                    } else {
                        Run(0, 0)
                    },
                );
                let at = op
                    .apply(a.0, b.0)
                    .ok_or_else(|| no_value(expr, op, [a.0, b.0]))?;
                let step = if self.length == 1 || a.1 | b.1 == 0 {
                    Some(0)
                } else {
                    step(op, a, b, &mut self.length)
                };
                self.length = step.map_or(1, |_| self.length);
                Ok(Run(at, step.unwrap_or(0)))
            }
        }
    }
}

/// The step of an operation that is defined at the first point, with the length shortened to where it applies.
fn step(op: Op, a: Run, b: Run, length: &mut Int) -> Option<Int> {
    match op {
        Op::Add | Op::Sub => op.apply(a.1, b.1),
        Op::Mul if a.1 == 0 || b.1 == 0 => a.0.checked_mul(b.1)?.checked_add(b.0.checked_mul(a.1)?),
        // If a's step is q * b + r, the quotient moves by q and the remainder by r, while the latter stays in 0..b.
        Op::Div => step(Op::Mod, a, b, length).map(|_| a.1 / b.0),
        Op::Mod if b.1 == 0 => {
            Some(a.1 % b.0).filter(|r| Run(a.0.rem_euclid(b.0), *r).below(b.0, length))
        }
        Op::Min | Op::Max => Some(if a.at_most(b, length) == (op == Op::Min) {
            a.1
        } else {
            b.1
        }),
        // A comparison is made for the sake of the length alone.
        Op::Le | Op::Eq => {
            Some(a.at_most(b, length) && op == Op::Eq && b.at_most(a, length)).map(|_| 0)
        }
        _ => None,
    }
}
