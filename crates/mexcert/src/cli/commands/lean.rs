//! `mexcert lean`.

use super::verify::find;
use crate::cli::disk::Disk;
use crate::cli::error::Result;
use crate::cli::exit::Exit;
use crate::cli::output;
use crate::cli::settings::{Threads, Work};
use crate::commands::error::Result as CommandResult;
use crate::commands::files::shown;
use crate::commands::lean::Builder;
use clap::Args;
use mexcert_lean::{Checking, Size, Theorem};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "Examples:
  mexcert lean bar.smallest_p.cert.json --out theorems
  mexcert lean certificates --native --out theorems
  cd theorems && lake build

Exit codes: 0 every certificate has its theorem, whichever its verdict; 1 one is not valid; 2 an error, or one is not covered.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Certificates, or folders to search for *.cert.json. They are checked first
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The folder to write. An earlier package there is replaced, and no other file is
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    native: Native,
    #[command(flatten)]
    work: Work,
}

#[derive(Args)]
pub struct Native {
    /// Let Lean check large certificates with compiled code, which adds the axioms of `native_decide`
    #[arg(long)]
    native: bool,
}

impl Native {
    pub fn checking(&self) -> Checking {
        if self.native {
            Checking::NativeIfLarge
        } else {
            Checking::Kernel
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let mut exit = Exit::Success;
    let mut paths = Vec::new();
    for path in &arguments.paths {
        if let Err(error) = find(path, &mut paths) {
            exit = exit.max(output::report(&error));
        }
    }
    let mut builder = Builder::new(&Disk, &arguments.out, arguments.native.checking());
    for path in &paths {
        exit = exit.max(print(
            builder.add_file(path, arguments.work.limits(&Threads::default())),
        )?);
    }
    write(builder, &arguments.out)?;
    Ok(exit)
}

/// Says what a certificate has become.
pub fn print(added: CommandResult<Theorem>) -> Result<Exit> {
    let theorem = match added {
        Ok(theorem) => theorem,
        Err(error) => return Ok(output::report(&error.into())),
    };
    output::line(&format!("{}: theorem {}", theorem.path, theorem.name))?;
    match theorem.size {
        Size::Small => {}
        Size::LargeForKernel => output::line(
            "  it is large, and may take Lean's kernel many minutes; --native is faster",
        )?,
        Size::Native => {
            output::line("  it rests on `native_decide`, whose axioms trust Lean's compiler")?
        }
    }
    Ok(Exit::Success)
}

pub fn write(builder: Builder, folder: &Path) -> Result<()> {
    if builder.is_empty() {
        output::note("note: no Lean package was written");
        return Ok(());
    }
    builder.write(&mut |path| {
        output::note(&format!(
            "note: removed {}, which is no longer part of the package",
            shown(path)
        ));
    })?;
    output::line(&format!("package: {}", shown(folder)))
}
