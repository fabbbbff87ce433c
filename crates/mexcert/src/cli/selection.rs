//! `--claim`, `--set` and `--up-to`, and the notes on what they skip.

use crate::cli::error::Result;
use crate::cli::output;
use crate::commands::game::Game;
use crate::commands::selection::{Instance, Selection, Skipped};
use crate::commands::sweep::NamedValues;
use crate::commands::values::{named_values, natural};
use crate::system;
use clap::Args;
use mexcheck_language::arithmetic::Int;
use std::time::Duration;

#[derive(Args)]
pub struct SelectionFlags {
    /// Only this claim; may be repeated
    #[arg(long, value_name = "NAME")]
    claim: Vec<String>,
    #[command(flatten)]
    set: SetFlags,
    /// Only positions whose coordinates, and entries of lists, are all at most N
    #[arg(long, value_name = "N", value_parser = natural)]
    up_to: Option<Int>,
}

#[derive(Args)]
pub struct SetFlags {
    /// Values of a parameter: k=5, k=5,9,13 or k=1..101; may be repeated
    #[arg(id = "set", long = "set", value_name = "NAME=VALUES", value_parser = named_values)]
    pub values: Vec<NamedValues>,
}

impl SelectionFlags {
    /// The look at each instance takes at most the timeout.
    pub fn instances(&self, game: &Game, timeout: Duration) -> Result<Vec<Instance>> {
        let selection = Selection {
            claims: self.claim.clone(),
            set: self.set.values.clone(),
            up_to: self.up_to,
        };
        Ok(selection.instances(game, &system::host(), timeout, &mut note_skipped)?)
    }
}

pub fn note_skipped(claim: &str, skipped: Skipped) {
    output::note(&skipped.line(claim));
}
