//! Looks for parameter values and a position at which a part of a statement is true.
//!
//! It stops at the first, so a sound statement costs a few evaluations for each part. Only a part that no sample tuple
//! makes true is searched for in earnest.

use super::parts::{Extent, Part};
use super::tuples::{SampleTuples, numerals};
use crate::listing::Lister;
use mexcert_linear::{Decision, decide};
use mexcert_positions::PositionValues;
use mexcert_problem::formulas::conjuncts;
use mexcert_problem::{Fuel, Narrowing, Stop, budget, evaluator};
use mexcheck::context::{Context, Params};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::error::{ConsultError, Result as Evaluated};
use mexcheck_language::evaluate::Oracle;
use mexcheck_language::fold::naturals;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Condition, ConditionKind, Term, Var};
use mexcheck_language::walk::Walk;

const FUEL_PER_STEP: u64 = 4;
/// The sample tuples for one part, the steps for each, and the fuel for drawing one.
const TUPLES: usize = 1500;
const TUPLE_WORK: u64 = 5000;
const TUPLE_FUEL: u64 = 200;
/// A part is left alone once so many tuples have needed more.
const MAX_TOO_SLOW: usize = 16;
/// The steps for a search from the origin outwards.
const SEARCH_WORK: u64 = 1_000_000;
/// A premise that consults positions is tried at the least so many, at each of the least few parameter values.
const POSITIONS: usize = 256;
const PARAMS: usize = 6;
/// The fuel for the values of those positions.
const VALUES_FUEL: u64 = 3_000_000;
/// The fuel for solving a linear condition.
const SOLVING_FUEL: u64 = 20_000_000;

pub struct Sampler<'a> {
    statement: &'a Statement,
    /// What the statement was read with.
    narrowing: &'a Narrowing,
    numerals: Vec<Int>,
    fuel: &'a mut Fuel,
}

/// The conditions on the parameters and on the coordinates that make up an [`Extent`].
struct Region {
    admits: Condition,
    covers: Condition,
}

/// What the sample tuples show of a condition.
#[derive(PartialEq)]
enum Sampled {
    /// It is true at one, or too slow to tell.
    MaybeTrue,
    AlwaysFalse,
    /// None lies in the region.
    Untested,
}

/// Works out the values that a condition asks for.
struct Solving<'a> {
    values: PositionValues,
    fuel: &'a mut Fuel,
}

impl<'a> Sampler<'a> {
    pub fn new(statement: &'a Statement, narrowing: &'a Narrowing, fuel: &'a mut Fuel) -> Self {
        Sampler {
            statement,
            narrowing,
            numerals: numerals(statement),
            fuel,
        }
    }

    /// Whether the part was false wherever it was sampled. One that could not be sampled has the benefit of the doubt.
    pub fn is_never_true(&mut self, part: &Part) -> Result<bool, Stop> {
        let condition = Condition::or(part.conditions.iter().cloned());
        let mut region = self.region(part.extent);
        if !condition.consults() {
            return self.is_false_throughout(&region, &condition);
        }
        let mut plain = match &part.conditions[..] {
            [only] => conjuncts(only),
            _ => vec![],
        };
        plain.retain(|conjunct| !conjunct.consults());
        let has_plain = !plain.is_empty();
        let plain = Condition::and(plain);
        if has_plain && self.is_false_throughout(&region, &plain)? {
            return Ok(true);
        }
        region.covers = Condition::and([region.covers, plain]);
        self.is_false_by_values(&region, &condition)
    }

    fn region(&self, extent: Extent) -> Region {
        let Statement {
            game,
            admits,
            free,
            covers,
            ..
        } = self.statement;
        match extent {
            Extent::Game => Region {
                admits: Condition::and(game.param_conditions.iter().cloned()),
                covers: game.position.clone(),
            },
            // The narrowing comes first in each of the two conjunctions.
            Extent::Claim => Region {
                admits: without_first(admits, self.narrowing.set.len()),
                covers: without_first(covers, self.narrowing.up_to.map_or(0, |_| free.len())),
            },
            Extent::Narrowed => Region {
                admits: admits.clone(),
                covers: covers.clone(),
            },
        }
    }

    fn is_false_throughout(
        &mut self,
        region: &Region,
        condition: &Condition,
    ) -> Result<bool, Stop> {
        let within = Condition::and([region.admits.clone(), region.covers.clone()]);
        let sampled = self.sample(&within, condition)?;
        if sampled == Sampled::MaybeTrue {
            return Ok(false);
        }
        self.fuel.burn(FUEL_PER_STEP * SEARCH_WORK)?;
        let game = &self.statement.game;
        let vars = [&game.params[..], &game.coordinates].concat();
        let least =
            |condition| Lister::new(&vars, condition, self.fuel.deadline()).least(1, SEARCH_WORK);
        let wanted = Condition::and([within.clone(), condition.clone()]);
        match least(&wanted) {
            Ok(found) if !found.tuples.is_empty() => return Ok(false),
            Err(Stop::Timeout) => return Err(Stop::Timeout),
            _ if self.has_linear_solution(&vars, &wanted) => return Ok(false),
            _ if sampled == Sampled::AlwaysFalse => return Ok(true),
            _ => {}
        }
        // No sample tuple lies in the region, so the least one that does stands in for them.
        let Some(tuple) = least(&within)?.tuples.pop() else {
            return Ok(false);
        };
        let budget = budget(TUPLE_WORK);
        let is_true = evaluator(game, &[], &budget).satisfies(&vars, &tuple, condition);
        Ok(matches!(is_true, Ok(false)))
    }

    /// With many coordinates, neither chance nor a search from the origin meets several equations at once.
    fn has_linear_solution(&self, vars: &[Var], condition: &Condition) -> bool {
        let budget = budget(SOLVING_FUEL);
        let context = Context::new(self.statement, &budget, Params::AllBut(Vec::new()));
        let never = !Condition::and([naturals(&Term::vars(vars)), condition.clone()]);
        let mut fuel = Fuel::new(SOLVING_FUEL, self.fuel.deadline());
        matches!(
            decide(&context, vars, &never, &mut fuel),
            Ok(Decision::FailsAt(_))
        )
    }

    fn sample(&mut self, within: &Condition, condition: &Condition) -> Result<Sampled, Stop> {
        let game = &self.statement.game;
        let mut tuples = SampleTuples::new(&self.numerals);
        let mut sampled = Sampled::Untested;
        let mut too_slow = 0;
        for _ in 0..TUPLES {
            let params = self.draw_params(&mut tuples);
            let position = tuples.tuple(game.coordinates.len());
            let budget = budget(TUPLE_WORK);
            let mut evaluator = evaluator(game, &params, &budget);
            if let Ok(true) = evaluator.satisfies(&game.coordinates, &position, within) {
                match evaluator.holds(condition) {
                    Ok(true) => return Ok(Sampled::MaybeTrue),
                    Ok(false) => sampled = Sampled::AlwaysFalse,
                    Err(_) => {}
                }
            }
            too_slow += usize::from(budget.spent() >= TUPLE_WORK);
            if too_slow > MAX_TOO_SLOW {
                return Ok(Sampled::MaybeTrue);
            }
            let steps = budget.spent().min(TUPLE_WORK);
            self.fuel.burn(TUPLE_FUEL + FUEL_PER_STEP * steps)?;
        }
        Ok(sampled)
    }

    /// Every other tuple or so has the values of `--set`, which chance would seldom hit.
    fn draw_params(&self, tuples: &mut SampleTuples) -> Vec<Int> {
        let Statement { game, scope, .. } = self.statement;
        let mut params = tuples.tuple(game.params.len());
        if !tuples.toss() {
            return params;
        }
        for (name, given) in &self.narrowing.set {
            if let Some(place) = game.params.iter().position(|var| scope.name(*var) == name) {
                params[place] = *given;
            }
        }
        params
    }

    /// For a condition that consults positions. Only small ones have values that are cheap to find.
    fn is_false_by_values(&mut self, region: &Region, condition: &Condition) -> Result<bool, Stop> {
        let statement = self.statement;
        let deadline = self.fuel.deadline().clone();
        // One position nearly always settles it, and is far cheaper to find than many.
        for (params_wanted, positions_wanted) in [(1, 1), (1, 8), (PARAMS, POSITIONS)] {
            let lister = Lister::new(&statement.game.params, &region.admits, &deadline);
            let least_params = lister.least(params_wanted, SEARCH_WORK)?.tuples;
            if least_params.is_empty() {
                return Ok(false);
            }
            for params in least_params {
                let lister = Lister::new(&statement.free, &region.covers, &deadline)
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

fn without_first(conjunction: &Condition, count: usize) -> Condition {
    match conjunction.kind() {
        ConditionKind::And(parts) => Condition::and(parts.iter().skip(count).cloned()),
        _ => conjunction.clone(),
    }
}

fn is_false_at_all(
    statement: &Statement,
    params: &[Int],
    positions: &[Vec<Int>],
    condition: &Condition,
    fuel: &mut Fuel,
) -> bool {
    let mut oracle = Solving {
        values: PositionValues::new(statement, params),
        fuel,
    };
    let budget = budget(SEARCH_WORK / 4);
    let mut evaluator = evaluator(&statement.game, params, &budget);
    positions.iter().all(|position| {
        evaluator.set_all(&statement.free, position);
        matches!(evaluator.holds_with(condition, &mut oracle), Ok(false))
    })
}

impl Oracle for Solving<'_> {
    fn is_p(&mut self, at: &[Int]) -> Evaluated<bool> {
        let is_p = self.values.is_p(at, self.fuel);
        is_p.map_err(|_| ConsultError::Unknown(at.to_vec()).into())
    }

    fn grundy(&mut self, at: &[Int]) -> Evaluated<Int> {
        let value = self.values.grundy(at, self.fuel).map(Int::from);
        value.map_err(|_| ConsultError::Unknown(at.to_vec()).into())
    }
}
