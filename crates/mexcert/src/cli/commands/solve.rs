//! `mexcert solve`. It is for testing a transcription, and writes no certificate.

use crate::error::Result;
use crate::exit::Exit;
use crate::json::{self, Params};
use crate::selection::SetFlags;
use crate::settings::Timeout;
use crate::values::position;
use crate::{game_file, output};
use clap::Args;
use mexcert::commands::rules::Rules;
use mexcert::commands::solve::{Answer, Solution, Value, solve};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tuple::{show, show_follower};
use serde::Serialize;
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

#[derive(Serialize)]
struct Line<'a> {
    params: Params,
    #[serde(flatten)]
    own: Entry<'a>,
    followers: Option<Vec<Entry<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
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

impl<'a> Line<'a> {
    fn of(answer: &'a Answer, at: &'a [Int], params: Params) -> Line<'a> {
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
            Answer::Unknown(unknown) => Line {
                params,
                own: Entry {
                    position: Some(at),
                    sum: None,
                    outcome: None,
                    grundy: None,
                },
                followers: None,
                by: None,
                reason: Some(unknown.to_string()),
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
