//! Lists all tuples of natural numbers that satisfy a condition, when interval arithmetic shows that they are few.
//!
//! Boxes are halved until they are points. A box is dropped only if the condition is defined and false on all of it,
//! so no tuple is missed.

use crate::prelude::*;

/// An unbounded box that starts here and cannot be dropped ends the listing.
pub const FAR: Int = 1 << 100;

/// The least and the greatest value, where known.
pub type Interval = (Option<Int>, Option<Int>);

const TRUE: Interval = (Some(1), Some(1));
pub const FALSE: Interval = (Some(0), Some(0));
const EITHER: Interval = (Some(0), Some(1));

pub type Visit<'a> = dyn FnMut(&mut Machine, &[Int]) -> Result<()> + 'a;

/// Calls `visit` on each tuple, with the variables set to it. Other variables keep the machine's values.
pub fn each(
    machine: &mut Machine,
    vars: &[Var],
    condition: &Expr,
    visit: &mut Visit,
) -> Result<()> {
    machine.set_all(vars, &vec![0; vars.len()]);
    let mut known: Vec<Interval> = machine
        .values
        .iter()
        .map(|value| (Some(*value), Some(*value)))
        .collect();
    let mut boxes: Vec<Vec<(Int, Option<Int>)>> = vec![vec![(0, None); vars.len()]];
    while let Some(mut sides) = boxes.pop() {
        // An unbounded side is split first, the one that starts lowest; then the longest.
        let priority =
            |(low, high): (Int, Option<Int>)| high.map_or((true, -low), |high| (false, high - low));
        let next = (0..vars.len()).max_by_key(|index| priority(sides[*index]));
        let Some(index) = next.filter(|index| priority(sides[*index]) != (false, 0)) else {
            let point: Vec<Int> = sides.iter().map(|side| side.0).collect();
            if machine.satisfies(vars, &point, condition)? {
                visit(machine, &point)?;
            }
            continue;
        };
        vars.iter()
            .zip(&sides)
            .for_each(|(var, side)| known[*var] = (Some(side.0), side.1));
        machine
            .budget
            .spend(8 * (condition.size() + vars.len() as u64))?;
        if interval(condition, &mut known) == Some(FALSE) {
            continue;
        }
        let (low, high) = sides[index];
        ensure!(
            high.is_some() || low < FAR,
            "finite",
            "the statement sets no bound, and the evidence is finite"
        );
        let middle = high.map_or(2 * low, |high| low.midpoint(high));
        sides[index] = (low, Some(middle));
        boxes.push(sides.clone());
        sides[index] = (middle + 1, high);
        boxes.push(sides);
    }
    Ok(())
}

/// An interval that holds every value of the expression on the box, if it is sure to be defined there.
pub fn interval(expr: &Expr, known: &mut Vec<Interval>) -> Option<Interval> {
    match expr.kind() {
        Kind::Num(value) => Some((Some(*value), Some(*value))),
        Kind::Bool(value) => Some(if *value { TRUE } else { FALSE }),
        Kind::Var(var) => known.get(*var).copied(),
        Kind::Op(op @ (Op::And | Op::Or), args) => {
            let (decisive, mut result) = if *op == Op::Or {
                (TRUE, FALSE)
            } else {
                (FALSE, TRUE)
            };
            for arg in args {
                match interval(arg, known)? {
                    value if value == decisive => return Some(decisive),
                    value => result = hull(result, value),
                }
            }
            Some(result)
        }
        Kind::Op(Op::If, args) => match interval(&args[0], known)? {
            TRUE => interval(&args[1], known),
            FALSE => interval(&args[2], known),
            _ => Some(hull(interval(&args[1], known)?, interval(&args[2], known)?)),
        },
        Kind::Op(op, args) => {
            let a = interval(&args[0], known)?;
            operation(
                *op,
                a,
                args.get(1).map_or(Some(a), |arg| interval(arg, known))?,
            )
        }
        Kind::Exists(range, body) | Kind::Sum(range, body) => {
            let ends = range
                .terms
                .iter()
                .map(|term| interval(term, known))
                .collect::<Option<Vec<_>>>()?;
            let is_set = range.domain == Domain::Among;
            let choice = if is_set {
                ends.into_iter().reduce(hull)?
            } else {
                (ends[0].0, ends[1].1)
            };
            known.resize(known.len().max(range.var + 1), FALSE);
            let outer = std::mem::replace(&mut known[range.var], choice);
            let value = interval(body, known);
            known[range.var] = outer;
            let unknown = if expr.is_condition() {
                EITHER
            } else {
                (None, None)
            };
            Some(if value? == FALSE { FALSE } else { unknown })
        }
    }
}

fn hull(a: Interval, b: Interval) -> Interval {
    (
        a.0.zip(b.0).map(|(a, b)| a.min(b)),
        a.1.zip(b.1).map(|(a, b)| a.max(b)),
    )
}

fn operation(op: Op, a: Interval, b: Interval) -> Option<Interval> {
    let at_least = |interval: Interval, least| interval.0.is_some_and(|low| low >= least);
    if op
        .domain()
        .is_some_and(|(index, least)| !at_least([a, b][index], least))
    {
        return None;
    }
    let on = |a: Option<Int>, b: Option<Int>| op.apply(a?, b?);
    let below = |a: Interval, b: Interval| a.1.zip(b.0).is_some_and(|(high, low)| high < low);
    Some(match op {
        _ if a.0 == a.1 && b.0 == b.1 && on(a.0, b.0).is_some() => (on(a.0, b.0), on(a.0, b.0)),
        Op::Add | Op::Isqrt | Op::BitLength | Op::FloorPhi => (on(a.0, b.0), on(a.1, b.1)),
        Op::Mul if at_least(a, 0) && at_least(b, 0) => (on(a.0, b.0), on(a.1, b.1)),
        Op::Pow if at_least(a, 1) => (on(a.0, b.0).or(Some(Int::MAX)), on(a.1, b.1)),
        Op::Sub => (on(a.0, b.1), on(a.1, b.0)),
        Op::Div if at_least(a, 0) => (on(a.0, b.1).or(Some(0)), on(a.1, b.0)),
        Op::Min => (on(a.0, b.0), on(a.1, b.1).or(a.1).or(b.1)),
        Op::Max => (on(a.0, b.0).or(a.0).or(b.0), on(a.1, b.1)),
        Op::Mod | Op::Popcount | Op::OddPart | Op::Gcd => (Some(0), None),
        Op::Not => (on(a.1, a.1), on(a.0, a.0)),
        Op::Le if on(a.1, b.0) == Some(1) => TRUE,
        Op::Le | Op::Eq if below(b, a) => FALSE,
        Op::Eq if below(a, b) => FALSE,
        Op::Le | Op::Eq | Op::Iff => EITHER,
        _ => (None, None),
    })
}
