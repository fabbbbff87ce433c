//! Looks for parameter values and a position at which a part of a statement is true.
//!
//! It stops at the first, so a sound statement costs a few evaluations for each part. Only a part that no scattered
//! tuple makes true is searched for in earnest.

use super::parts::{Extent, Part};
use super::scatter::{Scatter, numerals};
use crate::listing::Lister;
use mexcert_problem::expr::{conjuncts, consults};
use mexcert_problem::{Fuel, Problem, Solver, Stop, budget, machine};
use mexcheck::Error;
use mexcheck_language::arithmetic::Int;
use mexcheck::language::{Expr, Op};
use mexcheck::statement::Statement;
use std::time::Instant;

/// The fuel for all parts together. Those that it does not reach get no warning.
const FUEL: u64 = 60_000_000;
const FUEL_PER_STEP: u64 = 4;
/// The scattered tuples for one part, and the steps for each.
const TUPLES: usize = 1500;
const TUPLE_WORK: u64 = 5000;
/// A part is left alone once so many tuples have needed more.
const MAX_TOO_SLOW: usize = 16;
/// The steps for a search from the origin outwards.
const SEARCH_WORK: u64 = 1_000_000;
/// A premise that consults positions is tried at the least so many, at each of the least few parameter values.
const POSITIONS: usize = 256;
const PARAMS: usize = 6;
/// The fuel for the values of those positions.
const VALUES_FUEL: u64 = 3_000_000;

pub struct Sampler<'a> {
    problem: &'a Problem,
    numerals: Vec<Int>,
    fuel: Fuel,
}

/// The conditions on the parameters and on the coordinates that make up an [`Extent`].
struct Bounds {
    admits: Expr,
    covers: Expr,
}

impl<'a> Sampler<'a> {
    pub fn new(problem: &'a Problem, deadline: Option<Instant>) -> Sampler<'a> {
        Sampler {
            problem,
            numerals: numerals(&problem.statement),
            fuel: Fuel::new(FUEL, deadline),
        }
    }

    /// Whether the part was false wherever it was sampled. One that could not be sampled has the benefit of the doubt.
    pub fn is_never_true(&mut self, part: &Part) -> Result<bool, Stop> {
        let condition = Expr::op(Op::Or, part.conditions.iter().cloned());
        let bounds = self.bounds(part.extent);
        if !consults(&condition) {
            return self.is_false_throughout(&bounds, &condition);
        }
        let conjuncts = match &part.conditions[..] {
            [only] => conjuncts(only),
            _ => vec![],
        };
        let plain: Vec<_> = conjuncts.into_iter().filter(|c| !consults(c)).collect();
        let has_plain = !plain.is_empty();
        let plain = Expr::op(Op::And, plain);
        if has_plain && self.is_false_throughout(&bounds, &plain)? {
            return Ok(true);
        }
        let covers = Expr::op(Op::And, [bounds.covers, plain]);
        self.is_false_by_values(&Bounds { covers, ..bounds }, &condition)
    }

    fn bounds(&self, extent: Extent) -> Bounds {
        let Problem {
            statement, text, ..
        } = self.problem;
        match extent {
            Extent::Game => Bounds {
                admits: Expr::op(Op::And, statement.game.param_conditions.iter().cloned()),
                covers: statement.game.position.clone(),
            },
            Extent::Claim if !text.set.is_empty() || text.up_to.is_some() => {
                // The narrowing comes first in each of the two conjunctions.
                let without = |condition: &Expr, count: usize| {
                    Expr::op(Op::And, condition.kind().children().skip(count).cloned())
                };
                Bounds {
                    admits: without(&statement.admits, text.set.len()),
                    covers: without(
                        &statement.covers,
                        text.up_to.map_or(0, |_| statement.free.len()),
                    ),
                }
            }
            _ => Bounds {
                admits: statement.admits.clone(),
                covers: statement.covers.clone(),
            },
        }
    }

    fn is_false_throughout(&mut self, bounds: &Bounds, condition: &Expr) -> Result<bool, Stop> {
        let game = &self.problem.statement.game;
        let vars = [&game.params[..], &game.coordinates].concat();
        let within = Expr::op(Op::And, [bounds.admits.clone(), bounds.covers.clone()]);
        let wanted = Expr::op(Op::And, [within.clone(), condition.clone()]);
        let mut scatter = Scatter::new(&self.numerals);
        let mut was_tested = false;
        let mut too_slow = 0;
        for _ in 0..TUPLES {
            let params = self.draw_params(&mut scatter);
            let budget = budget(TUPLE_WORK);
            let mut machine = machine(game, &params, &budget);
            let position = scatter.tuple(game.coordinates.len());
            let is_within = machine.satisfies(&game.coordinates, &position, &within);
            if is_within.unwrap_or(false) {
                match machine.value(condition) {
                    Ok(0) => was_tested = true,
                    Ok(_) => return Ok(false),
                    Err(_) => {}
                }
            }
            too_slow += usize::from(budget.spent() >= TUPLE_WORK);
            if too_slow > MAX_TOO_SLOW {
                return Ok(false);
            }
            self.fuel
                .burn(200 + FUEL_PER_STEP * budget.spent().min(TUPLE_WORK))?;
        }
        self.fuel.burn(FUEL_PER_STEP * SEARCH_WORK)?;
        let least =
            |condition| Lister::new(&vars, condition, self.fuel.deadline()).least(1, SEARCH_WORK);
        match least(&wanted) {
            Ok(found) if !found.tuples.is_empty() => return Ok(false),
            Err(Stop::Timeout) => return Err(Stop::Timeout),
            _ if was_tested => return Ok(true),
            _ => {}
        }
        // No scattered tuple lies within the bounds, so the least one that does stands in for them.
        let Some(tuple) = least(&within)?.tuples.pop() else {
            return Ok(false);
        };
        let budget = budget(TUPLE_WORK);
        let is_true = machine(game, &[], &budget).satisfies(&vars, &tuple, condition);
        Ok(matches!(is_true, Ok(false)))
    }

    /// Every other tuple or so has the values of `--set`, which a scatter would seldom hit.
    fn draw_params(&self, scatter: &mut Scatter) -> Vec<Int> {
        let statement = &self.problem.statement;
        let mut params = scatter.tuple(statement.game.params.len());
        if scatter.toss() {
            for (var, value) in statement.game.params.iter().zip(&mut params) {
                let mut set = self.problem.text.set.iter();
                if let Some((_, given)) = set.find(|(name, _)| *name == statement.scope.names[*var])
                {
                    *value = given.0;
                }
            }
        }
        params
    }

    /// For a condition that consults positions. Only small ones have values that are cheap to find.
    fn is_false_by_values(&mut self, bounds: &Bounds, condition: &Expr) -> Result<bool, Stop> {
        let statement = &self.problem.statement;
        let deadline = self.fuel.deadline();
        // One position nearly always settles it, and is far cheaper to find than many.
        for (params_wanted, positions_wanted) in [(1, 1), (1, 8), (PARAMS, POSITIONS)] {
            let lister = Lister::new(&statement.game.params, &bounds.admits, deadline);
            let params = lister.least(params_wanted, SEARCH_WORK)?.tuples;
            if params.is_empty() {
                return Ok(false);
            }
            for params in params {
                let lister = Lister::new(&statement.free, &bounds.covers, deadline)
                    .at(&statement.game.params, &params);
                let positions = lister.least(positions_wanted, SEARCH_WORK)?.tuples;
                let is_false = self.fuel.share(VALUES_FUEL, |fuel| {
                    is_false_at_all(statement, &params, &positions, condition, fuel)
                });
                if !is_false || positions.is_empty() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

fn is_false_at_all(
    statement: &Statement,
    params: &[Int],
    positions: &[Vec<Int>],
    condition: &Expr,
    fuel: &mut Fuel,
) -> bool {
    let mut solver = Solver::new(statement, params);
    let mut consult = |op, at: &[Int]| {
        let value = match op {
            Op::P => solver.is_p(at, fuel).map(Int::from),
            _ => solver.grundy(at, fuel).map(Int::from),
        };
        value.map_err(|_| Error::new("consult", "the value was not found"))
    };
    let budget = budget(SEARCH_WORK / 4);
    let mut machine = machine(&statement.game, params, &budget);
    positions.iter().all(|position| {
        machine.set_all(&statement.free, position);
        matches!(machine.consulting(condition, &mut consult), Ok(0))
    })
}
