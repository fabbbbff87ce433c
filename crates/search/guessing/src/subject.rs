//! What a table or a description is about.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The value is 1 for P and 0 for N.
    Outcome,
    Grundy,
}
