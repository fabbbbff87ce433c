//! When the search turns to dense boxes, how they grow, and when a claim is too large for any table.

use super::Search;
use crate::error::NoTable;
use crate::large::{BoxSearch, Capacity, Counterexample, Halt, Plan, extent};
use crate::plain;
use crate::seen::Count;
use mexcert_problem::{Deadline, Fuel, Stop};
use mexcheck_language::arithmetic::Int;

/// The fuel for finding a counterexample to a claim whose whole table would be too large.
const BEFORE_REFUSAL: u64 = 150_000_000;

/// For each dimension from 1 on, the percentage by which sides grow to give about eight times the cells.
const GROWTH: [Int; 8] = [800, 283, 200, 168, 152, 141, 135, 130];

impl Search<'_> {
    /// Looks at the size of the claim, and starts on the next box if that is worth while.
    pub(super) fn review_boxes(&mut self, deadline: &Deadline) {
        self.note_if_too_large(deadline);
        let bound = self.next_bound(deadline);
        // In a box the body would be evaluated at the undecided positions too.
        if self.undecided.is_empty() {
            self.consider_box(bound, deadline);
        }
    }

    /// The sides of the box around all that the claim covers, if it has one.
    fn whole_box(&self, deadline: &Deadline) -> Option<&[Int]> {
        let find = || extent::covered(&self.problem.statement, &self.params, None, deadline);
        self.whole_box.get_or_init(find).as_deref()
    }

    /// The bound of a box with about eight times the cells that have been seen, or none if the whole claim is near.
    fn next_bound(&self, deadline: &Deadline) -> Option<Int> {
        let dimension = self.problem.statement.free.len();
        let percent = GROWTH[dimension.clamp(1, GROWTH.len()) - 1];
        let grow = |bound: Int| bound.saturating_add(1).saturating_mul(percent) / 100;
        let reached = self.record.bound().max(self.listing.reach());
        let next = grow(reached.unwrap_or(0));
        if let Some(bound) = self.problem.search_bound
            && dimension > 0
        {
            return Some(next.min(bound));
        }
        if let Some(sides) = self.whole_box(deadline)
            && self.too_large.is_none()
            && sides.iter().all(|side| *side <= grow(grow(next)))
        {
            return None;
        }
        Some(next)
    }

    fn plan(&self, bound: Option<Int>, deadline: &Deadline) -> Option<Plan> {
        let statement = &self.problem.statement;
        let covered = match bound {
            None => self.whole_box(deadline)?.to_vec(),
            Some(_) => extent::covered(statement, &self.params, bound, deadline)?,
        };
        Some(Plan {
            bound,
            sides: extent::consulted(statement, &self.params, &covered)?,
            covered,
        })
    }

    /// Starts on the box for this bound if the positions met so far make it worth while.
    pub(super) fn consider_box(&mut self, bound: Option<Int>, deadline: &Deadline) {
        let met = self.values.visited();
        if !self.may_use_box || self.small.holds(&self.values) {
            return;
        }
        let capacity = Capacity::of(self.problem);
        // A claim that ends soon is taken whole, so it is the part that has been reached that must fill its box.
        let reached = self.listing.reach().filter(|_| !self.is_settled).or(bound);
        let is_dense = self
            .plan(reached, deadline)
            .is_some_and(|plan| plan.cells() <= capacity.cells_per_position * met as Int);
        if is_dense
            && let Some(plan) = self.plan(bound, deadline)
            && plan.cells() <= capacity.cells
        {
            self.start_box(plan);
        }
    }

    fn start_box(&mut self, plan: Plan) {
        self.box_search = BoxSearch::new(self.problem, &self.params, plan).ok();
        self.may_use_box = self.box_search.is_some();
    }

    pub(super) fn work_in_box(&mut self, fuel: &mut Fuel) -> Result<(), Stop> {
        let will_be_refused = self.too_large.is_some() && !self.is_settled;
        let allowance = if will_be_refused {
            BEFORE_REFUSAL.saturating_sub(self.used)
        } else {
            u64::MAX
        };
        let Some(box_search) = &mut self.box_search else {
            return Ok(());
        };
        let bound = box_search.bound();
        let is_last_box = bound.is_none() || bound == self.problem.search_bound;
        match fuel.share(allowance, |fuel| box_search.advance(fuel)) {
            Err(Halt::Stop(Stop::OutOfFuel)) if fuel.left() > 0 && will_be_refused => {
                self.used = BEFORE_REFUSAL;
            }
            Err(Halt::Stop(stop)) => return Err(stop),
            Err(Halt::Unfit) => {
                self.box_search = None;
                self.may_use_box = false;
            }
            Ok(None) if !is_last_box => {
                self.box_search = None;
                self.note_box_holds(bound);
                self.start_larger_box(fuel.deadline())?;
            }
            Ok(found) => self.settle_in_box(bound, found),
        }
        Ok(())
    }

    fn start_larger_box(&mut self, deadline: &Deadline) -> Result<(), Stop> {
        let bound = self.next_bound(deadline);
        let capacity = Capacity::of(self.problem);
        let most_cells = if bound.is_some() {
            capacity.trial_cells
        } else {
            capacity.cells
        };
        match self.plan(bound, deadline) {
            Some(plan) if plan.cells() <= most_cells => self.start_box(plan),
            Some(plan) => {
                let bytes = capacity.bytes(&plan);
                return Err(NoTable::NextBoxTooLarge { bytes }.into());
            }
            None => self.may_use_box = false,
        }
        Ok(())
    }

    fn settle_in_box(&mut self, bound: Option<Int>, found: Option<Counterexample>) {
        let Some(Ok(evidence)) = self.box_search.take().map(BoxSearch::into_evidence) else {
            self.may_use_box = false;
            return;
        };
        match found {
            Some(found) => self.note_counterexample(found.at, found.last_consulted),
            None => self.note_box_holds(bound),
        }
        self.box_evidence = Some(evidence);
        self.is_settled = true;
    }

    fn note_box_holds(&mut self, bound: Option<Int>) {
        if let Some(bound) = bound {
            self.record.reach(bound, Count::AtLeast(self.passed));
        }
    }

    /// Notes if the claim is finite but too large for either kind of table.
    fn note_if_too_large(&mut self, deadline: &Deadline) {
        if self.problem.search_bound.is_some() {
            return;
        }
        let Some(covered) = self.whole_box(deadline).map(<[Int]>::to_vec) else {
            return;
        };
        let positions = extent::estimate_count(&mut self.values, &covered, deadline);
        if positions <= plain::MAX_ENTRIES as Int {
            return;
        }
        let capacity = Capacity::of(self.problem);
        let bytes = match self.plan(None, deadline).filter(|_| self.may_use_box) {
            Some(plan) if plan.cells() <= capacity.cells => return,
            Some(plan) => capacity.bytes(&plan),
            None => positions.saturating_mul(plain::ENTRY_BYTES),
        };
        self.too_large = Some(NoTable::TooLarge { positions, bytes });
    }

    /// Refuses a claim that is too large, once a moment has been spent on looking for a counterexample.
    pub(super) fn refuse_if_too_large(&self) -> Result<(), Stop> {
        let is_open = !self.is_settled && self.false_at.is_none();
        match &self.too_large {
            Some(reason) if is_open && self.used >= BEFORE_REFUSAL => Err(reason.clone().into()),
            _ => Ok(()),
        }
    }
}
