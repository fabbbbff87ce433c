//! Reads a claim off the marks: it covers nothing outside the box, and has no counterexample inside it.

use super::error::LargeTableError;
use super::marks::Marks;
use super::tuple_box::TupleBox;
use super::tuple_set::TupleSet;
use crate::error::Result;
use crate::evidence::progression::first_tuple;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::listing::Listing;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Range, Term, Values, Var};
use mexcheck_language::walk::Walk;
use std::num::NonZeroU32;

/// Rule `box`: the body is evaluated in the box alone. A tuple outside it has some coordinate x + side, with x natural.
pub(super) fn covers_only_the_box(
    statement: &Statement,
    tuple_box: &TupleBox,
    evaluator: &mut Evaluator,
) -> Result<()> {
    for (&var, &side) in statement.free.iter().zip(tuple_box.sides()) {
        let past_the_side = Term::var(var) + Term::number(side);
        let covers_outside = statement.covers.substitute(&[var], &[past_the_side]);
        let mut outside = Listing::new(evaluator, &statement.free, &covers_outside);
        if outside.next(evaluator)?.is_some() {
            return Err(LargeTableError::ClaimLeavesBox.into());
        }
    }
    Ok(())
}

/// Rule `claim`: the checker goes through the whole box itself, so the evidence cannot leave a position out.
pub(super) fn body_holds_in_the_box(
    statement: &Statement,
    marks: &Marks,
    stride: NonZeroU32,
    evaluator: &mut Evaluator,
) -> Result<()> {
    let counterexamples = counterexamples(statement, marks.tuple_box(), stride);
    let mut oracle = marks.oracle(evaluator.budget());
    match counterexamples.runs().next(evaluator, &mut oracle) {
        Ok(None) => Ok(()),
        Ok(Some(run)) => {
            let at = first_tuple(&run.tuple);
            Err(LargeTableError::BodyFalse(at).into())
        }
        Err(error) => Err(error.at(&current_values(evaluator, &statement.free)).into()),
    }
}

/// The positions in the box that the claim covers and at which its body is false.
pub fn counterexamples(
    statement: &Statement,
    tuple_box: &TupleBox,
    stride: NonZeroU32,
) -> TupleSet {
    let mut ranges = Vec::new();
    for &axis in tuple_box.axes() {
        // A claim about the positions that it names has no free variable, and is evaluated once.
        if let Some(&var) = statement.free.get(axis) {
            let greatest = tuple_box.sides()[axis] - 1;
            let values = Values::Between(Term::number(0), Term::number(greatest));
            ranges.push(Range { var, values });
        }
    }
    TupleSet {
        ranges,
        stride,
        before: statement.covers.clone(),
        tuple: Term::vars(&statement.free),
        after: !statement.claim.body.clone(),
    }
}

/// The work limit may be met before the variables have been set.
fn current_values(evaluator: &Evaluator, vars: &[Var]) -> Vec<Int> {
    let values = evaluator.values();
    vars.iter()
        .filter_map(|var| values.get(*var).copied())
        .collect()
}
