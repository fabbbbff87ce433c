//! Looks for a least counterexample to a claim at given parameter values, and for a table that settles it.
//!
//! The search starts position by position, which costs nothing to set up and suits every game. Once it has met many
//! positions, and they fill a fair part of their box, it goes on in dense boxes of growing size.
//!
//! Internal to `mexcert`; it may change in any release.

mod bounds;
mod boxes;
mod large;
mod listing;
mod plain;
mod seen;

pub use seen::{Count, Seen};

use large::Stage;
use listing::Listing;
use mexcert_problem::{Fuel, Problem, Solver, Stop, numbers};
use mexcheck_language::arithmetic::Int;
use mexcheck::certificate::{Case, Evidence};
use mexcheck::large_table::LargeTable;
use mexcheck::statement::show;
use plain::Needs;
use seen::Record;
use std::time::Instant;

/// A table for up to so many positions keeps the form that papers use.
const SMALL: usize = 5000;

/// The fuel for positions one by one, before a box is first thought of.
const FIRST_SPELL: u64 = 8_000_000;

/// A search that can be given more fuel again and again.
pub struct Search<'a> {
    problem: &'a Problem,
    params: Vec<Int>,
    solver: Solver,
    listing: Listing<'a>,
    /// The fuel used so far, and how much may be used before a box is thought of again.
    used: u64,
    spell: u64,
    /// Once it has been worked out: the box around all that the claim covers, if it has one.
    whole: Option<Option<Vec<Int>>>,
    /// Why no table can hold the whole claim.
    refusal: Option<String>,
    may_use_box: bool,
    stage: Option<Stage<'a>>,
    record: Record,
    /// So many positions have been found to satisfy the body, one by one.
    passed: u64,
    /// That of the fuel at hand.
    deadline: Option<Instant>,
    is_settled: bool,
    large_table: Option<LargeTable>,
    /// Values of the claim's variables at which the body is false.
    false_at: Option<Vec<Int>>,
    counterexample: Option<Vec<Int>>,
}

impl<'a> Search<'a> {
    pub fn new(problem: &'a Problem, params: &[Int]) -> Search<'a> {
        Search {
            problem,
            params: params.to_vec(),
            solver: Solver::new(&problem.statement, params),
            listing: Listing::new(&problem.statement, params),
            used: 0,
            spell: FIRST_SPELL,
            whole: None,
            refusal: None,
            may_use_box: !problem.needs_grundy(),
            stage: None,
            record: Record::default(),
            passed: 0,
            deadline: None,
            is_settled: false,
            large_table: None,
            false_at: None,
            counterexample: None,
        }
    }

    /// Goes on to a case with a counterexample or, if the claim is finite and has none, to one for the whole claim.
    pub fn advance(&mut self, fuel: &mut Fuel) -> Result<Case, Stop> {
        self.deadline = fuel.deadline();
        loop {
            let before = fuel.left();
            let result = self.step(fuel);
            self.used = self.used.saturating_add(before - fuel.left());
            // A step that the deadline has cut short may have drawn the wrong conclusion.
            fuel.check_clock()?;
            if let Some(evidence) = result? {
                let counterexample = self.false_at.as_deref().map(show);
                return Ok(Case {
                    params: Some(numbers(&self.params)),
                    counterexample,
                    evidence,
                });
            }
        }
    }

    /// How far the body is known to hold, if that takes in any position.
    pub fn seen(&self) -> Option<Seen> {
        self.record.seen()
    }

    /// A bound for `--up-to` that covers some position, and whose table is well within the limits.
    pub fn certifiable(&self) -> Option<Int> {
        self.record.certifiable(self.used)
    }

    /// A position at which the body is false, least by the largest coordinate and then by the sum. For a claim about
    /// named positions it is the last one consulted, which is in the part that is false.
    pub fn counterexample(&self) -> Option<&[Int]> {
        self.counterexample.as_deref()
    }

    fn step(&mut self, fuel: &mut Fuel) -> Result<Option<Evidence>, Stop> {
        if let (true, None, Some(bound)) =
            (self.is_settled, &self.false_at, self.problem.search_bound)
        {
            return Err(Stop::Unsuitable(format!(
                "no counterexample has all its coordinates at most {bound}"
            )));
        }
        self.refuse()?;
        if self.stage.is_some() {
            self.work_in_box(fuel)?;
        } else if self.is_settled {
            return self.write(fuel);
        } else if self.used >= self.spell {
            self.spell = self.used.saturating_mul(2);
            self.estimate();
            let bound = self.next_bound();
            self.think_of_box(bound);
        } else {
            match fuel.share(self.spell - self.used, |fuel| self.try_positions(fuel)) {
                Err(Stop::OutOfFuel) if fuel.left() > 0 => {}
                result => result?,
            }
        }
        Ok(None)
    }

    fn try_positions(&mut self, fuel: &mut Fuel) -> Result<(), Stop> {
        let before = fuel.left();
        while let Some(at) = self
            .listing
            .peek(self.problem.search_bound, &mut self.solver, fuel)?
        {
            if let Some(largest) = at.iter().max() {
                self.record.reach(largest - 1, Count::Exactly(self.passed));
            }
            if self.solver.visited() <= SMALL {
                self.record.mark(self.used + (before - fuel.left()));
            }
            let mut last = Vec::new();
            if !self.solver.holds_noting(&at, fuel, &mut |_, consulted| {
                consulted.clone_into(&mut last)
            })? {
                self.fail_at(at, last);
                break;
            }
            self.listing.pass();
            self.passed += 1;
        }
        if let (None, Some(bound)) = (&self.false_at, self.problem.search_bound) {
            self.record.reach(bound, Count::Exactly(self.passed));
        }
        self.is_settled = true;
        Ok(())
    }

    fn fail_at(&mut self, at: Vec<Int>, consulted: Vec<Int>) {
        self.counterexample =
            Some(if at.is_empty() { consulted } else { at.clone() }).filter(|at| !at.is_empty());
        self.false_at = Some(at);
    }

    /// The evidence for what has been settled, unless a box has first to be filled for it.
    fn write(&mut self, fuel: &mut Fuel) -> Result<Option<Evidence>, Stop> {
        if let Some(table) = &self.large_table {
            return Ok(Some(Evidence::LargeTable(table.clone())));
        }
        let most = if self.may_use_box {
            SMALL
        } else {
            plain::MAX_ENTRIES
        };
        match self.plain_table(most, fuel) {
            Err(Stop::Unsuitable(_)) if self.may_use_box => {
                self.think_of_box(self.false_at.iter().flatten().copied().max());
                self.may_use_box = self.stage.is_some();
                Ok(None)
            }
            table => table.map(Some),
        }
    }

    fn plain_table(&mut self, most: usize, fuel: &mut Fuel) -> Result<Evidence, Stop> {
        let statement = &self.problem.statement;
        let mut needs = Needs::new(&mut self.solver, Solver::new(statement, &self.params), most);
        if let Some(at) = &self.false_at {
            needs.add_claim(at, fuel)?;
        } else {
            let mut listing = Listing::new(statement, &self.params);
            while let Some(at) = listing.peek(None, needs.solver(), fuel)? {
                needs.add_claim(&at, fuel)?;
                listing.pass();
            }
        }
        needs.table(fuel).map(Evidence::Table)
    }
}
