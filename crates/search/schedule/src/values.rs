//! Values of parameters, with their names.

use mexcert_notation::show_values;
use mexcheck_language::arithmetic::Int;

/// So many instances are named in a warning or a note.
const NAMED: usize = 5;

/// A value for each of some parameters.
pub type Values = Vec<(String, Int)>;

pub(crate) fn named(names: &[impl AsRef<str>], values: &[Int]) -> Values {
    let names = names.iter().map(|name| name.as_ref().to_string());
    names.zip(values.iter().copied()).collect()
}

/// Such as `j = 1, k = 2`.
pub(crate) fn with_commas(values: &Values) -> String {
    show_values(values.iter().cloned(), ", ")
}

/// Such as `j = 1 and k = 2`.
pub(crate) fn with_and(values: &Values) -> String {
    show_values(values.iter().cloned(), " and ")
}

/// The first so many instances, and how many more there are.
pub(crate) fn show_first(
    instances: &[Values],
    most: usize,
    show: fn(&Values) -> String,
    separator: &str,
) -> String {
    let shown: Vec<String> = instances.iter().take(most).map(show).collect();
    match instances.len() - shown.len() {
        0 => shown.join(separator),
        more => format!("{} and {more} more", shown.join(separator)),
    }
}

/// Such as `k = 1, k = 2 and 7 more`.
pub fn show_instances(instances: &[Values]) -> String {
    show_first(instances, NAMED, with_and, ", ")
}
