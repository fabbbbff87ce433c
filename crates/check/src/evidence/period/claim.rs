//! Reads a claim about all heaps off values that are known to repeat.
//!
//! A residue class of heaps is read one run after another, with no heap left out. It is done when a run has no end.

use super::error::PeriodError;
use crate::context::FixedCase;
use crate::error::Result;
use crate::evidence::progression::{Length, Progression, RunEvaluator, RunOracle};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use mexcheck_language::error::{ConsultError, Result as LanguageResult};
use mexcheck_language::statement::Statement;

/// The Grundy values of all heaps, from evidence that meets rules `window` and `mex`.
#[derive(Clone, Copy)]
pub struct PeriodicValues<'a> {
    pub start: u32,
    pub period: u32,
    /// From heap 0 to the end of the first period, at least.
    pub values: &'a [u16],
}

impl RunOracle for PeriodicValues<'_> {
    fn is_p(&mut self, at: &[Progression], length: &mut Length) -> LanguageResult<bool> {
        Ok(self.grundy(at, length)? == 0)
    }

    /// Rule `consult`: a negative heap is no position, and has no value.
    fn grundy(&mut self, at: &[Progression], length: &mut Length) -> LanguageResult<Int> {
        let heaps = at[0];
        if heaps.first < 0 {
            return Err(ConsultError::NotAPosition(vec![heaps.first]).into());
        }
        if !self.is_constant_on(heaps) {
            *length = Length::ONE;
        }
        Ok(self.value(heaps.first).into())
    }
}

impl PeriodicValues<'_> {
    /// From the start on, going up by whole periods leaves the value the same for ever.
    fn is_constant_on(&self, heaps: Progression) -> bool {
        if heaps.step == 0 {
            return true;
        }
        heaps.first >= Int::from(self.start)
            && heaps.step > 0
            && heaps.step % Int::from(self.period) == 0
    }

    fn value(&self, heap: Int) -> u16 {
        let start = Int::from(self.start);
        let period = Int::from(self.period);
        let listed_heap = if heap < start {
            heap
        } else {
            start + (heap - start) % period
        };
        self.values[listed_heap as usize]
    }
}

/// The least heap in one residue class of the stride that the claim covers and at which its body is false.
pub fn least_counterexample(
    case: FixedCase,
    budget: &Budget,
    mut values: PeriodicValues,
    stride: u32,
    residue: u32,
) -> Result<Option<Int>> {
    let statement = case.statement;
    let var = statement.game.coordinates[0];
    let stride = Int::from(stride);
    let mut evaluator = case.evaluator(budget);
    let mut heap = Int::from(residue);
    loop {
        charge_for_run(statement, budget)?;
        evaluator.set(var, heap);
        let mut run = RunEvaluator {
            evaluator: &mut evaluator,
            oracle: &mut values,
            var: Some(var),
            step: stride,
            length: Length::ENDLESS,
        };
        if is_counterexample(statement, &mut run).map_err(|error| error.at(&[heap]))? {
            return Ok(Some(heap));
        }
        if run.length == Length::ENDLESS {
            return Ok(None);
        }
        let Some(next) = heap_after_run(heap, stride, run.length) else {
            return Err(PeriodError::NeverSettles.into());
        };
        heap = next;
    }
}

fn is_counterexample(statement: &Statement, run: &mut RunEvaluator) -> LanguageResult<bool> {
    Ok(run.holds(&statement.covers)? && !run.holds(&statement.claim.body)?)
}

fn heap_after_run(first: Int, stride: Int, length: Length) -> Option<Int> {
    length.points().checked_mul(stride)?.checked_add(first)
}

/// A run may be the only one in its class, so it also pays for setting up an evaluator.
fn charge_for_run(statement: &Statement, budget: &Budget) -> Result<()> {
    let setting_up = 64 + statement.scope.names().len() as u64;
    let nodes = statement.covers.size() + statement.claim.body.size();
    Ok(budget.spend(setting_up + RunEvaluator::WORK_PER_NODE * nodes)?)
}
