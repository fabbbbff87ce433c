//! The ways to break rule `symmetry`.

use crate::error::Violation;

/// Renamings are counted from 1, and so are the images of an abbreviation.
#[derive(Debug, thiserror::Error)]
pub enum SymmetryError {
    #[error("renamings need version 2")]
    InVersionOne,
    #[error("renaming {0} names an obligation that is not owed")]
    NotOwed(usize),
    #[error("renaming {0} leads to a later obligation")]
    LeadsForward(usize),
    #[error("renaming {0} is not a permutation")]
    NoPermutation(usize),
    #[error("renaming {0} does not keep the coordinates among themselves")]
    MixesVariables(usize),
    #[error("renaming {0} renames a parameter")]
    RenamesParameter(usize),
    #[error("the abbreviation names no obligation that is left and has an outermost `exists`")]
    NothingToAbbreviate,
    #[error("renaming {0} does not turn the one formula into the other")]
    Differs(usize),
    #[error("a formula that is renamed has a form that has no shape")]
    FormNotHandled,
}

impl Violation for SymmetryError {
    fn rule(&self) -> &'static str {
        "symmetry"
    }
}
