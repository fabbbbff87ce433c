//! Reads a claim about all heaps off values that are known to repeat.

use crate::Periodicity;
use mexcert_problem::expr::subexpressions;
use mexcert_problem::{Problem, Stop, numbers};
use mexcheck::Error;
use mexcheck_language::arithmetic::{Int, gcd};
use mexcheck_language::budget::Budget;
use mexcheck::certificate::{Case, Evidence};
use mexcheck::context::{Context, Params};
use mexcheck::language::{Kind, Op};
use mexcheck::period::Period;
use mexcheck::run::fixed;
use mexcheck::statement::show;

const MAX_STRIDE: Int = 10_000_000;
/// The steps in which a claim must turn out periodic.
pub const WORK: u64 = 1_500_000_000;

/// `values` are those that the theorem needs for this period.
pub fn case(
    problem: &Problem,
    params: &[Int],
    found: Periodicity,
    values: &[u16],
    budget: &Budget,
) -> Result<Case, Stop> {
    let context = problem.context(budget, Params::Fixed(params.to_vec()));
    let (start, period) = (found.preperiod.max(1) as u32, found.period as u32);
    let stride = stride(&context, period.into())?;
    let evidence = Period {
        start,
        period,
        stride,
        values: values.to_vec(),
    };
    let counterexample = least_false(&context, &evidence).map_err(|error| match error.rule() {
        "work-limit" => Stop::Unsuitable(format!(
            "the values have period {period}, but the claim was not seen to repeat with them"
        )),
        _ => error.into(),
    })?;
    Ok(Case {
        params: Some(numbers(params)),
        counterexample: counterexample.as_deref().map(show),
        evidence: Evidence::Period(evidence),
    })
}

/// The least counterexample. It has no coordinate if the claim is only about the heaps that it names.
fn least_false(context: &Context, evidence: &Period) -> Result<Option<Vec<Int>>, Error> {
    if context.statement.free.is_empty() {
        let mut consult = |op, at: &[Int]| evidence.value(op, &fixed(at), &mut 1);
        return Ok((context
            .machine()?
            .consulting(&context.statement.claim.body, &mut consult)?
            == 0)
            .then(Vec::new));
    }
    let heaps = (0..evidence.stride)
        .filter_map(|residue| evidence.first_false(context, residue).transpose());
    Ok(heaps
        .collect::<Result<Vec<_>, _>>()?
        .into_iter()
        .min()
        .map(|heap| vec![heap]))
}

/// A step from heap to heap that every consulted heap follows by whole periods, and every remainder not at all.
fn stride(context: &Context, period: Int) -> Result<u32, Stop> {
    let (mut machine, statement) = (context.machine()?, context.statement);
    let (mut moduli, mut divisors) = (period, 1);
    for part in subexpressions([&statement.covers, &statement.claim.body]) {
        let Kind::Op(op @ (Op::Div | Op::Mod), args) = part.kind() else {
            continue;
        };
        let is_constant = !args[1]
            .has(&|kind| matches!(kind, Kind::Var(var) if !statement.game.params.contains(var)));
        let Some(constant) = machine
            .value(&args[1])
            .ok()
            .filter(|value| is_constant && *value >= 1)
        else {
            continue;
        };
        let multiple = if *op == Op::Mod {
            &mut moduli
        } else {
            &mut divisors
        };
        *multiple = (*multiple / gcd(*multiple, constant)).saturating_mul(constant);
    }
    match moduli.saturating_mul(divisors) {
        stride @ ..=MAX_STRIDE => Ok(stride as u32),
        _ => Err(Stop::Unsuitable(format!(
            "the claim repeats only after more than {MAX_STRIDE} heaps"
        ))),
    }
}
