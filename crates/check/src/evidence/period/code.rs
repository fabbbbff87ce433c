//! What the digits of an octal code allow.

// The digit in place k is the sum of what a move that takes k tokens may leave.
pub(super) const LEAVES_NO_HEAP: u8 = 1;
pub(super) const LEAVES_ONE_HEAP: u8 = 2;
const LEAVES_TWO_HEAPS: u8 = 4;

/// The places of the digits that allow a split.
pub fn tokens_taken_by_splits(digits: &[u8]) -> Vec<usize> {
    (0..digits.len())
        .filter(|place| digits[*place] & LEAVES_TWO_HEAPS != 0)
        .collect()
}
