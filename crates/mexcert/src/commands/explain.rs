//! `mexcert explain`.

use crate::error::Error;
use crate::exit::Exit;
use crate::files;
use crate::output;
use crate::settings::Work;
use clap::{Args, ValueEnum};
use mexcert_report::{Checked, Format, explain};
use mexcheck::Limits;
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

pub fn run(arguments: &Arguments) -> Result<Exit, Error> {
    let path = &arguments.certificate;
    let bytes = files::read(path, Limits::BYTES)?;
    let verified = mexcheck::check(&bytes, arguments.work.limits())
        .map_err(|error| Error::rejected(path, &error))?;
    let format = match arguments.format {
        Style::Text => Format::Text,
        Style::Markdown => Format::Markdown,
        Style::Latex => Format::Latex,
    };
    output::write(
        explain(
            Checked {
                verified: &verified,
                bytes: &bytes,
            },
            format,
        )
        .as_bytes(),
    )
    .map(|()| Exit::Success)
}
