//! `mexcert`: arguments, files, diagnostics and progress.

mod against;
mod arguments;
mod batch;
mod certificate_name;
mod commands;
mod error;
mod exit;
mod files;
mod folder;
mod game;
mod output;
mod parallel;
mod progress;
mod selection;
mod settings;
mod shape;
mod values;
mod window;

use arguments::{Arguments, Command};
use clap::{CommandFactory, Parser};
use exit::Exit;
use std::process::ExitCode;

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Prove(arguments) => commands::prove::run(&arguments),
        Command::Verify(arguments) => commands::verify::run(&arguments),
        Command::Solve(arguments) => commands::solve::run(&arguments),
        Command::Explain(arguments) => commands::explain::run(&arguments),
        Command::Table(arguments) => commands::table::run(&arguments),
        Command::Plot(arguments) => commands::plot::run(&arguments),
        Command::Bundle(arguments) => commands::bundle::run(&arguments),
        Command::Discover(arguments) => commands::discover::run(&arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "mexcert", &mut script);
            output::write(&script).map(|()| Exit::Success)
        }
    };
    result.unwrap_or_else(|error| output::report(&error)).into()
}
