//! The box of tuples that `table` and `plot` go through.

use crate::error::Error;
use crate::game::Game;
use crate::output;
use crate::selection::Set;
use crate::settings::Timeout;
use crate::values::{given_for, named_values, natural};
use clap::Args;
use mexcert_problem::Problem;
use mexcheck_language::arithmetic::Int;
use std::path::PathBuf;

/// The most tuples that a command goes through.
pub const MAX_TUPLES: u128 = 5_000_000;

#[derive(Args)]
pub struct Window {
    /// The game file
    #[arg(value_name = "FILE.game")]
    pub file: PathBuf,
    /// Each coordinate runs from 0 to N
    #[arg(long, value_name = "N", value_parser = natural)]
    pub up_to: Int,
    #[command(flatten)]
    pub set: Set,
    /// Only these values of a coordinate: y=2, y=0,2,4 or y=0..5; may be repeated
    #[arg(long, value_name = "NAME=VALUES", value_parser = named_values)]
    slice: Vec<(String, Vec<Int>)>,
    #[command(flatten)]
    pub timeout: Timeout,
}

/// The values that one coordinate takes.
#[derive(Clone)]
pub enum Side {
    UpTo(Int),
    Listed(Vec<Int>),
}

impl Side {
    fn len(&self) -> u128 {
        match self {
            Side::UpTo(last) => last.unsigned_abs() + 1,
            Side::Listed(values) => values.len() as u128,
        }
    }

    fn get(&self, index: u128) -> Int {
        match self {
            Side::UpTo(_) => index as Int,
            Side::Listed(values) => values[index as usize],
        }
    }
}

impl Window {
    /// For each coordinate of the game.
    pub fn sides(&self, game: &Game, rules: &Problem) -> Result<Vec<Side>, Error> {
        let names = rules.coordinate_names();
        if let Some((name, _)) = self
            .slice
            .iter()
            .find(|(name, _)| !names.contains(&name.as_str()))
        {
            let (path, names) = (output::path(&game.path), names.join(", "));
            return Err(Error::new(format!(
                "--slice: {path} has no coordinate `{name}`; a position is ({names})"
            )));
        }
        let side = |name: &&str| {
            let values = given_for(name, &self.slice);
            if values.is_empty() {
                Side::UpTo(self.up_to)
            } else {
                Side::Listed(values)
            }
        };
        Ok(names.iter().map(side).collect())
    }
}

/// The number of tuples, as far as it can be counted.
pub fn size(sides: &[Side]) -> u128 {
    sides.iter().map(Side::len).fold(1, u128::saturating_mul)
}

/// In lexicographic order.
pub fn tuples(sides: &[Side]) -> impl Iterator<Item = Vec<Int>> {
    (0..size(sides)).map(move |mut index| {
        let mut tuple = vec![0; sides.len()];
        for (coordinate, side) in tuple.iter_mut().zip(sides).rev() {
            (*coordinate, index) = (side.get(index % side.len()), index / side.len());
        }
        tuple
    })
}
