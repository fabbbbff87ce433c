//! The search as a whole: which step comes next, and what evidence is written in the end.

mod boxes;
mod one_by_one;

use crate::error::NoTable;
use crate::large::BoxSearch;
use crate::listing::LeastFirst;
use crate::plain::{Size, TableBuilder};
use crate::seen::{Record, Seen};
use crate::undecided::Undecided;
use mexcert_positions::PositionValues;
use mexcert_problem::{Fuel, Problem, Stop, formulas, numbers};
use mexcheck::certificate::Case;
use mexcheck::evidence::Evidence;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tuple::show;
use std::cell::OnceCell;

/// The fuel for positions one by one, before a box is first considered.
const FUEL_BEFORE_BOXES: u64 = 8_000_000;

/// A search that can be given more fuel again and again.
pub struct Search<'a> {
    problem: &'a Problem,
    params: Vec<Int>,
    /// The fuel used so far.
    used: u64,
    record: Record,

    // The search one position at a time.
    values: PositionValues,
    listing: LeastFirst<'a>,
    /// Whether the evaluation of the body need not end. Only then is a position left undecided.
    may_not_end: bool,
    undecided: Undecided,
    /// So many positions have been found to satisfy the body.
    passed: u64,

    // The search in boxes.
    may_use_box: bool,
    /// No box is used for a table of this size.
    small: Size,
    /// A box is considered again when this much fuel has been used.
    next_box_review: u64,
    /// The sides of the box around all that the claim covers, if it has one.
    whole_box: OnceCell<Option<Vec<Int>>>,
    /// Why no table can hold the whole claim.
    too_large: Option<NoTable>,
    box_search: Option<BoxSearch<'a>>,

    // The result.
    is_settled: bool,
    box_evidence: Option<Evidence>,
    /// Values of the claim's variables at which the body is false.
    false_at: Option<Vec<Int>>,
    counterexample: Option<Vec<Int>>,
}

impl<'a> Search<'a> {
    pub fn new(problem: &'a Problem, params: &[Int]) -> Search<'a> {
        let statement = &problem.statement;
        Search {
            problem,
            params: params.to_vec(),
            used: 0,
            record: Record::default(),
            values: PositionValues::new(statement, params),
            listing: LeastFirst::new(statement, params),
            may_not_end: formulas::may_not_end(&statement.claim.body),
            undecided: Undecided::new(),
            passed: 0,
            may_use_box: !(statement.game.coordinates.is_empty()
                || (problem.needs_grundy() && statement.game.misere)),
            small: Size::small(problem),
            next_box_review: FUEL_BEFORE_BOXES,
            whole_box: OnceCell::new(),
            too_large: None,
            box_search: None,
            is_settled: false,
            box_evidence: None,
            false_at: None,
            counterexample: None,
        }
    }

    /// Goes on to a case with a counterexample or, if the claim is finite and has none, to one for the whole claim.
    pub fn advance(&mut self, fuel: &mut Fuel) -> Result<Case, Stop> {
        loop {
            let before = fuel.left();
            let result = self.step(fuel);
            self.used = self.used.saturating_add(before - fuel.left());
            // A step that the deadline has cut short may have drawn the wrong conclusion.
            fuel.check_clock()?;
            if let Some(evidence) = result? {
                return Ok(Case {
                    params: Some(numbers(&self.params)),
                    counterexample: self.false_at.as_deref().map(show),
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

    /// A position at which the body is false, least by the largest coordinate and then by the sum among those at which
    /// its evaluation was seen to end. For a claim about named positions it is the last one consulted, which is in the
    /// part that is false.
    pub fn counterexample(&self) -> Option<&[Int]> {
        self.counterexample.as_deref()
    }

    fn step(&mut self, fuel: &mut Fuel) -> Result<Option<Evidence>, Stop> {
        if let Some(bound) = self.problem.search_bound
            && self.is_settled
            && self.false_at.is_none()
        {
            return Err(NoTable::NoCounterexample(bound).into());
        }
        self.refuse_if_too_large()?;
        if self.box_search.is_some() {
            self.work_in_box(fuel)?;
        } else if self.is_settled {
            return self.write(fuel);
        } else if self.used >= self.next_box_review {
            self.next_box_review = self.used.saturating_mul(2);
            self.review_boxes(fuel.deadline());
        } else {
            let until_review = self.next_box_review - self.used;
            match fuel.share(until_review, |fuel| self.try_positions(fuel)) {
                Err(Stop::OutOfFuel) if fuel.left() > 0 => {}
                result => result?,
            }
        }
        Ok(None)
    }

    fn note_counterexample(&mut self, at: Vec<Int>, last_consulted: Vec<Int>) {
        let shown = if at.is_empty() {
            last_consulted
        } else {
            at.clone()
        };
        self.counterexample = (!shown.is_empty()).then_some(shown);
        self.false_at = Some(at);
    }

    /// The evidence for what has been settled, unless a box has first to be filled for it.
    fn write(&mut self, fuel: &mut Fuel) -> Result<Option<Evidence>, Stop> {
        if let Some(evidence) = &self.box_evidence {
            return Ok(Some(evidence.clone()));
        }
        let size = if self.may_use_box {
            self.small
        } else {
            Size::LARGEST
        };
        match self.plain_table(size, fuel) {
            Err(Stop::Unsuitable(_)) if self.may_use_box => {
                let bound = self.false_at.iter().flatten().copied().max();
                self.consider_box(bound, fuel.deadline());
                self.may_use_box = self.box_search.is_some();
                Ok(None)
            }
            table => table.map(Some),
        }
    }

    fn plain_table(&mut self, size: Size, fuel: &mut Fuel) -> Result<Evidence, Stop> {
        let statement = &self.problem.statement;
        let fresh = PositionValues::new(statement, &self.params);
        let mut builder = TableBuilder::new(&mut self.values, fresh, size);
        if let Some(at) = &self.false_at {
            builder.add_claim(at, fuel)?;
        } else {
            let mut listing = LeastFirst::new(statement, &self.params);
            while let Some(at) = listing.peek(None, builder.values(), fuel)? {
                builder.add_claim(&at, fuel)?;
                listing.pass();
            }
        }
        builder.finish(fuel).map(Evidence::Table)
    }
}
