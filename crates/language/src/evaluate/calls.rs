//! The calls of recursive functions whose values are known.

use crate::arithmetic::Int;
use crate::tree::Recursive;
use std::collections::HashMap;

/// A function with the values of its arguments. It has no other variables, so they settle its value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    pub function: Recursive,
    pub arguments: Vec<Int>,
}

impl Call {
    /// Such as `f(3)`. The parameters that are passed along are left out.
    pub(super) fn show(&self) -> String {
        let definition = self.function.definition();
        format!(
            "{}{}",
            definition.name,
            crate::tuple::show(&self.arguments[definition.passed_params..])
        )
    }

    /// The memory that it takes to keep a call, or to wait for one.
    pub(super) fn bytes(&self) -> u64 {
        192 + 32 * self.arguments.len() as u64
    }
}

#[derive(Clone, Debug, Default)]
pub struct KnownCalls(pub(super) HashMap<Call, Int>);
