//! The command line. Each command declares its own arguments beside its code.

use crate::cli::commands;
use clap::{Parser, Subcommand};

/// Proves or refutes claims about impartial games, and writes certificates that `mexcheck` can check.
#[derive(Parser)]
#[command(name = "mexcert", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

const EXAMPLES: &str = "Examples:
  mexcert solve bar.game --at 4,2,6 --set k=5
  mexcert prove bar.game --out certificates
  mexcert verify certificates --against bar.game

`mexcert COMMAND --help` has more.";

#[derive(Subcommand)]
pub enum Command {
    /// Settle the claims of a game file, and write a certificate for each
    Prove(commands::prove::Arguments),
    /// Check certificates, and that they prove the claims of a game file
    Verify(commands::verify::Arguments),
    /// Show the outcome of one position and of its followers
    Solve(commands::solve::Arguments),
    /// Check a certificate, and write it out as an argument that a person can follow
    Explain(commands::explain::Arguments),
    /// Print outcomes and Grundy values as CSV
    Table(commands::table::Arguments),
    /// Draw outcomes or Grundy values as SVG
    Plot(commands::plot::Arguments),
    /// Write a folder to attach to a paper: certificates, an appendix and a checker in Python
    Bundle(commands::bundle::Arguments),
    /// Turn certificates into theorems of Lean, in a package that Lake builds
    Lean(commands::lean::Arguments),
    /// Look for a description of the P-positions and Grundy values, and prove it
    Discover(commands::discover::Arguments),
    /// Print a script that completes commands in a shell
    #[command(
        after_help = "Example:\n  mexcert completions bash > ~/.local/share/bash-completion/completions/mexcert"
    )]
    Completions { shell: clap_complete::Shell },
}
