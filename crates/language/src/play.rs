//! Plays moves: which followers a position has.

use crate::arithmetic::Int;
use crate::error::Result;
use crate::evaluate::{Evaluator, NothingKnown, RangeValues};
use crate::game::{Game, Move};
use crate::tree::{Range, Term};

/// One position, or the parts of a sum.
pub type Follower = Vec<Vec<Int>>;

/// Goes through every way to choose a value in each of some ranges, in the lexicographic order.
pub struct Choices<'a> {
    ranges: &'a [Range],
    /// What is left of each range that has been entered. A later range may depend on the earlier choices.
    left: Vec<RangeValues>,
    started: bool,
}

impl<'a> Choices<'a> {
    pub fn new(ranges: &'a [Range]) -> Choices<'a> {
        Choices {
            ranges,
            left: Vec::new(),
            started: false,
        }
    }

    /// Sets the variables of the ranges to the next choice, and says whether there is one.
    pub fn advance(&mut self, evaluator: &mut Evaluator) -> Result<bool> {
        if self.started && !self.step(evaluator) {
            return Ok(false);
        }
        self.started = true;
        while let Some(range) = self.ranges.get(self.left.len()) {
            self.left
                .push(evaluator.whole_range(range, &mut NothingKnown)?);
            if !self.step(evaluator) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Takes the next value of the last range that has one left, and leaves the ranges after it.
    fn step(&mut self, evaluator: &mut Evaluator) -> bool {
        while let Some(values) = self.left.last_mut() {
            if let Some(value) = values.next() {
                evaluator.set(self.ranges[self.left.len() - 1].var, value);
                return true;
            }
            self.left.pop();
        }
        false
    }
}

/// Goes through the follower of each legal choice of each move. One that several choices give comes several times.
pub struct Followers<'a> {
    game: &'a Game,
    from: &'a [Int],
    later_moves: std::slice::Iter<'a, Move>,
    current: Option<(&'a Move, Choices<'a>)>,
}

impl<'a> Followers<'a> {
    pub fn new(game: &'a Game, from: &'a [Int]) -> Followers<'a> {
        Followers {
            game,
            from,
            later_moves: game.moves.iter(),
            current: None,
        }
    }

    pub fn next(&mut self, evaluator: &mut Evaluator) -> Result<Option<Follower>> {
        self.find_next(evaluator)
            .map_err(|error| error.at(self.from))
    }

    fn find_next(&mut self, evaluator: &mut Evaluator) -> Result<Option<Follower>> {
        loop {
            if let Some((current, choices)) = &mut self.current {
                while choices.advance(evaluator)? {
                    if let Some(follower) = result(evaluator, self.game, current, self.from)? {
                        return Ok(Some(follower));
                    }
                }
            }
            let Some(next) = self.later_moves.next() else {
                return Ok(None);
            };
            evaluator.set_all(&self.game.coordinates, self.from);
            self.current = Some((next, Choices::new(&next.ranges)));
        }
    }
}

/// The follower that a move gives with these choices, if they are legal.
pub fn play(
    evaluator: &mut Evaluator,
    game: &Game,
    played: &Move,
    from: &[Int],
    choices: &[Int],
) -> Result<Option<Follower>> {
    evaluator.set_all(&game.coordinates, from);
    for (range, choice) in played.ranges.iter().zip(choices) {
        if !evaluator.holds(&range.contains(&Term::number(*choice)))? {
            return Ok(None);
        }
        evaluator.set(range.var, *choice);
    }
    if choices.len() != played.ranges.len() {
        return Ok(None);
    }
    result(evaluator, game, played, from)
}

/// The follower, once the coordinates and the choices are set. There is none if the move's condition is false, or a
/// part is no position.
pub fn result(
    evaluator: &mut Evaluator,
    game: &Game,
    played: &Move,
    from: &[Int],
) -> Result<Option<Follower>> {
    if !evaluator.holds(&played.condition)? {
        return Ok(None);
    }
    let mut parts = Vec::with_capacity(played.parts.len());
    for part in &played.parts {
        parts.push(evaluator.tuple(part)?);
    }
    let mut all_are_positions = true;
    for part in &parts {
        all_are_positions &= evaluator.satisfies(&game.coordinates, part, &game.position)?;
    }
    // Testing a part has changed the coordinates.
    evaluator.set_all(&game.coordinates, from);
    Ok(all_are_positions.then_some(parts))
}
