//! What the entries of a table have established so far.

use mexcheck_language::arithmetic::Int;
use mexcheck_language::error::{ConsultError, Result};
use mexcheck_language::evaluate::Oracle;
use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    P,
    N,
}

impl Outcome {
    fn of_value(grundy: u32) -> Outcome {
        if grundy == 0 { Outcome::P } else { Outcome::N }
    }
}

#[derive(Default)]
pub(super) struct Known {
    outcomes: HashMap<Vec<Int>, Outcome>,
    values: HashMap<Vec<Int>, u32>,
}

impl Known {
    pub fn insert_outcome(&mut self, position: Vec<Int>, outcome: Outcome) {
        self.outcomes.insert(position, outcome);
    }

    pub fn insert_value(&mut self, position: Vec<Int>, grundy: u32) {
        self.outcomes
            .insert(position.clone(), Outcome::of_value(grundy));
        self.values.insert(position, grundy);
    }

    /// The Grundy value of a sum is the xor of those of its parts.
    pub fn value(&self, follower: &[Vec<Int>]) -> Option<u32> {
        let mut sum = 0;
        for part in follower {
            sum ^= self.values.get(part)?;
        }
        Some(sum)
    }

    /// The outcome of a sum does not follow from the outcomes of its parts, so it needs their Grundy values.
    pub fn outcome(&self, follower: &[Vec<Int>]) -> Option<Outcome> {
        match follower {
            [position] => self.outcomes.get(position).copied(),
            _ => self.value(follower).map(Outcome::of_value),
        }
    }
}

/// Rule `consult`: the claim gets only those values that an entry has established.
impl Oracle for Known {
    fn is_p(&mut self, at: &[Int]) -> Result<bool> {
        match self.outcomes.get(at) {
            Some(outcome) => Ok(*outcome == Outcome::P),
            None => Err(ConsultError::LeftOut(at.to_vec()).into()),
        }
    }

    fn grundy(&mut self, at: &[Int]) -> Result<Int> {
        match self.values.get(at) {
            Some(value) => Ok(Int::from(*value)),
            None => Err(ConsultError::LeftOut(at.to_vec()).into()),
        }
    }
}
