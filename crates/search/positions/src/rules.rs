//! The compiled moves, and a cursor that lists the followers of a position and can be put aside at any one of them.

use crate::code::{
    Choice, Compiler, ConditionCode, Env, Failure, OPERATION, RangeCode, TermCode, Variables, set,
};
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::game::{Game, Move};
use mexcheck_language::tree::{Range, Term, Values, Var};
use mexcheck_language::walk::Walk;

/// The fuel for looking a follower up, beyond that for computing it.
const LOOK_UP: u64 = 25;

/// The rules of a game at given parameter values.
pub struct Rules {
    pub misere: bool,
    coordinates: Vec<Var>,
    position: ConditionCode,
    position_fuel: u64,
    moves: Vec<MoveCode>,
    variables: Variables,
    /// The follower that a cursor was last moved to: the coordinates of one part after another.
    pub follower: Vec<Int>,
}

struct MoveCode {
    /// The terms of one part after another.
    result: Vec<TermCode>,
    part_count: usize,
    ranges: Vec<RangeCode>,
    condition: ConditionCode,
    fuel_per_choice: u64,
    /// The coordinates that only say where a line ends. If there are none, the move has no lines.
    line_ends: Vec<usize>,
}

/// A place in the list of a position's followers.
pub struct Cursor {
    pub at: Vec<Int>,
    /// The move, counted from 0.
    pub move_index: usize,
    /// There are none until the move is begun.
    choices: Option<Vec<Choice>>,
}

/// The followers that one move gives to all positions that differ only in where its range ends. Each such position has
/// a first part of the line as its followers, so what is learnt about the line serves them all.
pub struct Line {
    /// Any of those positions, with 0 for the coordinates in which they differ.
    pub base: Vec<Int>,
    pub length: Int,
}

impl Cursor {
    pub fn new(at: &[Int]) -> Cursor {
        Cursor {
            at: at.to_vec(),
            move_index: 0,
            choices: None,
        }
    }

    pub fn is_begun(&self) -> bool {
        self.choices.is_some()
    }

    pub fn choices(&self) -> Vec<Int> {
        let choices = self.choices.iter().flatten();
        choices.map(|choice| choice.value).collect()
    }

    pub fn next_move(&mut self) {
        self.move_index += 1;
        self.choices = None;
    }

    /// How many choices come before the cursor's on a line of this length.
    pub fn place(&self, length: Int) -> Int {
        match self.choices.as_deref() {
            Some([choice, ..]) => length - 1 - choice.last.saturating_sub(choice.value),
            _ => length,
        }
    }
}

impl MoveCode {
    fn new(game: &Game, game_move: &Move, compiler: &Compiler) -> MoveCode {
        let result = game_move.parts.concat();
        let part_count = game_move.parts.len();
        let size = result.iter().map(Term::size).sum::<u64>()
            + game_move.condition.size()
            + part_count as u64 * game.position.size();
        MoveCode {
            result: compiler.terms(&result),
            part_count,
            ranges: compiler.ranges(&game_move.ranges),
            condition: compiler.condition(&game_move.condition),
            fuel_per_choice: LOOK_UP + OPERATION * size,
            line_ends: line_ends(game, game_move),
        }
    }

    /// Moves on to the next way to make the choices, or to the first. Says whether there is one.
    fn advance(
        &self,
        choices: &mut Vec<Choice>,
        is_first: bool,
        env: &mut Env,
    ) -> Result<bool, Failure> {
        let mut enters_next_range = is_first;
        loop {
            env.fuel.burn(OPERATION)?;
            let next = if enters_next_range {
                let Some(range) = self.ranges.get(choices.len()) else {
                    return Ok(true);
                };
                range.first(env)?
            } else {
                let Some(choice) = choices.pop() else {
                    return Ok(false);
                };
                self.ranges[choices.len()].after(choice, env)?
            };
            enters_next_range = next.is_some();
            if let Some(next) = next {
                env.values[self.ranges[choices.len()].var] = next.value;
                choices.push(next);
            }
        }
    }
}

/// For a move with one range, the coordinates that nothing mentions but the upper end of that range.
fn line_ends(game: &Game, game_move: &Move) -> Vec<usize> {
    let [
        Range {
            values: Values::Between(low, _),
            ..
        },
    ] = &game_move.ranges[..]
    else {
        return Vec::new();
    };
    let mut ends = Vec::new();
    for (index, var) in game.coordinates.iter().enumerate() {
        let mut terms = game_move.parts.iter().flatten().chain([low]);
        if !terms.any(|term| term.mentions(&[*var])) && !game_move.condition.mentions(&[*var]) {
            ends.push(index);
        }
    }
    ends
}

/// The parts of a follower. A game may have no coordinate, so their number does not follow from its length.
#[inline]
fn parts(follower: &[Int], count: usize, dimension: usize) -> impl Iterator<Item = &[Int]> {
    (0..count).map(move |index| &follower[index * dimension..][..dimension])
}

impl Rules {
    pub fn new(game: &Game, compiler: &Compiler, variables: Variables) -> Rules {
        let compile = |game_move| MoveCode::new(game, game_move, compiler);
        Rules {
            misere: game.misere,
            coordinates: game.coordinates.clone(),
            position: compiler.condition(&game.position),
            position_fuel: OPERATION * game.position.size(),
            moves: game.moves.iter().map(compile).collect(),
            variables,
            follower: Vec::new(),
        }
    }

    pub fn dimension(&self) -> usize {
        self.coordinates.len()
    }

    pub fn is_done(&self, cursor: &Cursor) -> bool {
        cursor.move_index == self.moves.len()
    }

    /// Whether the cursor's move leads to a sum.
    #[inline]
    pub fn leads_to_sum(&self, cursor: &Cursor) -> bool {
        self.moves[cursor.move_index].part_count > 1
    }

    /// The parts of the follower that the cursor was just moved to.
    #[inline]
    pub fn parts(&self, cursor: &Cursor) -> impl Iterator<Item = &[Int]> + use<'_> {
        let count = self.moves[cursor.move_index].part_count;
        parts(&self.follower, count, self.dimension())
    }

    pub fn is_position(&mut self, at: &[Int], fuel: &mut Fuel) -> Result<bool, Stop> {
        fuel.burn(self.position_fuel)?;
        if at.len() != self.coordinates.len() {
            return Ok(false);
        }
        let mut env = self.variables.env(fuel);
        env.satisfies(&self.coordinates, at, &self.position)
    }

    /// The line of the cursor's move, if it has one that is not empty.
    pub fn line(&mut self, cursor: &Cursor, fuel: &mut Fuel) -> Result<Option<Line>, Stop> {
        let ends = &self.moves[cursor.move_index].line_ends;
        if ends.is_empty() {
            return Ok(None);
        }
        fuel.burn(3 * LOOK_UP)?;
        let mut base = cursor.at.clone();
        for index in ends {
            base[*index] = 0;
        }
        let Some(first) = self.first_choice(cursor, fuel)? else {
            return Ok(None);
        };
        let length = first.last.saturating_sub(first.value).saturating_add(1);
        Ok(Some(Line { base, length }))
    }

    /// Begins a move that has a line, as if so many of its choices had been visited. That is at least one.
    pub fn skip(&mut self, cursor: &mut Cursor, count: Int, fuel: &mut Fuel) -> Result<(), Stop> {
        if let Some(mut choice) = self.first_choice(cursor, fuel)? {
            choice.value += count - 1;
            cursor.choices = Some(vec![choice]);
        }
        Ok(())
    }

    fn first_choice(&mut self, cursor: &Cursor, fuel: &mut Fuel) -> Result<Option<Choice>, Stop> {
        let env = &mut self.variables.env(fuel);
        set(env.values, &self.coordinates, &cursor.at);
        let first = self.moves[cursor.move_index].ranges[0].first(env);
        first.map_err(|failure| failure.at(&cursor.at))
    }

    /// Moves the cursor to the next follower that its move gives, and says whether there is one.
    pub fn next(&mut self, cursor: &mut Cursor, fuel: &mut Fuel) -> Result<bool, Stop> {
        let code = &self.moves[cursor.move_index];
        let env = &mut self.variables.env(fuel);
        let mut is_first = !cursor.is_begun();
        let choices = cursor.choices.get_or_insert_default();
        for (range, choice) in code.ranges.iter().zip(choices.iter()) {
            env.values[range.var] = choice.value;
        }
        let here = |failure: Failure| failure.at(&cursor.at);
        loop {
            set(env.values, &self.coordinates, &cursor.at);
            if !code.advance(choices, is_first, env).map_err(here)? {
                return Ok(false);
            }
            is_first = false;
            env.fuel.burn(code.fuel_per_choice)?;
            if !code.condition.holds(env).map_err(here)? {
                continue;
            }
            self.follower.clear();
            for term in &code.result {
                self.follower.push(term.value(env).map_err(here)?);
            }
            let mut is_legal = true;
            for part in parts(&self.follower, code.part_count, self.coordinates.len()) {
                is_legal &= env.satisfies(&self.coordinates, part, &self.position)?;
            }
            if is_legal {
                return Ok(true);
            }
        }
    }

    /// Moves the cursor to the next follower by any move.
    pub fn next_of_any(&mut self, cursor: &mut Cursor, fuel: &mut Fuel) -> Result<bool, Stop> {
        while !self.is_done(cursor) {
            if self.next(cursor, fuel)? {
                return Ok(true);
            }
            cursor.next_move();
        }
        Ok(false)
    }
}
