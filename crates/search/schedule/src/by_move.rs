//! The move argument at given parameter values: finds the rule and the choices that join two given ends.

use mexcert_problem::{Fuel, Problem, Stop, in_time, numbers};
use mexcert_notation::print_tuple;
use mexcheck::Error;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use mexcheck::certificate::{Case, Evidence};
use mexcheck::context::Params;
use mexcheck::evaluate::Machine;
use mexcheck::language::{Expr, Game, Move};
use mexcheck::move_argument::{self, MoveArgument};
use mexcheck::obligation::Proof;
use mexcheck::statement::show;

/// The steps that may go into trying every choice of a move, once the likely ones have failed.
const WORK: u64 = 300_000_000;
/// The likely choices are tried in all combinations up to this many.
const MAX_LIKELY: usize = 100_000;

/// The argument, or in `Stop::Unsuitable` why it does not work.
pub(crate) fn argue(
    problem: &Problem,
    params: &[Int],
    ends: &[Vec<Expr>; 2],
    fuel: &Fuel,
) -> Result<Case, Stop> {
    fuel.check_clock()?;
    in_time(WORK, fuel.deadline(), |budget| {
        argue_within(problem, params, ends, budget)
    })?
}

fn argue_within(
    problem: &Problem,
    params: &[Int],
    ends: &[Vec<Expr>; 2],
    budget: &Budget,
) -> Result<Case, Stop> {
    let mut context = problem.context(budget, Params::Fixed(params.to_vec()));
    let (mut machine, game) = (context.machine()?, &problem.statement.game);
    let (from, to) = (machine.tuple(&ends[0])?, machine.tuple(&ends[1])?);
    let refusal = |why: String| {
        Stop::Unsuitable(format!(
            "the move {} -> {} does not work: {why}",
            show(&from),
            show(&to)
        ))
    };
    for end in [&from, &to] {
        if !machine.satisfies(&game.coordinates, end, &game.position)? {
            return Err(refusal(format!("{} is not a position", show(end))));
        }
    }
    let Some((rule, choices)) = witness(&mut machine, game, &from, &to)? else {
        return Err(refusal("no rule allows it".into()));
    };
    let argument = MoveArgument {
        from: show(&from),
        to: show(&to),
        rule,
        choices: show(&choices),
        by: Proof::Evaluation,
    };
    move_argument::check(&mut context, &argument).map_err(|error| match Stop::from(error) {
        Stop::Game(error) => refusal(error.message().into()),
        limit => limit,
    })?;
    Ok(Case {
        params: Some(numbers(params)),
        counterexample: None,
        evidence: Evidence::Move(argument),
    })
}

/// The ends of another claim's move, if they are in parameters that this claim has too.
pub(crate) fn borrowed(problem: &Problem, other: &Problem) -> Option<[Vec<Expr>; 2]> {
    let mut scope = problem.statement.scope.clone();
    let ends = other.statement.claim.by_move.as_ref()?.each_ref();
    let [from, to] = ends.map(|end| {
        scope
            .tuple(&print_tuple(end, &other.statement.scope), end.len())
            .ok()
    });
    Some([from?, to?])
}

/// The number of a move that leads from one position to the other, and its choices.
fn witness(
    machine: &mut Machine,
    game: &Game,
    from: &[Int],
    to: &[Int],
) -> Result<Option<(usize, Vec<Int>)>, Error> {
    let target = Some(vec![to.to_vec()]);
    // A choice is nearly always a new coordinate or the amount taken, and a range can be far too long to run through.
    let changes = from
        .iter()
        .zip(to)
        .map(|(before, after)| (before - after).abs());
    let mut likely: Vec<Int> = to.iter().copied().chain(changes).chain([0, 1]).collect();
    likely.sort_unstable();
    likely.dedup();
    for (number, rule) in (1..).zip(&game.moves) {
        let combinations = likely
            .len()
            .saturating_pow(rule.ranges.len() as u32)
            .min(MAX_LIKELY);
        for combination in 0..combinations {
            let digits = std::iter::successors(Some(combination), |rest| Some(rest / likely.len()));
            let choices: Vec<Int> = digits
                .take(rule.ranges.len())
                .map(|rest| likely[rest % likely.len()])
                .collect();
            if machine.play(game, from, rule, &choices)? == target {
                return Ok(Some((number, choices)));
            }
        }
    }
    for (number, rule) in (1..).zip(&game.moves) {
        let mut found = None;
        machine.set_all(&game.coordinates, from);
        machine.each_choice(&rule.ranges, &mut |machine| {
            if found.is_none() && machine.result(game, rule, from)? == target {
                found = Some((number, chosen(machine, rule)));
            }
            Ok(())
        })?;
        if found.is_some() {
            return Ok(found);
        }
    }
    Ok(None)
}

fn chosen(machine: &Machine, rule: &Move) -> Vec<Int> {
    rule.ranges
        .iter()
        .map(|range| machine.values[range.var])
        .collect()
}
