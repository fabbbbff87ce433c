//! The `mexcert` program. It reads the arguments, gives the library the real files, clock and threads, and prints what
//! comes back. It is a module so that the Python package can install the same program.

mod arguments;
mod batch;
mod commands;
mod disk;
mod error;
mod exit;
mod game_file;
mod json;
mod kept_lemmas;
mod output;
mod parallel;
mod progress;
mod selection;
mod settings;
mod window;

use arguments::{Arguments, Command};
use clap::{CommandFactory, Parser};
use exit::Exit;
use mexcert_report::visible;
use std::ffi::OsString;

/// The arguments begin with the name of the program. It returns the exit code, but `--help` and a usage error end the
/// process themselves.
pub fn run(arguments: Vec<OsString>) -> u8 {
    let result = match parse(&arguments).command {
        Command::Prove(arguments) => commands::prove::run(&arguments),
        Command::Verify(arguments) => commands::verify::run(&arguments),
        Command::Solve(arguments) => commands::solve::run(&arguments),
        Command::Explain(arguments) => commands::explain::run(&arguments),
        Command::Table(arguments) => commands::table::run(&arguments),
        Command::Plot(arguments) => commands::plot::run(&arguments),
        Command::Bundle(arguments) => commands::bundle::run(&arguments),
        Command::Lean(arguments) => commands::lean::run(&arguments),
        Command::Discover(arguments) => commands::discover::run(&arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "mexcert", &mut script);
            output::write(&script).map(|()| Exit::Success)
        }
    };
    result.unwrap_or_else(|error| output::report(&error)).into()
}

/// A usage error quotes the argument, which may be any file's name, so it is worded from a copy that is safe to show.
fn parse(arguments: &[OsString]) -> Arguments {
    Arguments::try_parse_from(arguments).unwrap_or_else(|error| {
        let shown = arguments
            .iter()
            .map(|argument| visible(&argument.to_string_lossy()));
        Arguments::try_parse_from(shown)
            .err()
            .unwrap_or(error)
            .exit()
    })
}
