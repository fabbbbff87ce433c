//! What stops a command, or its work on one claim or file.

use super::files::{FileError, shown};
use mexcert_guessing::walnut::ReadError;
use mexcert_notation::{Diagnostic, MAX_BYTES, show_values};
use mexcert_problem::Reason;
use mexcert_report::visible;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tuple::show;
use std::path::PathBuf;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Game(Box<GameFileError>),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Request(#[from] RequestError),
    #[error("{}: {}", shown(.path), visible(&.cause.to_string()))]
    Automaton { path: PathBuf, cause: ReadError },
    #[error("{}: rejected: {}", shown(.path), visible(&.cause.to_string()))]
    Rejected {
        path: PathBuf,
        cause: mexcheck::Error,
    },
    #[error(
        "cannot write a bundle in {}: {obstacle}; move that file, or choose another --out",
        shown(.folder)
    )]
    Bundle {
        folder: PathBuf,
        obstacle: BundleObstacle,
    },
    #[error("cannot write the appendix to {}: {obstacle}", shown(.path))]
    Appendix {
        path: PathBuf,
        obstacle: AppendixObstacle,
    },
    #[error("{}: no theorem: {}", shown(.path), visible(&.cause.to_string()))]
    NoTheorem {
        path: PathBuf,
        cause: mexcert_lean::NotCovered,
    },
    #[error(
        "cannot write a Lean package in {}: {obstacle}; move that file, or choose another --out",
        shown(.folder)
    )]
    Package {
        folder: PathBuf,
        obstacle: PackageObstacle,
    },
    /// The input is fine, but there is no answer.
    #[error(transparent)]
    Unsolved(#[from] Unsolved),
}

/// Something wrong in a game file, with all that is needed to show its place.
#[derive(Debug, thiserror::Error)]
#[error("{}: {}", shown(.path), .diagnostic.message())]
pub struct GameFileError {
    pub path: PathBuf,
    /// The decoded text of the file.
    pub text: String,
    pub diagnostic: Diagnostic,
}

/// What was asked for does not fit the game, or is past a limit.
#[derive(Debug, thiserror::Error)]
pub enum RequestError {
    #[error("{}: a game file has at most {MAX_BYTES} bytes", shown(.0))]
    LargeGameFile(PathBuf),
    #[error("{}: an automaton's file has at most {most} bytes", shown(.path))]
    LargeAutomatonFile { path: PathBuf, most: u64 },
    #[error("--automaton needs the method `automata`, which --method leaves out")]
    AutomatonUnused,
    #[error("{} has no claim; `mexcert discover` suggests some", shown(.0))]
    NoClaims(PathBuf),
    #[error("{} has no claim `{name}`; it has {}", shown(.path), .known.join(", "))]
    UnknownClaim {
        path: PathBuf,
        name: String,
        known: Vec<String>,
    },

    #[error("--set: {} has no parameter `{name}`", shown(.path))]
    UnknownParam { path: PathBuf, name: String },
    #[error("--set: one run takes at most {0} combinations of values")]
    LargeSweep(usize),
    #[error("--set leaves nothing to do: no claim covers a position at any of those values")]
    AllSkipped,
    #[error("this command needs one value for each parameter: {}", set_flags(.0))]
    NeedsValues(Vec<String>),
    #[error("the game does not allow {}", show_values(.0.iter().cloned(), ", "))]
    NotAllowed(Vec<(String, Int)>),
    #[error(
        "found no parameter values that the game allows; if there are some, give them with --set"
    )]
    NoneAllowed,
    #[error("the game allows no parameter values that agree with --set")]
    NoneAgrees,

    #[error("--at gives {}, and a position is ({})", show(.at), .coordinates.join(", "))]
    PositionLength {
        at: Vec<Int>,
        coordinates: Vec<String>,
    },
    #[error("{} is not a position of {}", show(.at), shown(.path))]
    NotAPosition { path: PathBuf, at: Vec<Int> },
    #[error("there are more than {0} moves to choose from: start from a smaller position")]
    ManyMoves(usize),

    #[error(
        "--slice: {} has no coordinate `{name}`; a position is ({})",
        shown(.path),
        .coordinates.join(", ")
    )]
    UnknownCoordinate {
        path: PathBuf,
        name: String,
        coordinates: Vec<String>,
    },
    #[error("a table goes through at most {0} tuples: give --slice fewer values")]
    LargeSlices(u128),
    #[error(
        "a table goes through at most {0} tuples: lower --up-to, or fix a coordinate with --slice"
    )]
    LargeTable(u128),

    #[error("--out: the picture is SVG, and {} does not end in .svg", shown(.0))]
    NotSvg(PathBuf),
    #[error("to mark `{claim}`, --set must give one value for each of {}", .params.join(", "))]
    MarkNeedsValues { claim: String, params: Vec<String> },
    #[error("`{0}` is only about the positions that it names, so it marks none in a plot")]
    MarksNothing(String),
    #[error("--grundy: Grundy values are defined for normal play only")]
    MisereGrundy,
    #[error("a position has no coordinate here, and a plot needs one for its axis")]
    NoCoordinate,
    #[error("--slice fixes every coordinate, and a plot needs one for its axis")]
    NoAxis,
    #[error("--slice: a plot has at most {0} slices")]
    ManySlices(u128),
    #[error("this plot has at most {0} cells in all its slices: lower --up-to")]
    LargePlot(u128),
    #[error("found no position to plot: raise --up-to, or choose others with --slice")]
    EmptyPlot,
}

/// What keeps a bundle out of a folder. Each name is that of a file there.
#[derive(Debug, thiserror::Error)]
pub enum BundleObstacle {
    #[error("it holds the game file itself")]
    GameFile,
    #[error("{0} would be lost, since its claim was not settled this time")]
    WouldBeLost(String),
    #[error("it holds another bundle, with {0}")]
    OtherBundle(String),
    #[error("{0} has been edited since the last bundle")]
    Edited(String),
    #[error("{0} is there, and is not from a bundle")]
    Foreign(String),
}

/// What keeps a Lean package out of a folder. Each name is that of a file there.
#[derive(Debug, thiserror::Error)]
pub enum PackageObstacle {
    #[error("{} has been edited since the last package", visible(.0))]
    Edited(String),
    #[error("{0} is there, and is not from a package")]
    Foreign(String),
}

#[derive(Debug, thiserror::Error)]
pub enum AppendixObstacle {
    #[error("it is in the folder of the bundle; choose another --appendix, or leave it out")]
    InBundle,
    #[error(
        "it has been edited since the last bundle; move that file, or choose another --appendix"
    )]
    Edited,
    #[error(
        "it is there, and was not written by --appendix; move that file, or choose another --appendix"
    )]
    Foreign,
}

/// Why the values of some positions could not be worked out.
#[derive(Debug, thiserror::Error)]
pub enum Unsolved {
    #[error(transparent)]
    Limit(Reason),
    #[error("not solved in the time allowed (--timeout); play may not end")]
    OutOfTime,
}

fn set_flags(params: &[String]) -> String {
    let flags: Vec<String> = params
        .iter()
        .map(|name| format!("--set {name}=VALUE"))
        .collect();
    flags.join(" ")
}
