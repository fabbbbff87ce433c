//! The entries of a table, as a certificate gives them.

use crate::json::{Number, objects};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    P(PPosition),
    N(Row),
    /// A position with no follower, which is N in misere play.
    Terminal(Vec<Number>),
    /// A position and its Grundy value.
    Grundy(Vec<Number>, u32),
}

/// A P-position and a row for each follower. A follower that is already known to be N needs none.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct PPosition {
    pub at: Vec<Number>,
    pub followers: Vec<Row>,
}

/// An N-position, its reply, and the witness that the reply is legal: a move and its choices.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Row {
    pub at: Vec<Number>,
    pub reply: Vec<Number>,
    /// Moves are counted from 1.
    #[serde(rename = "move")]
    pub move_number: usize,
    pub choices: Vec<Number>,
}

objects!(PPosition, Row);
