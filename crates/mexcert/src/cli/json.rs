//! Prints the lines of `--json`.

use crate::cli::error::Result;
use crate::cli::output;
use mexcert_report::is_hidden;
use serde::Serialize;

/// Writes one line. Hidden characters are written as JSON's escapes, so a program reads the same strings.
pub fn print(value: &impl Serialize) -> Result<()> {
    let mut escaped = String::new();
    for c in serde_json::to_string(value)?.chars() {
        if is_hidden(c) {
            escaped += &format!("\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    output::line(&escaped)
}
