//! A few of the moves from a table's positions, on which to try out a guess.

use super::Table;
use mexcert_positions::Follower;
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;

/// The most fuel that listing the followers of one position may take.
const FUEL_PER_POSITION: u64 = 1_000_000;
/// About so many followers of each position are in a sample.
const FOLLOWERS: usize = 32;

/// A position, and one that a move leads to, alone or as a part of a sum.
pub struct SampleMove {
    pub from: Vec<Int>,
    pub to: Vec<Int>,
}

impl Table {
    /// About so many rows have their moves in a sample.
    pub(crate) const SAMPLED_ROWS: usize = 120;

    /// The followers, or none if they take long to list.
    pub(crate) fn few_followers(
        &mut self,
        at: &[Int],
        fuel: &mut Fuel,
    ) -> Result<Option<Vec<Follower>>, Stop> {
        let has_enough = fuel.left() >= FUEL_PER_POSITION;
        match fuel.share(FUEL_PER_POSITION, |fuel| {
            self.position_values.followers(at, fuel)
        }) {
            Err(Stop::OutOfFuel) if has_enough => Ok(None),
            followers => followers.map(Some),
        }
    }

    /// Some moves from some early rows, and from these other positions. The strides are odd, so that they do not
    /// keep to one parity.
    pub(crate) fn sample_moves(
        &mut self,
        also: &[Vec<Int>],
        fuel: &mut Fuel,
    ) -> Result<Vec<SampleMove>, Stop> {
        let early_rows = self.values().len().min(50 * Table::SAMPLED_ROWS);
        let stride = (early_rows / Table::SAMPLED_ROWS) | 1;
        let rows = self.rows().step_by(stride).take(2 * Table::SAMPLED_ROWS);
        let mut starts: Vec<Vec<Int>> = rows.map(|(at, _)| at.to_vec()).collect();
        starts.extend_from_slice(also);

        let mut moves = Vec::new();
        for from in starts {
            let followers = self.few_followers(&from, fuel)?.unwrap_or_default();
            let stride = (followers.len() / FOLLOWERS) | 1;
            for follower in followers.into_iter().rev().step_by(stride) {
                for to in follower.parts {
                    let from = from.clone();
                    moves.push(SampleMove { from, to });
                }
            }
        }
        Ok(moves)
    }
}
