//! The listed values, and how a claim consults them.

use crate::evidence::large_table::{BoxValues, TupleBox};
use crate::evidence::progression::{Length, Progression, RunOracle, first_tuple};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use mexcheck_language::error::{ConsultError, Result};

pub struct Values {
    /// Its indices are its cells.
    pub tuple_box: TupleBox,
    /// For each cell, one more than its value, or 0 if it has none.
    pub numbers: Vec<u16>,
}

impl Values {
    #[inline(always)]
    pub fn at(&self, cell: usize) -> Option<u16> {
        self.numbers[cell].checked_sub(1)
    }
}

impl BoxValues for Values {
    fn tuple_box(&self) -> &TupleBox {
        &self.tuple_box
    }

    fn oracle<'a>(&'a self, budget: &'a Budget) -> impl RunOracle {
        ValuesOracle {
            values: self,
            budget,
        }
    }
}

/// Rule `consult`: a tuple outside the box, or with no value in it, has neither a Grundy value nor an outcome.
struct ValuesOracle<'a> {
    values: &'a Values,
    budget: &'a Budget,
}

impl ValuesOracle<'_> {
    /// The answer for the value of the first tuple. Shortens the run to where the answer is the same.
    fn read<T: PartialEq>(
        &self,
        tuple: &[Progression],
        length: &mut Length,
        answer: impl Fn(u16) -> T,
    ) -> Result<T> {
        let lacking = || ConsultError::Lacking(first_tuple(tuple));
        let cells = self.values.tuple_box.indices(tuple, length);
        let cells = cells.ok_or_else(lacking)?;
        let answer_at = |point| self.values.at(cells.at(point)).map(&answer);
        let first = answer_at(0);
        if let Some(point) = (1..length.points() as usize).find(|point| answer_at(*point) != first)
        {
            length.shorten_to(point as Int);
        }
        self.budget.spend(length.points() as u64)?;
        Ok(first.ok_or_else(lacking)?)
    }
}

impl RunOracle for ValuesOracle<'_> {
    fn is_p(&mut self, at: &[Progression], length: &mut Length) -> Result<bool> {
        self.read(at, length, |value| value == 0)
    }

    fn grundy(&mut self, at: &[Progression], length: &mut Length) -> Result<Int> {
        self.read(at, length, Int::from)
    }
}
