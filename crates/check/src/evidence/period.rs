//! Evidence `period`: the Grundy values of all heaps of an octal game, from a table of the first few.
//!
//! It rests on a theorem of Guy and Smith (1956). Let t be the place of the last nonzero digit, and let n0 and p be at
//! least 1. If G(n + p) = G(n) for n0 <= n < 2 n0 + p + t, then it is so for all n >= n0.
//!
//! Rules `octal` and `window` are the theorem's hypotheses about the listed values, and rule `mex` shows that these are
//! the Grundy values. The value of every heap is then known, and the claim is read off them.

mod claim;
mod classes;
mod code;
mod error;
mod mex;
mod written;

pub use claim::{PeriodicValues, least_counterexample};
pub use classes::Classes;
pub use code::tokens_taken_by_splits;
pub use written::{Period, Rare};

use crate::context::{Context, Goal, GoalError};
use crate::error::Result;
use crate::evidence::progression::AtOnePoint;
use crate::parallel;
use error::PeriodError;
use mexcheck_language::budget::Budget;
use mexcheck_language::game::Game;
use mexcheck_language::syntax::Grammar;
use std::borrow::Cow;

/// So many residue classes make a part of the work.
const CLASSES_PER_PART: usize = 4096;

pub fn check(context: &mut Context, goal: &Goal, evidence: &Period) -> Result<()> {
    context.uses("period");
    is_in_the_version(context, evidence)?;
    let game = &context.statement.game;
    let digits = octal_digits(game)?;
    play_is_normal(game)?;
    counts_are_positive(evidence)?;
    let values = window(digits, evidence, context.budget)?;
    values_repeat(evidence, &values)?;
    let classes = evidence.rare.map(|rare| Classes::new(rare, digits));
    mex::each_value_is_the_mex(digits, &values, classes.transpose()?, context.budget)?;

    let mut values = PeriodicValues {
        start: evidence.start,
        period: evidence.period,
        values: &values,
    };
    let is_about_all_heaps = matches!(goal, Goal::Holds) && !context.statement.free.is_empty();
    if is_about_all_heaps {
        return body_holds_at_every_heap(context, values, evidence.stride);
    }
    context.reach_by_evaluation(goal, &mut AtOnePoint(&mut values))
}

/// Rule `format`: version 1 stays what it was, so that any checker of it can read any certificate of it.
fn is_in_the_version(context: &Context, evidence: &Period) -> Result<()> {
    if evidence.needs_version_2() && context.scope.text_grammar() == Grammar::First {
        return Err(PeriodError::InVersionOne.into());
    }
    Ok(())
}

/// Rule `octal`: the theorem is about games with no moves but those of an octal code.
fn octal_digits(game: &Game) -> Result<&[u8]> {
    match &game.octal {
        Some(digits) => Ok(digits),
        None => Err(PeriodError::NotOctal.into()),
    }
}

/// Rule `octal`: in misere play the Grundy values do not say who wins.
fn play_is_normal(game: &Game) -> Result<()> {
    if game.misere {
        return Err(PeriodError::MiserePlay.into());
    }
    Ok(())
}

/// Rule `window`: the theorem is false for a start or a period of 0, and a stride of 0 has no residue class to read.
fn counts_are_positive(evidence: &Period) -> Result<()> {
    if evidence.start == 0 || evidence.period == 0 || evidence.stride == 0 {
        return Err(PeriodError::ZeroCount.into());
    }
    Ok(())
}

/// Rule `window`: the values of the heaps below 2 n0 + 2 p + t, which the theorem's hypothesis is about.
pub fn window<'a>(digits: &[u8], evidence: &'a Period, budget: &Budget) -> Result<Cow<'a, [u16]>> {
    let last_place = digits.iter().rposition(|digit| *digit != 0).unwrap_or(0);
    let end_of_first_period = u64::from(evidence.start) + u64::from(evidence.period);
    let needed = 2 * end_of_first_period + last_place as u64;
    match (&evidence.values, &evidence.packed) {
        (Some(values), None) => {
            let found = values.len() as u64;
            if found != needed {
                return Err(PeriodError::ValueCount { needed, found }.into());
            }
            Ok(Cow::Borrowed(values))
        }
        (None, Some(packed)) => {
            let mut values = packed.unpack(end_of_first_period, budget)?;
            let repeated = needed - end_of_first_period;
            budget.reserve(repeated * size_of::<u16>() as u64)?;
            values.reserve_exact(repeated as usize);
            for heap in values.len()..needed as usize {
                values.push(values[heap - evidence.period as usize]);
            }
            Ok(Cow::Owned(values))
        }
        _ => Err(PeriodError::NotOneList.into()),
    }
}

/// Rule `window`: G(n + p) = G(n) from the start on, as far as the values go.
fn values_repeat(evidence: &Period, values: &[u16]) -> Result<()> {
    let Period { start, period, .. } = *evidence;
    let from_the_start = &values[start as usize..];
    let one_period_later = &from_the_start[period as usize..];
    if !from_the_start.starts_with(one_period_later) {
        return Err(PeriodError::NoRepetition { start, period }.into());
    }
    Ok(())
}

/// Rule `claim`: every heap is in one of the residue classes, whatever the stride is.
fn body_holds_at_every_heap(context: &Context, values: PeriodicValues, stride: u32) -> Result<()> {
    let case = context.fixed()?;
    let parts = parallel::ranges(stride as usize, CLASSES_PER_PART);
    parallel::check_each(&parts, context.budget, |residues, budget| {
        for residue in residues.clone() {
            if let Some(heap) = least_counterexample(case, budget, values, stride, residue as u32)?
            {
                return Err(GoalError::BodyFalse { at: vec![heap] }.into());
            }
        }
        Ok(())
    })
}
