//! Terms and conditions, compiled once for given parameter values and evaluated on fuel.
//!
//! They mean just what they mean to the checker's evaluator, and their parts are evaluated in the same order.

mod compile;
mod evaluate;
mod ranges;
mod recursion;

use crate::error::Limit;
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::arithmetic::{Binary, Int, Unary};
use mexcheck_language::builtin::Builtin;
use mexcheck_language::error::{Error, Need};
use mexcheck_language::span::Span;
use mexcheck_language::tree::{Collector, Condition, Recursive, Term, Var};

pub use compile::Compiler;
pub use ranges::Choice;
pub use recursion::Calls;

/// The fuel that one operation of a term takes.
pub const OPERATION: u64 = 3;

/// What a claim asks about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Query {
    /// Whether it is P.
    Outcome,
    Grundy,
}

/// A compiled term. Where it keeps its tree, that is for the size and the text.
pub enum TermCode {
    Number(Int),
    Var(Var),
    Unary(Unary, Box<TermCode>, Term),
    Binary(Binary, Box<[TermCode; 2]>, Term),
    If(Box<(ConditionCode, [TermCode; 2])>),
    Sum(Box<(RangeCode, TermCode)>, Term),
    Grundy(Vec<TermCode>, Term),
    Collect(Box<CollectionCode>, Term),
    Least(Box<SearchCode>, Term),
    Builtin(Builtin, Vec<TermCode>, Term),
    Recursive(Box<(Recursive, Vec<TermCode>)>, Term),
    Provided(Need, Box<(ConditionCode, TermCode)>, Term),
}

/// A compiled condition.
pub enum ConditionCode {
    Truth(bool),
    Equal(Box<[TermCode; 2]>),
    AtMost(Box<[TermCode; 2]>),
    Not(Box<ConditionCode>),
    And(Vec<ConditionCode>),
    Or(Vec<ConditionCode>),
    Iff(Box<[ConditionCode; 2]>),
    If(Box<[ConditionCode; 3]>),
    Exists(Box<SearchCode>),
    P(Vec<TermCode>, Condition),
}

/// A compiled range.
pub struct RangeCode {
    pub var: Var,
    values: ValuesCode,
}

enum ValuesCode {
    Between(TermCode, TermCode),
    From(TermCode),
    /// The members of a set, if all are numbers, in ascending order.
    Numbers(Vec<Int>),
    Among(Vec<TermCode>),
}

/// The search for the first value of a range at which a condition is true.
pub struct SearchCode {
    range: RangeCode,
    body: ConditionCode,
    body_tree: Condition,
    /// The text of the `exists` or the `least`.
    span: Option<Span>,
    fuel_per_value: u64,
}

pub struct CollectionCode {
    collector: Collector,
    ranges: Vec<RangeCode>,
    condition: ConditionCode,
    members: Vec<TermCode>,
}

/// Gives the answer to a query about a tuple, for the term with this text. An outcome is 1 for P and 0 for N.
pub type Consult<'a> = dyn FnMut(Query, &[Int], Option<&Span>, &mut Fuel) -> Result<Int, Stop> + 'a;

/// What an evaluation reads and draws on.
pub struct Env<'a> {
    /// The value of each variable, by its number. The parameters are among them.
    pub values: &'a mut [Int],
    pub calls: &'a mut Calls,
    pub fuel: &'a mut Fuel,
    pub consult: Option<&'a mut Consult<'a>>,
}

/// Why an evaluation gives no value.
pub enum Failure {
    /// The caller knows the position, and adds it to the error.
    NoValue(Error),
    Stop(Box<Stop>),
}

/// What is kept from one evaluation to the next.
pub struct Variables {
    pub values: Vec<Int>,
    calls: Calls,
}

impl Variables {
    /// So many variables, of which the parameters have these values.
    pub fn new(count: usize, params: &[Var], values: &[Int]) -> Variables {
        let mut variables = Variables {
            values: vec![0; count],
            calls: Calls::default(),
        };
        set(&mut variables.values, params, values);
        variables
    }

    /// For formulas that consult no position.
    #[inline]
    pub fn env<'a>(&'a mut self, fuel: &'a mut Fuel) -> Env<'a> {
        Env {
            values: &mut self.values,
            calls: &mut self.calls,
            fuel,
            consult: None,
        }
    }
}

impl Env<'_> {
    /// Sets the variables, and says whether the tuple is of natural numbers that satisfy the condition.
    #[inline]
    pub fn satisfies(
        &mut self,
        vars: &[Var],
        tuple: &[Int],
        condition: &ConditionCode,
    ) -> Result<bool, Stop> {
        set(self.values, vars, tuple);
        if tuple.iter().any(|value| *value < 0) {
            return Ok(false);
        }
        condition.holds(self).map_err(|failure| failure.at(tuple))
    }
}

#[inline]
pub fn set(values: &mut [Int], vars: &[Var], tuple: &[Int]) {
    for (var, value) in vars.iter().zip(tuple) {
        values[*var] = *value;
    }
}

impl Failure {
    /// Names the position, if a term had no value there.
    #[cold]
    pub fn at(self, position: &[Int]) -> Stop {
        match self {
            Failure::NoValue(error) => error.at(position).into(),
            Failure::Stop(stop) => *stop,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::NoValue(error)
    }
}

impl From<Stop> for Failure {
    #[cold]
    fn from(stop: Stop) -> Failure {
        Failure::Stop(Box::new(stop))
    }
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Failure {
        Stop::from(limit).into()
    }
}
