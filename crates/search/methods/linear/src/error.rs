//! Why this method gives up.

use mexcert_problem::Stop;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tuple::show;

#[derive(Debug, thiserror::Error)]
pub enum Obstacle {
    #[error("the rules or the formula are not linear")]
    NotLinear,
    #[error("the rules or the formula have an `exists` and an `all` within one another")]
    Alternation,
    #[error("the cases of an `if`, a `min` or a `max` are nested too deep")]
    TooDeep,
    #[error("the numbers have grown too large")]
    TooLarge,
    #[error(
        "the formula is no invariant: obligation `{obligation}` fails at {}",
        show(position)
    )]
    NoInvariant {
        obligation: String,
        position: Vec<Int>,
    },
    #[error("no formula of a few comparisons and residues was found to be an invariant")]
    NoFit,
    #[error("the derivation would be too long for a certificate")]
    TooLong,
}

impl From<Obstacle> for Stop {
    fn from(obstacle: Obstacle) -> Stop {
        Stop::unsuitable(obstacle)
    }
}
