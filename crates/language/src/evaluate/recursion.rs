//! Evaluates recursive functions, with a stack of its own in place of the program's.
//!
//! A body is evaluated until it meets a call in its own group whose value is not yet known. That call is worked out
//! first, and the body is then begun again. So a call gets a value only after all that it needs have one, which is to
//! say that its evaluation ends. One that never ends meets the limit on memory or on work.

use super::calls::{Call, KnownCalls};
use super::{Evaluator, NothingKnown};
use crate::arithmetic::Int;
use crate::error::{Error, Fault, Result};
use crate::tree::Recursive;
use std::collections::HashSet;
use std::mem;

/// The work of looking a call up.
const LOOK_UP_WORK: u64 = 32;

/// A circle is shown with at most so many calls.
const MOST_SHOWN: usize = 8;

impl Evaluator<'_> {
    /// The calls worked out so far. A search may hand them on to a later evaluator.
    pub fn known_calls(&mut self) -> &mut KnownCalls {
        &mut self.known_calls
    }

    /// The value of a call from outside the function's group.
    pub fn call(&mut self, function: &Recursive, arguments: Vec<Int>) -> Result<Int> {
        let wanted = Call {
            function: function.clone(),
            arguments,
        };
        if let Some(value) = self.look_up(&wanted)? {
            return Ok(value);
        }
        // Each call here waits for the next one.
        let mut waiting = vec![wanted.clone()];
        let mut begun = HashSet::from([wanted]);
        let mut value = 0;
        while let Some(call) = waiting.pop() {
            match self.attempt(&call)? {
                Attempt::Done(result) => {
                    value = result;
                    self.budget.reserve(call.bytes())?;
                    begun.remove(&call);
                    self.known_calls.0.insert(call, value);
                }
                Attempt::Needs(next) => {
                    self.budget.reserve(2 * next.bytes())?;
                    waiting.push(call);
                    if !begun.insert(next.clone()) {
                        return Err(circle(&waiting, &next));
                    }
                    waiting.push(next);
                }
            }
        }
        Ok(value)
    }

    /// The value of a call within the group whose body is being evaluated.
    pub(super) fn sibling_call(&mut self, index: usize, arguments: Vec<Int>) -> Result<Int> {
        let Some(caller) = &self.caller else {
            return Err(Fault::Postponed.into());
        };
        let call = Call {
            function: caller.sibling(index),
            arguments,
        };
        if let Some(value) = self.look_up(&call)? {
            return Ok(value);
        }
        self.needed = Some(call);
        Err(Fault::Postponed.into())
    }

    fn look_up(&self, call: &Call) -> Result<Option<Int>> {
        self.budget.spend(LOOK_UP_WORK)?;
        Ok(self.known_calls.0.get(call).copied())
    }

    /// The body gets variables of its own, so that those of the caller are as they were, however it ends.
    fn attempt(&mut self, call: &Call) -> Result<Attempt> {
        let definition = call.function.definition();
        let callers_values = mem::take(&mut self.values);
        let outer_caller = self.caller.replace(call.function.clone());
        self.set_all(&definition.arguments, &call.arguments);
        let result = self.value_with(&definition.body, &mut NothingKnown);
        let own_values = mem::replace(&mut self.values, callers_values);
        self.caller = outer_caller;
        self.budget.spend(LOOK_UP_WORK + own_values.len() as u64)?;
        match self.needed.take() {
            Some(next) => Ok(Attempt::Needs(next)),
            None => result.map(Attempt::Done),
        }
    }
}

enum Attempt {
    Done(Int),
    Needs(Call),
}

/// The calls from `again` on, which lead back to it.
fn circle(waiting: &[Call], again: &Call) -> Error {
    let members = waiting.iter().skip_while(|call| *call != again);
    let mut shown: Vec<String> = members.take(MOST_SHOWN + 1).map(Call::show).collect();
    if let Some(rest) = shown.get_mut(MOST_SHOWN) {
        *rest = "...".into();
    }
    shown.push(again.show());
    Error::from(Fault::Circle(shown)).pointing(again.function.definition().body.span())
}
