//! Sorts Grundy values into common and rare ones, so that two heaps with common values have a sum with a rare value.
//!
//! A value is common if it has an odd number of bits under the mask. Parities add under xor, so the xor of two common
//! values is rare.
//!
//! If the classes alternate, then n + k is added to that number at heap n, where k has the parity of the tokens that
//! every split takes. Parts a and b of heap n = a + b + k add a + b + 2k between them, and the heap adds a + b + 2k too.
//! So the xor of two values that are common at the parts is again rare at the heap.

use super::code::tokens_taken_by_splits;
use super::error::PeriodError;
use super::written::Rare;
use crate::error::Result;

#[derive(Clone, Copy, Debug, Default)]
pub struct Classes {
    mask: u16,
    /// The number k, if the classes alternate.
    alternation: Option<usize>,
}

impl Classes {
    /// Rule `rare`: with splits of both parities, no number would serve as k.
    pub fn new(rare: Rare, digits: &[u8]) -> Result<Classes> {
        let mut alternation = None;
        if rare.alternating {
            let splits = tokens_taken_by_splits(digits);
            let parity = splits.first().map_or(0, |taken| taken % 2);
            if splits.iter().any(|taken| taken % 2 != parity) {
                return Err(PeriodError::MixedSplits.into());
            }
            alternation = Some(parity);
        }
        Ok(Classes {
            mask: rare.mask,
            alternation,
        })
    }

    #[inline]
    pub fn is_common(self, heap: usize, value: u16) -> bool {
        let added = self.alternation.map_or(0, |parity| heap + parity);
        ((value & self.mask).count_ones() as usize + added) % 2 == 1
    }
}
