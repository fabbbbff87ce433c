//! The long part of confirming the steps. Each step comes with the automata that it rests on, so threads can share them.

use super::automaton::Automaton;
use super::equivalence::Equivalence;
use super::projection;
use super::written::Step;
use crate::error::Result;
use crate::parallel;
use mexcheck_language::budget::Budget;

/// Steps whose automata have fewer transitions than this are not worth a thread.
const TRANSITIONS_PER_PART: usize = 50_000;

/// What is left to show of one step.
pub(super) enum Confirmation<'a> {
    Equivalence(Equivalence),
    Projection {
        number: usize,
        step: &'a Step,
        body: &'a Automaton,
    },
}

/// Checks all of them. The error is that of the first which fails.
pub(super) fn check_all(confirmations: &[Confirmation], radix: u32, budget: &Budget) -> Result<()> {
    parallel::check_each(&parts(confirmations), budget, |part, budget| {
        part.iter().try_for_each(|each| each.check(radix, budget))
    })
}

/// Cuts the list into pieces, and leaves nothing out.
fn parts<'l, 'a>(confirmations: &'l [Confirmation<'a>]) -> Vec<&'l [Confirmation<'a>]> {
    let mut transitions = 0;
    let ends_a_part = |confirmation: &Confirmation| {
        transitions += confirmation.transitions();
        let is_full = transitions >= TRANSITIONS_PER_PART;
        if is_full {
            transitions = 0;
        }
        is_full
    };
    confirmations.split_inclusive(ends_a_part).collect()
}

impl Confirmation<'_> {
    fn check(&self, radix: u32, budget: &Budget) -> Result<()> {
        match self {
            Confirmation::Equivalence(equivalence) => equivalence.check(budget),
            Confirmation::Projection { number, step, body } => {
                projection::check(*number, step, body, radix, budget)
            }
        }
    }

    fn transitions(&self) -> usize {
        match self {
            Confirmation::Equivalence(equivalence) => equivalence.transitions(),
            Confirmation::Projection { body, .. } => body.transitions(),
        }
    }
}
