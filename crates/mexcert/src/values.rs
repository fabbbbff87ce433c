//! Numbers on the command line, and the `NAME=VALUES` of `--set` and `--slice`.

use mexcheck_language::arithmetic::Int;

/// The most values in one flag, and the most combinations of them in one run.
pub const MAX_VALUES: usize = 100_000;

pub fn natural(text: &str) -> Result<Int, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|value| *value >= 0)
        .ok_or_else(|| format!("`{text}` is not a natural number below 2^127"))
}

pub fn named_values(text: &str) -> Result<(String, Vec<Int>), String> {
    let (name, list) = text
        .split_once('=')
        .ok_or("write it as k=5, k=5,9,13 or k=1..101")?;
    let mut values = Vec::new();
    for item in list.split(',') {
        let (first, last) = item.split_once("..").unwrap_or((item, item));
        let (first, last) = (natural(first)?, natural(last)?);
        if last < first {
            return Err(format!("the range `{item}` is empty"));
        }
        if last - first >= (MAX_VALUES - values.len()) as Int {
            return Err(format!("one run takes at most {MAX_VALUES} values"));
        }
        values.extend(first..=last);
    }
    Ok((name.trim().into(), values))
}

/// What all the flags together give for this name, in order and each once.
pub fn given_for(name: &str, flags: &[(String, Vec<Int>)]) -> Vec<Int> {
    let given = flags.iter().filter(|(other, _)| other == name);
    let mut values: Vec<Int> = given.flat_map(|(_, values)| values).copied().collect();
    values.sort_unstable();
    values.dedup();
    values
}
