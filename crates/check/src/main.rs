//! `mexcheck`: checks each certificate, and prints its statement and its verdict.

use mexcheck::{Limits, check};
use std::io::{self, Read, Write};
use std::{fs::File, path::Path, process::ExitCode};

const USAGE: &str = "Checks certificates that mexcert wrote.

Usage: mexcheck [--work STEPS] CERT...

Exits with 0 if all are valid, whichever their verdicts, 1 if one is not, and 2 if one cannot be read.";

fn main() -> ExitCode {
    let mut args: Vec<_> = std::env::args_os().skip(1).collect();
    let mut limits = Limits::default();
    if let Some(flag) = args.iter().position(|arg| arg == "--work")
        && let Some(steps) = args
            .get(flag + 1)
            .and_then(|steps| steps.to_str()?.parse().ok())
    {
        limits.work = steps;
        args.drain(flag..flag + 2);
    }
    ExitCode::from(
        match args
            .iter()
            .find(|arg| arg.as_encoded_bytes().starts_with(b"-"))
        {
            Some(flag) if flag == "--help" || flag == "-h" => print(USAGE),
            Some(flag) if flag == "--version" => {
                print(concat!("mexcheck ", env!("CARGO_PKG_VERSION")))
            }
            None if !args.is_empty() => args
                .iter()
                .map(|path| check_file(Path::new(path), limits))
                .fold(0, u8::max),
            _ => complain(USAGE, 2),
        },
    )
}

/// Returns the exit code.
fn check_file(path: &Path, limits: Limits) -> u8 {
    let mut bytes = Vec::new();
    if let Err(error) =
        File::open(path).and_then(|file| file.take(Limits::BYTES + 1).read_to_end(&mut bytes))
    {
        return complain(&format!("{}: cannot read it: {error}", path.display()), 2);
    }
    match check(&bytes, limits) {
        Ok(verified) => print(&format!("{}: valid\n{verified}", path.display())),
        Err(error) => complain(&format!("{}: rejected: {error}", path.display()), 1),
    }
}

fn print(text: &str) -> u8 {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            complain(&format!("cannot write: {error}"), 2)
        }
        _ => 0,
    }
}

fn complain(text: &str, code: u8) -> u8 {
    // If standard error is closed too, the exit code is all that is left.
    let _ = writeln!(io::stderr(), "{text}");
    code
}
