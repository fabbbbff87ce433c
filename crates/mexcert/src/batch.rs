//! What `prove` and `bundle` share: a search for each selected problem, and a line with its verdict.

use crate::error::Error;
use crate::exit::Exit;
use crate::game::Game;
use crate::output;
use crate::parallel::in_order;
use crate::progress::Progress;
use crate::selection::{Selected, narrowed, title, warning_line};
use crate::settings::Effort;
use mexcert_schedule::Options;
use mexcert_problem::{Neighbours, Problem};
use mexcheck::Verdict;
use std::collections::HashSet;

/// Does the work in parallel and prints in order. An error ends only its own problem, and counts for the exit code.
pub fn run<R: Send>(
    game: &Game,
    problems: &[Selected],
    effort: &Effort,
    work: impl Fn(&Selected, &Options) -> Result<R, Error> + Sync,
    mut print: impl FnMut(&Problem, R) -> Result<Exit, Error>,
) -> Result<Exit, Error> {
    let neighbours = Neighbours::of(&game.file);
    let progress = Progress::new(problems.len());
    let job = |selected: &Selected| {
        let title = title(&selected.problem);
        let step = |step: &str| progress.doing(&title, step);
        let deadline = selected.deadline(effort.timeout());
        selected.sample(deadline);
        work(
            selected,
            &Options {
                deadline,
                neighbours: &neighbours,
                progress: &step,
                ..effort.options()
            },
        )
    };
    let mut exit = Exit::Success;
    // In a sweep the same warning would come with each instance.
    let mut warned = HashSet::new();
    in_order(
        problems,
        effort.start_threads()?,
        job,
        |selected, result| {
            let finish = || {
                for warning in selected.found_warnings() {
                    let line = warning_line(&selected.problem.statement.claim.name, warning);
                    if warned.insert(line.clone()) {
                        output::note(&line);
                    }
                }
                print(&selected.problem, result?)
            };
            exit = exit.max(progress.finished(finish));
        },
    );
    Ok(exit)
}

pub fn verdict_line(problem: &Problem, verdict: Verdict) -> String {
    format!(
        "{}: {verdict}{}",
        problem.statement.claim.name,
        narrowed(problem)
    )
}

pub fn unknown_lines(problem: &Problem, reason: &str) -> String {
    format!(
        "{}: unknown{}\n  {}",
        problem.statement.claim.name,
        narrowed(problem),
        reason.replace('\n', "\n  ")
    )
}
