//! The values of one position and its followers: by playing it out or, where that takes too much, by a proved claim.

use crate::clock::Clock;
use crate::shortcut::Shortcut;
use mexcert_guessing::Subject;
use mexcert_problem::{Fuel, Problem, Solver, Stop};
use mexcert_notation::GameFile;
use mexcheck::Error;
use mexcheck_language::arithmetic::Int;
use std::collections::HashSet;
use std::time::Duration;

/// The fuel for playing a position out before a shortcut is sought.
const FIRST_FUEL: u64 = 15_000_000_000;
/// Play that goes down from such a coordinate in small steps cannot fit in memory, so it gets only a glance at first.
const HUGE: Int = 10_000_000;
const GLANCE_FUEL: u64 = 200_000_000;
/// The fuel for the values that the outcome does not need. They may be undefined where the outcome is not.
const EXTRA_FUEL: u64 = 5_000_000_000;
/// The most time that is kept back for giving up a long line of play.
const GIVING_UP: Duration = Duration::from_secs(2);

pub enum Answer {
    Solved(Solution),
    /// With the reason.
    Unknown(String),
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

struct Question<'a> {
    rules: &'a Problem,
    params: Vec<Int>,
    at: &'a [Int],
    clock: Clock,
}

/// `rules` are the file's, with a value for each parameter, and `at` is a position. An error is one in the game file.
pub fn solve(
    file: &GameFile,
    rules: &Problem,
    at: &[Int],
    timeout: Duration,
) -> Result<Answer, Error> {
    let clock = Clock::strict(timeout);
    let params = rules.text.set.iter().map(|(_, value)| value.0).collect();
    let question = Question {
        rules,
        params,
        at,
        clock,
    };
    let is_huge = at.iter().any(|coordinate| *coordinate >= HUGE);
    let units = if is_huge { GLANCE_FUEL } else { FIRST_FUEL };
    let mut result = question.play_out(&mut Clock::strict(timeout / 2).fuel(units));
    let is_misere = rules.statement.game.misere;
    let missing: &[Subject] = match &result {
        Ok(solution) if solution.own.grundy.is_none() && !is_misere => &[Subject::Grundy],
        Ok(_) | Err(Stop::Game(_)) => &[],
        Err(_) if is_misere => &[Subject::Outcome],
        Err(_) => &[Subject::Grundy, Subject::Outcome],
    };
    if !missing.is_empty() {
        let half = Clock::strict(clock.left() / 2);
        let shortcut = Shortcut::find(file, rules, &question.params, missing, half);
        if let Some(solution) = shortcut.and_then(|shortcut| question.read_off(shortcut)) {
            result = solution;
        } else if matches!(result, Err(Stop::OutOfFuel | Stop::Timeout)) {
            let left = clock.left();
            let most = Clock::strict(left - GIVING_UP.min(left / 3));
            result = question.play_out(&mut most.fuel(u64::MAX));
        }
    }
    let reason = match result {
        Ok(solution) => return Ok(Answer::Solved(solution)),
        Err(Stop::Game(error)) => return Err(error),
        Err(Stop::Unsuitable(reason)) => reason,
        Err(Stop::OutOfFuel | Stop::Timeout) => {
            "it was not played out in the time allowed (--timeout)".into()
        }
    };
    Ok(Answer::Unknown(format!(
        "{reason}, and no formula or period was proved for it"
    )))
}

impl Question<'_> {
    fn solver(&self) -> Solver {
        Solver::new(&self.rules.statement, &self.params)
    }

    /// The fuel is for the position's own outcome.
    fn play_out(&self, fuel: &mut Fuel) -> Result<Solution, Stop> {
        let mut solver = self.solver();
        let is_p = solver.is_p(self.at, fuel)?;
        let mut solution = self.without_values(&mut solver)?;
        solution.own.is_p = Some(is_p);
        self.each_value(&mut solution, |value, fuel| {
            if let [at] = &value.parts[..] {
                value.is_p = value.is_p.or_else(|| solver.is_p(at, fuel).ok());
            }
        });
        if !self.rules.statement.game.misere {
            self.each_value(&mut solution, |value, fuel| {
                value.add_up(|at| solver.grundy(at, fuel).ok().map(Int::from));
            });
        }
        Ok(solution)
    }

    /// There is nothing if the shortcut has no value at the position.
    fn read_off(&self, shortcut: Shortcut) -> Option<Result<Solution, Stop>> {
        let find = |value: &mut Value, fuel: &mut Fuel| match (shortcut.subject, &value.parts[..]) {
            (Subject::Grundy, _) => value.add_up(|at| shortcut.value(at, fuel)),
            (Subject::Outcome, [at]) => {
                value.is_p = shortcut.value(at, fuel).map(|truth| truth == 1)
            }
            (Subject::Outcome, _) => {}
        };
        let mut own = Value::unknown(vec![self.at.to_vec()]);
        find(&mut own, &mut self.clock.fuel(EXTRA_FUEL));
        own.is_p?;
        Some(self.without_values(&mut self.solver()).map(|mut solution| {
            self.each_value(&mut solution, find);
            Solution {
                own,
                by: Some(shortcut.claim.clone()),
                ..solution
            }
        }))
    }

    fn without_values(&self, solver: &mut Solver) -> Result<Solution, Stop> {
        let followers = match self.followers(solver) {
            Ok(followers) => Some(followers),
            Err(error @ Stop::Game(_)) => return Err(error),
            Err(_) => None,
        };
        Ok(Solution {
            own: Value::unknown(vec![self.at.to_vec()]),
            followers,
            by: None,
        })
    }

    fn followers(&self, solver: &mut Solver) -> Result<Vec<Value>, Stop> {
        // A few followers are listed even if the outcome has taken all the time.
        let found = solver.followers(
            self.at,
            &mut Clock::start(self.clock.left()).fuel(EXTRA_FUEL),
        )?;
        let mut seen = HashSet::new();
        let distinct = found.iter().filter(|follower| seen.insert(&follower.parts));
        Ok(distinct
            .map(|follower| Value::unknown(follower.parts.clone()))
            .collect())
    }

    /// Works on the position and then on each follower, while the time lasts.
    fn each_value(&self, solution: &mut Solution, mut work: impl FnMut(&mut Value, &mut Fuel)) {
        let mut fuel = self.clock.fuel(EXTRA_FUEL);
        let followers = solution.followers.iter_mut().flatten();
        for value in std::iter::once(&mut solution.own).chain(followers) {
            if self.clock.is_up() {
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
        self.grundy = self
            .parts
            .iter()
            .try_fold(0, |sum, part| Some(sum ^ grundy(part)?));
        self.is_p = self.is_p.or(self.grundy.map(|value| value == 0));
    }
}
