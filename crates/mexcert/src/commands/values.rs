//! Numbers, positions and the `NAME=VALUES` of `--set` and `--slice`, as they are typed on the command line.

use super::sweep::{MAX_VALUES, NamedValues};
use mexcheck_language::arithmetic::Int;
use std::time::Duration;

#[derive(Debug, thiserror::Error)]
pub enum ValueError {
    #[error("`{0}` is not a natural number below 2^127")]
    NotNatural(String),
    #[error("`{0}` is not a number of seconds")]
    NotSeconds(String),
    #[error("write it as k=5, k=5,9,13 or k=1..101")]
    NoName,
    #[error("the range `{0}` is empty")]
    EmptyRange(String),
    #[error("one run takes at most {MAX_VALUES} values")]
    TooMany,
    #[error("write the entries in place of a list, as in 1,2,3,0, or `()` if there is none")]
    NotFlat,
}

pub fn natural(text: &str) -> Result<Int, ValueError> {
    match text.trim().parse() {
        Ok(value) if value >= 0 => Ok(value),
        _ => Err(ValueError::NotNatural(text.into())),
    }
}

pub fn seconds(text: &str) -> Result<Duration, ValueError> {
    let error = || ValueError::NotSeconds(text.into());
    let seconds = text.parse().map_err(|_| error())?;
    Duration::try_from_secs_f64(seconds).map_err(|_| error())
}

/// Such as `4,2,6` or `(4, 2, 6)`. A position with no coordinate is `()`.
pub fn position(text: &str) -> Result<Vec<Int>, ValueError> {
    let text = text.trim();
    if text.is_empty() || text.contains('[') {
        return Err(ValueError::NotFlat);
    }
    let inside = text
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'))
        .unwrap_or(text);
    if inside.trim().is_empty() {
        return Ok(Vec::new());
    }
    inside.split(',').map(natural).collect()
}

pub fn named_values(text: &str) -> Result<NamedValues, ValueError> {
    let (name, list) = text.split_once('=').ok_or(ValueError::NoName)?;
    let mut values = Vec::new();
    for item in list.split(',') {
        let (first, last) = item.split_once("..").unwrap_or((item, item));
        let first = natural(first)?;
        let last = natural(last)?;
        if last < first {
            return Err(ValueError::EmptyRange(item.into()));
        }
        if last - first >= (MAX_VALUES - values.len()) as Int {
            return Err(ValueError::TooMany);
        }
        values.extend(first..=last);
    }
    let name = name.trim().into();
    Ok(NamedValues { name, values })
}
