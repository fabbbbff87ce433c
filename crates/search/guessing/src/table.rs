//! The values of all positions of a region whose coordinates lie below a limit, which can be raised.

use crate::Instance;
use mexcert_problem::{Follower, Fuel, Problem, Solver, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck::language::{Expr, Op};
use mexcheck::obligation::{and, or};
use mexcheck::{Error, cover};

/// The most coordinates that a table holds, over all its rows.
const MAX_CELLS: usize = 7_000_000;
const MAX_LIMIT: Int = 1 << 30;
/// Steps for listing and sorting one position.
const LISTING: u64 = 40;

/// What a table or a description is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The value is 1 for P and 0 for N.
    Outcome,
    Grundy,
}

pub struct Table {
    pub instance: Instance,
    pub subject: Subject,
    solver: Solver,
    /// Being a position of the region.
    inside: Expr,
    /// The positions one after another, by their largest coordinate. Those past `values` are not solved yet.
    cells: Vec<Int>,
    values: Vec<u32>,
    /// The first `rows` positions are all those below `limit`, and they are solved.
    rows: usize,
    limit: Int,
    listed: Int,
}

impl Table {
    pub fn new(problem: &Problem, params: &[Int], subject: Subject, region: &Expr) -> Table {
        Table {
            instance: Instance::new(problem, params),
            subject,
            solver: Solver::new(&problem.statement, params),
            inside: and([problem.statement.game.position.clone(), region.clone()]),
            cells: Vec::new(),
            values: Vec::new(),
            rows: 0,
            limit: 0,
            listed: 0,
        }
    }

    /// Every coordinate is below this.
    pub fn limit(&self) -> Int {
        self.limit
    }

    pub fn values(&self) -> &[u32] {
        &self.values[..self.rows]
    }

    pub fn position(&self, row: usize) -> &[Int] {
        let dimension = self.instance.dimension();
        &self.cells[row * dimension..][..dimension]
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = (&[Int], u32)> {
        self.cells
            .chunks(self.instance.dimension())
            .zip(self.values().iter().copied())
    }

    /// Raises the limit so that the table about doubles. It stops at every power of two.
    pub fn grow(&mut self, fuel: &mut Fuel) -> Result<(), Stop> {
        let dimension = self.instance.dimension();
        if self.listed == self.limit {
            let step = (1 << self.limit.max(1).ilog2()) / dimension.next_power_of_two() as Int;
            self.list(self.limit + step.max(1), fuel)?;
        }
        for at in self.cells.chunks(dimension).skip(self.values.len()) {
            self.values.push(match self.subject {
                Subject::Outcome => self.solver.is_p(at, fuel)?.into(),
                Subject::Grundy => self.solver.grundy(at, fuel)?,
            });
        }
        (self.limit, self.rows) = (self.listed, self.values.len());
        Ok(())
    }

    /// Grows until it has so many rows, or as far as the fuel and the memory go.
    pub fn fill(&mut self, rows: usize, fuel: &mut Fuel) -> Result<(), Stop> {
        while self.rows < rows {
            match self.grow(fuel) {
                Err(Stop::OutOfFuel | Stop::Unsuitable(_)) if self.rows > 0 => break,
                result => result?,
            }
        }
        Ok(())
    }

    fn list(&mut self, limit: Int, fuel: &mut Fuel) -> Result<(), Stop> {
        let state = if self.rows == 0 && limit > MAX_LIMIT {
            "there is no position"
        } else {
            "the table is full,"
        };
        let full = format!("{state} with coordinates up to {}", self.limit - 1);
        if limit > MAX_LIMIT {
            return Err(Stop::Unsuitable(full));
        }
        let coordinates = self.instance.coordinates();
        let below = and(coordinates.iter().map(|x| x.at_most(&Expr::num(limit - 1))));
        let is_new = or(coordinates.iter().map(|x| Expr::num(self.limit).at_most(x)));
        let (condition, mut cells) = (and([below, is_new, self.inside.clone()]), Vec::new());
        self.instance.evaluate(fuel, |machine| {
            cover::each(
                machine,
                &self.instance.game.coordinates,
                &condition,
                &mut |machine, at| {
                    cells.extend_from_slice(at);
                    if self.cells.len() + cells.len() > MAX_CELLS {
                        return Err(Error::new("memory-limit", full.clone()));
                    }
                    machine.budget.spend(LISTING)
                },
            )
        })?;
        let mut positions: Vec<&[Int]> = cells.chunks(coordinates.len()).collect();
        positions.sort_by_key(|at| at.iter().max().copied());
        self.cells.extend(positions.into_iter().flatten());
        self.listed = limit;
        Ok(())
    }

    pub(crate) fn contains(&self, at: &[Int], fuel: &mut Fuel) -> Result<bool, Stop> {
        self.instance.evaluate(fuel, |machine| {
            machine.satisfies(&self.instance.game.coordinates, at, &self.inside)
        })
    }

    /// Up to so many rows at which the formula does not give the value, among those that satisfy the guard.
    pub(crate) fn misfits(
        &self,
        guard: &Expr,
        formula: &Expr,
        most: usize,
        fuel: &mut Fuel,
    ) -> Result<Vec<usize>, Stop> {
        self.instance.evaluate(fuel, |machine| {
            let mut is_wrong = |at, value: u32| {
                self.instance.value(machine, guard, at) != Some(0)
                    && self.instance.value(machine, formula, at) != Some(value.into())
            };
            let wrong = self
                .rows()
                .enumerate()
                .filter(|(_, (at, value))| is_wrong(at, *value));
            Ok(wrong.map(|(row, _)| row).take(most).collect())
        })
    }

    /// Up to so many rows at which a condition is false or undefined. It may consult any position.
    pub fn violations(
        &mut self,
        condition: &Expr,
        most: usize,
        fuel: &mut Fuel,
    ) -> Result<Vec<usize>, Stop> {
        let (mut solving, before, mut stopped) = (fuel.clone(), fuel.left(), None);
        let mut consult = |op, at: &[Int]| {
            let value = match op {
                Op::P => self.solver.is_p(at, &mut solving).map(Int::from),
                _ => self.solver.grundy(at, &mut solving).map(Int::from),
            };
            value.map_err(|stop| match stop {
                Stop::Game(error) => error,
                other => {
                    stopped = Some(other);
                    Error::new("work-limit", "")
                }
            })
        };
        let rows = self.instance.evaluate(fuel, |machine| {
            let mut found = Vec::new();
            for (row, at) in self
                .cells
                .chunks(self.instance.dimension())
                .take(self.rows)
                .enumerate()
            {
                machine.set_all(&self.instance.game.coordinates, at);
                match machine.consulting(condition, &mut consult) {
                    Ok(1) => {}
                    Err(error) if error.rule() == "work-limit" => return Err(error),
                    _ if found.len() + 1 < most => found.push(row),
                    _ => return Ok([found, vec![row]].concat()),
                }
            }
            Ok(found)
        });
        fuel.burn(before - solving.left())?;
        stopped.map_or(rows, Err)
    }

    /// The followers, or none if they take long to list.
    pub(crate) fn few_followers(
        &mut self,
        at: &[Int],
        fuel: &mut Fuel,
    ) -> Result<Option<Vec<Follower>>, Stop> {
        const MOST: u64 = 1_000_000;
        let is_short = fuel.left() < MOST;
        match fuel.share(MOST, |fuel| self.solver.followers(at, fuel)) {
            Err(Stop::OutOfFuel) if !is_short => Ok(None),
            followers => followers.map(Some),
        }
    }
}
