//! Reads a claim about all heaps off values that are known to repeat.

use crate::error::NoPeriod;
use crate::evidence;
use mexcert_problem::periodicity::Periodicity;
use mexcert_problem::{Deadline, Problem, Stop, formulas, numbers};
use mexcheck::Error;
use mexcheck::certificate::Case;
use mexcheck::context::{Context, Params};
use mexcheck::evidence::Evidence;
use mexcheck::evidence::period::{PeriodicValues, least_counterexample};
use mexcheck::evidence::progression::AtOnePoint;
use mexcheck_language::arithmetic::{Binary, Int, gcd};
use mexcheck_language::error::Fault;
use mexcheck_language::tree::{Term, TermKind, Var};
use mexcheck_language::tuple::show;
use mexcheck_language::walk::Walk;

const MAX_STRIDE: u32 = 10_000_000;

/// The steps in which a claim must turn out periodic.
const MAX_STEPS: u64 = 1_500_000_000;

/// `values` are those that the theorem needs for this period.
pub fn case(
    problem: &Problem,
    params: &[Int],
    found: Periodicity,
    values: &[u16],
    digits: &[u8],
    deadline: &Deadline,
) -> Result<Case, Stop> {
    let budget = deadline.budget(MAX_STEPS);
    let context = problem.context(&budget, Params::Fixed(params.to_vec()));
    let period = found.period as u32;
    let stride = stride(&context, period)?;
    let periodic = PeriodicValues {
        start: found.preperiod.max(1) as u32,
        period,
        values,
    };
    let may_not_end = formulas::may_not_end(&problem.statement.claim.body);
    let counterexample =
        least_false(&context, periodic, stride).map_err(|error| match error.fault() {
            Some(Fault::WorkLimit(_)) => NoPeriod::ClaimDoesNotRepeat { period }.into(),
            // An evaluation that does not end may overflow first, and the game file is not at fault.
            Some(Fault::Overflow { .. }) if may_not_end => Stop::bad_guess(error),
            _ => Stop::from(error),
        })?;
    Ok(Case {
        params: Some(numbers(params)),
        counterexample: counterexample.as_deref().map(show),
        evidence: Evidence::Period(evidence::write(periodic, stride, digits)),
    })
}

/// The least counterexample. It has no coordinate if the claim is only about the heaps that it names.
fn least_false(
    context: &Context,
    mut values: PeriodicValues,
    stride: u32,
) -> Result<Option<Vec<Int>>, Error> {
    if context.statement.free.is_empty() {
        let body = &context.statement.claim.body;
        let holds = context
            .evaluator()?
            .holds_with(body, &mut AtOnePoint(&mut values))?;
        return Ok((!holds).then(Vec::new));
    }
    let case = context.fixed()?;
    let mut heaps = Vec::new();
    for residue in 0..stride {
        heaps.extend(least_counterexample(
            case,
            context.budget,
            values,
            stride,
            residue,
        )?);
    }
    Ok(heaps.into_iter().min().map(|heap| vec![heap]))
}

/// A step from heap to heap that every consulted heap follows by whole periods, and every remainder not at all.
fn stride(context: &Context, period: u32) -> Result<u32, Stop> {
    let statement = context.statement;
    let mut evaluator = context.evaluator()?;
    let mut moduli = Int::from(period);
    let mut divisors = 1;
    for term in formulas::terms([statement.covers.as_part(), statement.claim.body.as_part()]) {
        let (multiple, divisor) = match term.kind() {
            TermKind::Binary(Binary::Mod, _, divisor) => (&mut moduli, divisor),
            TermKind::Binary(Binary::Div, _, divisor) => (&mut divisors, divisor),
            _ => continue,
        };
        if mentions_only(divisor, &statement.game.params)
            && let Ok(constant @ 1..) = evaluator.value(divisor)
        {
            *multiple = (*multiple / gcd(*multiple, constant)).saturating_mul(constant);
        }
    }
    match u32::try_from(moduli.saturating_mul(divisors)) {
        Ok(stride @ ..=MAX_STRIDE) => Ok(stride),
        _ => Err(NoPeriod::ClaimRepeatsLate { heaps: MAX_STRIDE }.into()),
    }
}

fn mentions_only(term: &Term, vars: &[Var]) -> bool {
    !term.has_term(|kind| matches!(kind, TermKind::Var(var) if !vars.contains(var)))
}
