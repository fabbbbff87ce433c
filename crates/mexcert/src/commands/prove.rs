//! `mexcert prove`.

mod json;
mod text;

use crate::batch;
use crate::error::Error;
use crate::exit::Exit;
use crate::files;
use crate::game::Game;
use crate::output;
use crate::selection::{Selected, Selection};
use crate::settings::Effort;
use clap::Args;
use mexcert_discover::repair;
use mexcert_schedule::{
    Counterexample, Method, Options, Outcome, Overview, Settled, Warning, warnings_in_text,
};
use mexcert_problem::Problem;
use mexcheck::{Limits, Verdict};
use std::path::{Path, PathBuf};
use std::time::Instant;

const EXAMPLES: &str = "Examples:
  mexcert prove bar.game                                 every claim, in full
  mexcert prove bar.game --claim mirror --set k=4 --up-to 100
  mexcert prove bar.game --set k=1..1001 --out sweep     run it again to resume

Exit codes: 0 every claim proved, 1 a claim refuted, 2 an error, 3 none refuted and some unknown.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The game file
    #[arg(value_name = "FILE.game")]
    file: PathBuf,
    #[command(flatten)]
    selection: Selection,
    /// Where to write the certificates [default: the folder of the game file]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Only this kind of evidence; may be repeated
    #[arg(long, value_name = "KIND", value_parser = Method::ALL.map(Method::name))]
    method: Vec<String>,
    #[command(flatten)]
    effort: Effort,
    /// Print one JSON object for each result
    #[arg(long)]
    json: bool,
}

/// An answer, with the warnings that go with it.
struct Report {
    answer: Answer,
    warnings: Vec<String>,
}

enum Answer {
    Settled(Box<Summary>),
    /// With the reason.
    Unknown(String),
}

/// What there is to say about a settled problem, without the bulk of its certificate.
struct Summary {
    verdict: Verdict,
    path: PathBuf,
    counterexample: Option<Counterexample>,
    /// An earlier run wrote the certificate.
    kept: bool,
    /// A repair of the refuted claim, with its standing.
    nearby: Option<String>,
    /// Only the text shows it.
    overview: Option<Overview>,
}

struct Prover<'a> {
    arguments: &'a Arguments,
    game: &'a Game,
    problems: &'a [Selected],
    folder: &'a Path,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Error> {
    let game = Game::open(&arguments.file)?;
    let problems = arguments
        .selection
        .problems_within(&game, arguments.effort.timeout())?;
    let folder = game.out_folder(arguments.out.as_deref())?;
    let prover = Prover {
        arguments,
        game: &game,
        problems: &problems,
        folder,
    };
    batch::run(
        &game,
        &problems,
        &arguments.effort,
        |selected, options| prover.report(selected, options),
        |problem, report| arguments.print(&game, problem, &report),
    )
}

impl Arguments {
    fn methods(&self) -> Vec<Method> {
        let is_chosen = |method: &Method| {
            self.method.is_empty() || self.method.iter().any(|name| name == method.name())
        };
        Method::ALL.into_iter().filter(is_chosen).collect()
    }

    fn print(&self, game: &Game, problem: &Problem, report: &Report) -> Result<Exit, Error> {
        let Report { answer, warnings } = report;
        if self.json {
            output::json(&json::line(problem, answer, warnings))
        } else {
            output::line(&text::lines(&game.file, problem, answer))
        }?;
        Ok(match answer {
            Answer::Settled(summary) => summary.verdict.into(),
            Answer::Unknown(_) => Exit::Unknown,
        })
    }
}

impl Prover<'_> {
    fn report(&self, selected: &Selected, options: &Options) -> Result<Report, Error> {
        let answer = self.answer(selected, options)?;
        let mut warnings =
            warnings_in_text(&self.game.file, &selected.problem.statement.claim.name);
        warnings.extend(selected.warnings().map(Warning::to_string));
        Ok(Report { answer, warnings })
    }

    /// Settles the problem and saves its certificate, unless an earlier run has.
    fn answer(&self, selected: &Selected, options: &Options) -> Result<Answer, Error> {
        let (problem, methods) = (&selected.problem, self.arguments.methods());
        let options = Options {
            methods: &methods,
            ..*options
        };
        let path = self.folder.join(self.game.certificate_name(problem));
        let earlier = if self.arguments.method.is_empty() {
            stored(&path, problem, options.limits)
        } else {
            None
        };
        let kept = earlier.is_some();
        let Settled {
            verified,
            counterexample,
            ..
        } = match earlier {
            Some(settled) => {
                selected.review(&settled, &options);
                settled
            }
            None => match selected.settle(self.game, &options)? {
                Outcome::Unknown(reason) => return Ok(Answer::Unknown(reason)),
                Outcome::Settled(settled) => {
                    files::save(&path, &settled.bytes)?;
                    *settled
                }
            },
        };
        let verdict = verified.verdict();
        let nearby = match &counterexample {
            Some(found) if verdict == Verdict::Refuted => self.nearby(problem, found, &options),
            _ => None,
        };
        let example = &verified.certificate().example;
        let overview = (!self.arguments.json).then(|| Overview::new(problem, example));
        Ok(Answer::Settled(Box::new(Summary {
            verdict,
            path,
            counterexample,
            kept,
            nearby,
            overview,
        })))
    }

    /// Only the text shows a repair, and in a sweep one for each claim is enough.
    fn nearby(
        &self,
        problem: &Problem,
        counterexample: &Counterexample,
        options: &Options,
    ) -> Option<String> {
        let mut problems = self.problems.iter().map(|selected| &selected.problem);
        let first =
            problems.find(|other| other.statement.claim.name == problem.statement.claim.name)?;
        if self.arguments.json || !std::ptr::eq(first, problem) {
            return None;
        }
        // A repair has only the time that the search has left.
        let timeout = match options.deadline {
            Some(deadline) => deadline.checked_duration_since(Instant::now())?,
            None => options.timeout,
        };
        let options = Options {
            timeout,
            ..*options
        };
        let claim = repair(&self.game.file, problem, counterexample, &options)?;
        Some(format!("{}  # {}", claim.text, claim.standing))
    }
}

/// The result that an earlier run of a sweep left, if it is valid and states just this.
fn stored(path: &Path, problem: &Problem, limits: Limits) -> Option<Settled> {
    let text = Some(&problem.text).filter(|text| !text.set.is_empty())?;
    let settled = Settled::check(files::read(path, Limits::BYTES).ok()?, limits).ok()?;
    let stated = &settled.verified.certificate().statement;
    // A certificate does not record which of the positions that a claim names is the false one.
    let is_whole = settled
        .counterexample
        .as_ref()
        .is_none_or(|found| !found.positions.is_empty());
    (is_whole
        && (&stated.source, &stated.set, stated.up_to) == (&text.source, &text.set, text.up_to))
        .then_some(settled)
}
