//! Evidence `period`: the Grundy values of all heaps of an octal game, from a table of the first few.
//!
//! It rests on a theorem of Guy and Smith (1956). Let t be the place of the last nonzero digit, and let n0 and p be at
//! least 1. If G(n + p) = G(n) for n0 <= n < 2 n0 + p + t, then it is so for all n >= n0.
//!
//! Rules `octal` and `window` are the theorem's hypotheses about the listed values, and rule `mex` shows that these are
//! the Grundy values. The value of every heap is then known, and the claim is read off them.

mod claim;
mod error;
mod mex;
mod written;

pub use claim::{PeriodicValues, least_counterexample};
pub use written::Period;

use crate::context::{Context, Goal, GoalError};
use crate::error::Result;
use crate::evidence::progression::AtOnePoint;
use error::PeriodError;
use mexcheck_language::game::Game;

pub fn check(context: &mut Context, goal: &Goal, evidence: &Period) -> Result<()> {
    context.uses("period");
    let game = &context.statement.game;
    let digits = octal_digits(game)?;
    play_is_normal(game)?;
    counts_are_positive(evidence)?;
    values_fill_the_window(digits, evidence)?;
    values_repeat(evidence)?;
    mex::each_value_is_the_mex(digits, &evidence.values, context.budget)?;

    let is_about_all_heaps = matches!(goal, Goal::Holds) && !context.statement.free.is_empty();
    if is_about_all_heaps {
        return body_holds_at_every_heap(context, evidence);
    }
    context.reach_by_evaluation(goal, &mut AtOnePoint(&mut PeriodicValues(evidence)))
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

/// Rule `window`: the theorem's hypothesis is about the heaps below 2 n0 + 2 p + t.
fn values_fill_the_window(digits: &[u8], evidence: &Period) -> Result<()> {
    let last_place = digits.iter().rposition(|digit| *digit != 0).unwrap_or(0);
    let needed = 2 * u64::from(evidence.start) + 2 * u64::from(evidence.period) + last_place as u64;
    let found = evidence.values.len() as u64;
    if found != needed {
        return Err(PeriodError::ValueCount { needed, found }.into());
    }
    Ok(())
}

/// Rule `window`: G(n + p) = G(n) from the start on, as far as the values go.
fn values_repeat(evidence: &Period) -> Result<()> {
    let Period { start, period, .. } = *evidence;
    let from_the_start = &evidence.values[start as usize..];
    let one_period_later = &from_the_start[period as usize..];
    if !from_the_start.starts_with(one_period_later) {
        return Err(PeriodError::NoRepetition { start, period }.into());
    }
    Ok(())
}

/// Rule `claim`: every heap is in one of the residue classes, whatever the stride is.
fn body_holds_at_every_heap(context: &Context, evidence: &Period) -> Result<()> {
    for residue in 0..evidence.stride {
        if let Some(heap) = least_counterexample(context, evidence, residue)? {
            return Err(GoalError::BodyFalse { at: vec![heap] }.into());
        }
    }
    Ok(())
}
