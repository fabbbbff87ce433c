//! What becomes of a text, in the words that the checker would print.

use mexcheck_language::error::Error;
use mexcheck_language::meaning::File;

/// `RULE: MESSAGE`
pub fn described(error: Error) -> String {
    format!("{}: {error}", error.fault().rule())
}

/// `accepted`, or why the file is not.
pub fn reading(text: &str) -> String {
    match File::read(text) {
        Ok(_) => "accepted".into(),
        Err(error) => described(error),
    }
}
