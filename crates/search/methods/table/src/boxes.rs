//! When the search turns to dense boxes, how they grow, and when a claim is too large for any table.

use crate::large::extent::{self, volume};
use crate::large::{self, Halt, Plan, Stage};
use crate::{Count, SMALL, Search, plain};
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;

/// A box is worth it if it has at most so many cells for each position that has been met.
const CELLS_PER_POSITION: Int = 400;

/// The most cells in a box that only serves to look for a counterexample.
const MAX_TRIAL: Int = 1 << 30;

/// The fuel for finding a counterexample to a claim whose whole table would be too large.
const BEFORE_REFUSAL: u64 = 150_000_000;

impl Search<'_> {
    /// The box around all that the claim covers, if it has one.
    fn whole(&mut self) -> Option<Vec<Int>> {
        self.whole
            .get_or_insert_with(|| {
                extent::covered(&self.problem.statement, &self.params, None, self.deadline)
            })
            .clone()
    }

    /// The bound of a box with about eight times the cells that have been seen, or none if the whole claim is near.
    pub(crate) fn next_bound(&mut self) -> Option<Int> {
        let dimension = self.problem.statement.free.len();
        let percent = [800, 283, 200, 168, 152, 141, 135, 130][dimension.clamp(1, 8) - 1];
        let grow = |bound: Int| bound.saturating_add(1).saturating_mul(percent) / 100;
        let next = grow(self.record.bound().max(self.listing.reach()).unwrap_or(0));
        let end = self
            .whole()
            .filter(|_| self.refusal.is_none())
            .map(|sides| sides.into_iter().max().unwrap_or(0));
        match (self.problem.search_bound.filter(|_| dimension > 0), end) {
            (Some(bound), _) => Some(next.min(bound)),
            (None, Some(end)) if end <= grow(grow(next)) => None,
            _ => Some(next),
        }
    }

    fn plan(&mut self, bound: Option<Int>) -> Option<Plan> {
        let statement = &self.problem.statement;
        let covered = if bound.is_none() {
            self.whole()
        } else {
            extent::covered(statement, &self.params, bound, self.deadline)
        }?;
        Some(Plan {
            bound,
            sides: extent::consulted(statement, &self.params, &covered)?,
            covered,
        })
    }

    /// Starts on the box for this bound if the positions met so far make it worth while.
    pub(crate) fn think_of_box(&mut self, bound: Option<Int>) {
        let met = self.solver.visited();
        if self.may_use_box && met > SMALL {
            let most = CELLS_PER_POSITION * met as Int;
            // A claim that ends soon is taken whole, so it is the part that has been reached that must fill its box.
            let reached = self.listing.reach().filter(|_| !self.is_settled).or(bound);
            let is_dense = self
                .plan(reached)
                .is_some_and(|plan| volume(&plan.sides) <= most);
            let plan = self
                .plan(bound)
                .filter(|plan| is_dense && volume(&plan.sides) <= large::MAX_CELLS);
            plan.into_iter().for_each(|plan| self.start(plan));
        }
    }

    fn start(&mut self, plan: Plan) {
        self.stage = Stage::new(self.problem, &self.params, plan).ok();
        self.may_use_box = self.stage.is_some();
    }

    pub(crate) fn work_in_box(&mut self, fuel: &mut Fuel) -> Result<(), Stop> {
        let is_doomed = self.refusal.is_some() && !self.is_settled;
        let allowance = if is_doomed {
            BEFORE_REFUSAL.saturating_sub(self.used)
        } else {
            u64::MAX
        };
        let Some(stage) = &mut self.stage else {
            return Ok(());
        };
        let bound = stage.plan.bound;
        match fuel.share(allowance, |fuel| stage.advance(fuel)) {
            Err(Halt::Stop(Stop::OutOfFuel)) if fuel.left() > 0 && is_doomed => {
                self.used = BEFORE_REFUSAL
            }
            Err(Halt::Stop(stop)) => return Err(stop),
            Err(Halt::Unfit) => (self.stage, self.may_use_box) = (None, false),
            Ok(None) if bound.is_some() && bound != self.problem.search_bound => {
                self.stage = None;
                self.pass_box(bound);
                let next = self.next_bound();
                let most = if next.is_some() {
                    MAX_TRIAL
                } else {
                    large::MAX_CELLS
                };
                match self.plan(next) {
                    Some(plan) if volume(&plan.sides) <= most => self.start(plan),
                    Some(plan) => {
                        let size = size(volume(&plan.sides) / 4);
                        return Err(Stop::Unsuitable(format!(
                            "to look further would take about {size} of memory"
                        )));
                    }
                    None => self.may_use_box = false,
                }
            }
            Ok(found) => {
                match found {
                    Some(found) => self.fail_at(found.at, found.consulted),
                    None => self.pass_box(bound),
                }
                (self.large_table, self.is_settled) =
                    (self.stage.take().map(Stage::into_table), true);
            }
        }
        Ok(())
    }

    /// Notes that the body holds in the box with this bound.
    fn pass_box(&mut self, bound: Option<Int>) {
        if let Some(bound) = bound {
            self.record.reach(bound, Count::AtLeast(self.passed));
        }
    }

    /// Notes if the claim is finite but too large for either kind of table.
    pub(crate) fn estimate(&mut self) {
        let Some(covered) = self.whole().filter(|_| self.problem.search_bound.is_none()) else {
            return;
        };
        let count = extent::count(&mut self.solver, &covered, self.deadline);
        let cells = self
            .plan(None)
            .filter(|_| self.may_use_box)
            .map(|plan| volume(&plan.sides));
        if count > plain::MAX_ENTRIES as Int && cells.is_none_or(|cells| cells > large::MAX_CELLS) {
            let bytes = cells.map_or(count.saturating_mul(plain::ENTRY_BYTES), |cells| cells / 4);
            let (count, size) = (count as f64, size(bytes));
            self.refusal = Some(format!(
                "a table for its {count:.1e} or so positions would take about {size} of memory"
            ));
        }
    }

    /// Refuses a claim that is too large, once a moment has been spent on looking for a counterexample.
    pub(crate) fn refuse(&self) -> Result<(), Stop> {
        let refusal = self
            .refusal
            .clone()
            .filter(|_| self.used >= BEFORE_REFUSAL && !self.is_settled);
        refusal.map_or(Ok(()), |reason| Err(Stop::Unsuitable(reason)))
    }
}

fn size(bytes: Int) -> String {
    match bytes as f64 / f64::from(1 << 30) {
        gibibytes @ ..1e6 => format!("{gibibytes:.1} GiB"),
        gibibytes => format!("{gibibytes:.1e} GiB"),
    }
}
