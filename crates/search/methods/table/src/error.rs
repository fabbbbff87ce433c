//! Why a table cannot settle a claim.

use mexcert_problem::Stop;
use mexcheck_language::arithmetic::Int;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoTable {
    #[error("no counterexample has all its coordinates at most {0}")]
    NoCounterexample(Int),
    #[error("the positions that the claim covers could not be listed any further")]
    CannotList,
    #[error("the table would have more than {0} entries")]
    Entries(usize),
    #[error("the table would have to list more than {0} followers")]
    Followers(usize),
    #[error("to look further would take about {} of memory", gibibytes(*bytes))]
    NextBoxTooLarge { bytes: Int },
    #[error(
        "a table for its {:.1e} or so positions would take about {} of memory",
        *positions as f64,
        gibibytes(*bytes)
    )]
    TooLarge { positions: Int, bytes: Int },
}

impl From<NoTable> for Stop {
    fn from(reason: NoTable) -> Stop {
        Stop::unsuitable(reason)
    }
}

fn gibibytes(bytes: Int) -> String {
    match bytes as f64 / f64::from(1 << 30) {
        gibibytes @ ..1e6 => format!("{gibibytes:.1} GiB"),
        gibibytes => format!("{gibibytes:.1e} GiB"),
    }
}
