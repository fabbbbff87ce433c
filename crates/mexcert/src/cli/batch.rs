//! What `prove` and `bundle` share: a search for each selected instance, and a line with its verdict.

use crate::cli::error::Result;
use crate::cli::exit::Exit;
use crate::cli::kept_lemmas::KeptLemmas;
use crate::cli::output;
use crate::cli::parallel::in_order;
use crate::cli::progress::Progress;
use crate::cli::selection::SelectionFlags;
use crate::cli::settings::Effort;
use crate::commands::attempt::Attempt;
use crate::commands::error::Result as CommandResult;
use crate::commands::game::Game;
use crate::commands::selection::{Instance, only, title, warning_line};
use mexcert_problem::{Neighbours, Question};
use mexcert_schedule::{Activity, Options, Unknown};
use mexcheck::Verdict;
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

/// With so many instances for each thread, no thread is idle for long.
const SWEEP: usize = 4;

pub struct Batch<'a> {
    game: &'a Game,
    instances: Vec<Instance>,
    effort: &'a Effort,
    threads: usize,
    kept_lemmas: Option<Arc<KeptLemmas>>,
}

impl<'a> Batch<'a> {
    pub fn new(game: &'a Game, flags: &SelectionFlags, effort: &'a Effort) -> Result<Batch<'a>> {
        Ok(Batch {
            game,
            threads: effort.start_threads()?,
            instances: flags.instances(game, effort.timeout)?,
            effort,
            kept_lemmas: None,
        })
    }

    /// The searches then keep their lemmas in the folder of the certificates.
    pub fn keep_lemmas(&mut self, certificates: &Path) {
        self.kept_lemmas = Some(Arc::new(KeptLemmas::beside(certificates)));
    }

    /// Does the work in parallel and prints in order. An error ends only its own instance, and counts for the exit code.
    pub fn run<R: Send>(
        &self,
        work: impl Fn(&mut Attempt) -> CommandResult<R> + Sync,
        mut print: impl FnMut(&Question, R) -> Result<Exit>,
    ) -> Exit {
        let neighbours = Neighbours::of(&self.game.file);
        let progress = Progress::new(self.instances.len());
        let job = |instance: &Instance| {
            let title = title(&instance.question);
            let show_activity = |activity: &Activity| progress.doing(&title, activity);
            let mut options = Options {
                neighbours: &neighbours,
                progress: &show_activity,
                has_spare_thread: self.instances.len() < SWEEP * self.threads,
                ..self.effort.options()
            };
            if let Some(store) = &self.kept_lemmas {
                options.deadline = options.deadline.with_store(store.clone());
            }
            let mut attempt = Attempt::start(self.game, instance, options);
            let result = work(&mut attempt);
            (result, attempt.into_warnings())
        };
        let mut exit = Exit::Success;
        // In a sweep the same warning would come with each instance.
        let mut warned = HashSet::new();
        in_order(
            &self.instances,
            self.threads,
            job,
            |Instance { question, .. }, (result, warnings)| {
                let finish = || {
                    for warning in &warnings {
                        let line = warning_line(&question.claim, warning);
                        if warned.insert(line.clone()) {
                            output::note(&line);
                        }
                    }
                    print(question, result?)
                };
                exit = exit.max(progress.finished(finish));
            },
        );
        exit
    }
}

pub fn verdict_line(question: &Question, verdict: Verdict) -> String {
    let narrowed = only(&question.text.narrowing());
    format!("{}: {verdict}{narrowed}", question.claim)
}

pub fn unknown_lines(question: &Question, unknown: &Unknown) -> String {
    let narrowed = only(&question.text.narrowing());
    let reason = unknown.to_string().replace('\n', "\n  ");
    format!("{}: unknown{narrowed}\n  {reason}", question.claim)
}
