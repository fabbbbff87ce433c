//! Works out the value that a position must have, by the listed values of the parts of its followers.

use super::values::Values;
use crate::context::Context;
use crate::evidence::large_table::{Indices, Run, TupleSet};
use crate::evidence::progression::{Progression, first_tuple};
use crate::obligation::Blocks;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::error::Result;
use mexcheck_language::evaluate::{Evaluator, NothingKnown};
use mexcheck_language::tree::Condition;
use std::num::NonZeroU32;

/// The followers of the current position, move by move.
pub struct Followers(pub Vec<FollowersByMove>);

pub struct FollowersByMove {
    /// Each of its tuples is the parts of one follower, end to end.
    pub set: TupleSet,
    parts: usize,
}

/// The least natural number that no follower has as its value, or a part of a follower that stands in the way.
pub enum Mex {
    Value(usize),
    NoValue(Vec<Int>),
    NotLower(Vec<Int>),
}

pub struct MexFinder<'a> {
    weights: &'a [i64],
    /// How many positions it has been asked about.
    turn: u64,
    /// For each value, the last turn in which a follower had it. This saves clearing the list for each position.
    last_turn: Vec<u64>,
    /// For each part, its cells on the current run.
    cells: Vec<Indices>,
}

impl Followers {
    pub fn new(context: &Context, stride: NonZeroU32) -> crate::error::Result<Followers> {
        let game = &context.statement.game;
        let blocks = Blocks::new(context);
        let mut moves = Vec::new();
        for game_move in &game.moves {
            let mut before = vec![game_move.condition.clone()];
            let mut after = Vec::new();
            for part in &game_move.parts {
                after.push(blocks.at(&game.position, part)?);
                // The test of a part has to be defined even where another part is no position.
                if game_move.parts.len() > 1 && game.position.as_truth().is_none() {
                    let test = blocks.is_position(part)?;
                    before.push(Condition::or([test, Condition::truth(true)]));
                }
            }
            let set = TupleSet {
                ranges: game_move.ranges.clone(),
                stride,
                before: Condition::and(before),
                tuple: game_move.parts.concat(),
                after: Condition::and(after),
            };
            let parts = game_move.parts.len();
            moves.push(FollowersByMove { set, parts });
        }
        Ok(Followers(moves))
    }

    pub fn has_recursion(&self) -> bool {
        self.0.iter().any(|by_move| by_move.set.has_recursion())
    }
}

impl<'a> MexFinder<'a> {
    pub fn new(weights: &'a [i64]) -> MexFinder<'a> {
        MexFinder {
            weights,
            turn: 0,
            last_turn: Vec::new(),
            cells: Vec::new(),
        }
    }

    /// The position is in the box, and the evaluator's coordinates are set to it.
    pub fn mex(
        &mut self,
        at: &[Int],
        followers: &Followers,
        values: &Values,
        evaluator: &mut Evaluator,
    ) -> Result<Mex> {
        self.turn += 1;
        let rank = self.rank(at.iter().copied());
        for by_move in &followers.0 {
            let mut runs = by_move.set.runs();
            while let Some(run) = runs.next(evaluator, &mut NothingKnown)? {
                let noted = self.note_run(run, by_move.parts, rank, values);
                let reads = run.length.points() as u64 * by_move.parts as u64;
                evaluator.budget().spend(reads)?;
                if let Err(obstacle) = noted {
                    return Ok(obstacle);
                }
            }
        }
        let seen = self.last_turn.iter().take_while(|last| **last == self.turn);
        Ok(Mex::Value(seen.count()))
    }

    /// Shortens the run to where its parts are in the box, and notes the values of its followers.
    fn note_run(
        &mut self,
        run: &mut Run,
        parts: usize,
        rank: Int,
        values: &Values,
    ) -> std::result::Result<(), Mex> {
        let dimension = self.weights.len();
        self.cells.clear();
        for index in 0..parts {
            let part = &run.tuple[index * dimension..][..dimension];
            let Some(cells) = values.tuple_box.indices(part, &mut run.length) else {
                return Err(Mex::NoValue(first_tuple(part)));
            };
            self.has_lower_rank(part, run.length.points(), rank)?;
            self.cells.push(cells);
        }

        for point in 0..run.length.points() as usize {
            // The Grundy value of a sum is the xor of those of its parts.
            let mut sum = 0;
            for cells in &self.cells {
                let cell = cells.at(point);
                let Some(value) = values.at(cell) else {
                    return Err(Mex::NoValue(values.tuple_box.tuple_at(cell)));
                };
                sum ^= value;
            }
            let sum = usize::from(sum);
            if self.last_turn.len() <= sum {
                self.last_turn.resize(sum + 1, 0);
            }
            self.last_turn[sum] = self.turn;
        }
        Ok(())
    }

    /// Rule `rank`: positions on a cycle could have values that fit one another. Along a run the rank is linear, so it
    /// is greatest at one of the ends.
    fn has_lower_rank(
        &self,
        part: &[Progression],
        points: Int,
        rank: Int,
    ) -> std::result::Result<(), Mex> {
        for end in [0, points - 1] {
            let tuple = part.iter().map(|x| x.first + x.step * end);
            if self.rank(tuple.clone()) >= rank {
                return Err(Mex::NotLower(tuple.collect()));
            }
        }
        Ok(())
    }

    /// In the box, a coordinate has 32 bits, so the rank fits.
    fn rank(&self, tuple: impl Iterator<Item = Int>) -> Int {
        let terms = tuple.zip(self.weights);
        terms
            .map(|(x, weight)| Int::from(x as i64) * Int::from(*weight))
            .sum()
    }
}
