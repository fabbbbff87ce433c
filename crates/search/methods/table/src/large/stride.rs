//! The stride with which the checker walks a range, so that runs of points stay long.

use mexcert_problem::formulas;
use mexcheck_language::arithmetic::{Binary, Int, gcd};
use mexcheck_language::interval::Bounds;
use mexcheck_language::tree::{Part, Term, TermKind, Var};
use mexcheck_language::walk::Walk;
use std::num::NonZeroU32;

const MAX_DIVISOR: Int = 1 << 16;

/// A formula, with the variable that moves along a run while it is evaluated.
pub struct Walked<'a> {
    pub formula: Part<'a>,
    pub var: Var,
}

/// A step for each formula's variable that keeps its quotients and remainders on a line. A divisor d cuts a range of
/// this length into `length / d` runs, and a stride of d into d, so only small ones are worth it.
pub fn stride(walked: &[Walked], bounds: &mut Bounds, length: Int) -> NonZeroU32 {
    let mut stride: Int = 1;
    for Walked { formula, var } in walked.iter().rev() {
        for term in formulas::terms([*formula]) {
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
