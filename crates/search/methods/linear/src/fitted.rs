//! Guesses a formula for P that is linear piece by piece, with residues, for a claim that gives none.
//!
//! | module | job |
//! |---|---|
//! | this one | The outcomes of small positions, in samples of growing size. |
//! | `features` | The comparisons and residues that the formula may ask about. |
//! | `tree` | A tree of those that tells the P-positions of a sample from the others. |

mod features;
mod tree;

use crate::error::Obstacle;
use crate::{images, sorted};
use mexcert_positions::PositionValues;
use mexcert_problem::{Fuel, Problem, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tree::{Condition, Term};

/// A formula is fitted once the sample has so many tuples, in turn.
const SAMPLE_SIZES: [usize; 3] = [4000, 20_000, 60_000];
/// With more coordinates, no such sample gets far enough from the origin to show the pieces.
pub const MAX_COORDINATES: usize = 6;
const FUEL_PER_TUPLE: u64 = 100;

pub struct Fitter<'a> {
    problem: &'a Problem,
    params: Vec<Int>,
    values: PositionValues,
    /// Whether every permutation of the coordinates leaves the rules alone. If so, only sorted tuples are sampled.
    is_symmetric: Option<bool>,
    /// The tuples up to their largest coordinate, which is below `limit`.
    tuples: Vec<Vec<Int>>,
    limit: Int,
    /// So many of them have been looked at.
    done: usize,
    sample: Sample,
    fitted: usize,
}

#[derive(Default)]
struct Sample {
    positions: Vec<Vec<Int>>,
    is_p: Vec<bool>,
}

impl<'a> Fitter<'a> {
    pub fn new(problem: &'a Problem, params: &[Int]) -> Fitter<'a> {
        Fitter {
            problem,
            params: params.to_vec(),
            values: PositionValues::new(&problem.statement, params),
            is_symmetric: None,
            tuples: Vec::new(),
            limit: 0,
            done: 0,
            sample: Sample::default(),
            fitted: 0,
        }
    }

    /// The formula that fits the next larger sample which has one.
    pub fn next_formula(&mut self, fuel: &mut Fuel) -> Result<Condition, Stop> {
        let is_symmetric = match self.is_symmetric {
            Some(known) => known,
            None => images::takes_any_order(self.problem, &self.params, fuel)?,
        };
        self.is_symmetric = Some(is_symmetric);
        let coordinates = Term::vars(&self.problem.statement.game.coordinates);
        while let Some(&size) = SAMPLE_SIZES.get(self.fitted) {
            while self.tuples.len() < size {
                self.add_tuples(coordinates.len(), is_symmetric);
            }
            self.solve_tuples(fuel)?;
            let features = features::worth_asking(&self.sample, coordinates.len(), fuel)?;
            let tree = tree::fit(&self.sample, &features, fuel)?;
            self.fitted += 1;
            if let Some(tree) = tree {
                return Ok(tree.condition(&features, &|factors| match is_symmetric {
                    true => sorted::weighted_sum(factors, &coordinates),
                    false => features::weighted_sum(factors, &coordinates),
                }));
            }
        }
        Err(Obstacle::NoFit.into())
    }

    /// Adds those whose largest coordinate is the limit, and raises that.
    fn add_tuples(&mut self, length: usize, only_sorted: bool) {
        let mut tuples: Vec<Vec<Int>> = vec![Vec::new()];
        for _ in 0..length {
            let mut longer = Vec::new();
            for start in &tuples {
                let least = start.last().filter(|_| only_sorted).map_or(0, |last| *last);
                longer.extend((least..=self.limit).map(|next| [&start[..], &[next]].concat()));
            }
            tuples = longer;
        }
        tuples.retain(|tuple| tuple.contains(&self.limit));
        self.tuples.extend(tuples);
        self.limit += 1;
    }

    fn solve_tuples(&mut self, fuel: &mut Fuel) -> Result<(), Stop> {
        while let Some(tuple) = self.tuples.get(self.done) {
            fuel.burn(FUEL_PER_TUPLE)?;
            let is_position = self.values.is_position(tuple, fuel);
            if is_position.map_err(without_blame)? {
                let is_p = self.values.is_p(tuple, fuel).map_err(without_blame)?;
                self.sample.positions.push(tuple.clone());
                self.sample.is_p.push(is_p);
            }
            self.done += 1;
        }
        Ok(())
    }
}

/// The claim may not cover a position at which the rules go wrong, so that is no error in the game file.
fn without_blame(stop: Stop) -> Stop {
    match stop {
        Stop::Game(error) => Stop::unsuitable(error),
        other => other,
    }
}
