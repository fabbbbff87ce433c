//! The compiled rules, and a cursor that lists the followers of a position and can be put aside at any one of them.

use super::code::{Choices, Code, Env, OPERATION, in_game};
use crate::expr::mentions;
use crate::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck::language::{Domain, Expr, Game, Move, Var};

/// The fuel for looking a follower up, beyond that for computing it.
const LOOKUP: u64 = 25;

pub struct Rules {
    pub misere: bool,
    coordinates: Vec<Var>,
    position: Code,
    position_cost: u64,
    moves: Vec<Rule>,
    values: Vec<Int>,
    /// The follower that the cursor is at: the coordinates of one part after another.
    pub follower: Vec<Int>,
}

struct Rule {
    parts: Vec<Code>,
    ranges: Vec<Choices>,
    condition: Code,
    cost: u64,
    /// If the move has lines: the coordinates that only say where a line ends.
    ends: Option<Vec<usize>>,
}

/// A place in the list of a position's followers.
pub struct Cursor {
    pub at: Vec<Int>,
    /// The move, counted from 0.
    pub rule: usize,
    /// The current and the greatest value of each choice. It is `None` until the move is begun.
    choices: Option<Vec<(Int, Int)>>,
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
            rule: 0,
            choices: None,
        }
    }

    pub fn is_begun(&self) -> bool {
        self.choices.is_some()
    }

    pub fn choices(&self) -> Vec<Int> {
        self.choices
            .iter()
            .flatten()
            .map(|choice| choice.0)
            .collect()
    }

    pub fn next_move(&mut self) {
        (self.rule, self.choices) = (self.rule + 1, None);
    }
}

impl Rule {
    fn new(game: &Game, rule: &Move, params: &[(Var, Int)]) -> Rule {
        let terms = || rule.parts.iter().flatten().chain([&rule.condition]);
        let ends = match &rule.ranges[..] {
            [range] if range.domain == Domain::Between => {
                let is_used = |var| {
                    terms()
                        .chain(&range.terms[..1])
                        .any(|term| mentions(term, var))
                };
                (0..game.coordinates.len())
                    .filter(|index| !is_used(game.coordinates[*index]))
                    .collect()
            }
            _ => vec![],
        };
        let size =
            terms().map(Expr::size).sum::<u64>() + rule.parts.len() as u64 * game.position.size();
        Rule {
            parts: rule
                .parts
                .iter()
                .flatten()
                .map(|term| Code::new(term, params))
                .collect(),
            ranges: rule
                .ranges
                .iter()
                .map(|range| Choices::new(range, params))
                .collect(),
            condition: Code::new(&rule.condition, params),
            cost: LOOKUP + OPERATION * size,
            ends: (!ends.is_empty()).then_some(ends),
        }
    }

    /// Moves on to the next way to make the choices, or to the first if none is made yet. Says whether there is one.
    fn advance(
        &self,
        choices: &mut Vec<(Int, Int)>,
        mut deeper: bool,
        env: &mut Env,
    ) -> Result<bool, Stop> {
        loop {
            env.fuel.burn(OPERATION)?;
            let next = if deeper {
                let Some(range) = self.ranges.get(choices.len()) else {
                    return Ok(true);
                };
                range.first(env)?
            } else {
                let Some((choice, last)) = choices.pop() else {
                    return Ok(false);
                };
                self.ranges[choices.len()]
                    .after(choice, last, env)?
                    .map(|choice| (choice, last))
            };
            deeper = next.is_some();
            if let Some(next) = next {
                env.values[self.ranges[choices.len()].var] = next.0;
                choices.push(next);
            }
        }
    }
}

impl Rules {
    pub fn new(game: &Game, params: &[(Var, Int)], variables: usize) -> Rules {
        Rules {
            misere: game.misere,
            coordinates: game.coordinates.clone(),
            position: Code::new(&game.position, params),
            position_cost: OPERATION * game.position.size(),
            moves: game
                .moves
                .iter()
                .map(|rule| Rule::new(game, rule, params))
                .collect(),
            values: vec![0; variables],
            follower: Vec::new(),
        }
    }

    pub fn dimension(&self) -> usize {
        self.coordinates.len()
    }

    pub fn is_done(&self, cursor: &Cursor) -> bool {
        cursor.rule == self.moves.len()
    }

    pub fn is_position(&mut self, at: &[Int], fuel: &mut Fuel) -> Result<bool, Stop> {
        fuel.burn(self.position_cost)?;
        let env = &mut Env {
            values: &mut self.values,
            fuel,
            consult: None,
        };
        Ok(at.len() == self.coordinates.len()
            && satisfies(&self.coordinates, at, &self.position, env)?)
    }

    /// The line of the cursor's move, if it has one that is not empty.
    pub fn line(&mut self, cursor: &Cursor, fuel: &mut Fuel) -> Result<Option<Line>, Stop> {
        let Some(ends) = &self.moves[cursor.rule].ends else {
            return Ok(None);
        };
        fuel.burn(3 * LOOKUP)?;
        let mut base = cursor.at.clone();
        ends.iter().for_each(|index| base[*index] = 0);
        Ok(self.range(cursor, fuel)?.map(|(low, high)| Line {
            base,
            length: high.saturating_sub(low).saturating_add(1),
        }))
    }

    /// Begins a move that has a line, as if so many of its choices had been visited. That is at least one.
    pub fn skip(&mut self, cursor: &mut Cursor, count: Int, fuel: &mut Fuel) -> Result<(), Stop> {
        cursor.choices = self
            .range(cursor, fuel)?
            .map(|(low, high)| vec![(low + (count - 1), high)]);
        Ok(())
    }

    /// How many choices on its line come before the cursor's.
    pub fn place(&self, cursor: &Cursor, length: Int) -> Int {
        cursor
            .choices
            .iter()
            .flatten()
            .next()
            .map_or(length, |(choice, last)| {
                length - 1 - last.saturating_sub(*choice)
            })
    }

    fn range(&mut self, cursor: &Cursor, fuel: &mut Fuel) -> Result<Option<(Int, Int)>, Stop> {
        set(&mut self.values, &self.coordinates, &cursor.at);
        let range = self.moves[cursor.rule].ranges[0].first(&mut Env {
            values: &mut self.values,
            fuel,
            consult: None,
        });
        range.map_err(|stop| in_game(stop, |error| error.at(&cursor.at)))
    }

    /// Moves the cursor to the next follower that its move gives, and says whether there is one.
    pub fn next(&mut self, cursor: &mut Cursor, fuel: &mut Fuel) -> Result<bool, Stop> {
        let rule = &self.moves[cursor.rule];
        let env = &mut Env {
            values: &mut self.values,
            fuel,
            consult: None,
        };
        let mut is_first = !cursor.is_begun();
        let choices = cursor.choices.get_or_insert_default();
        rule.ranges
            .iter()
            .zip(choices.iter())
            .for_each(|(range, choice)| env.values[range.var] = choice.0);
        let here = |stop| in_game(stop, |error| error.at(&cursor.at));
        loop {
            set(env.values, &self.coordinates, &cursor.at);
            if !rule
                .advance(choices, std::mem::take(&mut is_first), env)
                .map_err(here)?
            {
                return Ok(false);
            }
            env.fuel.burn(rule.cost)?;
            if rule.condition.value(env).map_err(here)? == 0 {
                continue;
            }
            self.follower.clear();
            for term in &rule.parts {
                self.follower.push(term.value(env).map_err(here)?);
            }
            let mut is_legal = true;
            for part in self.follower.chunks(self.coordinates.len()) {
                is_legal &= satisfies(&self.coordinates, part, &self.position, env)?;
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

pub fn set(values: &mut [Int], vars: &[Var], tuple: &[Int]) {
    vars.iter()
        .zip(tuple)
        .for_each(|(var, value)| values[*var] = *value);
}

/// Whether the tuple is of natural numbers that satisfy the condition.
pub fn satisfies(
    vars: &[Var],
    tuple: &[Int],
    condition: &Code,
    env: &mut Env,
) -> Result<bool, Stop> {
    set(env.values, vars, tuple);
    let is_natural = tuple.iter().all(|value| *value >= 0);
    Ok(is_natural
        && condition
            .value(env)
            .map_err(|stop| in_game(stop, |error| error.at(tuple)))?
            == 1)
}
