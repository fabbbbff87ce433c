//! The stride with which the checker walks a range, so that runs of points stay long.

use mexcert_problem::expr::mentions;
use mexcheck_language::arithmetic::{Int, gcd};
use mexcheck::cover::{Interval, interval};
use mexcheck::language::{Expr, Kind, Op, Var};
use std::num::NonZeroU32;

/// A step for each term's variable that keeps its quotients and remainders on a line. A divisor d cuts a range of this
/// length into `length / d` runs, and a stride of d into d, so only small ones are worth it.
pub fn stride<'a>(
    terms: impl Iterator<Item = (&'a Expr, Option<Var>)>,
    known: &mut Vec<Interval>,
    length: Int,
) -> NonZeroU32 {
    let (mut open, mut stride): (Vec<_>, Int) = (
        terms.filter_map(|(term, var)| Some((term, var?))).collect(),
        1,
    );
    while let Some((term, var)) = open.pop() {
        if let Kind::Op(Op::Div | Op::Mod, args) = term.kind()
            && let Some((Some(divisor @ 1..=65536), high)) = interval(&args[1], known)
            && high == Some(divisor)
            && mentions(&args[0], var)
        {
            let multiple = stride / gcd(stride, divisor) * divisor;
            stride = if multiple * multiple <= length {
                multiple
            } else {
                stride
            };
        }
        open.extend(term.kind().children().map(|child| (child, var)));
    }
    NonZeroU32::new(stride as u32).unwrap_or(NonZeroU32::MIN)
}
