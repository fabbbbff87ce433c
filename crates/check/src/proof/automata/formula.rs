//! Formulas over tracks. Each is a numbered node, or the negation of one.

use super::primitive::Primitive;
use super::track::Track;
use serde::{Deserialize, Serialize};
use std::{fmt, ops};

/// A node or its negation, which is `!formula`. A certificate writes node n as n, and its negation as -1 - n.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Formula(i64);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    False,
    /// The primitive holds of these tracks.
    Atom(Primitive, Vec<Track>),
    /// The automaton of the given predicate with this number accepts these tracks.
    Given(usize, Vec<Track>),
    /// The automaton of the step with this number accepts its tracks.
    Step(usize),
    And(Formula, Formula),
    Iff(Formula, Formula),
    /// Some natural number on the witness's track makes the body true.
    Exists {
        witness: Track,
        body: Formula,
    },
}

impl Formula {
    pub const FALSE: Formula = Formula(0);
    pub const TRUE: Formula = Formula(-1);

    pub(super) fn of_node(number: usize) -> Formula {
        Formula(number as i64)
    }

    pub(super) fn node_number(self) -> usize {
        self.unnegated().0 as usize
    }

    pub fn is_negated(self) -> bool {
        self.0 < 0
    }

    /// Of this formula and its negation, the one that is a node.
    pub fn unnegated(self) -> Formula {
        if self.is_negated() { !self } else { self }
    }
}

impl ops::Not for Formula {
    type Output = Formula;

    fn not(self) -> Formula {
        Formula(-1 - self.0)
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0)
    }
}
