//! Consulting P and `grundy` on a run of tuples.

use super::arithmetic::{Length, Progression, constants, first_tuple};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::error::Result;
use mexcheck_language::evaluate::{NothingKnown, Oracle};

/// Answers for the first tuple of a run, and shortens the run to where the answer is the same.
pub trait RunOracle {
    fn is_p(&mut self, at: &[Progression], length: &mut Length) -> Result<bool>;

    fn grundy(&mut self, at: &[Progression], length: &mut Length) -> Result<Int>;
}

impl RunOracle for NothingKnown {
    fn is_p(&mut self, at: &[Progression], _: &mut Length) -> Result<bool> {
        Oracle::is_p(self, &first_tuple(at))
    }

    fn grundy(&mut self, at: &[Progression], _: &mut Length) -> Result<Int> {
        Oracle::grundy(self, &first_tuple(at))
    }
}

/// An oracle for plain evaluation, which asks about runs of one point.
pub struct AtOnePoint<'a>(pub &'a mut dyn RunOracle);

impl Oracle for AtOnePoint<'_> {
    fn is_p(&mut self, at: &[Int]) -> Result<bool> {
        let mut length = Length::ONE;
        self.0.is_p(&constants(at), &mut length)
    }

    fn grundy(&mut self, at: &[Int]) -> Result<Int> {
        let mut length = Length::ONE;
        self.0.grundy(&constants(at), &mut length)
    }
}
