//! Which parameter values a search goes through.

use crate::listing::{Lister, Tuples, WORK};
use crate::outcome::{Failure, Halt};
use crate::values::Values;
use mexcert_problem::{Deadline, Stop};
use mexcheck_language::statement::Parameters;

/// Up to so many parameter values can each get their own case.
const MAX_CASES: usize = 4096;
/// Of endlessly many parameter values, so many are tried one by one.
pub(crate) const MAX_SAMPLES: usize = 64;

/// All the parameter values if each can get a case, and else the least ones.
pub(crate) fn to_try(parameters: &Parameters, deadline: &Deadline) -> Result<Tuples, Halt> {
    let samples = least(parameters, MAX_SAMPLES, deadline)?;
    if samples.complete {
        return Ok(samples);
    }
    let is_finite = Lister::of_params(parameters, deadline).is_finite();
    if !is_finite.map_err(|_| Halt::Timeout)? {
        return Ok(samples);
    }
    let all = least(parameters, MAX_CASES, deadline)?;
    Ok(if all.complete { all } else { samples })
}

/// The least so many parameter values.
pub(crate) fn least(
    parameters: &Parameters,
    wanted: usize,
    deadline: &Deadline,
) -> Result<Tuples, Halt> {
    let listed = Lister::of_params(parameters, deadline).least(wanted, WORK);
    listed.or_else(|stop| cut_short(Values::new(), stop))
}

/// What a stop means for a listing at these parameter values.
pub(crate) fn cut_short(params: Values, stop: Stop) -> Result<Tuples, Halt> {
    match stop {
        Stop::Timeout => Err(Halt::Timeout),
        Stop::Game(error) => Err(Failure::at(params, error).into()),
        Stop::OutOfFuel | Stop::Unsuitable(_) => Ok(Tuples::default()),
    }
}
