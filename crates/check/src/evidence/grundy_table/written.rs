//! Evidence `grundy_table` as the certificate writes it.

use crate::evidence::packed::Packed;
use crate::json::objects;
use serde::{Deserialize, Serialize};
use std::num::NonZeroU32;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct GrundyTable {
    pub sides: Vec<NonZeroU32>,
    /// For the followers and the claim. It bears only on the speed of the check.
    pub stride: NonZeroU32,
    /// The rank of a tuple is the sum of its coordinates times these.
    pub weights: Vec<i64>,
    /// For each cell, one more than its Grundy value, or 0 if it has none.
    pub packed: Packed,
}

objects!(GrundyTable);
