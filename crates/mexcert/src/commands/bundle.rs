//! `mexcert bundle`.

use crate::appendix_file::AppendixFile;
use crate::batch::{self, unknown_lines, verdict_line};
use crate::error::Error;
use crate::exit::Exit;
use crate::files;
use crate::folder::Folder;
use crate::game::Game;
use crate::output;
use crate::selection::{Selected, Selection, title};
use crate::settings::Effort;
use clap::Args;
use mexcert_report::{AppendixPlace, Bundle, Certified, File, is_hidden, python_checks};
use mexcert_schedule::{Method, Options, Outcome};
use mexcert_problem::Problem;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The kinds of evidence that `verify.py` checks.
const PYTHON_METHODS: [Method; 2] = [Method::Table, Method::Induction];
/// The rounds of search that go into finding such evidence for a claim that is already settled: some seconds.
const ROUNDS: u32 = 6;
/// Lemmas in the file are a sign that a proof by induction is there to be found.
const ROUNDS_WITH_LEMMAS: u32 = 8;

const EXAMPLES: &str = "Examples:
  mexcert bundle bar.game --out anc --appendix appendix.tex      for arXiv
  mexcert bundle bar.game --claim mirror --set k=4 --up-to 100 --out evidence
  cd evidence && python3 verify.py && pdflatex appendix.tex

Exit codes: 0 every claim proved, 1 a claim refuted, 2 an error, 3 none refuted and some unknown.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The game file
    #[arg(value_name = "FILE.game")]
    file: PathBuf,
    #[command(flatten)]
    selection: Selection,
    /// The folder to write. An earlier bundle there is replaced, and no other file is
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write the appendix here, outside the folder [default: DIR/appendix.tex]
    #[arg(long, value_name = "FILE.tex")]
    appendix: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
}

/// A bundle as it grows.
struct Draft {
    bundle: Bundle,
    /// The names that the certificates of the unsettled claims would have.
    missing: Vec<String>,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Error> {
    let game = Game::open(&arguments.file)?;
    let problems = arguments.selection.problems(&game)?;
    let copy = File {
        name: game_name(&game.path),
        bytes: files::read(&game.path, mexcert_notation::MAX_BYTES)?,
    };
    let folder = Folder::open(&arguments.out, &game.path, &copy)?;
    let appendix = match &arguments.appendix {
        Some(path) => Some(AppendixFile::open(path, &arguments.out)?),
        None => None,
    };
    let captions = game
        .file
        .claims()
        .filter_map(|claim| Some((claim.into(), game.file.caption(claim)?)))
        .collect();
    let bundle = Bundle {
        game: copy,
        certificates: Vec::new(),
        captions,
        unsettled: Vec::new(),
    };
    let mut draft = Draft {
        bundle,
        missing: Vec::new(),
    };
    let exit = batch::run(
        &game,
        &problems,
        &arguments.effort,
        |selected, options| settle_for_python(&game, selected, options),
        |problem, outcome| draft.add(&game, problem, outcome),
    )?;
    let Draft { bundle, missing } = draft;
    if exit == Exit::Error || bundle.certificates.is_empty() {
        output::note("note: no bundle was written");
        return Ok(exit);
    }
    if let Some(appendix) = appendix {
        let latex = bundle.appendix_latex();
        folder.replace(&bundle.files(AppendixPlace::Apart), &missing)?;
        appendix.replace(&latex)?;
    } else {
        folder.replace(&bundle.files(AppendixPlace::InFolder), &missing)?;
        if arguments.out.ends_with("anc") {
            output::note(
                "note: arXiv compiles nothing in anc/; to put the appendix beside the paper, add --appendix appendix.tex",
            );
        }
    }
    output::line(&format!("bundle: {}", output::path(&arguments.out))).map(|()| exit)
}

impl Draft {
    /// Takes the outcome in, and prints it.
    fn add(&mut self, game: &Game, problem: &Problem, outcome: Outcome) -> Result<Exit, Error> {
        let name = portable(&game.certificate_name(problem));
        match outcome {
            Outcome::Unknown(reason) => {
                self.bundle.unsettled.push(title(problem));
                self.missing.push(name);
                output::line(&unknown_lines(problem, &reason)).map(|()| Exit::Unknown)
            }
            Outcome::Settled(settled) => {
                let verdict = settled.verified.verdict();
                let mut text = verdict_line(problem, verdict);
                if !python_checks(&settled.verified) {
                    text += "\n  verify.py cannot check it; mexcheck can";
                }
                let file = File {
                    name,
                    bytes: settled.bytes,
                };
                self.bundle.certificates.push(Certified {
                    file,
                    verified: settled.verified,
                });
                output::line(&text).map(|()| verdict.into())
            }
        }
    }
}

/// Evidence that `verify.py` can check is worth a second search.
fn settle_for_python(
    game: &Game,
    selected: &Selected,
    options: &Options,
) -> Result<Outcome, Error> {
    let first = selected.settle(game, options)?;
    if !matches!(&first, Outcome::Settled(settled) if !python_checks(&settled.verified)) {
        return Ok(first);
    }
    // Rounds end it and not the clock, so that every machine writes the same bundle.
    let rounds = if selected.problem.hints.proof.is_some() {
        ROUNDS_WITH_LEMMAS
    } else {
        ROUNDS
    };
    let second = selected.settle(
        game,
        &Options {
            methods: &PYTHON_METHODS,
            rounds,
            timeout: Duration::MAX,
            ..*options
        },
    )?;
    Ok(if matches!(second, Outcome::Settled(_)) {
        second
    } else {
        first
    })
}

/// With this ending, it is not the name of any other file of the bundle.
fn game_name(path: &Path) -> String {
    portable(Path::new(path.file_stem().unwrap_or_default())) + ".game"
}

/// A name that fits on one line of a UTF-8 file, and is not taken for one of the `._*` files that macOS adds.
fn portable(name: &Path) -> String {
    let name = name.to_string_lossy().replace(is_hidden, "_");
    match name.strip_prefix("._") {
        Some(rest) => format!("__{rest}"),
        None => name,
    }
}
