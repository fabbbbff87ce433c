//! Evidence `period` as the certificate writes it.

use crate::evidence::packed::Packed;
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rare: Option<Rare>,
    /// The Grundy values of the heaps from 0 on, as far as the theorem needs them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<Vec<u16>>,
    /// In place of `values`, those up to the end of the first period.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub packed: Option<Packed>,
}

/// Which values are rare. It bears only on the work of the check.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Rare {
    pub mask: u16,
    /// Whether the rare values and the common ones change places from each heap to the next.
    pub alternating: bool,
}

impl Period {
    pub fn needs_version_2(&self) -> bool {
        self.rare.is_some() || self.packed.is_some()
    }
}

objects!(Period, Rare);
