//! What becomes of a text, in the words that the checker would print.

use mexcheck_language::error::Error;
use mexcheck_language::meaning::File;
use mexcheck_language::syntax::Grammar;

/// `RULE: MESSAGE`
pub fn described(error: Error) -> String {
    format!("{}: {error}", error.fault().rule())
}

/// `accepted`, or why the file is not.
pub fn reading(text: &str) -> String {
    reading_in(Grammar::First, text)
}

pub fn reading_in(grammar: Grammar, text: &str) -> String {
    match File::read(text, grammar, &[]) {
        Ok(_) => "accepted".into(),
        Err(error) => described(error),
    }
}
