//! Goes through a set of tuples a run at a time. Followers, the starts of a template and counterexamples are such sets.

use crate::prelude::*;
use crate::run::{Consult, Points, Run};

/// The most points in a run, and so the most marks that are read or written before they are paid for.
const LONGEST: Int = 1 << 16;

/// For each choice from the ranges, the value of `tuple` if `before` holds, it is of natural numbers, and `after` holds.
#[derive(Clone)]
pub struct Sweep {
    pub ranges: Vec<Range>,
    /// The last choice moves by this from point to point, once for each remainder.
    pub stride: Int,
    pub before: Expr,
    pub tuple: Vec<Expr>,
    pub after: Expr,
}

/// Gets a run of tuples. It may shorten the length, and the sweep goes on from there.
type Visit<'a> = dyn FnMut(&[Run], &mut Int) -> Result<()> + 'a;

impl Sweep {
    pub fn each(
        &self,
        machine: &mut Machine,
        consult: &mut Consult,
        visit: &mut Visit,
    ) -> Result<()> {
        let cost = 20
            + 2 * self
                .tuple
                .iter()
                .chain([&self.before, &self.after])
                .map(Expr::size)
                .sum::<u64>();
        let last = self
            .ranges
            .last()
            .filter(|range| range.domain == Domain::Between);
        let (var, step, mut tuple) = (
            last.map(|range| range.var),
            self.stride,
            vec![Run(0, 0); self.tuple.len()],
        );
        machine.each_choice(
            &self.ranges[..self.ranges.len() - usize::from(last.is_some())],
            &mut |machine| {
                let ends = last.map_or(Ok(vec![0, 0]), |range| machine.tuple(&range.terms))?;
                for start in (ends[0]..=ends[1]).take(step as usize) {
                    let (mut next, mut reach) = (Some(start), LONGEST);
                    while let Some(at) = next.filter(|at| *at <= ends[1]) {
                        machine.budget.spend(cost)?;
                        var.map(|var| machine.set(var, at));
                        let length =
                            reach.min((ends[1].saturating_sub(at) / step).saturating_add(1));
                        let mut points = Points {
                            machine,
                            var,
                            step,
                            length,
                            consult,
                        };
                        if points.value(&self.before)?.0 == 1 {
                            for (x, term) in tuple.iter_mut().zip(&self.tuple) {
                                *x = points.value(term)?;
                            }
                            let is_natural = tuple
                                .iter()
                                .all(|x| Run(0, 0).at_most(*x, &mut points.length));
                            if is_natural && points.value(&self.after)?.0 == 1 {
                                visit(&tuple, &mut points.length)?;
                            }
                        }
                        // Marks that are read past the end of a run are read in vain, so runs may grow only so fast.
                        (next, reach) = (
                            at.checked_add(step * points.length),
                            LONGEST.min(16 * points.length),
                        );
                    }
                }
                Ok(())
            },
        )
    }
}
