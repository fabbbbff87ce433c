//! `mexcert table`.

use crate::cli::error::Result;
use crate::cli::exit::Exit;
use crate::cli::progress::Progress;
use crate::cli::window::WindowFlags;
use crate::cli::{game_file, output};
use crate::commands::rules::Rules;
use crate::commands::table::{Columns, csv};
use clap::Args;
use mexcheck_language::tuple::show;

const EXAMPLES: &str = "Examples:
  mexcert table kayles.game --up-to 100
  mexcert table bar.game --set k=5 --up-to 20 > bar.csv
  mexcert table bar.game --set k=5 --up-to 200 --slice y=1 --outcomes
  mexcert table nim.game --set n=3 --up-to 7 --slice 'x[3]=1'

Exit codes: 0 done, 2 an error, 3 out of time or memory.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    window: WindowFlags,
    /// Leave the Grundy values out, which is faster
    #[arg(long)]
    outcomes: bool,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let flags = &arguments.window;
    let game = game_file::open(&flags.file)?;
    let deadline = flags.timeout.start();
    let rules = Rules::new(&game, &flags.set.values, &deadline)?;
    let columns = if arguments.outcomes {
        Columns::Outcome
    } else {
        Columns::OutcomeAndGrundy
    };
    let progress = Progress::new(1);
    let table = csv(&rules, &flags.window(), columns, &deadline, &|at| {
        progress.doing("the table", format_args!("at {}", show(at)));
    })?;
    drop(progress);
    // Writing copies its text, which for a whole table would take much memory. A table is ASCII, so any cut will do.
    for piece in table.as_bytes().chunks(1 << 16) {
        output::write(piece)?;
    }
    Ok(Exit::Success)
}
