//! Why lemmas do not settle a claim, however much fuel they get.

use mexcert_problem::Stop;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tuple::show;

#[derive(Debug, thiserror::Error)]
pub enum Obstacle {
    #[error("found no formula and no automaton for `{name}` that could be proved")]
    NoFit { name: String },
    #[error("found no automaton for the multiples of sqrt({radicand}) that could be proved")]
    NoFitForRoot { radicand: u32 },
    #[error("the numeration for sqrt({radicand}) has too many digits")]
    RootNeedsLargeDigits { radicand: u32 },
    #[error("no numeration suits both sqrt({first}) and sqrt({other})")]
    UnrelatedRoots { first: u32, other: u32 },
    #[error(
        "at small arguments `{name}` has no value, or needs one at a negative number, which no lemma gives"
    )]
    NoValue { name: String },
    #[error("found no measure that the calls of `{name}` lower")]
    NoMeasure { name: String },
    #[error("`{name}` leads to numbers too large to learn from")]
    TooLarge { name: String },
    #[error("the claim needs a value that no lemma gives{}", place(position))]
    NotReached { position: Vec<Int> },
    #[error("no numeration suits the claim")]
    NoNumeration,
}

impl Obstacle {
    /// Whether another numeration would meet it just the same.
    pub fn is_in_every_numeration(&self) -> bool {
        matches!(
            self,
            Obstacle::NoValue { .. } | Obstacle::NoMeasure { .. } | Obstacle::NotReached { .. }
        )
    }
}

/// A claim about named positions has no place to name.
fn place(position: &[Int]) -> String {
    if position.is_empty() {
        return String::new();
    }
    format!(", at {}", show(position))
}

impl From<Obstacle> for Stop {
    fn from(obstacle: Obstacle) -> Stop {
        Stop::unsuitable(obstacle)
    }
}
