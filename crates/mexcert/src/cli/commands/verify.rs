//! `mexcert verify`.

use crate::cli::disk::Disk;
use crate::cli::error::{Error, Result};
use crate::cli::exit::Exit;
use crate::cli::progress::Progress;
use crate::cli::selection::SelectionFlags;
use crate::cli::settings::{Threads, Work};
use crate::cli::{game_file, json, output};
use crate::commands::files::{Action, shown};
use crate::commands::selection::{Instance, only, title};
use crate::commands::verify::{Checked, Evidence, Stage, Support, Valid, Verifier, Wanted};
use crate::json::Params;
use crate::system;
use clap::Args;
use mexcert_problem::{Narrowing, Question};
use mexcheck_language::arithmetic::Int;
use serde::Serialize;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;
use walkdir::WalkDir;

const EXAMPLES: &str = "Examples:
  mexcert verify certificates
  mexcert verify certificates --against bar.game         the check for CI
  mexcert verify sweep --against bar.game --claim nim_sum --set k=1..1001

Exit codes: 0 all valid and --against satisfied, 1 not so, 2 an error.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(group(clap::ArgGroup::new("narrowing").args(["claim", "set", "up_to"]).multiple(true).requires("against")))]
pub struct Arguments {
    /// Certificates, or folders to search for *.cert.json
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Also require a proof of every claim in this file
    #[arg(long, value_name = "FILE.game")]
    against: Option<PathBuf>,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object for each certificate and each claim
    #[arg(long)]
    json: bool,
}

/// A line of `--json`. One about a certificate has `valid`, and one about a claim of `--against` has `satisfied`.
#[derive(Default, Serialize)]
struct Line<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    valid: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    claim: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    params: Option<Params>,
    #[serde(skip_serializing_if = "Option::is_none")]
    up_to: Option<Int>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    satisfied: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl<'a> Line<'a> {
    fn about(claim: &'a str, narrowing: Narrowing) -> Line<'a> {
        Line {
            claim: Some(claim),
            params: Some(Params(narrowing.set)),
            up_to: narrowing.up_to,
            ..Line::default()
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    arguments.threads.start()?;
    let game = arguments
        .against
        .as_deref()
        .map(game_file::open)
        .transpose()?;
    let instances = match &game {
        Some(game) => arguments.selection.instances(game, Duration::MAX)?,
        None => Vec::new(),
    };
    let mut exit = Exit::Success;
    let mut paths = Vec::new();
    for path in &arguments.paths {
        if let Err(error) = find(path, &mut paths) {
            exit = exit.max(output::report(&error));
        }
    }

    let mut checked = Vec::new();
    let mut valid = 0;
    for file in arguments.check(&paths, &instances) {
        match file {
            Checked::Valid(ref certificate) => {
                arguments.print_valid(certificate)?;
                valid += 1;
            }
            Checked::Rejected {
                ref path,
                ref cause,
            } => {
                arguments.print_rejected(path, cause)?;
                exit = exit.max(Exit::Negative);
            }
            Checked::Unreadable(error) => {
                exit = exit.max(output::report(&error.into()));
                continue;
            }
        }
        checked.push(file);
    }
    let mut summary = format!("{valid} of {} certificates valid", paths.len());

    if let Some(game) = &game {
        let proved = arguments.print_claims(&instances, &Evidence::new(game, &checked))?;
        if proved < instances.len() {
            exit = exit.max(Exit::Negative);
        }
        let path = shown(&game.path);
        summary += &format!("; {proved} of {} claims of {path} proved", instances.len());
    }
    if !arguments.json {
        output::line(&summary)?;
    }
    Ok(exit)
}

/// Adds a file, or the certificates in a folder.
pub(super) fn find(path: &Path, found: &mut Vec<PathBuf>) -> Result<()> {
    let before = found.len();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
        let entry = entry.map_err(|error| unreadable(path, error))?;
        let is_wanted = entry.depth() == 0 || is_certificate_name(entry.file_name());
        if is_wanted && !entry.file_type().is_dir() {
            found.push(entry.into_path());
        }
    }
    if found.len() == before {
        return Err(Error::NoCertificate(path.into()));
    }
    Ok(())
}

fn unreadable(start: &Path, error: walkdir::Error) -> Error {
    if error.loop_ancestor().is_some() {
        return Error::Walk(error);
    }
    let path = error.path().unwrap_or(start).to_path_buf();
    let cause = error
        .into_io_error()
        .expect("only a loop has no such cause");
    Action::Read.failed(&path, cause).into()
}

/// Where a file system or an archive has no room for a file's attributes, macOS puts them in `._` and the file's name.
fn is_certificate_name(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    name.ends_with(b".cert.json") && !name.starts_with(b"._")
}

impl Arguments {
    fn check(&self, paths: &[PathBuf], instances: &[Instance]) -> Vec<Checked> {
        let verifier = Verifier {
            files: &Disk,
            limits: self.work.limits(&self.threads),
            wanted: Wanted::new(instances),
        };
        let progress = Progress::new(paths.len());
        verifier.check_all(paths, &system::host(), &|path, stage| match stage {
            Stage::Started => progress.doing(&path.display().to_string(), "checking"),
            Stage::Finished => progress.advance(),
        })
    }

    fn print(&self, line: &Line, text: &str) -> Result<()> {
        if self.json {
            json::print(line)
        } else {
            output::one_line(text)
        }
    }

    fn print_valid(&self, valid: &Valid) -> Result<()> {
        let Valid { claim, verdict, .. } = valid;
        let path = valid.path.display();
        let line = Line {
            certificate: Some(path.to_string()),
            valid: Some(true),
            verdict: Some(verdict.to_string()),
            ..Line::about(claim, valid.narrowing.clone())
        };
        let narrowed = only(&valid.narrowing);
        self.print(
            &line,
            &format!("valid     {path}: {claim} {verdict}{narrowed}"),
        )
    }

    fn print_rejected(&self, path: &Path, cause: &mexcheck::Error) -> Result<()> {
        let path = path.display();
        let line = Line {
            certificate: Some(path.to_string()),
            valid: Some(false),
            reason: Some(cause.to_string()),
            ..Line::default()
        };
        self.print(&line, &format!("REJECTED  {path}: {cause}"))
    }

    /// Returns how many of them are proved.
    fn print_claims(&self, instances: &[Instance], evidence: &Evidence) -> Result<usize> {
        let mut proved = 0;
        for Instance { question, .. } in instances {
            let support = evidence.support(question);
            self.print_claim(question, &support)?;
            if let Support::Proved(_) = support {
                proved += 1;
            }
        }
        Ok(proved)
    }

    fn print_claim(&self, question: &Question, support: &Support) -> Result<()> {
        let mut line = Line::about(&question.claim, question.text.narrowing());
        let title = title(question);
        let text = match support {
            Support::Proved(path) => {
                line.satisfied = Some(true);
                line.certificate = Some(path.display().to_string());
                format!("proved    {title}, by {}", path.display())
            }
            Support::Unproved(shortfall) => {
                line.satisfied = Some(false);
                line.reason = Some(shortfall.to_string());
                format!("UNPROVED  {title}: {shortfall}")
            }
        };
        self.print(&line, &text)
    }
}
