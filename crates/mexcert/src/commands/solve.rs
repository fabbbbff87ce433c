//! `solve`: the values of one position and its followers. It plays the position out or, where that takes too much,
//! reads them off a proved claim.

mod shortcut;

use super::error::{RequestError, Result};
use super::rules::Rules;
use mexcert_guessing::Subject;
use mexcert_positions::PositionValues;
use mexcert_problem::{Deadline, Fuel, Reason, Stop};
use mexcheck_language::arithmetic::Int;
use shortcut::Shortcut;
use std::collections::HashSet;
use std::time::Duration;

/// The fuel for playing a position out before a shortcut is sought.
const FIRST_FUEL: u64 = 15_000_000_000;
/// Play that goes down from such a coordinate in small steps cannot fit in memory, so it gets little fuel at first.
const HUGE: Int = 10_000_000;
const FIRST_FUEL_IF_HUGE: u64 = 200_000_000;
/// The fuel for the values that the outcome does not need. They may be undefined where the outcome is not.
const EXTRA_FUEL: u64 = 5_000_000_000;
/// The most time that is kept back for giving up a long line of play.
const GIVING_UP: Duration = Duration::from_secs(2);
/// A few followers are listed even if the outcome has taken all the time.
const FOR_FOLLOWERS: Duration = Duration::from_secs(1);

pub enum Answer {
    Solved(Solution),
    Unknown(Unknown),
}

/// Why the position has no answer.
#[derive(Debug, thiserror::Error)]
pub enum Unknown {
    #[error("{0}, and no formula or period was proved for it")]
    Limit(Reason),
    #[error(
        "it was not played out in the time allowed (--timeout), and no formula or period was proved for it"
    )]
    OutOfTime,
}

pub struct Solution {
    pub own: Value,
    /// Each one once. There is no list if they are too many for the time or the memory.
    pub followers: Option<Vec<Value>>,
    /// The line of the proved claim that gave the values, unless they were played out.
    pub by: Option<String>,
}

/// What is undefined, or was not found in time, is `None`.
pub struct Value {
    /// One position, or the parts of a sum.
    pub parts: Vec<Vec<Int>>,
    pub is_p: Option<bool>,
    pub grundy: Option<Int>,
}

struct Solver<'a> {
    rules: &'a Rules<'a>,
    at: &'a [Int],
    deadline: &'a Deadline,
}

type Solved = std::result::Result<Solution, Stop>;

/// The position is flat: the entries of a list stand in its place.
pub fn solve(rules: &Rules, at: &[Int], deadline: &Deadline) -> Result<Answer> {
    check_position(rules, at, deadline)?;
    let solver = Solver {
        rules,
        at,
        deadline,
    };
    match solver.solve() {
        Ok(solution) => Ok(Answer::Solved(solution)),
        Err(stop @ Stop::Game(_)) => Err(rules.stopped(stop)),
        Err(Stop::Unsuitable(reason)) => Ok(Answer::Unknown(Unknown::Limit(reason))),
        Err(Stop::OutOfFuel | Stop::Timeout) => Ok(Answer::Unknown(Unknown::OutOfTime)),
    }
}

pub(super) fn check_position(rules: &Rules, at: &[Int], deadline: &Deadline) -> Result<()> {
    let coordinates = rules.coordinates();
    if at.len() != coordinates.len() {
        let at = at.to_vec();
        return Err(RequestError::PositionLength { at, coordinates }.into());
    }
    let is_position = rules
        .position_values()
        .is_position(at, &mut Fuel::new(u64::MAX, deadline))
        .map_err(|stop| rules.stopped(stop))?;
    if !is_position {
        return Err(RequestError::NotAPosition {
            path: rules.game.path.clone(),
            at: at.to_vec(),
        }
        .into());
    }
    Ok(())
}

impl Solver<'_> {
    fn solve(&self) -> Solved {
        let is_huge = self.at.iter().any(|coordinate| *coordinate >= HUGE);
        let units = if is_huge {
            FIRST_FUEL_IF_HUGE
        } else {
            FIRST_FUEL
        };
        let first = self.play_out(&mut Fuel::new(units, &self.half_the_time()));
        let missing: &[Subject] = match &first {
            Ok(solution) if solution.own.grundy.is_none() && !self.rules.is_misere() => {
                &[Subject::Grundy]
            }
            Ok(_) | Err(Stop::Game(_)) => return first,
            Err(_) if self.rules.is_misere() => &[Subject::Outcome],
            Err(_) => &[Subject::Grundy, Subject::Outcome],
        };
        if let Some(shortcut) = Shortcut::find(self.rules, missing, &self.half_the_time())
            && let Some(solved) = self.read_off(&shortcut)
        {
            return solved;
        }
        if !matches!(first, Err(Stop::OutOfFuel | Stop::Timeout)) {
            return first;
        }
        let left = self.deadline.left();
        let most = self.deadline.within(left - GIVING_UP.min(left / 3));
        self.play_out(&mut Fuel::new(u64::MAX, &most))
    }

    fn half_the_time(&self) -> Deadline {
        self.deadline.within(self.deadline.left() / 2)
    }

    /// The fuel is for the position's own outcome.
    fn play_out(&self, fuel: &mut Fuel) -> Solved {
        let mut values = self.rules.position_values();
        let is_p = values.is_p(self.at, fuel)?;
        let mut solution = self.without_values(&mut values)?;
        solution.own.is_p = Some(is_p);
        self.each_value(&mut solution, |value, fuel| {
            if let ([at], None) = (&value.parts[..], value.is_p) {
                value.is_p = values.is_p(at, fuel).ok();
            }
        });
        if !self.rules.is_misere() {
            self.each_value(&mut solution, |value, fuel| {
                value.add_up(|at| values.grundy(at, fuel).ok().map(Int::from));
            });
        }
        Ok(solution)
    }

    /// There is nothing if the shortcut has no value at the position.
    fn read_off(&self, shortcut: &Shortcut) -> Option<Solved> {
        let find = |value: &mut Value, fuel: &mut Fuel| match (shortcut.subject, &value.parts[..]) {
            (Subject::Grundy, _) => value.add_up(|at| shortcut.value(at, fuel)),
            (Subject::Outcome, [at]) => {
                value.is_p = shortcut.value(at, fuel).map(|truth| truth == 1)
            }
            (Subject::Outcome, _) => {}
        };
        let mut own = Value::unknown(vec![self.at.to_vec()]);
        find(&mut own, &mut Fuel::new(EXTRA_FUEL, self.deadline));
        own.is_p?;
        let mut solution = match self.without_values(&mut self.rules.position_values()) {
            Ok(solution) => solution,
            Err(stop) => return Some(Err(stop)),
        };
        self.each_value(&mut solution, find);
        solution.own = own;
        solution.by = Some(shortcut.claim.clone());
        Some(Ok(solution))
    }

    fn without_values(&self, values: &mut PositionValues) -> Solved {
        let time = self.deadline.left().saturating_add(FOR_FOLLOWERS);
        let mut fuel = Fuel::new(EXTRA_FUEL, &Deadline::after(self.deadline.host(), time));
        let followers = match values.followers(self.at, &mut fuel) {
            Ok(followers) => {
                let mut seen = HashSet::new();
                let distinct = followers.iter().filter(|found| seen.insert(&found.parts));
                let unvalued = distinct.map(|found| Value::unknown(found.parts.clone()));
                Some(unvalued.collect())
            }
            Err(stop @ Stop::Game(_)) => return Err(stop),
            Err(_) => None,
        };
        Ok(Solution {
            own: Value::unknown(vec![self.at.to_vec()]),
            followers,
            by: None,
        })
    }

    /// Works on the position and then on each follower, while the time lasts.
    fn each_value(&self, solution: &mut Solution, mut work: impl FnMut(&mut Value, &mut Fuel)) {
        let mut fuel = Fuel::new(EXTRA_FUEL, self.deadline);
        let followers = solution.followers.iter_mut().flatten();
        for value in std::iter::once(&mut solution.own).chain(followers) {
            if self.deadline.has_passed() {
                break;
            }
            work(value, &mut fuel);
        }
    }
}

impl Value {
    fn unknown(parts: Vec<Vec<Int>>) -> Value {
        Value {
            parts,
            is_p: None,
            grundy: None,
        }
    }

    /// Takes the nim-sum of the Grundy values of the parts.
    fn add_up(&mut self, mut grundy: impl FnMut(&[Int]) -> Option<Int>) {
        let mut sum = 0;
        for part in &self.parts {
            let Some(value) = grundy(part) else { return };
            sum ^= value;
        }
        self.grundy = Some(sum);
        self.is_p.get_or_insert(sum == 0);
    }
}
