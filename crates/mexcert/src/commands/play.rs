//! One turn of a game that is played against the program: the legal moves, and the one that it would make.

use super::error::{RequestError, Result};
use super::rules::Rules;
use super::solve::check_position;
use mexcert_positions::PositionValues;
use mexcert_problem::scatter::Scatter;
use mexcert_problem::{Deadline, Fuel, Stop};
use mexcheck_language::arithmetic::Int;
use std::collections::HashSet;

/// The most moves that a turn may offer.
const MAX_MOVES: usize = 20_000;
/// The fuel for the outcomes of the followers. They may be undefined where that of the position is not.
const FOLLOWER_FUEL: u64 = 2_000_000_000;
/// A position to start from is the best of so many tuples, whose coordinates add up to less than about this total.
const TRIES: usize = 40;
const SMALL_TOTAL: usize = 27;

/// One position, or the parts of a sum.
pub type Parts = Vec<Vec<Int>>;

pub struct Turn {
    pub is_p: bool,
    /// Each follower once, in the order of the rules.
    pub moves: Vec<Move>,
    /// The place among them of the program's move. It wins if any does.
    pub chosen: Option<usize>,
}

pub struct Move {
    pub to: Parts,
    /// `None` if the outcome is undefined, or was not found in time.
    pub is_p: Option<bool>,
}

/// A position with small coordinates, to start a game from.
pub fn small_position(rules: &Rules, deadline: &Deadline) -> Option<Vec<Int>> {
    let length = rules.coordinates().len();
    let side = (SMALL_TOTAL / length.max(1)).clamp(4, 16);
    let mut values = rules.position_values();
    let mut fuel = Fuel::new(FOLLOWER_FUEL, deadline);
    let mut scatter = Scatter::default();
    let mut found: Option<Vec<Int>> = None;
    for _ in 0..TRIES {
        let at: Vec<Int> = (0..length).map(|_| scatter.below(side) as Int).collect();
        if values.is_position(&at, &mut fuel).ok()?
            && found.as_deref().map(variety) < Some(variety(&at))
        {
            found = Some(at);
        }
    }
    found
}

/// A game is more telling from coordinates that differ, and are not 0.
fn variety(at: &[Int]) -> (usize, Int) {
    let distinct: HashSet<&Int> = at.iter().filter(|value| **value > 0).collect();
    (distinct.len(), at.iter().sum())
}

pub fn turn(rules: &Rules, parts: &Parts, deadline: &Deadline) -> Result<Turn> {
    for part in parts {
        check_position(rules, part, deadline)?;
    }
    let stopped = |stop| rules.stopped(stop);
    let mut values = rules.position_values();
    let mut fuel = Fuel::new(u64::MAX, deadline);
    let followers = followers(&mut values, parts, &mut fuel).map_err(stopped)?;
    if followers.len() > MAX_MOVES {
        return Err(RequestError::ManyMoves(MAX_MOVES).into());
    }
    let is_p = is_p_position(&mut values, parts, &mut fuel).map_err(stopped)?;

    let mut fuel = Fuel::new(FOLLOWER_FUEL, deadline);
    let mut moves = Vec::new();
    for to in followers {
        let is_p = match known_outcome(&mut values, &to) {
            Some(is_p) => Some(is_p),
            None => is_p_position(&mut values, &to, &mut fuel).ok(),
        };
        moves.push(Move { to, is_p });
    }
    Ok(Turn {
        is_p,
        chosen: choose(&mut values, &moves),
        moves,
    })
}

/// A move in a sum is made in one part, and leaves the others as they are.
fn followers(
    values: &mut PositionValues,
    parts: &Parts,
    fuel: &mut Fuel,
) -> std::result::Result<Vec<Parts>, Stop> {
    let mut seen = HashSet::new();
    let mut followers = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        for follower in values.followers(part, fuel)? {
            let to = [&parts[..index], &follower.parts, &parts[index + 1..]].concat();
            let mut in_order = to.clone();
            in_order.sort();
            if seen.insert(in_order) {
                followers.push(to);
            }
        }
    }
    Ok(followers)
}

fn is_p_position(
    values: &mut PositionValues,
    parts: &Parts,
    fuel: &mut Fuel,
) -> std::result::Result<bool, Stop> {
    if let [position] = &parts[..] {
        return values.is_p(position, fuel);
    }
    let mut nim_sum = 0;
    for part in parts {
        nim_sum ^= values.grundy(part, fuel)?;
    }
    Ok(nim_sum == 0)
}

/// It takes no fuel, so the follower that showed the position to be N always has its outcome.
fn known_outcome(values: &mut PositionValues, parts: &Parts) -> Option<bool> {
    if let [position] = &parts[..] {
        return values.known_outcome(position).map(|known| known.is_p);
    }
    let mut nim_sum = 0;
    for part in parts {
        nim_sum ^= values.known_grundy(part)?;
    }
    Some(nim_sum == 0)
}

/// Where play need not end, a winning move has to make progress, and the one of the least rank does. In a lost
/// position the greatest rank tends to make the game last.
fn choose(values: &mut PositionValues, moves: &[Move]) -> Option<usize> {
    let mut rank = |index: &usize| {
        let known = moves[*index]
            .to
            .iter()
            .filter_map(|part| values.known_outcome(part));
        known.map(|known| known.rank).max()
    };
    let winning = (0..moves.len()).filter(|index| moves[*index].is_p == Some(true));
    winning
        .min_by_key(&mut rank)
        .or_else(|| (0..moves.len()).max_by_key(rank))
}
