//! Finds the move of the game, and its choices, that lead from one given end to the other.

use super::by_move::{GeneralMove, evaluate, may_leave_out};
use super::line::{self, Observation};
use super::tuples::combinations;
use crate::setting::Parameters;
use mexcert_positions::{Follower, PositionValues};
use mexcert_problem::{Fuel, Problem, Stop};
use mexcheck::evidence::move_argument::PlayedMove;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::error::Error as LanguageError;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::fold::fold_term;
use mexcheck_language::game::{Game, StatedMove};
use mexcheck_language::play::play;
use mexcheck_language::tree::Term;

/// Likely choices are tried in all combinations, up to so many for each move.
const MAX_COMBINATIONS: usize = 4096;
/// Other choices are found at so many samples.
const SAMPLES_FOR_CHOICES: usize = 4;

pub fn find(
    problem: &Problem,
    ends: &StatedMove,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Option<GeneralMove>, Stop> {
    let game = &problem.statement.game;
    let Some(last_sample) = samples.last() else {
        return Ok(None);
    };
    let likely = likely_choices(ends);
    for (move_number, game_move) in (1..).zip(&game.moves) {
        if game_move.leads_to_sum() {
            continue;
        }
        for choices in combinations(&likely, game_move.ranges.len(), MAX_COMBINATIONS) {
            fuel.burn(2000)?;
            let played = played(ends, move_number, choices);
            let joins = evaluate(problem, last_sample, fuel, |evaluator| {
                is_legal(evaluator, game, &played).unwrap_or(false)
            })?;
            if joins && let Some(found) = GeneralMove::new(problem, played, samples, fuel)? {
                return Ok(Some(found));
            }
        }
    }
    match with_fitted_choices(problem, ends, samples, fuel)? {
        Some(played) => GeneralMove::new(problem, played, samples, fuel),
        None => Ok(None),
    }
}

fn played(ends: &StatedMove, move_number: usize, choices: Vec<Term>) -> PlayedMove {
    PlayedMove {
        from: ends.from.clone(),
        to: ends.to.clone(),
        move_number,
        choices,
    }
}

/// A choice is nearly always a new coordinate or the amount taken.
fn likely_choices(ends: &StatedMove) -> Vec<Term> {
    let mut likely = ends.to.clone();
    for (before, after) in ends.from.iter().zip(&ends.to) {
        likely.push(fold_term(before.clone() - after.clone()));
    }
    likely.extend(Term::numbers(&[0, 1]));
    likely
}

fn is_legal(
    evaluator: &mut Evaluator,
    game: &Game,
    played: &PlayedMove,
) -> Result<bool, LanguageError> {
    let from = evaluator.tuple(&played.from)?;
    let to = evaluator.tuple(&played.to)?;
    let choices = evaluator.tuple(&played.choices)?;
    let game_move = game.numbered_move(played.move_number)?;
    Ok(play(evaluator, game, game_move, &from, &choices)? == Some(vec![to]))
}

/// A move that joins the ends at some samples, with lines through the choices that it takes there.
fn with_fitted_choices(
    problem: &Problem,
    ends: &StatedMove,
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Option<PlayedMove>, Stop> {
    let mut found = Vec::new();
    for params in samples[may_leave_out(samples)..]
        .iter()
        .take(SAMPLES_FOR_CHOICES)
    {
        if let Some(follower) = follower_at_the_end(problem, ends, params, fuel)? {
            found.push((params, follower));
        }
    }
    let Some((_, first)) = found.first() else {
        return Ok(None);
    };
    let mut observations = Vec::new();
    for (params, follower) in &found {
        if follower.move_number == first.move_number {
            let tuple = &follower.choices;
            observations.push(Observation { params, tuple });
        }
    }
    let parameters = Parameters::of(problem);
    let Some(lines) = line::fit(&observations, &parameters) else {
        return Ok(None);
    };
    let choices = line::terms(&lines, &parameters);
    Ok(Some(played(ends, first.move_number, choices)))
}

fn follower_at_the_end(
    problem: &Problem,
    ends: &StatedMove,
    params: &[Int],
    fuel: &mut Fuel,
) -> Result<Option<Follower>, Stop> {
    let from = evaluate(problem, params, fuel, |evaluator| {
        evaluator.tuple(&ends.from)
    })??;
    let to = evaluate(problem, params, fuel, |evaluator| evaluator.tuple(&ends.to))??;
    let mut values = PositionValues::new(&problem.statement, params);
    if !values.is_position(&from, fuel)? {
        return Ok(None);
    }
    let wanted = [to];
    let mut followers = values.followers(&from, fuel)?.into_iter();
    Ok(followers.find(|follower| follower.parts == wanted))
}
