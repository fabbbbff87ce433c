//! The stride with which the checker walks a range, so that runs of points stay long.

use super::cells::fastest_axis;
use mexcheck::evidence::large_table::{TupleBox, TupleSet};
use mexcheck::evidence::progression::divisions_needing_a_stride;
use mexcheck_language::arithmetic::{Binary, Int, gcd};
use mexcheck_language::interval::Bounds;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Part, Term, TermKind, Var};
use mexcheck_language::walk::Walk;
use std::num::NonZeroU32;

const MAX_DIVISOR: Int = 1 << 16;

/// A formula, with the variable that moves along a run while it is evaluated.
pub struct Walked<'a> {
    pub formula: Part<'a>,
    pub var: Var,
}

/// The one stride that serves the followers and the claim.
pub fn table_stride(
    statement: &Statement,
    followers: &[TupleSet],
    tuple_box: &TupleBox,
    bounds: &mut Bounds,
) -> NonZeroU32 {
    let mut walked = Vec::new();
    for set in followers {
        if let Some(range) = set.ranges.last() {
            let terms = set.tuple.iter().map(Walk::as_part);
            let formulas = terms.chain([set.before.as_part(), set.after.as_part()]);
            walked.extend(formulas.map(|formula| Walked {
                formula,
                var: range.var,
            }));
        }
    }
    let axis = fastest_axis(tuple_box);
    for condition in [&statement.covers, &statement.claim.body] {
        walked.push(Walked {
            formula: condition.as_part(),
            var: statement.game.coordinates[axis],
        });
    }
    stride(&walked, bounds, tuple_box.sides()[axis])
}

/// A step for each formula's variable that keeps its quotients and remainders on a line. A divisor d cuts a range of
/// this length into `length / d` runs, and a stride of d into d, so only small ones are worth it.
pub fn stride(walked: &[Walked], bounds: &mut Bounds, length: Int) -> NonZeroU32 {
    let mut stride: Int = 1;
    for Walked { formula, var } in walked.iter().rev() {
        for term in divisions_needing_a_stride(*formula) {
            let Some(divisor) = constant_divisor(term, *var, bounds) else {
                continue;
            };
            let multiple = stride / gcd(stride, divisor) * divisor;
            if multiple * multiple <= length {
                stride = multiple;
            }
        }
    }
    NonZeroU32::new(stride as u32).unwrap_or(NonZeroU32::MIN)
}

/// The divisor, if the term divides something with the variable by a small constant.
fn constant_divisor(term: &Term, var: Var, bounds: &mut Bounds) -> Option<Int> {
    let TermKind::Binary(Binary::Div | Binary::Mod, dividend, divisor) = term.kind() else {
        return None;
    };
    let divisor = bounds.interval(divisor)?.as_point()?;
    ((1..=MAX_DIVISOR).contains(&divisor) && dividend.mentions(&[var])).then_some(divisor)
}
