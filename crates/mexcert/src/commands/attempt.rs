//! The search on one instance, with its own time and the warnings that come up on the way.

use super::error::Result;
use super::game::Game;
use super::selection::Instance;
use mexcert_problem::{Deadline, Question};
use mexcert_schedule::{Options, Outcome, Settled, Warning, settle, settle_with, warnings};

pub struct Attempt<'a> {
    pub(super) game: &'a Game,
    pub(super) instance: &'a Instance,
    pub(super) options: Options<'a>,
    /// Signs that the claim says less than was meant, from samples.
    sampled: Vec<Warning>,
    /// Such a sign in the result.
    reviewed: Option<Warning>,
}

impl<'a> Attempt<'a> {
    /// The instance's time starts now: it has `options.timeout`, less what the selection has spent on it.
    pub fn start(game: &'a Game, instance: &'a Instance, options: Options<'a>) -> Attempt<'a> {
        let left = options.timeout.saturating_sub(instance.spent);
        let deadline = Deadline::after(options.deadline.host(), left);
        Attempt {
            game,
            instance,
            sampled: warnings(&instance.question, &deadline),
            reviewed: None,
            options: Options {
                deadline,
                ..options
            },
        }
    }

    /// The warnings that the attempt has found, whether or not it ended in an error.
    pub fn into_warnings(self) -> Vec<Warning> {
        self.sampled.into_iter().chain(self.reviewed).collect()
    }

    /// Those, after the one that the selection has given already.
    pub(super) fn all_warnings(&self) -> impl Iterator<Item = &Warning> {
        let skipped = self.instance.skipped.as_deref().into_iter();
        skipped.chain(&self.sampled).chain(&self.reviewed)
    }

    pub(super) fn question(&self) -> &'a Question {
        &self.instance.question
    }

    pub(super) fn settle(&mut self, options: &Options) -> Result<Outcome> {
        let question = self.question();
        let outcome = match &self.instance.coverage {
            Some(coverage) => settle_with(question, coverage.clone(), options),
            None => settle(question, options),
        };
        let outcome = outcome.map_err(|failure| self.game.failure(&question.claim, &failure))?;
        if let Outcome::Settled(settled) = &outcome {
            self.review(settled);
        }
        Ok(outcome)
    }

    pub(super) fn review(&mut self, settled: &Settled) {
        if self.reviewed.is_none() {
            self.reviewed = Warning::after(self.question(), settled, &self.options.deadline);
        }
    }
}
