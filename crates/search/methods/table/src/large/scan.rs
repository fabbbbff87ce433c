//! Reads the claim off a filled box, a slice to each thread. The result does not depend on how they are shared out.

use super::extent::volume;
use super::halt::Halt;
use super::sieve::FUEL_PER_STEP;
use mexcert_problem::{Fuel, Stop, evaluator};
use mexcheck::evidence::large_table::{BoxValues, TupleBox, TupleSet, counterexamples};
use mexcheck::evidence::progression::{Length, Progression, RunOracle, first_tuple};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Limits;
use mexcheck_language::error::{Error, Fault};
use mexcheck_language::evaluate::{Evaluator, KnownCalls};
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Range, Term, Values};
use std::num::NonZeroU32;

/// About so many cells make a slice.
const SLICE_CELLS: Int = 1 << 15;

/// The most slices between two payments of fuel.
const BATCH: u64 = 256;

/// A slice may take so many steps more than the fuel pays for, since it cannot be resumed.
const SPARE_STEPS: u64 = 100_000_000;

/// The bytes for the recursive calls of one slice.
const SLICE_MEMORY: u64 = 64 << 20;

/// Where the body is false. The fields are in the order of comparison.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Counterexample {
    largest: Option<Int>,
    sum: Int,
    /// The values of the claim's variables.
    pub at: Vec<Int>,
    /// The position that was consulted last, if the claim has no variables.
    pub last_consulted: Vec<Int>,
}

pub struct Scan<'a> {
    statement: &'a Statement,
    params: Vec<Int>,
    whole: TupleSet,
    /// The slices that are left. The last is read first.
    slices: Vec<Vec<Range>>,
    /// The most fuel that a slice has taken.
    dearest: Option<u64>,
    /// The recursive calls of the slice that was read first. It has the largest coordinates, so they serve the others.
    first_calls: Option<KnownCalls>,
    least: Option<Counterexample>,
}

/// What came of reading a slice.
struct Reading {
    least: Result<Option<Counterexample>, Halt>,
    fuel: u64,
    /// Its recursive calls, if it is the first.
    calls: Option<KnownCalls>,
}

/// Answers from the box, and may keep the position that was consulted last.
struct NotingOracle<O> {
    values: O,
    last: Option<Vec<Int>>,
}

impl<O> NotingOracle<O> {
    fn note(&mut self, at: &[Progression]) {
        if let Some(last) = &mut self.last {
            *last = first_tuple(at);
        }
    }
}

impl<O: RunOracle> RunOracle for NotingOracle<O> {
    fn is_p(&mut self, at: &[Progression], length: &mut Length) -> Result<bool, Error> {
        self.note(at);
        self.values.is_p(at, length)
    }

    fn grundy(&mut self, at: &[Progression], length: &mut Length) -> Result<Int, Error> {
        self.note(at);
        self.values.grundy(at, length)
    }
}

impl<'a> Scan<'a> {
    pub fn new(
        statement: &'a Statement,
        params: &[Int],
        covered: &[Int],
        tuple_box: &TupleBox,
        stride: NonZeroU32,
    ) -> Scan<'a> {
        let whole = counterexamples(statement, tuple_box, stride);
        let axes = tuple_box.axes().iter();
        let sides: Vec<Int> = axes
            .filter_map(|axis| covered.get(*axis).copied())
            .collect();
        Scan {
            statement,
            params: params.to_vec(),
            slices: slices(&whole.ranges, &sides),
            whole,
            dearest: None,
            first_calls: None,
            least: None,
        }
    }

    /// Goes on to the least counterexample, if there is one.
    pub fn advance(
        &mut self,
        values: &impl BoxValues,
        fuel: &mut Fuel,
    ) -> Result<Option<Counterexample>, Halt> {
        while !self.slices.is_empty() {
            let start = self.slices.len().saturating_sub(self.batch_size(fuel));
            let host = fuel.deadline().host();
            let readings = host.map(&self.slices[start..], |slice| {
                self.read(slice, values, fuel)
            });
            let mut spent: u64 = 0;
            for reading in &readings {
                self.dearest = self.dearest.max(Some(reading.fuel));
                spent = spent.saturating_add(reading.fuel);
            }
            // What has been read is kept even if it cannot be paid for.
            let payment = fuel.burn(spent);
            self.keep(readings)?;
            self.slices.truncate(start);
            payment?;
        }
        Ok(self.least.clone())
    }

    /// How many slices the fuel is likely to pay for.
    fn batch_size(&self, fuel: &Fuel) -> usize {
        match self.dearest {
            Some(dearest) => (fuel.left() / dearest.max(1)).clamp(1, BATCH) as usize,
            None => 1,
        }
    }

    fn keep(&mut self, readings: Vec<Reading>) -> Result<(), Halt> {
        for reading in readings {
            if let Some(found) = reading.least? {
                keep_least(&mut self.least, found);
            }
            if self.first_calls.is_none() {
                self.first_calls = reading.calls;
            }
        }
        Ok(())
    }

    /// It stops if the slice alone would use all the fuel.
    fn read(&self, slice: &[Range], values: &impl BoxValues, fuel: &Fuel) -> Reading {
        let mut limits = Limits::default();
        limits.work = fuel.left().saturating_add(SPARE_STEPS);
        limits.memory = SLICE_MEMORY;
        let budget = fuel.deadline().budget_within(limits);
        let mut evaluator = evaluator(&self.statement.game, &self.params, &budget);
        *evaluator.known_calls() = self.first_calls.clone().unwrap_or_default();
        let least = self
            .least_in(slice, values, &mut evaluator)
            .map_err(|error| match error.fault() {
                Fault::WorkLimit(_) => Halt::Stop(Stop::OutOfFuel),
                _ => error.into(),
            });
        let is_first = self.first_calls.is_none();
        Reading {
            least,
            fuel: budget.spent().saturating_mul(FUEL_PER_STEP),
            calls: is_first.then(|| std::mem::take(evaluator.known_calls())),
        }
    }

    fn least_in(
        &self,
        slice: &[Range],
        values: &impl BoxValues,
        evaluator: &mut Evaluator,
    ) -> Result<Option<Counterexample>, Error> {
        let counterexamples = TupleSet {
            ranges: slice.to_vec(),
            ..self.whole.clone()
        };
        let mut oracle = NotingOracle {
            values: values.oracle(evaluator.budget()),
            last: slice.is_empty().then(Vec::new),
        };
        let mut least = None;
        let mut runs = counterexamples.runs();
        while let Some(run) = runs.next(evaluator, &mut oracle)? {
            let at = first_tuple(&run.tuple);
            let found = Counterexample {
                largest: at.iter().copied().max(),
                sum: at.iter().sum(),
                at,
                last_consulted: oracle.last.clone().unwrap_or_default(),
            };
            keep_least(&mut least, found);
        }
        Ok(least)
    }
}

fn keep_least(least: &mut Option<Counterexample>, found: Counterexample) {
    if least.as_ref().is_none_or(|least| found < *least) {
        *least = Some(found);
    }
}

/// Cuts a box with these sides into boxes of about the same number of cells, given as ranges for the same variables.
fn slices(ranges: &[Range], sides: &[Int]) -> Vec<Vec<Range>> {
    let mut slices = vec![Vec::new()];
    for (index, (range, &side)) in ranges.iter().zip(sides).enumerate() {
        let width = (SLICE_CELLS / volume(&sides[index + 1..])).max(1);
        let mut longer = Vec::new();
        for start in &slices {
            for low in (0..side).step_by(width as usize) {
                let high = side.min(low + width) - 1;
                let values = Values::Between(Term::number(low), Term::number(high));
                let mut slice: Vec<Range> = start.clone();
                slice.push(Range {
                    var: range.var,
                    values,
                });
                longer.push(slice);
            }
        }
        slices = longer;
    }
    slices
}
