//! What the user should know about a file that was read without an error.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// Says how some text was read.
    Note,
    /// The text may not mean what its writer thinks.
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub severity: Severity,
    pub message: String,
    /// Byte offsets into the decoded text.
    pub place: Range<usize>,
    /// The claim in whose text or proof it stands. With none, it concerns the rules or a `let`.
    pub claim: Option<String>,
}
