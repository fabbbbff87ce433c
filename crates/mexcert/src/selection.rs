//! `--claim`, `--set` and `--up-to`: which statements a command is about.

use crate::error::Error;
use crate::game::Game;
use crate::output;
use crate::values::{MAX_VALUES, given_for, named_values, natural};
use clap::Args;
use mexcert_schedule::{
    Coverage, Failure, Options, Outcome, Settled, Values, Warning, coverage, coverage_until,
    settle, settle_with, show_instances, warnings,
};
use mexcert_problem::{Narrowing, Problem};
use mexcert_notation::show_params;
use mexcheck_language::arithmetic::Int;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

#[derive(Args)]
pub struct Selection {
    /// Only this claim; may be repeated
    #[arg(long, value_name = "NAME")]
    pub claim: Vec<String>,
    #[command(flatten)]
    pub set: Set,
    /// Only positions whose coordinates are all at most N
    #[arg(long, value_name = "N", value_parser = natural)]
    pub up_to: Option<Int>,
}

#[derive(Args, Clone)]
pub struct Set {
    /// Values of a parameter: k=5, k=5,9,13 or k=1..101; may be repeated
    #[arg(long, value_name = "NAME=VALUES", value_parser = named_values)]
    pub set: Vec<(String, Vec<Int>)>,
}

/// One claim at one `--set` instance.
pub struct Selected {
    pub problem: Problem,
    /// Kept for the search, if it was worked out to see whether to skip the instance.
    coverage: Option<Coverage>,
    /// How long that took.
    spent: Duration,
    /// About the instances of the same claim that were skipped.
    skipped: Option<Arc<Warning>>,
    /// What samples show before the search, and what its result shows.
    sampled: OnceLock<Vec<Warning>>,
    reviewed: OnceLock<Option<Warning>>,
}

impl Selected {
    /// When the work on this instance has to end, if it goes on now.
    pub fn deadline(&self, timeout: Duration) -> Option<Instant> {
        Instant::now().checked_add(timeout.saturating_sub(self.spent))
    }

    /// Looks for signs that the claim says less than was meant.
    pub fn sample(&self, deadline: Option<Instant>) {
        self.sampled
            .get_or_init(|| warnings(&self.problem, deadline));
    }

    /// Looks for such signs in its result.
    pub fn review(&self, settled: &Settled, options: &Options) {
        self.reviewed
            .get_or_init(|| Warning::after(&self.problem, settled, options.deadline));
    }

    /// The warnings that `sample` and `review` have found.
    pub fn found_warnings(&self) -> impl Iterator<Item = &Warning> {
        let sampled = self.sampled.get().into_iter().flatten();
        sampled.chain(self.reviewed.get().into_iter().flatten())
    }

    /// Those, and the one that the selection has given already.
    pub fn warnings(&self) -> impl Iterator<Item = &Warning> {
        self.skipped
            .as_deref()
            .into_iter()
            .chain(self.found_warnings())
    }

    pub fn settle(&self, game: &Game, options: &Options) -> Result<Outcome, Error> {
        let outcome = match &self.coverage {
            Some(coverage) => settle_with(&self.problem, coverage.clone(), options),
            None => settle(&self.problem, options),
        };
        if let Ok(Outcome::Settled(settled)) = &outcome {
            self.review(settled, options);
        }
        outcome.map_err(|failure| game.failure(&self.problem.statement.claim.name, &failure))
    }
}

/// The values that `--set` has given, in the order of the parameters.
pub fn set_values(problem: &Problem) -> Vec<Int> {
    problem.text.set.iter().map(|(_, value)| value.0).collect()
}

/// What follows a claim's name or verdict if it is narrowed, such as ` [only k = 5, coordinates up to 30]`.
pub fn only(narrowing: Option<&str>) -> String {
    narrowing.map_or(String::new(), |narrowing| format!(" [only {narrowing}]"))
}

/// The same for a statement that has no certificate yet, in the words that the checker will use.
pub fn narrowed(problem: &Problem) -> String {
    let set = problem
        .text
        .set
        .iter()
        .map(|(name, value)| format!("{name} = {}", value.0));
    let parts: Vec<_> = set
        .chain(
            problem
                .text
                .up_to
                .map(|bound| format!("coordinates up to {}", bound.0)),
        )
        .collect();
    only((!parts.is_empty()).then(|| parts.join(", ")).as_deref())
}

pub fn title(problem: &Problem) -> String {
    format!("{}{}", problem.statement.claim.name, narrowed(problem))
}

impl Set {
    /// Every combination of the values given for these parameters.
    pub fn instances(
        &self,
        game: &Game,
        params: &[&str],
    ) -> Result<Vec<Vec<(String, Int)>>, Error> {
        if let Some((name, _)) = self
            .set
            .iter()
            .find(|(name, _)| game.file.params().all(|param| param != name))
        {
            return Err(Error::new(format!(
                "--set: {} has no parameter `{name}`",
                output::path(&game.path)
            )));
        }
        let mut instances = vec![vec![]];
        for param in params {
            let values = given_for(param, &self.set);
            if instances.len() * values.len() > MAX_VALUES {
                return Err(Error::new(format!(
                    "--set: one run takes at most {MAX_VALUES} combinations of values"
                )));
            } else if !values.is_empty() {
                let extend = |start: Vec<_>| {
                    values
                        .iter()
                        .map(move |value| [&start[..], &[(param.to_string(), *value)]].concat())
                };
                instances = instances.into_iter().flat_map(extend).collect();
            }
        }
        Ok(instances)
    }

    /// The bare rules with one value for each of their parameters, and those values.
    pub fn rules(&self, game: &Game) -> Result<(Problem, Vec<Int>), Error> {
        let whole = game.rules(vec![])?;
        let names = whole.param_names();
        let problem = match &self.instances(game, &names)?[..] {
            [set] if set.len() == names.len() => game.rules(set.clone())?,
            _ => {
                let flags: Vec<_> = names
                    .iter()
                    .map(|name| format!("--set {name}=VALUE"))
                    .collect();
                return Err(Error::new(format!(
                    "this command needs one value for each parameter: {}",
                    flags.join(" ")
                )));
            }
        };
        let values = set_values(&problem);
        match coverage(&problem) {
            Ok(Coverage::NoParams) => Err(Error::new(format!(
                "the game does not allow {}",
                show_params(&problem.statement, &values)
            ))),
            Err(Failure::Game(error)) => Err(game.error(None, &error)),
            _ => Ok((problem, values)),
        }
    }
}

impl Selection {
    /// The chosen claims, in the order of the file.
    fn claims<'a>(&self, game: &'a Game) -> Result<Vec<&'a str>, Error> {
        let (all, path): (Vec<_>, _) = (game.file.claims().collect(), output::path(&game.path));
        if all.is_empty() {
            return Err(Error::new(format!(
                "{path} has no claim; `mexcert discover` suggests some"
            )));
        }
        if let Some(name) = self.claim.iter().find(|name| !all.contains(&name.as_str())) {
            return Err(Error::new(format!(
                "{path} has no claim `{name}`; it has {}",
                all.join(", ")
            )));
        }
        Ok(all
            .into_iter()
            .filter(|name| self.claim.is_empty() || self.claim.iter().any(|chosen| chosen == name))
            .collect())
    }

    /// One problem for each chosen claim and `--set` instance. Instances that a claim says nothing about are skipped.
    pub fn problems(&self, game: &Game) -> Result<Vec<Selected>, Error> {
        self.problems_within(game, Duration::MAX)
    }

    /// The same, with at most so much time for each instance. One that takes longer is kept.
    pub fn problems_within(&self, game: &Game, timeout: Duration) -> Result<Vec<Selected>, Error> {
        let mut problems: Vec<Selected> = Vec::new();
        for claim in self.claims(game)? {
            let narrow = |set, up_to| {
                Problem::new(&game.file, claim, &Narrowing { set, up_to })
                    .map_err(|error| game.error(Some(claim), &error))
            };
            let (mut outside, mut empty) = (Vec::new(), Vec::new());
            let whole = narrow(vec![], None)?;
            let first = problems.len();
            for set in self.set.instances(game, &whole.param_names())? {
                let problem = narrow(set.clone(), self.up_to)?;
                let start = Instant::now();
                // An error is left for the search to meet again, so that it ends only this instance.
                let coverage = if set.is_empty() {
                    None
                } else {
                    coverage_until(&problem, start.checked_add(timeout)).ok()
                };
                match coverage {
                    Some(Coverage::NoParams) => outside.push(set),
                    Some(Coverage::NoPosition) => empty.push(set),
                    _ => problems.push(Selected {
                        problem,
                        coverage,
                        spent: start.elapsed(),
                        skipped: None,
                        sampled: OnceLock::new(),
                        reviewed: OnceLock::new(),
                    }),
                }
            }
            skipped(claim, &outside, "outside the claim");
            if whole.statement.claim.fails && !empty.is_empty() {
                let warning = Arc::new(Warning::SkippedWhereEmpty(empty));
                output::note(&warning_line(claim, &warning));
                for selected in &mut problems[first..] {
                    selected.skipped = Some(Arc::clone(&warning));
                }
            } else {
                skipped(claim, &empty, "the claim covers no position there");
            }
        }
        if problems.is_empty() {
            return Err(Error::new(
                "--set leaves nothing to do: no claim covers a position at any of those values",
            ));
        }
        Ok(problems)
    }
}

fn skipped(claim: &str, instances: &[Values], why: &str) {
    if !instances.is_empty() {
        let instances = show_instances(instances);
        output::note(&format!("note: {claim}: skipping {instances}: {why}"));
    }
}

pub fn warning_line(claim: &str, warning: &Warning) -> String {
    if warning.is_about_rules() {
        format!("warning: {warning}")
    } else {
        format!("warning: {claim}: {warning}")
    }
}
