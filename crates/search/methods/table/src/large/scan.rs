//! Reads the claim off a marked box, a slice to each thread. The result does not depend on how they are shared out.

use super::Halt;
use super::extent::volume;
use super::sieve::Sieve;
use mexcert_problem::{Fuel, Stop, in_time, machine};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use mexcheck::language::{Expr, Range};
use mexcheck::large_table::sweep::Sweep;
use mexcheck::large_table::{consult, counterexamples};
use mexcheck::run::Run;
use mexcheck::statement::Statement;
use rayon::prelude::*;

/// The most slices between two payments of fuel.
const BATCH: u64 = 256;

/// Where the body is false. The fields are in the order of comparison.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Counterexample {
    largest: Option<Int>,
    sum: Int,
    /// The values of the claim's variables.
    pub at: Vec<Int>,
    /// The position that was consulted last, if the claim has no variables.
    pub consulted: Vec<Int>,
}

pub struct Scan<'a> {
    statement: &'a Statement,
    params: Vec<Int>,
    whole: Sweep,
    slices: Vec<Vec<Range>>,
    /// The most fuel that a slice has taken.
    dearest: Option<u64>,
    least: Option<Counterexample>,
}

impl<'a> Scan<'a> {
    pub fn new(
        statement: &'a Statement,
        params: &[Int],
        covered: &[Int],
        sieve: &Sieve,
    ) -> Scan<'a> {
        let whole = counterexamples(statement, &sieve.board, sieve.table.stride.get().into());
        let sides: Vec<_> = sieve
            .board
            .axes
            .iter()
            .filter_map(|axis| covered.get(*axis).copied())
            .collect();
        let slices = slices(&whole.ranges, &sides);
        Scan {
            statement,
            params: params.to_vec(),
            whole,
            slices,
            dearest: None,
            least: None,
        }
    }

    /// Goes on to the least counterexample, if there is one.
    pub fn advance(
        &mut self,
        sieve: &Sieve,
        fuel: &mut Fuel,
    ) -> Result<Option<Counterexample>, Halt> {
        while !self.slices.is_empty() {
            let affordable = self
                .dearest
                .map_or(1, |dearest| fuel.left() / dearest.max(1))
                .clamp(1, BATCH);
            let start = self.slices.len().saturating_sub(affordable as usize);
            let read: Vec<_> = self.slices[start..]
                .par_iter()
                .map(|slice| self.read_in_time(slice, sieve, fuel))
                .collect();
            let (results, work): (Vec<_>, Vec<_>) = read.into_iter().unzip();
            let found = results.into_iter().collect::<Result<Vec<_>, _>>();
            self.dearest = self.dearest.max(work.iter().copied().max());
            let paid = fuel.burn(work.iter().copied().fold(0, u64::saturating_add));
            self.least = found?.into_iter().flatten().chain(self.least.clone()).min();
            self.slices.truncate(start);
            paid?;
        }
        Ok(self.least.clone())
    }

    /// The least counterexample in a slice, and the work that it took. It stops if it alone would use all the fuel.
    fn read_in_time(
        &self,
        ranges: &[Range],
        sieve: &Sieve,
        fuel: &Fuel,
    ) -> (Result<Option<Counterexample>, Halt>, u64) {
        let steps = fuel.left().saturating_add(100_000_000);
        let read = in_time(steps, fuel.deadline(), |budget| {
            (
                self.read(ranges, sieve, budget),
                budget.spent().saturating_mul(3),
            )
        });
        read.unwrap_or_else(|stop| (Err(stop.into()), 0))
    }

    fn read(
        &self,
        ranges: &[Range],
        sieve: &Sieve,
        budget: &Budget,
    ) -> Result<Option<Counterexample>, Halt> {
        let slice = Sweep {
            ranges: ranges.to_vec(),
            ..self.whole.clone()
        };
        let (mut least, mut last) = (None::<Counterexample>, Vec::new());
        let first = |tuple: &[Run]| tuple.iter().map(|run| run.0).collect::<Vec<_>>();
        let swept = slice.each(
            &mut machine(&self.statement.game, &self.params, budget),
            &mut |op, at, length| {
                if slice.ranges.is_empty() {
                    last = first(at);
                }
                consult(&sieve.board, op, at, length, budget)
            },
            &mut |at, _| {
                let at = first(at);
                let counterexample = Counterexample {
                    largest: at.iter().copied().max(),
                    sum: at.iter().sum(),
                    at,
                    consulted: vec![],
                };
                least = least.take().into_iter().chain([counterexample]).min();
                Ok(())
            },
        );
        match swept {
            Ok(()) => Ok(least.map(|counterexample| Counterexample {
                consulted: last,
                ..counterexample
            })),
            Err(error) if error.rule().ends_with("-limit") => Err(Halt::Stop(Stop::OutOfFuel)),
            Err(_) => Err(Halt::Unfit),
        }
    }
}

/// Cuts a box with these sides into boxes of about the same number of cells, given as ranges for the same variables.
fn slices(ranges: &[Range], sides: &[Int]) -> Vec<Vec<Range>> {
    const CELLS: Int = 1 << 15;
    let mut slices = vec![vec![]];
    for (index, (range, &side)) in ranges.iter().zip(sides).enumerate() {
        let width = (CELLS / volume(&sides[index + 1..])).max(1);
        let piece = |low: Int| {
            [Range {
                terms: vec![Expr::num(low), Expr::num(side.min(low + width) - 1)],
                ..*range
            }]
        };
        let pieces: Vec<_> = (0..side).step_by(width as usize).map(piece).collect();
        slices = slices
            .iter()
            .flat_map(|start| pieces.iter().map(move |last| [&start[..], last].concat()))
            .collect();
    }
    slices
}
