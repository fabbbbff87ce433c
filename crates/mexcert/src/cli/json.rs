//! What the commands share in writing `--json`.

use crate::error::Result;
use crate::output;
use mexcert_report::is_hidden;
use mexcert_schedule::Values;
use serde::{Serialize, Serializer};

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

/// Parameter values, which go into JSON as an object in their own order.
#[derive(Default)]
pub struct Params(pub Values);

impl Serialize for Params {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
