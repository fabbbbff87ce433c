//! `mexcert discover`.

mod worker;

use crate::cli::disk::Disk;
use crate::cli::error::Result;
use crate::cli::exit::Exit;
use crate::cli::progress::Progress;
use crate::cli::selection::SetFlags;
use crate::cli::settings::Effort;
use crate::cli::{game_file, json, output};
use crate::commands::discover::{instances, save};
use crate::json::discover::Entry;
use clap::Args;
use std::path::PathBuf;
use std::sync::Arc;
use worker::{Event, Worker};

const EXAMPLES: &str = "Examples:
  mexcert discover bar.game --set k=5                    formulas, and failing those an automaton
  mexcert discover bar.game                              formulas by residue class of k

The output can be pasted into the game file as it is: all but the claims is comments.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("timeout", |timeout| timeout.help("End the whole run after this long, for all --set values together")))]
pub struct Arguments {
    /// The game file; its claims play no part
    #[arg(value_name = "FILE.game")]
    file: PathBuf,
    #[command(flatten)]
    set: SetFlags,
    /// Where to write certificates and automata [default: the folder of the game file]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
    /// Print one JSON object for each finding
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let game = Arc::new(game_file::open(&arguments.file)?);
    let instances = instances(&game, &arguments.set.values)?;
    let folder = game.out_folder(arguments.out.as_deref(), &Disk)?;
    arguments.effort.start_threads()?;
    let progress = Progress::new(1);
    let worker = Worker::start(game.clone(), instances.clone(), arguments.effort.options())?;

    let mut exit = Exit::Success;
    for (index, set) in instances.iter().enumerate() {
        loop {
            match worker.next_event() {
                Event::Doing(activity) => progress.doing("discover", activity),
                Event::Found(finding) => {
                    exit = exit.max(progress.finished(|| {
                        let saved = save(&game, &finding, &Disk, folder)?;
                        arguments.print(&Entry::of(&finding, &saved, set))
                    }));
                }
                Event::InstanceDone => break,
                Event::Failed(error) => return Err(error.into()),
                Event::OutOfTime => {
                    let entry = Entry::out_of_time(set, instances.len() - index - 1);
                    return Ok(exit.max(progress.finished(|| arguments.print(&entry))));
                }
            }
        }
    }
    Ok(exit)
}

impl Arguments {
    fn print(&self, entry: &Entry) -> Result<Exit> {
        if self.json {
            json::print(&entry.line)?;
        } else {
            // A blank line ends it, so that pasted comments do not become the caption of the next claim.
            output::line(&entry.text())?;
        }
        Ok(Exit::Success)
    }
}
