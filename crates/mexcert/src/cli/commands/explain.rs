//! `mexcert explain`.

use crate::cli::disk::Disk;
use crate::cli::error::Result;
use crate::cli::exit::Exit;
use crate::cli::output;
use crate::cli::settings::{Threads, Work};
use crate::commands::explain::explain;
use clap::{Args, ValueEnum};
use mexcert_report::Format;
use std::path::PathBuf;

const EXAMPLES: &str = "Examples:
  mexcert explain bar.smallest_p.cert.json
  mexcert explain bar.smallest_p.cert.json --format latex > proof.tex

Exit codes: 0 the certificate is valid, whichever its verdict; 1 it is not; 2 an error.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The certificate, which is checked first
    #[arg(value_name = "CERT")]
    certificate: PathBuf,
    #[arg(long, value_enum, default_value_t = Style::Text, help = "How to write it")]
    format: Style,
    #[command(flatten)]
    work: Work,
}

#[derive(Clone, Copy, ValueEnum)]
enum Style {
    Text,
    Markdown,
    Latex,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let format = match arguments.format {
        Style::Text => Format::Text,
        Style::Markdown => Format::Markdown,
        Style::Latex => Format::Latex,
    };
    let limits = arguments.work.limits(&Threads::default());
    let text = explain(&arguments.certificate, &Disk, limits, format)?;
    output::write(text.as_bytes())?;
    Ok(Exit::Success)
}
