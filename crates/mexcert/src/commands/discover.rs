//! `mexcert discover`.

mod worker;

use crate::error::Error;
use crate::exit::Exit;
use crate::files;
use crate::game::Game;
use crate::output::{self, Object};
use crate::progress::Progress;
use crate::selection::Set;
use crate::settings::Effort;
use clap::Args;
use mexcert_discover::{
    Automaton, Finding, LeastPeriod, Standing, Subject, drawing, numeration, states, walnut,
};
use mexcert_report::visible;
use mexcert_schedule::Failure;
use mexcert_problem::Problem;
use mexcert_notation::show_values;
use mexcheck_language::arithmetic::Int;
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use worker::{Event, Worker};

const EXAMPLES: &str = "Examples:
  mexcert discover bar.game --set k=5                    formulas, and failing those an automaton
  mexcert discover bar.game                              formulas by residue class of k

The output can be pasted into the game file as it is: all but the claims is comments.
--timeout limits the whole run.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The game file; its claims play no part
    #[arg(value_name = "FILE.game")]
    file: PathBuf,
    #[command(flatten)]
    set: Set,
    /// Where to write certificates and automata [default: the folder of the game file]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
    /// Print one JSON object for each finding
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Line {
    #[serde(skip_serializing_if = "Option::is_none")]
    claim: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    about: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    automaton: Option<Exported>,
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Option<Int>,
    #[serde(skip_serializing_if = "Option::is_none")]
    preperiod: Option<Int>,
    params: Object<Int>,
    verdict: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seen_up_to: Option<Int>,
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<String>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Proved,
    Seen,
    /// No pattern was found.
    #[default]
    None,
}

#[derive(Serialize)]
struct Exported {
    numeration: String,
    states: usize,
    walnut: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawing: Option<String>,
}

/// Saves the files of a finding, and puts it into words.
struct Writer<'a> {
    game: &'a Game,
    folder: &'a Path,
    line: Line,
    comments: Vec<String>,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Error> {
    let game = Arc::new(Game::open(&arguments.file)?);
    let instances = arguments
        .set
        .instances(&game, &game.rules(vec![])?.param_names())?;
    let folder = game.out_folder(arguments.out.as_deref())?;
    arguments.effort.start_threads()?;
    let progress = Progress::new(1);
    let worker = Worker::start(game.clone(), instances.clone(), arguments.effort.options())?;

    let mut exit = Exit::Success;
    for (index, set) in instances.iter().enumerate() {
        let writer = || Writer {
            game: &game,
            folder,
            line: Line {
                params: Object(set.clone()),
                ..Line::default()
            },
            comments: Vec::new(),
        };
        loop {
            match worker.next_event() {
                Event::Step(step) => progress.doing("discover", &step),
                Event::Found(finding) => {
                    exit = exit.max(progress.finished(|| {
                        let mut writer = writer();
                        writer.finding(*finding)?;
                        writer.print(arguments.json)
                    }));
                }
                Event::InstanceDone => break,
                Event::Failed(failure) => return Err(explain(&game, set, &failure)),
                Event::OutOfTime => {
                    let mut writer = writer();
                    writer.out_of_time(set, instances.len() - index - 1);
                    return Ok(exit.max(progress.finished(|| writer.print(arguments.json))));
                }
            }
        }
    }
    Ok(exit)
}

fn explain(game: &Game, set: &[(String, Int)], failure: &Failure) -> Error {
    match failure {
        Failure::Game(error) => game.error(None, error),
        Failure::CoversNothing if set.is_empty() => Error::new(
            "found no parameter values that the game allows; if there are some, give them with --set",
        ),
        Failure::CoversNothing => {
            Error::new("the game allows no parameter values that agree with --set")
        }
        Failure::Internal(_) => game.failure("a discovered claim", failure),
    }
}

/// The value of `about`.
fn key(subject: Subject) -> &'static str {
    match subject {
        Subject::Outcome => "P",
        Subject::Grundy => "grundy",
    }
}

/// Such as ` at k = 5`.
fn at(set: &[(String, Int)]) -> String {
    if set.is_empty() {
        return String::new();
    }
    format!(" at {}", show_values(set.iter().cloned(), ", "))
}

fn in_words(subject: Subject) -> &'static str {
    match subject {
        Subject::Outcome => "the P-positions",
        Subject::Grundy => "the Grundy values",
    }
}

impl Writer<'_> {
    fn print(&self, as_json: bool) -> Result<Exit, Error> {
        if as_json {
            output::json(&self.line)?;
        } else {
            output::line(&self.text())?;
        }
        Ok(Exit::Success)
    }

    /// For the instance that was not finished, and so many after it.
    fn out_of_time(&mut self, set: &[(String, Int)], later: usize) {
        let mut reason = format!("the time ran out{}", at(set));
        if later > 0 {
            reason += &format!(", with {later} more of the --set values to go");
        }
        reason += ", so a larger --timeout may find more";
        self.comments = vec![reason.clone()];
        self.line.reason = Some(reason);
    }

    fn finding(&mut self, finding: Finding) -> Result<(), Error> {
        match finding {
            Finding::Claim { claim, period } => {
                if let Some(LeastPeriod { period, preperiod }) = period {
                    self.comments.push(format!(
                        "least period {period}, least preperiod {preperiod}"
                    ));
                    (self.line.period, self.line.preperiod) = (Some(period), Some(preperiod));
                }
                (self.line.claim, self.line.text) = (
                    Some(claim.problem.statement.claim.name.clone()),
                    Some(claim.text),
                );
                self.standing(&claim.problem, &claim.standing)
            }
            Finding::Automaton {
                subject,
                automaton,
                problem,
                standing,
            } => {
                self.automaton(subject, &automaton, &problem)?;
                self.standing(&problem, &standing)
            }
            Finding::Nothing {
                subject,
                params,
                tried,
            } => {
                let at = params.map_or(String::new(), |params| format!(" at {params}"));
                self.comments = vec![
                    format!("no pattern found for {}{at}", in_words(subject)),
                    tried,
                ];
                self.line.about = Some(key(subject));
                self.line.reason = Some(self.comments.join(": "));
                Ok(())
            }
        }
    }

    fn standing(&mut self, problem: &Problem, standing: &Standing) -> Result<(), Error> {
        match standing {
            Standing::Proved(settled) => {
                let path = self.save(problem, "cert.json", &settled.bytes)?;
                self.comments
                    .push(format!("{standing}; certificate: {}", visible(&path)));
                (self.line.verdict, self.line.certificate) = (Status::Proved, Some(path));
            }
            Standing::Seen { up_to, .. } => {
                self.comments.push(standing.to_string());
                (self.line.verdict, self.line.seen_up_to) = (Status::Seen, Some(*up_to));
            }
        }
        Ok(())
    }

    fn automaton(
        &mut self,
        subject: Subject,
        automaton: &Automaton,
        problem: &Problem,
    ) -> Result<(), Error> {
        let exported = Exported {
            numeration: numeration(automaton.numeration),
            states: states(automaton, subject),
            walnut: self.save(problem, "txt", walnut(automaton, subject).as_bytes())?,
            drawing: drawing(automaton, subject)
                .map(|svg| self.save(problem, "svg", svg.as_bytes()))
                .transpose()?,
        };
        let (names, words) = (problem.coordinate_names().join(", "), in_words(subject));
        // It may be for fewer parameter values than were asked for.
        let narrowed = Object::of(&problem.text.set);
        let at = at(&narrowed.0);
        if !narrowed.0.is_empty() {
            self.line.params = narrowed;
        }
        let Exported {
            numeration,
            states,
            walnut,
            drawing,
        } = &exported;
        self.comments = vec![
            format!(
                "{words}{at} are given by an automaton with {states} states, which reads ({names}) in {numeration}"
            ),
            drawing
                .as_ref()
                .map_or("it is too large to draw".into(), |path| {
                    format!("drawing: {}", visible(path))
                }),
            format!("for Walnut: {}", visible(walnut)),
        ];
        (self.line.about, self.line.automaton) = (Some(key(subject)), Some(exported));
        Ok(())
    }

    /// Writes a file that is named like the problem's certificate.
    fn save(&self, problem: &Problem, extension: &str, bytes: &[u8]) -> Result<String, Error> {
        let path = self
            .folder
            .join(self.game.certificate_name(problem))
            .with_extension("")
            .with_extension(extension);
        files::save(&path, bytes).map(|()| path.display().to_string())
    }

    /// A blank line ends it, so that pasted comments do not become the caption of the next claim.
    fn text(&self) -> String {
        let indent = if self.line.text.is_some() { "  " } else { "" };
        let comments = self
            .comments
            .iter()
            .flat_map(|comment| comment.split(['\n', '\r']));
        let lines = self
            .line
            .text
            .iter()
            .cloned()
            .chain(comments.map(|comment| format!("{indent}# {comment}")));
        lines.map(|line| line + "\n").collect()
    }
}
