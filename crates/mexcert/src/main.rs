//! The `mexcert` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    mexcert::cli::run(std::env::args_os().collect()).into()
}
