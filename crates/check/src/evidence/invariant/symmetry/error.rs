//! The ways to break rule `symmetry`.

use crate::error::Violation;

/// Renamings are counted from 1.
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
    #[error("renaming {0} does not turn the one obligation into the other")]
    Differs(usize),
    #[error("an obligation that is renamed has a form that has no shape")]
    FormNotHandled,
}

impl Violation for SymmetryError {
    fn rule(&self) -> &'static str {
        "symmetry"
    }
}
