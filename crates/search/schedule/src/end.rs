//! How the rounds end without a verdict, and when they do so although some method could go on.

use crate::instance::Instance;
use crate::options::{Method, Options};
use crate::outcome::Failure;
use crate::unknown::Point;
use mexcert_induction::NoProof;
use mexcert_notation::Hints;
use mexcert_problem::Reason;

/// After an overflow, induction goes on up to this round. It has had a turn by then, even if a table had a head start.
pub(crate) const LAST_ROUND_AFTER_OVERFLOW: u32 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Timeout,
    /// No method can go on, or the rounds are used up.
    Exhausted,
    /// The user's `proof` does not go through.
    Gap,
}

/// Who writes a `proof` wants to hear soon where it has a gap. Once no other method can prove the claim, the search goes on
/// only up to one of these rounds.
pub(crate) struct AfterGap {
    pub last_round: u32,
    /// Induction finds no counterexample to wait for.
    pub last_round_of_induction_alone: u32,
}

impl End {
    /// What the user is told first.
    pub fn point(self, options: &Options) -> Option<Point> {
        match self {
            End::Timeout => Some(Point::TimedOut(options.timeout)),
            End::Exhausted => None,
            End::Gap => Some(Point::EndedAtGap),
        }
    }
}

impl AfterGap {
    pub fn has_waited(&self, round: u32, options: &Options) -> bool {
        match options.methods {
            [Method::Induction] => round >= self.last_round_of_induction_alone,
            _ => round >= self.last_round,
        }
    }
}

/// Whether induction has stopped at a lemma or an obligation of the user's `proof`.
pub(crate) fn is_gap(reason: &Reason, hints: &Hints) -> bool {
    hints.proof.is_some() && reason.cause().is_some_and(NoProof::is_gap)
}

/// An overflow that induction has not got round is an error after all. Who has written a `proof` needs to hear what became
/// of that instead, and finds the overflow among the reasons.
pub(crate) fn fail_if_overflowed<'i, 'a: 'i>(
    instances: impl IntoIterator<Item = &'i Instance<'a>>,
    hints: &Hints,
) -> Result<(), Failure> {
    match instances.into_iter().find_map(Instance::overflow) {
        Some(overflow) if hints.proof.is_none() => Err(overflow),
        _ => Ok(()),
    }
}
