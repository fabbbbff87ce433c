//! Evidence `period`: the Grundy values of all heaps of an octal game, from a table of the first few.
//!
//! Guy and Smith (1956): let t be the place of the last nonzero digit, and let n0 and p be at least 1. If
//! G(n + p) = G(n) for n0 <= n < 2 n0 + p + t, then it is so for all n >= n0.

use crate::prelude::*;
use crate::run::{Points, Run, fixed};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Period {
    pub start: u32,
    pub period: u32,
    /// The claim is read on each residue class of this number.
    pub stride: u32,
    /// The values of the heaps from 0 on.
    pub values: Vec<u16>,
}

objects!(Period);

pub fn check(context: &mut Context, goal: &Goal, evidence: &Period) -> Result<()> {
    context.used.insert("period");
    let (
        game,
        Period {
            start,
            period,
            values,
            stride,
        },
    ) = (&context.statement.game, evidence);
    let Some(digits) = &game.octal else {
        reject!("octal", "one `octal` line must give all the moves")
    };
    ensure!(
        !game.misere,
        "octal",
        "Grundy values are defined for normal play only"
    );
    ensure!(
        *start.min(period).min(stride) >= 1,
        "window",
        "the start, the period and the stride must be at least 1"
    );
    let last = digits.iter().rposition(|digit| *digit != 0).unwrap_or(0);
    let needed = 2 * u64::from(*start) + 2 * u64::from(*period) + last as u64;
    ensure!(
        values.len() as u64 == needed,
        "window",
        "the theorem needs {needed} values, not {}",
        values.len()
    );
    let (tail, later) = (
        &values[*start as usize..],
        &values[(start + period) as usize..],
    );
    ensure!(
        tail.starts_with(later),
        "window",
        "the values do not repeat with period {period} from heap {start}"
    );
    recurrence(context, digits, values)?;

    if !matches!(goal, Goal::Holds) || context.statement.free.is_empty() {
        return context.conclude(goal, &mut |op, at| evidence.value(op, &fixed(at), &mut 1));
    }
    let false_heap =
        (0..*stride).find_map(|residue| evidence.first_false(context, residue).transpose());
    false_heap.map_or(Ok(()), |heap| {
        reject!("claim", "the body is false at ({})", heap?)
    })
}

/// Rule `mex`, with the followers taken straight from the digits: there can be 10^11 of them.
fn recurrence(context: &Context, digits: &[u8], values: &[u16]) -> Result<()> {
    let (heaps, splits) = (
        values.len() as u64,
        digits.iter().filter(|digit| *digit & 4 != 0).count() as u64,
    );
    context
        .budget
        .spend(heaps * (digits.len() as u64 + heaps * splits / 4))?;
    // For each value, the last heap that has a follower of that value.
    let mut seen = vec![usize::MAX; 1 << 16];
    for (heap, value) in values.iter().enumerate() {
        for (take, digit) in digits.iter().enumerate().take(heap + 1) {
            let left = heap - take;
            if digit & if left == 0 { 1 } else { 2 } != 0 {
                seen[usize::from(values[left])] = heap;
            }
            if digit & 4 != 0 && left >= 2 {
                let parts = values[1..=left / 2].iter().zip(values[..left].iter().rev());
                parts.for_each(|(a, b)| seen[usize::from(a ^ b)] = heap);
            }
        }
        let mex = seen.iter().take_while(|last| **last == heap).count();
        ensure!(
            mex == usize::from(*value),
            "mex",
            "({heap}) has the Grundy value {mex}, not {value}"
        );
    }
    Ok(())
}

impl Period {
    /// P or `grundy` on a run of heaps. From the start on, steps of whole periods leave it the same for ever.
    pub fn value(&self, op: Op, at: &[Run], length: &mut Int) -> Result<Int> {
        let (Run(heap, step), start, period) =
            (at[0], Int::from(self.start), Int::from(self.period));
        ensure!(
            heap >= 0,
            "consult",
            "the claim consults ({heap}), which is not a position"
        );
        if step != 0 && (heap < start || step < 0 || step % period != 0) {
            *length = 1;
        }
        let value = self.values[if heap < start {
            heap
        } else {
            start + (heap - start) % period
        } as usize];
        Ok(if op == Op::P {
            (value == 0).into()
        } else {
            value.into()
        })
    }

    /// The least heap of the residue class that the claim covers and at which the body is false. The class is read
    /// run by run, until one has no end.
    pub fn first_false(&self, context: &Context, residue: u32) -> Result<Option<Int>> {
        let (
            Statement {
                game,
                claim,
                scope,
                covers,
                ..
            },
            mut machine,
        ) = (context.statement, context.machine()?);
        let (var, step, mut heap) = (
            game.coordinates[0],
            Int::from(self.stride),
            Int::from(residue),
        );
        loop {
            context
                .budget
                .spend(64 + scope.names.len() as u64 + 2 * (covers.size() + claim.body.size()))?;
            machine.set(var, heap);
            let consult = &mut |op, at: &[Run], length: &mut Int| self.value(op, at, length);
            let mut points = Points {
                machine: &mut machine,
                var: Some(var),
                step,
                length: Int::MAX,
                consult,
            };
            let mut is_true = |expr| {
                points
                    .value(expr)
                    .map(|run| run.0 == 1)
                    .map_err(|error| error.at(&[heap]))
            };
            if is_true(covers)? && !is_true(&claim.body)? {
                return Ok(Some(heap));
            } else if points.length == Int::MAX {
                return Ok(None);
            }
            let next = points
                .length
                .checked_mul(step)
                .and_then(|jump| jump.checked_add(heap));
            let Some(next) = next else {
                reject!("overflow", "the claim has not settled by heap 2^127")
            };
            heap = next;
        }
    }
}
