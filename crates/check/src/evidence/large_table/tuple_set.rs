//! Goes through a set of tuples, a run at a time. Followers, the starts of a template and counterexamples are such sets.
//!
//! Every tuple that is given is in the set, and every tuple in the set is given: each choice from the ranges lies in
//! one run, and on a run the tests of membership have one answer.

use super::cursor::Cursor;
use crate::evidence::progression::{Length, Progression, RunEvaluator, RunOracle};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::error::Result;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::play::Choices;
use mexcheck_language::tree::{Condition, Function, Range, Term, TermKind, Values, Var};
use mexcheck_language::walk::Walk;
use std::num::NonZeroU32;

/// For each choice from the ranges, the value of `tuple` if `before` holds, it is of natural numbers, and `after` holds.
/// They are evaluated in that order, so a later one need be defined only where the earlier tests are passed.
#[derive(Clone)]
pub struct TupleSet {
    pub ranges: Vec<Range>,
    /// The last choice moves by this along a run.
    pub stride: NonZeroU32,
    pub before: Condition,
    pub tuple: Vec<Term>,
    pub after: Condition,
}

/// Tuples of a set. Whoever gets them may shorten the run, and those that are cut off then come later.
pub struct Run {
    pub tuple: Vec<Progression>,
    pub length: Length,
}

/// The last range, if it has two ends. Its variable moves along each run.
#[derive(Clone, Copy)]
struct MovingRange<'a> {
    var: Var,
    low: &'a Term,
    high: &'a Term,
}

/// The runs of a set that have not been given yet.
pub struct Runs<'a> {
    set: &'a TupleSet,
    /// The choices from the ranges that do not move along a run.
    fixed_choices: Choices<'a>,
    moving: Option<MovingRange<'a>>,
    cursor: Option<Cursor>,
    run: Run,
    work_per_run: u64,
}

impl TupleSet {
    pub fn runs(&self) -> Runs<'_> {
        let moving = self.moving_range();
        let fixed_ranges = match moving {
            Some(_) => &self.ranges[..self.ranges.len() - 1],
            None => &self.ranges[..],
        };
        Runs {
            set: self,
            fixed_choices: Choices::new(fixed_ranges),
            moving,
            cursor: None,
            run: Run {
                tuple: vec![Progression::constant(0); self.tuple.len()],
                length: Length::ONE,
            },
            work_per_run: self.work_per_run(),
        }
    }

    /// An evaluator remembers the values of recursive functions, so work on such a set is not cut into parts.
    pub(crate) fn has_recursion(&self) -> bool {
        let is_call = |kind: &TermKind| matches!(kind, TermKind::Call(Function::Recursive(_), _));
        let mut terms = self.ranges.iter().flat_map(Range::terms).chain(&self.tuple);
        terms.any(|term| term.has_term(is_call))
            || self.before.has_term(is_call)
            || self.after.has_term(is_call)
    }

    fn moving_range(&self) -> Option<MovingRange<'_>> {
        let last = self.ranges.last()?;
        match &last.values {
            Values::Between(low, high) => Some(MovingRange {
                var: last.var,
                low,
                high,
            }),
            Values::Among(_) | Values::From(_) => None,
        }
    }

    /// Whether the choices of a run give members of the set. If so, `tuple` is set to them.
    fn has_members(&self, run: &mut RunEvaluator, tuple: &mut [Progression]) -> Result<bool> {
        if !run.holds(&self.before)? {
            return Ok(false);
        }
        for (coordinate, term) in tuple.iter_mut().zip(&self.tuple) {
            *coordinate = run.value(term)?;
        }
        for coordinate in tuple {
            if !coordinate.is_natural(&mut run.length) {
                return Ok(false);
            }
        }
        run.holds(&self.after)
    }

    fn work_per_run(&self) -> u64 {
        const SETTING_UP: u64 = 20;
        let tuple_nodes: u64 = self.tuple.iter().map(Term::size).sum();
        let nodes = self.before.size() + tuple_nodes + self.after.size();
        SETTING_UP + RunEvaluator::WORK_PER_NODE * nodes
    }
}

impl Runs<'_> {
    /// The next run of members. Between calls, the evaluator's variables must keep their values.
    pub fn next(
        &mut self,
        evaluator: &mut Evaluator,
        oracle: &mut dyn RunOracle,
    ) -> Result<Option<&mut Run>> {
        while self.advance(evaluator)? {
            if self.evaluate_run(evaluator, oracle)? {
                return Ok(Some(&mut self.run));
            }
        }
        Ok(None)
    }

    /// Moves past the last run, at the length that it ended with, and says whether any choice is left.
    fn advance(&mut self, evaluator: &mut Evaluator) -> Result<bool> {
        if let Some(cursor) = &mut self.cursor
            && cursor.advance(self.run.length)
        {
            return Ok(true);
        }
        self.cursor = None;
        while self.cursor.is_none() && self.fixed_choices.advance(evaluator)? {
            self.cursor = self.new_cursor(evaluator)?;
        }
        Ok(self.cursor.is_some())
    }

    /// With no moving range, each choice from the others is a run of one point.
    fn new_cursor(&self, evaluator: &mut Evaluator) -> Result<Option<Cursor>> {
        let Some(range) = self.moving else {
            return Ok(Cursor::new(0, 0, self.stride()));
        };
        let low = evaluator.value(range.low)?;
        let high = evaluator.value(range.high)?;
        Ok(Cursor::new(low, high, self.stride()))
    }

    /// Works out the run that begins at the cursor, and says whether it is one of members.
    fn evaluate_run(
        &mut self,
        evaluator: &mut Evaluator,
        oracle: &mut dyn RunOracle,
    ) -> Result<bool> {
        let Some(cursor) = &self.cursor else {
            return Ok(false);
        };
        evaluator.budget().spend(self.work_per_run)?;
        let var = self.moving.map(|range| range.var);
        if let Some(var) = var {
            evaluator.set(var, cursor.at());
        }
        let mut run = RunEvaluator {
            evaluator,
            oracle,
            var,
            step: self.stride(),
            length: cursor.length(),
        };
        let has_members = self.set.has_members(&mut run, &mut self.run.tuple)?;
        self.run.length = run.length;
        Ok(has_members)
    }

    fn stride(&self) -> Int {
        self.set.stride.get().into()
    }
}
