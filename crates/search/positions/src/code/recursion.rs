//! Calls of recursive functions. The checker's evaluator works them out, and what it finds is kept for later calls.

use super::{Failure, OPERATION};
use crate::error::Limit;
use crate::memory::need_memory;
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Limits;
use mexcheck_language::error::{Error, Fault, Quote};
use mexcheck_language::evaluate::{Evaluator, KnownCalls};
use mexcheck_language::tree::{Recursive, Term};
use rustc_hash::FxHashMap;
use std::mem;

/// The fuel for looking a call up, and for setting up an evaluator.
const LOOK_UP: u64 = 40;
const SETTING_UP: u64 = 300;

/// The first allowance of memory for a call, and the greatest, as the evaluator counts bytes. It uses fewer.
const LEAST_MEMORY: u64 = 1 << 9;
const MOST_MEMORY: u64 = 1 << 29;

/// The system is asked before an allowance of more than this is given.
const LARGE_MEMORY: u64 = 1 << 22;

#[derive(Default)]
pub struct Calls {
    /// The calls that compiled code has made. These are found with no evaluator.
    made: FxHashMap<(Recursive, Vec<Int>), Int>,
    /// All the calls that the evaluator has worked out.
    known: KnownCalls,
    /// The sum of the allowances since the first call, which bounds how much both have grown.
    bytes: u64,
}

impl Calls {
    /// The value of the call that the term makes.
    pub(super) fn value(
        &mut self,
        function: &Recursive,
        arguments: Vec<Int>,
        term: &Term,
        fuel: &mut Fuel,
    ) -> Result<Int, Failure> {
        fuel.burn(LOOK_UP)?;
        let call = (function.clone(), arguments);
        if let Some(value) = self.made.get(&call) {
            return Ok(*value);
        }
        if self.bytes > MOST_MEMORY {
            *self = Calls::default();
        }
        let value = self.work_out(function, &call.1, term, fuel)?;
        // The first call is not counted, or a deep one would be forgotten at once, and worked out again for the next.
        if self.made.is_empty() {
            self.bytes = 0;
        }
        self.made.insert(call, value);
        Ok(value)
    }

    /// The allowance of memory grows until it is enough, and so tells about how much the call has taken.
    fn work_out(
        &mut self,
        function: &Recursive,
        arguments: &[Int],
        term: &Term,
        fuel: &mut Fuel,
    ) -> Result<Int, Failure> {
        let mut memory = LEAST_MEMORY;
        while memory <= MOST_MEMORY {
            let error = match self.attempt(function, arguments, memory, fuel)? {
                Ok(value) => return Ok(value),
                Err(error) => error,
            };
            match error.fault() {
                Fault::MemoryLimit(_) => memory *= 4,
                Fault::WorkLimit(_) => return Err(Stop::OutOfFuel.into()),
                Fault::Interrupted => return Err(Stop::Timeout.into()),
                // A recursion that does not end may overflow first, and the game file is not at fault.
                Fault::Overflow { term: overflowing } => {
                    let call = Quote::of(term.span());
                    let overflowing = overflowing.clone();
                    return Err(Limit::RecursionOverflows { call, overflowing }.into());
                }
                _ => return Err(error.into()),
            }
        }
        let call = Quote::of(term.span());
        let mebibytes = MOST_MEMORY >> 20;
        Err(Limit::EndlessRecursion { call, mebibytes }.into())
    }

    /// The outer error is that of the search, and the inner one is the evaluator's.
    fn attempt(
        &mut self,
        function: &Recursive,
        arguments: &[Int],
        memory: u64,
        fuel: &mut Fuel,
    ) -> Result<Result<Int, Error>, Stop> {
        fuel.burn(SETTING_UP)?;
        let before = self.bytes;
        self.bytes += memory;
        if before / LARGE_MEMORY != self.bytes / LARGE_MEMORY {
            need_memory(self.bytes as usize / 2)?;
        }
        let mut limits = Limits::default();
        limits.work = fuel.left() / OPERATION + 1;
        limits.memory = memory;
        let budget = fuel.deadline().budget_within(limits);
        let mut evaluator = Evaluator::new(&budget);
        mem::swap(evaluator.known_calls(), &mut self.known);
        let result = evaluator.call(function, arguments.to_vec());
        mem::swap(evaluator.known_calls(), &mut self.known);
        fuel.burn(budget.spent().saturating_mul(OPERATION))?;
        Ok(result)
    }
}
