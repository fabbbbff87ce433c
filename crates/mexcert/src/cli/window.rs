//! The arguments that `table` and `plot` share.

use crate::cli::selection::SetFlags;
use crate::cli::settings::Timeout;
use crate::commands::sweep::NamedValues;
use crate::commands::values::{named_values, natural};
use crate::commands::window::Window;
use clap::Args;
use mexcheck_language::arithmetic::Int;
use std::path::PathBuf;

#[derive(Args)]
pub struct WindowFlags {
    /// The game file
    #[arg(value_name = "FILE.game")]
    pub file: PathBuf,
    /// Each coordinate, and each entry of a list, runs from 0 to N
    #[arg(long, value_name = "N", value_parser = natural)]
    up_to: Int,
    #[command(flatten)]
    pub set: SetFlags,
    /// Only these values of a coordinate: y=2, y=0,2,4, y=0..5 or 'x[3]=1'; may be repeated
    #[arg(long, value_name = "NAME=VALUES", value_parser = named_values)]
    slice: Vec<NamedValues>,
    #[command(flatten)]
    pub timeout: Timeout,
}

impl WindowFlags {
    pub fn window(&self) -> Window {
        Window {
            up_to: self.up_to,
            slices: self.slice.clone(),
        }
    }
}
