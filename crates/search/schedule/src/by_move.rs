//! The move argument at given parameter values: finds the move and the choices that join two given ends.

use mexcert_problem::{Fuel, Problem, Stop, numbers};
use mexcheck::certificate::Case;
use mexcheck::context::Params;
use mexcheck::evidence::Evidence;
use mexcheck::evidence::move_argument::{self, MoveArgument};
use mexcheck::proof::Proof;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::error::Error;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::game::{Game, Move, StatedMove};
use mexcheck_language::play::{self, Choices};
use mexcheck_language::tree::Var;
use mexcheck_language::tuple::show;
use mexcheck_language::walk::Walk;

/// The steps that may go into trying every choice of a move, once the likely ones have failed.
const WORK: u64 = 300_000_000;
/// The likely choices are tried in all combinations up to this many.
const MAX_LIKELY: usize = 100_000;

/// The ends of a move as some claim states them, with values for that claim's parameters.
pub(crate) struct Ends {
    stated: StatedMove,
    params: Vec<(Var, Int)>,
}

/// A move of the game, by its number from 1, and the choices in it.
struct Witness {
    move_number: usize,
    choices: Vec<Int>,
}

#[derive(Debug, thiserror::Error)]
#[error("the move {} -> {} does not work: {flaw}", show(from), show(to))]
struct UnusableMove {
    from: Vec<Int>,
    to: Vec<Int>,
    flaw: Flaw,
}

#[derive(Debug, thiserror::Error)]
enum Flaw {
    #[error("{} is not a position", show(.0))]
    NotAPosition(Vec<Int>),
    #[error("no rule allows it")]
    Illegal,
    #[error("{}", .0.message())]
    Rejected(mexcheck::Error),
}

impl Ends {
    /// The claim's own, if it has a `by move`.
    pub fn stated(problem: &Problem, params: &[Int]) -> Option<Ends> {
        Ends::borrowed(problem, problem, params)
    }

    /// Those of the lender, if they are in parameters that the borrower has too.
    pub fn borrowed(lender: &Problem, borrower: &Problem, values: &[Int]) -> Option<Ends> {
        let stated = lender.statement.claim.by_move.clone()?;
        if stated.from.len() != borrower.statement.game.coordinates.len() {
            return None;
        }
        let own_names = borrower.param_names();
        let mut params = Vec::new();
        for (var, name) in lender
            .statement
            .game
            .params
            .iter()
            .zip(lender.param_names())
        {
            let mut terms = stated.from.iter().chain(&stated.to);
            match own_names.iter().position(|own| *own == name) {
                Some(place) => params.push((*var, values[place])),
                None if terms.any(|term| term.mentions(&[*var])) => return None,
                None => {}
            }
        }
        Some(Ends { stated, params })
    }
}

/// The argument, or in `Stop::Unsuitable` why it does not work.
pub(crate) fn argue(
    problem: &Problem,
    params: &[Int],
    ends: &Ends,
    fuel: &Fuel,
) -> Result<Case, Stop> {
    fuel.deadline().check()?;
    let budget = fuel.budget(WORK);
    let mut of_lender = Evaluator::new(&budget);
    for (var, value) in &ends.params {
        of_lender.set(*var, *value);
    }
    let from = of_lender.tuple(&ends.stated.from)?;
    let to = of_lender.tuple(&ends.stated.to)?;
    let unusable = |flaw| {
        Stop::unsuitable(UnusableMove {
            from: from.clone(),
            to: to.clone(),
            flaw,
        })
    };

    let game = &problem.statement.game;
    let mut context = problem.context(&budget, Params::Fixed(params.to_vec()));
    let mut evaluator = context.evaluator()?;
    for end in [&from, &to] {
        if !evaluator.satisfies(&game.coordinates, end, &game.position)? {
            return Err(unusable(Flaw::NotAPosition(end.clone())));
        }
    }
    let Some(witness) = witness(&mut evaluator, game, &from, &to)? else {
        return Err(unusable(Flaw::Illegal));
    };
    let argument = MoveArgument {
        from: show(&from),
        to: show(&to),
        move_number: witness.move_number,
        choices: show(&witness.choices),
        by: Proof::Evaluation,
    };
    match move_argument::check(&mut context, &argument) {
        Err(error) if !error.is_limit() => return Err(unusable(Flaw::Rejected(error))),
        checked => checked?,
    }
    Ok(Case {
        params: Some(numbers(params)),
        counterexample: None,
        evidence: Evidence::Move(argument),
    })
}

/// A way to get from one position to the other.
fn witness(
    evaluator: &mut Evaluator,
    game: &Game,
    from: &[Int],
    to: &[Int],
) -> Result<Option<Witness>, Error> {
    for find in [among_likely_choices, among_all_choices] {
        for (move_number, game_move) in (1..).zip(&game.moves) {
            if let Some(choices) = find(evaluator, game, game_move, from, to)? {
                return Ok(Some(Witness {
                    move_number,
                    choices,
                }));
            }
        }
    }
    Ok(None)
}

/// A choice is nearly always a new coordinate or the amount taken, and a range can be far too long to run through.
fn among_likely_choices(
    evaluator: &mut Evaluator,
    game: &Game,
    game_move: &Move,
    from: &[Int],
    to: &[Int],
) -> Result<Option<Vec<Int>>, Error> {
    let mut likely = vec![0, 1];
    for (before, after) in from.iter().zip(to) {
        likely.extend([*after, (before - after).abs()]);
    }
    likely.sort_unstable();
    likely.dedup();

    let combinations = likely.len().saturating_pow(game_move.ranges.len() as u32);
    for combination in 0..combinations.min(MAX_LIKELY) {
        // Each digit of the combination picks one choice.
        let mut digits = combination;
        let mut choices = Vec::new();
        for _ in &game_move.ranges {
            choices.push(likely[digits % likely.len()]);
            digits /= likely.len();
        }
        let follower = play::play(evaluator, game, game_move, from, &choices)?;
        if follower.is_some_and(|parts| parts == [to]) {
            return Ok(Some(choices));
        }
    }
    Ok(None)
}

fn among_all_choices(
    evaluator: &mut Evaluator,
    game: &Game,
    game_move: &Move,
    from: &[Int],
    to: &[Int],
) -> Result<Option<Vec<Int>>, Error> {
    evaluator.set_all(&game.coordinates, from);
    let mut choices = Choices::new(&game_move.ranges);
    while choices.advance(evaluator)? {
        let follower = play::result(evaluator, game, game_move, from)?;
        if follower.is_some_and(|parts| parts == [to]) {
            let chosen = game_move.ranges.iter();
            return Ok(Some(
                chosen.map(|range| evaluator.values()[range.var]).collect(),
            ));
        }
    }
    Ok(None)
}
