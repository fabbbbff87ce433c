//! `mexcert plot`.

use crate::cli::disk::Disk;
use crate::cli::error::Result;
use crate::cli::exit::Exit;
use crate::cli::progress::Progress;
use crate::cli::selection::note_skipped;
use crate::cli::window::WindowFlags;
use crate::cli::{game_file, output};
use crate::commands::files::{Files, folder_of};
use crate::commands::plot::{Plan, Request, check_name};
use clap::Args;
use mexcert_report::Shown;
use mexcheck_language::tuple::show;
use std::path::PathBuf;

const EXAMPLES: &str = "Examples:
  mexcert plot wythoff.game --up-to 40 --out wythoff.svg
  mexcert plot kayles.game --up-to 200 --out kayles.svg      Grundy values, and the period seen
  mexcert plot bar.game --set k=5 --up-to 24 --slice y=0..3 --claim conjecture_2 --out bar.svg
  mexcert plot nim.game --set n=3 --up-to 15 --slice 'x[3]=0..3' --out nim.svg

Exit codes: 0 done, 2 an error, 3 out of time or memory.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    window: WindowFlags,
    /// Where to write the picture
    #[arg(long, value_name = "FILE.svg")]
    out: PathBuf,
    /// Show Grundy values [default for one coordinate in normal play]
    #[arg(long)]
    grundy: bool,
    /// Show P and N [default otherwise]
    #[arg(long, conflicts_with = "grundy")]
    outcomes: bool,
    /// Mark the positions at which the condition of this claim is false
    #[arg(long, value_name = "NAME")]
    claim: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let flags = &arguments.window;
    let game = game_file::open(&flags.file)?;
    check_name(&arguments.out)?;
    let request = Request {
        set: &flags.set.values,
        window: flags.window(),
        shown: arguments.shown(),
        claim: arguments.claim.as_deref(),
    };
    let deadline = flags.timeout.start();
    let plan = Plan::new(&game, &request, &deadline, &mut note_skipped)?;
    Disk.prepare_folder(folder_of(&arguments.out))?;

    let progress = Progress::new(1);
    let picture = plan.sample(&deadline, &|at| {
        progress.doing("the plot", format_args!("at {}", show(at)));
    })?;
    drop(progress);
    if let Some(note) = picture.note() {
        output::note(&note);
    }
    Disk.save(&arguments.out, picture.plot.svg().as_bytes())?;
    Ok(Exit::Success)
}

impl Arguments {
    fn shown(&self) -> Option<Shown> {
        if self.grundy {
            Some(Shown::Grundy)
        } else {
            self.outcomes.then_some(Shown::Outcomes)
        }
    }
}
