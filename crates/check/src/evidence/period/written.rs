//! Evidence `period` as the certificate writes it.

use crate::json::objects;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Period {
    /// The heap from which the values repeat.
    pub start: u32,
    pub period: u32,
    /// The claim is read on each residue class of this number.
    pub stride: u32,
    /// The Grundy values of the heaps from 0 on.
    pub values: Vec<u16>,
}

objects!(Period);
