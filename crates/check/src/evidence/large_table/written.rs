//! Evidence `large_table` as the certificate writes it.

use crate::json::objects;
use serde::{Deserialize, Serialize};
use std::num::NonZeroU32;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct LargeTable {
    pub sides: Vec<NonZeroU32>,
    /// For the followers and the claim. A stride bears only on the speed of the check.
    pub stride: NonZeroU32,
    pub templates: Vec<Template>,
    /// For each entry, its cell less that of the entry before.
    pub gaps: Vec<i64>,
}

/// A move in reverse. In its terms the names of the coordinates mean the entry.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Template {
    /// Each is a name, its least value and its greatest.
    pub ranges: Vec<[String; 3]>,
    pub stride: NonZeroU32,
    pub from: String,
    #[serde(rename = "move")]
    pub move_number: usize,
    pub choices: String,
}

objects!(LargeTable, Template);
