//! Turns a game file, as people type and save it, into statements in the checker's grammar, and formulas back into
//! text. None of this is trusted: a certificate holds the statement that came out, and the checker prints it.
//!
//! `scan` splits the text into tokens, `parse` gives each declaration a `tree` that holds every one of them, and `write`
//! turns the trees into the checker's grammar. `trial` has the checker read them all once. For each claim, `declaration`
//! picks those that it needs, and `assemble` joins them. `file` runs these steps, and `print` goes the other way.
//!
//! Internal to `mexcert`; it may change in any release.

mod ascii;
mod assemble;
mod comments;
mod declaration;
mod doubts;
mod excerpt;
mod fault;
mod file;
mod hints;
mod lengths;
mod level;
mod measure;
mod parse;
mod print;
mod scan;
mod token;
mod tree;
mod trial;
mod warning;
mod write;

pub use excerpt::Excerpt;
pub use fault::{Diagnostic, Fault};
pub use file::GameFile;
pub use hints::{
    Advice, Counterexample, Given, GivenFunction, Hints, Instance, LIBRARY, Lemma, Method,
    ObligationHint, ProofItem, Variable, read_proof,
};
pub use print::{
    print_condition, print_condition_with, print_in_claim, print_term, print_term_with,
    print_tuple, show_values,
};
pub use token::VALUE_WORDS;
pub use warning::{Severity, Warning};

/// The size of the largest game file.
pub const MAX_BYTES: u64 = 1 << 20;

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark, with line feeds as line ends.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8
        .decode(bytes)
        .0
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}
