//! `mexcert prove`.

mod text;

use crate::cli::batch::Batch;
use crate::cli::disk::Disk;
use crate::cli::error::Result;
use crate::cli::exit::Exit;
use crate::cli::selection::SelectionFlags;
use crate::cli::settings::Effort;
use crate::cli::{game_file, json, output};
use crate::commands::error::{Error as CommandError, RequestError};
use crate::commands::prove::{Answer, Prover, Report, read_automaton};
use clap::Args;
use mexcert_problem::Question;
use mexcert_schedule::Method;
use std::path::PathBuf;

const EXAMPLES: &str = "Examples:
  mexcert prove bar.game                                 every claim, in full
  mexcert prove bar.game --claim mirror --set k=4 --up-to 100
  mexcert prove bar.game --set k=1..1001 --out sweep     run it again to resume
  mexcert prove nim.game --set n=1..5                    a game on n heaps, at each of these n

Exit codes: 0 every claim proved, 1 a claim refuted, 2 an error, 3 none refuted and some unknown.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The game file
    #[arg(value_name = "FILE.game")]
    file: PathBuf,
    #[command(flatten)]
    selection: SelectionFlags,
    /// Where to write the certificates [default: the folder of the game file]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Only this kind of evidence; may be repeated
    #[arg(long, value_name = "KIND", value_parser = Method::ALL.map(Method::name))]
    method: Vec<String>,
    /// An automaton for P or for the Grundy value, in Walnut's format, to try first
    #[arg(long, value_name = "FILE")]
    automaton: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
    /// Print one JSON object for each result
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let game = game_file::open(&arguments.file)?;
    let mut batch = Batch::new(&game, &arguments.selection, &arguments.effort)?;
    let is_named = |method: &Method| arguments.method.iter().any(|name| name == method.name());
    let methods: Vec<Method> = Method::ALL.into_iter().filter(is_named).collect();
    let mut automaton = None;
    if let Some(path) = &arguments.automaton {
        if !methods.is_empty() && !methods.contains(&Method::Automata) {
            return Err(CommandError::from(RequestError::AutomatonUnused).into());
        }
        automaton = Some(read_automaton(&Disk, path)?);
    }
    let prover = Prover {
        files: &Disk,
        folder: game.out_folder(arguments.out.as_deref(), &Disk)?,
        methods: &methods,
        automaton: automaton.as_ref(),
        // Only the text shows it.
        gives_advice: !arguments.json,
    };
    batch.keep_lemmas(prover.folder);
    Ok(batch.run(
        |attempt| prover.prove(attempt),
        |question, report| arguments.print(question, &report),
    ))
}

impl Arguments {
    fn print(&self, question: &Question, report: &Report) -> Result<Exit> {
        if self.json {
            json::print(&crate::json::prove::line(question, report))?;
        } else {
            output::line(&text::lines(question, &report.answer))?;
        }
        Ok(match &report.answer {
            Answer::Settled(summary) => summary.verdict.into(),
            Answer::Unknown(_) => Exit::Unknown,
        })
    }
}
