//! How far a claim reaches: the box around the positions that it covers, and around those that it consults.

use crate::bounds::{choice, intervals};
use mexcert_problem::{Fuel, Solver, in_time, machine};
use mexcheck::Error;
use mexcheck_language::arithmetic::Int;
use mexcheck::cover::{self, Interval, interval};
use mexcheck::evaluate::Machine;
use mexcheck::language::{Expr, Kind, Op, Var};
use mexcheck::statement::Statement;
use std::time::Instant;

/// No side is longer. A claim that reaches further counts as having no bound.
const LONGEST: Int = 1 << 62;

/// The steps for finding out whether a claim covers anything past some place.
const PROBE: u64 = 300_000;

pub fn volume(sides: &[Int]) -> Int {
    sides
        .iter()
        .fold(1, |volume, side| volume.saturating_mul(*side))
}

/// The sides of a box that holds what the claim covers with coordinates up to the bound, if the checker can see that.
pub fn covered(
    statement: &Statement,
    params: &[Int],
    bound: Option<Int>,
    deadline: Option<Instant>,
) -> Option<Vec<Int>> {
    let within = |var: &Var| Some(Expr::var(*var).at_most(&Expr::num(bound?)));
    let covers = Expr::op(
        Op::And,
        statement
            .free
            .iter()
            .filter_map(within)
            .chain([statement.covers.clone()]),
    );
    let is_past = |var: Var, side: Int| {
        let beyond = covers.substitute(
            &[var],
            &[Expr::op(Op::Add, [Expr::var(var), Expr::num(side)])],
        );
        let mut stop = |_: &mut Machine, _: &[Int]| Err(Error::new("box", ""));
        let listed = in_time(PROBE, deadline, |budget| {
            let mut machine = machine(&statement.game, params, budget);
            cover::each(&mut machine, &statement.free, &beyond, &mut stop)
        });
        matches!(listed, Ok(Ok(())))
    };
    let side = |var: Var| {
        let (mut short, mut long) = (
            0,
            bound.map_or(LONGEST, |bound| bound.clamp(0, LONGEST) + 1),
        );
        is_past(var, long).then_some(())?;
        while long - short > 1 {
            let middle = short.midpoint(long).min(16 * (short + 1));
            (short, long) = if is_past(var, middle) {
                (short, middle)
            } else {
                (middle, long)
            };
        }
        Some(long)
    };
    statement.free.iter().map(|var| side(*var)).collect()
}

/// The sides of a box that also holds every tuple that the body can consult from the covered one.
pub fn consulted(statement: &Statement, params: &[Int], covered: &[Int]) -> Option<Vec<Int>> {
    let mut known = intervals(statement, params);
    statement
        .free
        .iter()
        .zip(covered)
        .for_each(|(var, side)| known[*var] = (Some(0), Some(side - 1)));
    let mut sides = covered.to_vec();
    sides.resize(statement.game.coordinates.len(), 1);
    widen(&statement.claim.body, &mut known, &mut sides).map(|()| sides)
}

fn widen(expr: &Expr, known: &mut Vec<Interval>, sides: &mut [Int]) -> Option<()> {
    match expr.kind() {
        Kind::Op(Op::P, args) => {
            for (arg, side) in args.iter().zip(sides.iter_mut()) {
                *side = (*side).max(interval(arg, known)?.1?.saturating_add(1));
            }
        }
        Kind::Exists(range, _) | Kind::Sum(range, _) => known[range.var] = choice(range, known),
        _ => {}
    }
    expr.kind()
        .children()
        .try_for_each(|child| widen(child, known, sides))
}

/// About how many tuples of the box the claim covers, by a fixed sample.
pub fn count(solver: &mut Solver, sides: &[Int], deadline: Option<Instant>) -> Int {
    const SAMPLES: Int = 1000;
    let fuel = &mut Fuel::new(20_000_000, deadline);
    let (mut hits, mut state) = (0, 1_u128);
    for _ in 0..SAMPLES {
        if fuel.check_clock().is_err() {
            break;
        }
        let mut draw = |side: &Int| {
            state = state
                .wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645)
                .wrapping_add(1);
            (state >> 64) as Int % side
        };
        hits += Int::from(
            solver
                .covers(&sides.iter().map(&mut draw).collect::<Vec<_>>(), fuel)
                .unwrap_or(false),
        );
    }
    volume(sides) / SAMPLES * hits
}
