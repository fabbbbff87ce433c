//! Small positions of a game whose lists have an open length, with their values.
//!
//! The values are worked out at each length apart. The positions are then kept as codes, so that one formula for all
//! lengths can be tried on every row.

use crate::values::PositionValues;
use mexcert_problem::scatter::Scatter;
use mexcert_problem::{Fuel, Problem, Question, Stop};
use mexcheck::evidence::invariant::ValueFormula;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::code::code;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::game::Game;
use mexcheck_language::tree::Condition;
use std::collections::BTreeSet;

/// At each value of the parameters, so many tuples are drawn and at most so many positions kept.
const DRAWS: usize = 400;
const ROWS: usize = 60;
/// The greatest entry that is drawn, by the number of entries. It keeps the game below a position small.
const GREATEST_ENTRIES: [usize; 6] = [0, 30, 15, 9, 7, 5];
/// The fuel for the values at one value of the parameters.
const VALUES_FUEL: u64 = 40_000_000;
/// Of the followers of a position, about so many are kept.
const FOLLOWERS: usize = 12;
/// The steps for trying one formula on all rows.
const TRIAL_WORK: u64 = 20_000_000;

#[derive(Default)]
pub struct ShortLists {
    /// The shortest lists come first.
    pub rows: Vec<ListRow>,
}

pub struct ListRow {
    pub params: Vec<Int>,
    /// The coordinates of the statement with codes.
    pub at: Vec<Int>,
    /// A value is absent if it took too much work, or if the game has none.
    pub is_p: Option<bool>,
    pub grundy: Option<Int>,
    /// Some of the positions that a move leads to.
    pub followers: Vec<Vec<Int>>,
}

/// The game at one value of the parameters.
struct AtOneLength<'a> {
    coded: &'a Game,
    written_out: Game,
    params: &'a [Int],
    values: PositionValues,
}

impl ShortLists {
    /// `coded` is the question's problem with codes. Each of the `samples` has a value for every parameter.
    pub fn new(
        question: &Question,
        coded: &Problem,
        samples: &[Vec<Int>],
        fuel: &mut Fuel,
    ) -> Result<ShortLists, Stop> {
        let mut rows = Vec::new();
        for params in samples {
            let statement = question.problem_at(params)?.statement;
            let mut game = AtOneLength {
                coded: &coded.statement.game,
                values: PositionValues::new(&statement, params),
                written_out: statement.game,
                params,
            };
            let positions = game.positions(fuel)?;
            let mut values_fuel = Fuel::new(VALUES_FUEL, fuel.deadline());
            for position in positions {
                rows.extend(game.row(&position, &mut values_fuel)?);
            }
        }
        Ok(ShortLists { rows })
    }

    /// How many rows of the region bear the formula out. There is no number if one contradicts it.
    pub fn agreeing(
        &self,
        game: &Game,
        region: &Condition,
        formula: &ValueFormula,
        fuel: &mut Fuel,
    ) -> Result<Option<usize>, Stop> {
        let budget = fuel.budget(TRIAL_WORK);
        let mut evaluator = Evaluator::new(&budget);
        let mut agreeing = Some(0);
        // The longest lists tell formulas apart soonest.
        for row in self.rows.iter().rev() {
            evaluator.set_all(&game.params, &row.params);
            evaluator.set_all(&game.coordinates, &row.at);
            let agrees = match (formula, row.is_p, row.grundy) {
                _ if matches!(evaluator.holds(region), Ok(false)) => continue,
                (ValueFormula::P(guess), is_p @ Some(_), _) => evaluator.holds(guess).ok() == is_p,
                (ValueFormula::Grundy(guess), _, value @ Some(_)) => {
                    evaluator.value(guess).ok() == value
                }
                _ => continue,
            };
            agreeing = agreeing.filter(|_| agrees).map(|count| count + 1);
            if !agrees {
                break;
            }
        }
        fuel.burn(1000 + 10 * budget.spent().min(TRIAL_WORK))?;
        Ok(agreeing)
    }
}

impl AtOneLength<'_> {
    /// The smallest come first, so that they have values if the fuel runs out.
    fn positions(&mut self, fuel: &mut Fuel) -> Result<Vec<Vec<Int>>, Stop> {
        let length = self.written_out.coordinates.len();
        let greatest = GREATEST_ENTRIES.get(length).copied().unwrap_or(3);
        let mut scatter = Scatter::new();
        let mut found = BTreeSet::new();
        for draw in 0..DRAWS {
            let tuple = drawn(length, greatest, draw, &mut scatter);
            if found.len() < ROWS && known(self.values.is_position(&tuple, fuel))? == Some(true) {
                found.insert(tuple);
            }
        }
        let mut positions = Vec::from_iter(found);
        positions.sort_by_key(|position| position.iter().sum::<Int>());
        Ok(positions)
    }

    fn row(&mut self, position: &[Int], fuel: &mut Fuel) -> Result<Option<ListRow>, Stop> {
        let Some(at) = self.coded(position) else {
            return Ok(None);
        };
        let all_followers = known(self.values.followers(position, fuel))?.unwrap_or_default();
        let mut followers = Vec::new();
        let step = 1 + all_followers.len() / FOLLOWERS;
        for follower in all_followers.iter().step_by(step) {
            followers.extend(follower.parts.iter().filter_map(|part| self.coded(part)));
        }
        let mut grundy = None;
        if !self.coded.misere {
            grundy = known(self.values.grundy(position, fuel))?.map(Int::from);
        }
        let is_p = match grundy {
            Some(value) => Some(value == 0),
            None => known(self.values.is_p(position, fuel))?,
        };
        Ok(Some(ListRow {
            params: self.params.to_vec(),
            at,
            is_p,
            grundy,
            followers,
        }))
    }

    /// There is none if a code is too large.
    fn coded(&self, position: &[Int]) -> Option<Vec<Int>> {
        let mut coordinates = Vec::new();
        let mut rest = position;
        for (coded, written_out) in self.coded.shape.iter().zip(&self.written_out.shape) {
            let (own, later) = rest.split_at(written_out.length.unwrap_or(1));
            match coded.open_length {
                Some(_) => coordinates.push(code(own)?),
                None => coordinates.extend(own),
            }
            rest = later;
        }
        Some(coordinates)
    }
}

/// Many games ask for rising entries, and many formulas have a case for small ones. So the draws take turns at these.
fn drawn(length: usize, greatest: usize, draw: usize, scatter: &mut Scatter) -> Vec<Int> {
    let bound = [greatest, 1, greatest, 2, greatest][draw % 5];
    let mut tuple: Vec<Int> = (0..length)
        .map(|_| scatter.below(bound + 1) as Int)
        .collect();
    if !draw.is_multiple_of(3) && draw.is_multiple_of(2) {
        tuple.sort_unstable();
    }
    match draw % 6 {
        4 => (0..)
            .zip(&mut tuple)
            .for_each(|(place, entry)| *entry += place),
        5 if length > 0 => tuple[scatter.below(length)] = scatter.below(greatest + 1) as Int,
        _ => {}
    }
    tuple
}

/// An error in the game is left for the search at that length to report.
fn known<T>(result: Result<T, Stop>) -> Result<Option<T>, Stop> {
    match result {
        Err(Stop::Timeout) => Err(Stop::Timeout),
        other => Ok(other.ok()),
    }
}
