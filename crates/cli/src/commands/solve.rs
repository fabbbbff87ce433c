//! `mexcert solve`. It is for testing a transcription, and writes no certificate.

use crate::error::Error;
use crate::exit::Exit;
use crate::game::Game;
use crate::output::{self, Object};
use crate::selection::Set;
use crate::settings::Timeout;
use crate::values::natural;
use clap::Args;
use mexcert_solve::{Fuel, Solver, Stop};
use mexcheck::arithmetic::Int;
use mexcheck::statement::{show, show_follower};
use serde::Serialize;
use std::collections::HashSet;
use std::path::PathBuf;

/// The fuel for the values that the outcome does not need. They may be undefined where the outcome is not.
const EXTRA_FUEL: u64 = 5_000_000_000;

#[derive(Args)]
#[command(after_help = "Example:\n  mexcert solve bar.game --at 4,2,6 --set k=5")]
pub struct Arguments {
    /// The game file
    #[arg(value_name = "FILE.game")]
    file: PathBuf,
    /// The position, such as 4,2,6
    #[arg(long, value_name = "POSITION", value_parser = position)]
    at: std::vec::Vec<Int>,
    #[command(flatten)]
    set: Set,
    #[command(flatten)]
    timeout: Timeout,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn position(text: &str) -> Result<Vec<Int>, String> {
    let text = text.trim();
    text.strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'))
        .unwrap_or(text)
        .split(',')
        .map(natural)
        .collect()
}

#[derive(Serialize)]
struct Solution {
    params: Object<Int>,
    #[serde(flatten)]
    own: Value,
    followers: Vec<Value>,
}

/// A position or a sum. What is undefined, or was not found in time, is `null`.
#[derive(Serialize)]
struct Value {
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Vec<Int>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sum: Option<Vec<Vec<Int>>>,
    outcome: Option<char>,
    grundy: Option<u32>,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Error> {
    let game = Game::open(&arguments.file)?;
    let (problem, params) = arguments.set.rules(&game)?;
    let (at, names) = (&arguments.at, problem.coordinate_names());
    if at.len() != names.len() {
        return Err(Error::new(format!(
            "--at gives {}, and a position is ({})",
            show(at),
            names.join(", ")
        )));
    }
    let (mut solver, mut fuel) = (
        Solver::new(&problem.statement, &params),
        arguments.timeout.fuel(),
    );
    let stopped = |stop: Stop| game.stopped(&stop);
    if !solver.is_position(at, &mut fuel).map_err(stopped)? {
        return Err(Error::new(format!(
            "{} is not a position of {}",
            show(at),
            output::path(&game.path)
        )));
    }
    solver.is_p(at, &mut fuel).map_err(stopped)?;
    let mut followers: Vec<_> = solver
        .followers(at, &mut fuel)
        .map_err(stopped)?
        .into_iter()
        .map(|found| found.parts)
        .collect();
    let mut seen = HashSet::new();
    followers.retain(|parts| seen.insert(parts.clone()));

    let mut values: Vec<Value> = std::iter::once(vec![at.clone()])
        .chain(followers)
        .map(Value::unknown)
        .collect();
    fuel.share(EXTRA_FUEL, |fuel| {
        values
            .iter_mut()
            .for_each(|value| value.find_outcome(&mut solver, fuel))
    });
    if !problem.statement.game.misere {
        fuel.share(EXTRA_FUEL, |fuel| {
            values
                .iter_mut()
                .for_each(|value| value.find_grundy(&mut solver, fuel))
        });
    }
    let solution = Solution {
        params: Object::of(&problem.text.set),
        own: values.remove(0),
        followers: values,
    };
    if arguments.json {
        output::json(&solution)
    } else {
        output::line(&text(&solution))
    }?;
    Ok(Exit::Success)
}

impl Value {
    fn unknown(mut parts: Vec<Vec<Int>>) -> Value {
        let position = if parts.len() == 1 { parts.pop() } else { None };
        Value {
            sum: position.is_none().then_some(parts),
            position,
            outcome: None,
            grundy: None,
        }
    }

    fn parts(&self) -> &[Vec<Int>] {
        self.sum.as_deref().unwrap_or(self.position.as_slice())
    }

    fn find_outcome(&mut self, solver: &mut Solver, fuel: &mut Fuel) {
        self.outcome = self
            .position
            .as_ref()
            .and_then(|at| solver.is_p(at, fuel).ok())
            .map(letter);
    }

    fn find_grundy(&mut self, solver: &mut Solver, fuel: &mut Fuel) {
        self.grundy = self
            .parts()
            .iter()
            .try_fold(0, |sum, part| Some(sum ^ solver.grundy(part, fuel).ok()?));
        self.outcome = self.outcome.or(self.grundy.map(|value| letter(value == 0)));
    }
}

fn letter(is_p: bool) -> char {
    if is_p { 'P' } else { 'N' }
}

fn text(solution: &Solution) -> String {
    let Solution { own, followers, .. } = solution;
    let outcome = |value: &Value| value.outcome.unwrap_or('?');
    let grundy = own.grundy.map_or(String::new(), |value| {
        format!(", with Grundy value {value}")
    });
    let mut lines = vec![format!(
        "{} is {}{grundy}",
        show_follower(own.parts()),
        outcome(own)
    )];
    let names: Vec<String> = followers
        .iter()
        .map(|follower| show_follower(follower.parts()))
        .collect();
    let width = names
        .iter()
        .map(String::len)
        .fold("follower".len(), usize::max);
    let heading = format!(
        "{:width$}  outcome  {}",
        "follower",
        if followers.iter().any(|f| f.grundy.is_some()) {
            "grundy"
        } else {
            ""
        }
    );
    lines.push(if followers.is_empty() {
        "it has no follower".into()
    } else {
        heading
    });
    for (name, follower) in names.iter().zip(followers) {
        let grundy = follower
            .grundy
            .map_or(String::new(), |value| value.to_string());
        lines.push(format!("{name:width$}  {:7}  {grundy}", outcome(follower)));
    }
    lines
        .iter()
        .map(|line| line.trim_end())
        .collect::<Vec<_>>()
        .join("\n")
}
