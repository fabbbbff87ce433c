//! Why guessing does not settle a claim, however much fuel it gets.

use mexcert_problem::{Reason, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tuple::show;

#[derive(Debug, thiserror::Error)]
pub enum Obstacle {
    #[error("a position has no coordinate, so there is no pattern to look for")]
    NoCoordinate,
    #[error("there are too many coordinates to learn an automaton")]
    TooManyCoordinates,
    #[error("there is no position with coordinates up to {largest}")]
    NoPosition { largest: Int },
    #[error("the table is full, with coordinates up to {largest}")]
    TableFull { largest: Int },
    #[error("the values do not stay close to their trend")]
    LeavesTrend,
    #[error("found no formula or automaton; {0}")]
    NothingFound(Reason),
    #[error("the claim consults a tuple that is no position")]
    ConsultsNonPosition,
    #[error(
        "it has to read as many numbers as a position has coordinates, which is {coordinates} and not {tracks}"
    )]
    HintHasOtherTracks { tracks: usize, coordinates: usize },
    #[error("the proof with it fails at {}", show(position))]
    HintFails { position: Vec<Int> },
    #[error("the claim's formula is wrong at a small position")]
    WrongFormula,
    #[error("found no values for the other positions that make the claim's formula an invariant")]
    NoCompletion,
    #[error("found no invariant that holds at all their values")]
    NoInvariantForAll,
}

impl From<Obstacle> for Stop {
    fn from(obstacle: Obstacle) -> Stop {
        Stop::unsuitable(obstacle)
    }
}
