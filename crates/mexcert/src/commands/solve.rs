//! `mexcert solve`. It is for testing a transcription, and writes no certificate.

use crate::error::Error;
use crate::exit::Exit;
use crate::game::Game;
use crate::output::{self, Object};
use crate::selection::Set;
use crate::settings::Timeout;
use crate::values::natural;
use clap::Args;
use mexcert_discover::{Answer, Solution, Value, solve};
use mexcert_problem::Solver;
use mexcheck_language::arithmetic::Int;
use mexcheck::statement::{show, show_follower};
use serde::Serialize;
use std::path::PathBuf;

#[derive(Args)]
#[command(
    after_help = "Example:\n  mexcert solve bar.game --at 4,2,6 --set k=5\n\nExit codes: 0 solved, 2 an error, 3 unknown."
)]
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
struct Line<'a> {
    params: Object<Int>,
    #[serde(flatten)]
    own: Entry<'a>,
    followers: Option<Vec<Entry<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
}

/// A position or a sum. What is undefined, or was not found in time, is `null`.
#[derive(Serialize)]
struct Entry<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<&'a [Int]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sum: Option<&'a [Vec<Int>]>,
    outcome: Option<char>,
    grundy: Option<Int>,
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
    let is_position = Solver::new(&problem.statement, &params)
        .is_position(at, &mut arguments.timeout.fuel())
        .map_err(|stop| game.stopped(&stop))?;
    if !is_position {
        return Err(Error::new(format!(
            "{} is not a position of {}",
            show(at),
            output::path(&game.path)
        )));
    }
    let answer = solve(&game.file, &problem, at, arguments.timeout.timeout)
        .map_err(|error| game.error(None, &error))?;
    if arguments.json {
        output::json(&Line::of(&answer, at, Object::of(&problem.text.set)))?;
    } else {
        output::line(&match &answer {
            Answer::Solved(solution) => text(solution),
            Answer::Unknown(reason) => format!("{} is unknown\n  {reason}", show(at)),
        })?;
    }
    Ok(match answer {
        Answer::Solved(_) => Exit::Success,
        Answer::Unknown(_) => Exit::Unknown,
    })
}

impl<'a> Line<'a> {
    fn of(answer: &'a Answer, at: &'a [Int], params: Object<Int>) -> Line<'a> {
        match answer {
            Answer::Solved(solution) => Line {
                params,
                own: Entry::of(&solution.own),
                followers: solution
                    .followers
                    .as_ref()
                    .map(|values| values.iter().map(Entry::of).collect()),
                by: solution.by.as_deref(),
                reason: None,
            },
            Answer::Unknown(reason) => Line {
                params,
                own: Entry {
                    position: Some(at),
                    sum: None,
                    outcome: None,
                    grundy: None,
                },
                followers: None,
                by: None,
                reason: Some(reason),
            },
        }
    }
}

impl<'a> Entry<'a> {
    fn of(value: &'a Value) -> Entry<'a> {
        let is_sum = value.parts.len() != 1;
        Entry {
            position: (!is_sum).then(|| value.parts[0].as_slice()),
            sum: is_sum.then_some(&value.parts),
            outcome: value.is_p.map(letter),
            grundy: value.grundy,
        }
    }
}

fn letter(is_p: bool) -> char {
    if is_p { 'P' } else { 'N' }
}

fn text(solution: &Solution) -> String {
    let Solution { own, followers, by } = solution;
    let outcome = |value: &Value| value.is_p.map_or('?', letter);
    let grundy = own.grundy.map_or(String::new(), |value| {
        format!(", with Grundy value {value}")
    });
    let mut lines = vec![format!(
        "{} is {}{grundy}",
        show_follower(&own.parts),
        outcome(own)
    )];
    lines.extend(
        by.iter()
            .map(|claim| format!("by a claim that was found and proved: {claim}")),
    );
    let Some(followers) = followers else {
        lines.push("its followers are too many to list".into());
        return lines.join("\n");
    };
    let names: Vec<String> = followers
        .iter()
        .map(|follower| show_follower(&follower.parts))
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
