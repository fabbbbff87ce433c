//! Numerals of equal length are written one under another, each on a *track*.

use mexcheck_language::tree::Var;
use serde::{Deserialize, Serialize};

/// What a track holds. A round reads the tracks in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Track {
    /// A free variable, which is a natural number.
    Free(Var),
    /// The variable of the `exists` inside so many others, less the lower end of its range.
    Bound(usize),
    /// An integer that its definition makes a function of the variables.
    Term(usize),
}

impl Track {
    /// A variable's track is never negative. A term's may be.
    pub fn is_variable(self) -> bool {
        match self {
            Track::Free(_) | Track::Bound(_) => true,
            Track::Term(_) => false,
        }
    }

    /// How many digits can stand for its sign: 0 alone, or 0 and 1.
    pub fn signs(self) -> u32 {
        if self.is_variable() { 1 } else { 2 }
    }
}
