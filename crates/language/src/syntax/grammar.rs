//! The versions of the grammar.

/// The version of a certificate says which grammar its text is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grammar {
    #[default]
    First,
    /// It adds lists, recursion, ranges with no bound, and a few functions and forms over ranges. It reserves no word.
    Second,
}
