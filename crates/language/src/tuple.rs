//! How tuples of integers are shown in messages.

use crate::arithmetic::Int;

/// A certificate may give a tuple of any length. One more entry than a position can have is enough to show.
const MOST_SHOWN: usize = 65;

/// A tuple as `(4, 1, 3)`.
pub fn show(tuple: &[Int]) -> String {
    let entries: Vec<String> = tuple.iter().take(MOST_SHOWN).map(Int::to_string).collect();
    format!("({})", entries.join(", "))
}

/// A position or a sum of positions, as `(1) + (4)`.
pub fn show_follower(parts: &[Vec<Int>]) -> String {
    let parts: Vec<String> = parts.iter().map(|part| show(part)).collect();
    parts.join(" + ")
}
