//! Turns a game file, as people type and save it, into statements in the checker's grammar, and formulas back into
//! text. None of this is trusted: a certificate holds the statement that came out, and the checker prints it.
//!
//! Internal to `mexcert`; it may change in any release.

mod excerpt;
mod file;
mod notation;
mod print;
mod scan;
mod warning;

pub use excerpt::Excerpt;
pub use file::{GameFile, Hints};
pub use print::{print, print_tuple, show_params, show_values};
pub use scan::VALUE_WORDS;
pub use warning::{Severity, Warning};

use std::ops::Range;

/// The size of the largest game file.
pub const MAX_BYTES: u64 = 1 << 20;

/// Something wrong in a game file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub message: String,
    /// Byte offsets into the decoded text.
    pub place: Option<Range<usize>>,
}

impl Diagnostic {
    fn at(place: &Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            message: message.into(),
            place: Some(place.clone()),
        }
    }
}

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark, with line feeds as line ends.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8
        .decode(bytes)
        .0
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}
