//! `--claim`, `--set` and `--up-to`: which statements a command is about.

use crate::error::Error;
use crate::game::Game;
use crate::output;
use crate::values::{MAX_VALUES, given_for, named_values, natural};
use clap::Args;
use mexcert_search::{Coverage, Failure, Options, Outcome, coverage, settle, settle_with};
use mexcert_solve::{Narrowing, Problem};
use mexcert_source::{show_params, show_values};
use mexcheck::arithmetic::Int;

/// So many skipped values are named.
const NAMED: usize = 5;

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
}

impl Selected {
    pub fn settle(&self, game: &Game, options: &Options) -> Result<Outcome, Error> {
        let outcome = match &self.coverage {
            Some(coverage) => settle_with(&self.problem, coverage.clone(), options),
            None => settle(&self.problem, options),
        };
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
        let mut problems = Vec::new();
        for claim in self.claims(game)? {
            let narrow = |set, up_to| {
                Problem::new(&game.file, claim, &Narrowing { set, up_to })
                    .map_err(|error| game.error(Some(claim), &error))
            };
            let (mut outside, mut empty) = (Vec::new(), Vec::new());
            for set in self
                .set
                .instances(game, &narrow(vec![], None)?.param_names())?
            {
                let problem = narrow(set.clone(), self.up_to)?;
                // An error is left for the search to meet again, so that it ends only this instance.
                let coverage = if set.is_empty() {
                    None
                } else {
                    coverage(&problem).ok()
                };
                match coverage {
                    Some(Coverage::NoParams) => outside.push(show_values(set, " and ")),
                    Some(Coverage::NoPosition) => empty.push(show_values(set, " and ")),
                    _ => problems.push(Selected { problem, coverage }),
                }
            }
            skipped(claim, &outside, "outside the claim");
            skipped(claim, &empty, "the claim covers no position there");
        }
        if problems.is_empty() {
            return Err(Error::new(
                "--set leaves nothing to do: no claim covers a position at any of those values",
            ));
        }
        Ok(problems)
    }
}

fn skipped(claim: &str, values: &[String], why: &str) {
    if !values.is_empty() {
        let more = if values.len() > NAMED {
            format!(" and {} more", values.len() - NAMED)
        } else {
            String::new()
        };
        output::note(&format!(
            "note: {claim}: skipping {}{more}: {why}",
            values[..values.len().min(NAMED)].join(", ")
        ));
    }
}
