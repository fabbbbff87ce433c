//! Move arguments whose ends are terms in the parameters: the claim's own, a neighbour's, or a guess.

use crate::fit::{Line, combination, tuple_text};
use crate::small::{MAX_LEFT_OUT, SEARCH, tuples};
use mexcert_problem::{Fuel, Problem, Solver, Stop, budget, full_budget, machine};
use mexcert_notation::{print_tuple, show_params};
use mexcheck_language::arithmetic::Int;
use mexcheck::context::Params;
use mexcheck::evaluate::Machine;
use mexcheck::language::{Expr, Op};
use mexcheck::move_argument::{self, MoveArgument};
use mexcheck::obligation::{Obligation, Proof, fold};

/// Choices are tried in all combinations up to so many.
const MAX_COMBINATIONS: usize = 4096;
/// So many moves at each of two samples are joined up in a guess.
const MAX_MOVES: [usize; 2] = [24, 200];
/// A move that fails is followed up to this value of its parameter, to name the first.
const FAR: Int = 100_000;
/// The steps for one evaluation.
const EVALUATION: u64 = 1_000_000;

/// A move argument that works at all samples but those that it leaves out.
pub struct Family {
    pub argument: MoveArgument,
    pub left_out: Vec<Vec<Int>>,
}

/// The obligations of an argument for all parameter values.
fn general(problem: &Problem, argument: &MoveArgument) -> Result<Vec<Obligation>, Stop> {
    let budget = full_budget();
    Ok(move_argument::obligations(
        &mut problem.context(&budget, Params::AllBut(vec![])),
        argument,
    )?)
}

/// Evaluates something at these parameter values, and pays for the steps. What needs too many has no value.
fn evaluate<T>(
    problem: &Problem,
    params: &[Int],
    fuel: &mut Fuel,
    work: impl FnOnce(&mut Machine) -> T,
) -> Result<T, Stop> {
    let budget = budget(EVALUATION);
    let result = work(&mut machine(&problem.statement.game, params, &budget));
    fuel.burn(2 * budget.spent().min(EVALUATION))?;
    Ok(result)
}

/// The first obligation that is not true at these parameter values.
fn broken<'o>(
    problem: &Problem,
    obligations: &'o [Obligation],
    params: &[Int],
    fuel: &mut Fuel,
) -> Result<Option<&'o Obligation>, Stop> {
    let budget = budget(EVALUATION);
    let mut machine = machine(&problem.statement.game, params, &budget);
    let found = obligations
        .iter()
        .find(|obligation| machine.value(&obligation.formula).ok() != Some(1));
    fuel.burn(100 + 5 * budget.spent())?;
    Ok(found)
}

impl Family {
    /// Takes the argument if it fails at no more than the first few samples.
    fn new(
        problem: &Problem,
        argument: MoveArgument,
        samples: &[Vec<Int>],
        fuel: &mut Fuel,
    ) -> Result<Option<Family>, Stop> {
        fuel.burn(100_000)?;
        let (obligations, mut left_out) = (general(problem, &argument)?, Vec::new());
        for (index, params) in samples.iter().enumerate().rev() {
            if broken(problem, &obligations, params, fuel)?.is_some() {
                if index >= may_leave_out(samples) {
                    return Ok(None);
                }
                left_out.insert(0, params.clone());
            }
        }
        Ok(Some(Family { argument, left_out }))
    }

    /// Finds the rule and the choices that join two ends, which are given in the statement of `owner`.
    pub fn joining(
        problem: &Problem,
        owner: &Problem,
        ends: &[Vec<Expr>; 2],
        samples: &[Vec<Int>],
        fuel: &mut Fuel,
    ) -> Result<Option<Family>, Stop> {
        let (game, mut scope) = (&problem.statement.game, problem.statement.scope.clone());
        let [from, to] = ends
            .each_ref()
            .map(|end| print_tuple(end, &owner.statement.scope));
        let length = game.coordinates.len();
        let (Ok(start), Ok(end), Some(last)) = (
            scope.tuple(&from, length),
            scope.tuple(&to, length),
            samples.last(),
        ) else {
            return Ok(None);
        };
        // A choice is nearly always a new coordinate or the amount taken.
        let taken = start
            .iter()
            .zip(&end)
            .map(|(a, b)| fold(Expr::op(Op::Sub, [a.clone(), b.clone()])));
        let likely: Vec<Expr> = end
            .iter()
            .cloned()
            .chain(taken)
            .chain([0, 1].map(Expr::num))
            .collect();
        let played = |machine: &mut Machine, rule, choices: &[Expr]| {
            let [start, end, choices] =
                [&start[..], &end, choices].map(|terms| machine.tuple(terms).ok());
            let (start, end) = start.zip(end)?;
            (machine.play(game, &start, rule, &choices?).ok()?? == [end]).then_some(())
        };
        for (number, rule) in (1..)
            .zip(&game.moves)
            .filter(|(_, rule)| rule.parts.len() == 1)
        {
            for code in 0..likely
                .len()
                .saturating_pow(rule.ranges.len() as u32)
                .min(MAX_COMBINATIONS)
            {
                fuel.burn(2000)?;
                let choices = combination(&likely, rule.ranges.len(), code);
                if evaluate(problem, last, fuel, |machine| {
                    played(machine, rule, &choices)
                })?
                .is_some()
                {
                    let choices = print_tuple(&choices, &scope);
                    let argument = MoveArgument {
                        from: from.clone(),
                        to: to.clone(),
                        rule: number,
                        choices,
                        by: Proof::Evaluation,
                    };
                    if let Some(family) = Family::new(problem, argument, samples, fuel)? {
                        return Ok(Some(family));
                    }
                }
            }
        }
        let Some((rule, lines)) = fitted_choices(problem, [&start, &end], samples, fuel)? else {
            return Ok(None);
        };
        let choices = tuple_text(&lines, &problem.param_names());
        Family::new(
            problem,
            MoveArgument {
                from,
                to,
                rule,
                choices,
                by: Proof::Evaluation,
            },
            samples,
            fuel,
        )
    }

    /// Joins up a move that refutes the body at one sample with a move that does at the next.
    pub fn guessed(
        problem: &Problem,
        samples: &[Vec<Int>],
        fuel: &mut Fuel,
    ) -> Result<Option<Family>, Stop> {
        let (names, length) = (
            problem.param_names(),
            problem.statement.game.coordinates.len(),
        );
        let Some(needs_p) = needs_p(problem)? else {
            return Ok(None);
        };
        for pair in samples.windows(2).take(MAX_LEFT_OUT) {
            let firsts = refuting_moves(problem, &needs_p, &pair[0], MAX_MOVES[0], fuel)?;
            if firsts.is_empty() {
                continue;
            }
            let seconds = refuting_moves(problem, &needs_p, &pair[1], MAX_MOVES[1], fuel)?;
            for ((rule, first), (_, second)) in firsts
                .iter()
                .flat_map(|a| seconds.iter().filter(|b| a.0 == b.0).map(move |b| (a, b)))
            {
                fuel.burn(3000)?;
                let Some(lines) = Line::tuple(&[(&pair[0], first), (&pair[1], second)]) else {
                    continue;
                };
                let last = &samples[samples.len() - 1];
                let values: Vec<Int> = lines.iter().map(|line| line.at(last)).collect();
                let mut is_end = |at: &[Int]| is_end(problem, &needs_p, last, at, fuel);
                if is_end(&values[..length])? && is_end(&values[length..2 * length])? {
                    let [from, to, choices] = [
                        &lines[..length],
                        &lines[length..2 * length],
                        &lines[2 * length..],
                    ]
                    .map(|part| tuple_text(part, &names));
                    let argument = MoveArgument {
                        from,
                        to,
                        rule: *rule,
                        choices,
                        by: Proof::Evaluation,
                    };
                    if let Some(family) = Family::new(problem, argument, samples, fuel)? {
                        return Ok(Some(family));
                    }
                }
            }
        }
        Ok(None)
    }

    /// The first value of a lone parameter at which the argument fails, and why.
    pub fn first_failure(
        &self,
        problem: &Problem,
        fuel: &mut Fuel,
    ) -> Result<Option<String>, Stop> {
        let (obligations, statement) = (general(problem, &self.argument)?, &problem.statement);
        let far = (0..=FAR)
            .map(|value| vec![value])
            .filter(|_| statement.game.params.len() == 1);
        for params in self.left_out.iter().cloned().chain(far) {
            if let Some(obligation) = broken(problem, &obligations, &params, fuel)? {
                let (at, MoveArgument { from, to, .. }) =
                    (show_params(statement, &params), &self.argument);
                return Ok(Some(format!(
                    "at {at}, the move {from} -> {to} does not work: this is false: {}",
                    obligation.meaning
                )));
            }
        }
        Ok(None)
    }
}

/// How many of the first samples a family may leave out.
fn may_leave_out(samples: &[Vec<Int>]) -> usize {
    MAX_LEFT_OUT.min(samples.len() / 2)
}

/// A rule that joins the ends at some samples, and lines through the choices that it takes there.
fn fitted_choices(
    problem: &Problem,
    [start, end]: [&[Expr]; 2],
    samples: &[Vec<Int>],
    fuel: &mut Fuel,
) -> Result<Option<(usize, Vec<Line>)>, Stop> {
    let mut found = Vec::new();
    for params in samples.iter().skip(may_leave_out(samples)).take(4) {
        let at = evaluate(problem, params, fuel, |machine| machine.tuple(start))??;
        let target = vec![evaluate(problem, params, fuel, |machine| {
            machine.tuple(end)
        })??];
        let mut solver = Solver::new(&problem.statement, params);
        let followers = if solver.is_position(&at, fuel)? {
            solver.followers(&at, fuel)?
        } else {
            vec![]
        };
        found.extend(
            followers
                .into_iter()
                .find(|follower| follower.parts == target)
                .map(|follower| (params, follower)),
        );
    }
    let Some(rule) = found.first().map(|(_, follower)| follower.rule) else {
        return Ok(None);
    };
    let points = found.iter().filter(|(_, follower)| follower.rule == rule);
    let points: Vec<_> = points
        .map(|(params, follower)| (&params[..], &follower.choices[..]))
        .collect();
    Ok(Line::tuple(&points).map(|lines| (rule, lines)))
}

/// The condition that the claim covers the current position and needs it to be P, as the checker words it for an end.
fn needs_p(problem: &Problem) -> Result<Option<Expr>, Stop> {
    let (game, budget) = (&problem.statement.game, full_budget());
    let Some(index) = game
        .moves
        .iter()
        .position(|rule| rule.parts.len() == 1)
        .filter(|_| !problem.statement.free.is_empty())
    else {
        return Ok(None);
    };
    let mut context = problem.context(&budget, Params::AllBut(vec![]));
    context.scope.show(&game.coordinates)?;
    let here = format!("({})", problem.coordinate_names().join(", "));
    let choices = format!("({})", vec!["0"; game.moves[index].ranges.len()].join(", "));
    let argument = MoveArgument {
        from: here.clone(),
        to: here,
        rule: index + 1,
        choices,
        by: Proof::Evaluation,
    };
    let obligations = move_argument::obligations(&mut context, &argument)?;
    let about_start = obligations
        .into_iter()
        .filter(|obligation| obligation.rule.starts_with("start-"));
    Ok(Some(Expr::op(
        Op::And,
        about_start.map(|obligation| obligation.formula),
    )))
}

/// Whether the tuple is a position that the claim covers and needs to be P.
fn is_end(
    problem: &Problem,
    needs_p: &Expr,
    params: &[Int],
    at: &[Int],
    fuel: &mut Fuel,
) -> Result<bool, Stop> {
    let coordinates = &problem.statement.game.coordinates;
    evaluate(problem, params, fuel, |machine| {
        machine.satisfies(coordinates, at, needs_p).unwrap_or(false)
    })
}

/// The least moves between two positions that have to be P: the rule, then both ends and the choices in one list.
fn refuting_moves(
    problem: &Problem,
    needs_p: &Expr,
    params: &[Int],
    most: usize,
    fuel: &mut Fuel,
) -> Result<Vec<(usize, Vec<Int>)>, Stop> {
    let game = &problem.statement.game;
    let (mut solver, mut found) = (Solver::new(&problem.statement, params), Vec::new());
    let is_end = |at: &[Int], fuel: &mut Fuel| is_end(problem, needs_p, params, at, fuel);
    for from in tuples(game.coordinates.len()).take(SEARCH) {
        if found.len() >= most {
            break;
        }
        for follower in if is_end(&from, fuel)? {
            solver.followers(&from, fuel)?
        } else {
            vec![]
        } {
            if follower.parts.len() == 1 && is_end(&follower.parts[0], fuel)? {
                found.push((
                    follower.rule,
                    [&from[..], &follower.parts[0], &follower.choices].concat(),
                ));
            }
        }
    }
    found.truncate(most);
    Ok(found)
}
