//! Reads a claim off the values in a box: it covers nothing outside the box, and has no counterexample inside it.

use super::error::LargeTableError;
use super::tuple_box::TupleBox;
use super::tuple_set::TupleSet;
use crate::context::{Context, FixedCase};
use crate::error::Result;
use crate::evidence::progression::{RunOracle, divisions_needing_a_stride, first_tuple};
use crate::parallel;
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use mexcheck_language::evaluate::Evaluator;
use mexcheck_language::listing::Listing;
use mexcheck_language::statement::Statement;
use mexcheck_language::tree::{Range, Term, Values, Var};
use mexcheck_language::walk::Walk;
use std::num::NonZeroU32;

/// About so many cells make a part of the work.
const CELLS_PER_PART: u64 = 1 << 16;

/// A shorter side would give too few parts.
const SHORTEST_SIDE_TO_CUT: Int = 8;

/// What a table has established about the tuples of its box.
pub trait BoxValues: Sync {
    fn tuple_box(&self) -> &TupleBox;

    /// Rule `consult`: it answers only with what is established, and pays for what it reads.
    fn oracle<'a>(&'a self, budget: &'a Budget) -> impl RunOracle;
}

/// Rule `claim`: the checker goes through the whole box itself, so the evidence cannot leave a position out.
pub fn body_holds_everywhere(
    context: &Context,
    values: &impl BoxValues,
    stride: NonZeroU32,
) -> Result<()> {
    let case = context.fixed()?;
    let tuple_box = values.tuple_box();
    covers_only_the_box(case.statement, tuple_box, &mut context.evaluator()?)?;
    let parts = slices(
        counterexamples(case.statement, tuple_box, stride),
        tuple_box,
    );
    parallel::check_each(&parts, context.budget, |counterexamples, budget| {
        is_empty(counterexamples, case, &mut values.oracle(budget), budget)
    })
}

/// Rule `box`: the body is evaluated in the box alone. A tuple outside it has some coordinate x + side, with x natural.
fn covers_only_the_box(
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

fn is_empty(
    counterexamples: &TupleSet,
    case: FixedCase,
    oracle: &mut dyn RunOracle,
    budget: &Budget,
) -> Result<()> {
    let mut evaluator = case.evaluator(budget);
    match counterexamples.runs().next(&mut evaluator, oracle) {
        Ok(None) => Ok(()),
        Ok(Some(run)) => {
            let at = first_tuple(&run.tuple);
            Err(LargeTableError::BodyFalse(at).into())
        }
        Err(error) => {
            let at = current_values(&evaluator, &case.statement.free);
            Err(error.at(&at).into())
        }
    }
}

/// Sets that together are the whole one. They share out the values of one coordinate.
fn slices(whole: TupleSet, tuple_box: &TupleBox) -> Vec<TupleSet> {
    if whole.ranges.is_empty() || whole.has_recursion() {
        return vec![whole];
    }
    let side_of_range = |index: usize| tuple_box.sides()[tuple_box.axes()[index]];
    let cut = (0..whole.ranges.len()).find(|index| side_of_range(*index) >= SHORTEST_SIDE_TO_CUT);
    let cut = cut.unwrap_or(0);
    let side = side_of_range(cut) as u64;
    let width = CELLS_PER_PART.div_ceil(tuple_box.volume() / side);

    let mut slices = Vec::new();
    for values in parallel::ranges(side as usize, width as usize) {
        let mut slice = whole.clone();
        let low = Term::number(values.start as Int);
        let high = Term::number(values.end as Int - 1);
        slice.ranges[cut].values = Values::Between(low, high);
        slices.push(slice);
    }
    slices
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
    // The table's stride may be there for the sake of the followers alone.
    let formulas = [statement.covers.as_part(), statement.claim.body.as_part()];
    let needs_stride = |formula| !divisions_needing_a_stride(formula).is_empty();
    let has_use_for_stride = formulas.into_iter().any(needs_stride);
    TupleSet {
        ranges,
        stride: if has_use_for_stride {
            stride
        } else {
            NonZeroU32::MIN
        },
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
