//! `mexcert solve`. It is for testing a transcription, and writes no certificate.

use crate::cli::error::Result;
use crate::cli::exit::Exit;
use crate::cli::selection::SetFlags;
use crate::cli::settings::Timeout;
use crate::cli::{game_file, json, output};
use crate::commands::rules::Rules;
use crate::commands::solve::{Answer, Solution, Value, solve};
use crate::commands::values::position;
use crate::json::Params;
use crate::json::solve::{Line, letter};
use clap::Args;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tuple::{show, show_follower};
use std::path::PathBuf;

const EXAMPLES: &str = "Examples:
  mexcert solve bar.game --at 4,2,6 --set k=5
  mexcert solve nim.game --at 1,2,3,0 --set n=4          the entries stand in place of a list

Exit codes: 0 solved, 2 an error, 3 unknown.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The game file
    #[arg(value_name = "FILE.game")]
    file: PathBuf,
    /// The position, such as 4,2,6, or '()' if it has no coordinate
    #[arg(long, value_name = "POSITION", value_parser = position)]
    at: std::vec::Vec<Int>,
    #[command(flatten)]
    set: SetFlags,
    #[command(flatten)]
    timeout: Timeout,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let game = game_file::open(&arguments.file)?;
    let deadline = arguments.timeout.start();
    let rules = Rules::new(&game, &arguments.set.values, &deadline)?;
    let at = &arguments.at;
    let answer = solve(&rules, at, &deadline)?;
    if arguments.json {
        json::print(&Line::of(&answer, at, Params(rules.values())))?;
    } else {
        output::line(&match &answer {
            Answer::Solved(solution) => text(solution),
            Answer::Unknown(unknown) => format!("{} is unknown\n  {unknown}", show(at)),
        })?;
    }
    Ok(match answer {
        Answer::Solved(_) => Exit::Success,
        Answer::Unknown(_) => Exit::Unknown,
    })
}

fn outcome(value: &Value) -> char {
    value.is_p.map_or('?', letter)
}

fn text(solution: &Solution) -> String {
    let own = &solution.own;
    let mut first = format!("{} is {}", show_follower(&own.parts), outcome(own));
    if let Some(value) = own.grundy {
        first += &format!(", with Grundy value {value}");
    }
    let mut lines = vec![first];
    if let Some(claim) = &solution.by {
        lines.push(format!("by a claim that was found and proved: {claim}"));
    }
    match solution.followers.as_deref() {
        None => lines.push("its followers are too many to list".into()),
        Some([]) => lines.push("it has no follower".into()),
        Some(followers) => lines.extend(rows(followers)),
    }
    lines.join("\n")
}

/// The followers in columns, under a heading.
fn rows(followers: &[Value]) -> Vec<String> {
    let names: Vec<String> = followers
        .iter()
        .map(|follower| show_follower(&follower.parts))
        .collect();
    let width = names
        .iter()
        .map(String::len)
        .fold("follower".len(), usize::max);
    let mut heading = format!("{:width$}  outcome", "follower");
    if followers.iter().any(|follower| follower.grundy.is_some()) {
        heading += "  grundy";
    }
    let mut rows = vec![heading];
    for (name, follower) in names.iter().zip(followers) {
        let outcome = outcome(follower);
        rows.push(match follower.grundy {
            Some(value) => format!("{name:width$}  {outcome:7}  {value}"),
            None => format!("{name:width$}  {outcome}"),
        });
    }
    rows
}
