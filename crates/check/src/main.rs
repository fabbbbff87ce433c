//! `mexcheck`: checks each certificate, and prints its statement and its verdict.

use mexcheck::{Limits, check};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::ExitCode;
use std::thread::available_parallelism;

const USAGE: &str = "Checks certificates that mexcert wrote.

Usage: mexcheck [--work STEPS] [--threads N] CERT...

It uses a thread for each core, unless --threads gives their number, from 1 to 1024.
Exits with 0 if all are valid, whichever their verdicts, 1 if one is not, and 2 if one cannot be read.";

/// With several files, the greatest is the exit code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Success = 0,
    Rejected = 1,
    Trouble = 2,
}

fn main() -> ExitCode {
    ExitCode::from(run(std::env::args_os().skip(1).collect()) as u8)
}

pub(crate) fn run(mut args: Vec<OsString>) -> Exit {
    let mut limits = Limits::default();
    if let Some(steps) = take_flag(&mut args, "--work", 0..=u64::MAX) {
        limits.work = steps;
    }
    limits.threads = match take_flag(&mut args, "--threads", 1..=1024) {
        Some(threads) => threads as usize,
        None => available_parallelism().map_or(1, usize::from),
    };
    match args
        .iter()
        .find(|arg| arg.as_encoded_bytes().starts_with(b"-"))
    {
        Some(flag) if flag == "--help" || flag == "-h" => return print(USAGE),
        Some(flag) if flag == "--version" => {
            return print(concat!("mexcheck ", env!("CARGO_PKG_VERSION")));
        }
        None if !args.is_empty() => {}
        _ => return complain(USAGE, Exit::Trouble),
    }
    let mut exit = Exit::Success;
    for path in &args {
        exit = exit.max(check_file(Path::new(path), limits));
    }
    exit
}

/// Removes a flag and its number from the arguments. If no such number follows, the flag stays and is refused as unknown.
fn take_flag(args: &mut Vec<OsString>, name: &str, allowed: RangeInclusive<u64>) -> Option<u64> {
    let flag = args.iter().position(|arg| arg == name)?;
    let number = args.get(flag + 1)?.to_str()?.parse().ok()?;
    if !allowed.contains(&number) {
        return None;
    }
    args.drain(flag..flag + 2);
    Some(number)
}

fn check_file(path: &Path, limits: Limits) -> Exit {
    let name = visible(&path.to_string_lossy());
    let bytes = match read(path) {
        Ok(bytes) => bytes,
        Err(error) => return complain(&format!("{name}: cannot read it: {error}"), Exit::Trouble),
    };
    match check(&bytes, limits) {
        Ok(verified) => print(&format!("{name}: valid\n{verified}")),
        Err(error) => complain(
            &format!("{name}: rejected: {}", visible(&error.to_string())),
            Exit::Rejected,
        ),
    }
}

/// One byte past the limit is enough for the checker to refuse the file.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(Limits::BYTES + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Escapes what could break a line, steer the terminal or turn the text round, so that a file cannot forge a verdict.
fn visible(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        let is_separator = matches!(character, '\u{2028}' | '\u{2029}');
        let sets_direction = matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || is_separator || sets_direction {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

fn print(text: &str) -> Exit {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            complain(&format!("cannot write: {error}"), Exit::Trouble)
        }
        _ => Exit::Success,
    }
}

fn complain(text: &str, exit: Exit) -> Exit {
    // If standard error is closed too, the exit code is all that is left.
    let _ = writeln!(io::stderr(), "{text}");
    exit
}
