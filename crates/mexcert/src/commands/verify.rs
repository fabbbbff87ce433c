//! `mexcert verify`.

use crate::against::{Evidence, Stated, Wanted};
use crate::error::Error;
use crate::exit::Exit;
use crate::files;
use crate::game::Game;
use crate::output::{self, Object};
use crate::progress::Progress;
use crate::selection::{Selection, only, title};
use crate::settings::Work;
use clap::Args;
use mexcert_problem::Problem;
use mexcheck::Limits;
use mexcheck_language::arithmetic::Int;
use rayon::prelude::*;
use serde::Serialize;
use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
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
    selection: Selection,
    #[command(flatten)]
    work: Work,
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
    params: Option<Object<Int>>,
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
    fn about(claim: &'a str, text: &mexcheck::certificate::Text) -> Line<'a> {
        let up_to = text.up_to.map(|bound| bound.0);
        Line {
            claim: Some(claim),
            params: Some(Object::of(&text.set)),
            up_to,
            ..Line::default()
        }
    }
}

struct Rejected<'a> {
    path: &'a Path,
    reason: String,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Error> {
    let game = arguments.against.as_deref().map(Game::open).transpose()?;
    let problems = game
        .as_ref()
        .map(|game| arguments.selection.problems(game))
        .transpose()?;
    let mut exit = Exit::Success;
    let mut paths = Vec::new();
    for path in &arguments.paths {
        exit = exit.max(
            find(path, &mut paths).map_or_else(|error| output::report(&error), |()| Exit::Success),
        );
    }

    let wanted = Wanted::new(problems.iter().flatten().map(|selected| &selected.problem));
    let progress = Progress::new(paths.len());
    let check = |path: &PathBuf| {
        progress.doing(&path.display().to_string(), "checking");
        let checked = files::read(path, Limits::BYTES)
            .map(|bytes| mexcheck::check(&bytes, arguments.work.limits()));
        progress.advance();
        checked.map(|checked| match checked {
            Ok(verified) => Ok(Stated::new(path.clone(), &verified, &wanted)),
            Err(error) => Err(error.to_string()),
        })
    };
    let results: Vec<_> = paths.par_iter().map(check).collect();
    drop(progress);

    let (mut valid, mut rejected) = (Vec::new(), Vec::new());
    for (path, result) in paths.iter().zip(results) {
        match result {
            Ok(Ok(stated)) => {
                arguments.print_valid(&stated)?;
                valid.push(stated);
            }
            Ok(Err(reason)) => {
                arguments.print_rejected(path, &reason)?;
                rejected.push(Rejected { path, reason });
            }
            Err(error) => exit = exit.max(output::report(&error)),
        }
    }
    let mut summary = format!("{} of {} certificates valid", valid.len(), paths.len());
    let mut failures = rejected.len();
    if let (Some(game), Some(problems)) = (&game, &problems) {
        let evidence = Evidence::new(&valid);
        // Of several files with one name, the first is kept.
        let by_name = rejected
            .iter()
            .rev()
            .filter_map(|file| Some((file.path.file_name()?, file)));
        let rejected: HashMap<&OsStr, &Rejected> = by_name.collect();
        let mut proved = 0;
        for selected in problems {
            proved += usize::from(arguments.print_claim(
                game,
                &selected.problem,
                &evidence,
                &rejected,
            )?);
        }
        failures += problems.len() - proved;
        summary += &format!(
            "; {proved} of {} claims of {} proved",
            problems.len(),
            output::path(&game.path)
        );
    }
    if !arguments.json {
        output::line(&summary)?;
    }
    Ok(exit.max(if failures > 0 {
        Exit::Negative
    } else {
        Exit::Success
    }))
}

/// Adds a file, or the certificates in a folder.
fn find(path: &Path, found: &mut Vec<PathBuf>) -> Result<(), Error> {
    let before = found.len();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
        let entry = entry.map_err(|error| match error.io_error() {
            Some(cause) => Error::io("read", error.path().unwrap_or(path), cause),
            None => Error::new(mexcert_report::visible(&error.to_string())),
        })?;
        let is_wanted = entry.depth() == 0 || is_certificate_name(entry.file_name());
        found.extend((is_wanted && !entry.file_type().is_dir()).then(|| entry.into_path()));
    }
    if found.len() > before {
        Ok(())
    } else {
        Err(Error::new(format!(
            "no certificate (*.cert.json) in {}",
            output::path(path)
        )))
    }
}

/// Where a file system or an archive has no room for a file's attributes, macOS puts them in `._` and the file's name.
fn is_certificate_name(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    name.ends_with(b".cert.json") && !name.starts_with(b"._")
}

impl Arguments {
    fn print(&self, line: &Line, text: &str) -> Result<(), Error> {
        if self.json {
            output::json(line)
        } else {
            output::one_line(text)
        }
    }

    fn print_valid(&self, stated: &Stated) -> Result<(), Error> {
        let (path, verdict) = (
            stated.path.display().to_string(),
            stated.verdict.to_string(),
        );
        let narrowed = only(stated.narrowing.as_deref());
        let text = format!("valid     {path}: {} {verdict}{narrowed}", stated.name);
        let about = Line::about(&stated.name, &stated.text);
        self.print(
            &Line {
                certificate: Some(path),
                valid: Some(true),
                verdict: Some(verdict),
                ..about
            },
            &text,
        )
    }

    fn print_rejected(&self, path: &Path, error: &str) -> Result<(), Error> {
        let (certificate, reason) = (Some(path.display().to_string()), Some(error.to_string()));
        let line = Line {
            certificate,
            valid: Some(false),
            reason,
            ..Line::default()
        };
        self.print(&line, &format!("REJECTED  {}: {error}", path.display()))
    }

    /// Returns whether the claim is proved.
    fn print_claim(
        &self,
        game: &Game,
        problem: &Problem,
        evidence: &Evidence,
        rejected: &HashMap<&OsStr, &Rejected>,
    ) -> Result<bool, Error> {
        let about = Line::about(&problem.statement.claim.name, &problem.text);
        if let Some(proof) = evidence.proof(problem) {
            let path = proof.path.display().to_string();
            let text = format!("proved    {}, by {path}", title(problem));
            return self
                .print(
                    &Line {
                        satisfied: Some(true),
                        certificate: Some(path),
                        ..about
                    },
                    &text,
                )
                .map(|()| true);
        }
        let name = game.certificate_name(problem);
        let broken = rejected.get(name.as_os_str());
        let reason =
            broken.map(|file| format!("{} is rejected: {}", file.path.display(), file.reason));
        let reason = reason
            .or_else(|| evidence.nearest(problem))
            .unwrap_or("no certificate is about it".into());
        let text = format!("UNPROVED  {}: {reason}", title(problem));
        self.print(
            &Line {
                satisfied: Some(false),
                reason: Some(reason),
                ..about
            },
            &text,
        )
        .map(|()| false)
    }
}
