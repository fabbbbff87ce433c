//! The answers of the commands in the shape of JSON. `--json`, the web page and the Python package all read these.
//! Internal; it may change in any release.

pub mod discover;
pub mod prove;
pub mod solve;

use mexcert_schedule::Values;
use serde::{Serialize, Serializer};

/// Parameter values, which go into JSON as an object in their own order.
#[derive(Default)]
pub struct Params(pub Values);

impl Serialize for Params {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
