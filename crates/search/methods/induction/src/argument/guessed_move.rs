//! Guesses a move for a `fails` claim, by drawing lines from a move that refutes the body at one sample of parameter
//! values to a move that does at the next.

use super::by_move::{self, GeneralMove, MAX_LEFT_OUT, evaluate};
use super::line::{self, Observation};
use super::tuples::small_tuples;
use crate::setting::Parameters;
use mexcert_positions::PositionValues;
use mexcert_problem::{Fuel, Problem, Stop};
use mexcheck::evidence::move_argument::PlayedMove;
use mexcheck::obligation::ObligationKind;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tree::{Condition, Term};

/// So many moves are taken at the first of two samples, and so many at the second.
const MOVES_AT_FIRST: usize = 24;
const MOVES_AT_SECOND: usize = 200;

/// A move between two positions that the body needs to be P.
struct RefutingMove {
    move_number: usize,
    /// The start, the end and the choices, one after the other.
    entries: Vec<Int>,
}

struct Guesser<'g> {
    problem: &'g Problem,
    parameters: Parameters,
    samples: &'g [Vec<Int>],
    /// The claim covers the current position, and needs it to be P.
    can_be_an_end: Condition,
}

pub fn find(
    problem: &Problem,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Option<GeneralMove>, Stop> {
    let Some(can_be_an_end) = can_be_an_end(problem)? else {
        return Ok(None);
    };
    let guesser = Guesser {
        problem,
        parameters: Parameters::of(problem),
        samples,
        can_be_an_end,
    };
    for pair in samples.windows(2).take(MAX_LEFT_OUT) {
        if let Some(found) = guesser.between(&pair[0], &pair[1], fuel)? {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// What the checker asks of the start of a move, if that is the current position. Absent if it allows no move here.
fn can_be_an_end(problem: &Problem) -> Result<Option<Condition>, Stop> {
    let game = &problem.statement.game;
    let Some(index) = game.moves.iter().position(|each| !each.leads_to_sum()) else {
        return Ok(None);
    };
    if problem.statement.free.is_empty() {
        return Ok(None);
    }
    let from_here = PlayedMove {
        from: Term::vars(&game.coordinates),
        to: Term::vars(&game.coordinates),
        move_number: index + 1,
        choices: vec![Term::number(0); game.moves[index].ranges.len()],
    };
    let mut conditions = Vec::new();
    for obligation in by_move::obligations(problem, &from_here, &[])? {
        if let ObligationKind::StartCovered | ObligationKind::StartNeedsP = obligation.kind {
            conditions.push(obligation.formula);
        }
    }
    Ok(Some(Condition::and(conditions)))
}

impl Guesser<'_> {
    fn between(
        &self,
        first_params: &[Int],
        second_params: &[Int],
        fuel: &mut Fuel,
    ) -> Result<Option<GeneralMove>, Stop> {
        let firsts = self.refuting_moves(first_params, MOVES_AT_FIRST, fuel)?;
        if firsts.is_empty() {
            return Ok(None);
        }
        let seconds = self.refuting_moves(second_params, MOVES_AT_SECOND, fuel)?;
        for first in &firsts {
            for second in seconds
                .iter()
                .filter(|each| each.move_number == first.move_number)
            {
                let observations = [
                    Observation {
                        params: first_params,
                        tuple: &first.entries,
                    },
                    Observation {
                        params: second_params,
                        tuple: &second.entries,
                    },
                ];
                if let Some(found) = self.through(first.move_number, &observations, fuel)? {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    fn through(
        &self,
        move_number: usize,
        observations: &[Observation],
        fuel: &mut Fuel,
    ) -> Result<Option<GeneralMove>, Stop> {
        fuel.burn(3000)?;
        let Some(lines) = line::fit(observations, &self.parameters) else {
            return Ok(None);
        };
        let length = self.problem.statement.game.coordinates.len();
        let (from, rest) = lines.split_at(length);
        let (to, choices) = rest.split_at(length);
        // Most lines fail this quick test at the last sample.
        let last_sample = &self.samples[self.samples.len() - 1];
        for end in [from, to] {
            let Some(at) = line::values(end, &self.parameters, last_sample) else {
                return Ok(None);
            };
            if !self.is_end(last_sample, &at, fuel)? {
                return Ok(None);
            }
        }
        let played = PlayedMove {
            from: line::terms(from, &self.parameters),
            to: line::terms(to, &self.parameters),
            move_number,
            choices: line::terms(choices, &self.parameters),
        };
        GeneralMove::new(self.problem, played, self.samples, fuel)
    }

    fn is_end(&self, params: &[Int], at: &[Int], fuel: &mut Fuel) -> Result<bool, Stop> {
        let coordinates = &self.problem.statement.game.coordinates;
        evaluate(self.problem, params, fuel, |evaluator| {
            let truth = evaluator.satisfies(coordinates, at, &self.can_be_an_end);
            truth.unwrap_or(false)
        })
    }

    /// Those from the least positions, up to so many.
    fn refuting_moves(
        &self,
        params: &[Int],
        most: usize,
        fuel: &mut Fuel,
    ) -> Result<Vec<RefutingMove>, Stop> {
        let statement = &self.problem.statement;
        let mut values = PositionValues::new(statement, params);
        let mut found = Vec::new();
        for from in small_tuples(statement.game.coordinates.len()) {
            if found.len() >= most {
                break;
            }
            if !self.is_end(params, &from, fuel)? {
                continue;
            }
            for follower in values.followers(&from, fuel)? {
                if let [to] = &follower.parts[..]
                    && self.is_end(params, to, fuel)?
                {
                    found.push(RefutingMove {
                        move_number: follower.move_number,
                        entries: [from.as_slice(), to, &follower.choices].concat(),
                    });
                }
            }
        }
        found.truncate(most);
        Ok(found)
    }
}
