//! Why a position has no value, and why the search for one gives up.

use mexcert_problem::{GameError, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::error::Quote;
use mexcheck_language::tuple::show;
use std::fmt;

/// A cycle is shown with at most so many positions.
const MOST_SHOWN: usize = 12;

/// A fault of the game file that shows in play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlayError {
    #[error("{} is not a position", show(.0))]
    NotAPosition(Vec<Int>),
    #[error(
        "{} consults {}, which is not a position{}",
        quoted(text),
        show(tuple),
        place(at)
    )]
    ConsultsNonPosition {
        /// The text of the term that asks.
        text: Option<String>,
        tuple: Vec<Int>,
        /// The values of the claim's variables.
        at: Vec<Int>,
    },
    #[error("Grundy values are defined for normal play only")]
    MisereGrundy,
    #[error("{} has no outcome: it hangs on the cycle of moves {cycle}", show(at))]
    NoOutcome { at: Vec<Int>, cycle: Cycle },
    #[error(
        "{} has no Grundy value: it hangs on the cycle of moves {cycle}",
        show(at)
    )]
    NoGrundyValue { at: Vec<Int>, cycle: Cycle },
}

/// A limit of the search. It says nothing against the game or the claim.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("the search needs more memory than the system allows it")]
    SystemMemory,
    #[error("after {positions} positions the search has used its {mebibytes} MiB of memory")]
    Memory { positions: usize, mebibytes: usize },
    #[error("{} has more than {most} followers", show(at))]
    Followers { at: Vec<Int>, most: usize },
    #[error("play from {} does not seem to end", show(.0))]
    EndlessPlay(Vec<Int>),
    #[error("{term} has no bound, and its first {tried} values do not settle it")]
    EndlessRange { term: Quote, tried: u64 },
    #[error(
        "{term} has no bound, and is not settled before {overflowing} needs more than 127 bits"
    )]
    RangeOverflows { term: Quote, overflowing: Quote },
    #[error("the recursion in {call} does not end within {mebibytes} MiB of memory")]
    EndlessRecursion { call: Quote, mebibytes: u64 },
    #[error("in the recursion for {call}, {overflowing} needs more than 127 bits")]
    RecursionOverflows { call: Quote, overflowing: Quote },
    #[error("{term} is taken over more than {most} values")]
    MexMembers { term: Quote, most: usize },
}

/// A cycle of moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// Its first positions, in the order of play.
    start: Vec<Vec<Int>>,
    length: usize,
}

impl Cycle {
    pub(crate) fn new(positions: impl ExactSizeIterator<Item = Vec<Int>>) -> Cycle {
        Cycle {
            length: positions.len(),
            start: positions.take(MOST_SHOWN).collect(),
        }
    }
}

impl fmt::Display for Cycle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for position in &self.start {
            write!(f, "{} -> ", show(position))?;
        }
        if self.length > MOST_SHOWN {
            write!(f, "{} more -> ", self.length - MOST_SHOWN)?;
        }
        f.write_str(&show(&self.start[0]))
    }
}

impl PlayError {
    /// Whether the search stopped at a cycle of moves.
    pub fn is_cycle(stop: &Stop) -> bool {
        let Stop::Game(error) = stop else {
            return false;
        };
        matches!(
            error.cause(),
            Some(PlayError::NoOutcome { .. } | PlayError::NoGrundyValue { .. })
        )
    }
}

impl From<PlayError> for Stop {
    fn from(error: PlayError) -> Stop {
        Stop::Game(GameError::new(error, None))
    }
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Stop {
        Stop::unsuitable(limit)
    }
}

fn quoted(text: &Option<String>) -> String {
    match text {
        Some(text) => format!("`{text}`"),
        None => "the claim".into(),
    }
}

/// A claim about named positions has no place to name.
fn place(at: &[Int]) -> String {
    if at.is_empty() {
        return String::new();
    }
    format!(", at {}", show(at))
}
