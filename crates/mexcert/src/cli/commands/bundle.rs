//! `mexcert bundle`.

use super::lean;
use crate::cli::batch::{Batch, unknown_lines, verdict_line};
use crate::cli::disk::Disk;
use crate::cli::error::Result;
use crate::cli::exit::Exit;
use crate::cli::selection::SelectionFlags;
use crate::cli::settings::Effort;
use crate::cli::{game_file, output};
use crate::commands::bundle::{Builder, settle};
use crate::commands::files::shown;
use crate::commands::lean::{Builder as PackageBuilder, holds_package};
use clap::Args;
use mexcert_problem::Question;
use mexcert_report::LEAN_FOLDER;
use mexcert_schedule::Outcome;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "Examples:
  mexcert bundle bar.game --out anc --appendix appendix.tex      for arXiv
  mexcert bundle bar.game --claim mirror --set k=4 --up-to 100 --out evidence
  cd evidence && python3 verify.py && pdflatex appendix.tex

Exit codes: 0 every claim proved, 1 a claim refuted, 2 an error, 3 none refuted and some unknown.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("native", |native| native.requires("lean")))]
pub struct Arguments {
    /// The game file
    #[arg(value_name = "FILE.game")]
    file: PathBuf,
    #[command(flatten)]
    selection: SelectionFlags,
    /// The folder to write. An earlier bundle there is replaced, and no other file is
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write the appendix here, outside the folder [default: DIR/appendix.tex]
    #[arg(long, value_name = "FILE.tex")]
    appendix: Option<PathBuf>,
    /// Add the claims as theorems of Lean, in DIR/lean
    #[arg(long)]
    lean: bool,
    #[command(flatten)]
    native: lean::Native,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let game = game_file::open(&arguments.file)?;
    let batch = Batch::new(&game, &arguments.selection, &arguments.effort)?;
    let appendix = arguments.appendix.as_deref();
    let mut builder = Builder::new(&game, &Disk, &arguments.out, appendix)?;
    let mut exit = batch.run(settle, |question, outcome| {
        let exit = print(question, &outcome)?;
        builder.add(question, outcome);
        Ok(exit)
    });
    if exit == Exit::Error || builder.is_empty() {
        output::note("note: no bundle was written");
        return Ok(exit);
    }
    let lean_folder = arguments.out.join(LEAN_FOLDER);
    if arguments.lean {
        let mut package = PackageBuilder::new(&Disk, &lean_folder, arguments.native.checking());
        for added in builder.add_theorems(&mut package) {
            exit = exit.max(lean::print(added)?);
        }
        builder.write(&mut note_removed)?;
        lean::write(package, &lean_folder)?;
    } else {
        builder.write(&mut note_removed)?;
        if holds_package(&Disk, &lean_folder) {
            output::note(&format!(
                "note: {} is from an earlier bundle; add --lean to write it anew",
                shown(&lean_folder)
            ));
        }
    }
    if appendix.is_none() && arguments.out.ends_with("anc") {
        output::note(
            "note: arXiv compiles nothing in anc/; to put the appendix beside the paper, add --appendix appendix.tex",
        );
    }
    output::line(&format!("bundle: {}", shown(&arguments.out)))?;
    Ok(exit)
}

fn print(question: &Question, outcome: &Outcome) -> Result<Exit> {
    match outcome {
        Outcome::Unknown(unknown) => {
            output::line(&unknown_lines(question, unknown))?;
            Ok(Exit::Unknown)
        }
        Outcome::Settled(settled) => {
            let verdict = settled.verified.verdict();
            output::line(&verdict_line(question, verdict))?;
            Ok(verdict.into())
        }
    }
}

fn note_removed(path: &Path) {
    output::note(&format!(
        "note: removed {}, which is no longer part of the bundle",
        shown(path)
    ));
}
