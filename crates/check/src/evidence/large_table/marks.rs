//! What is known about each tuple of the box. Each mark that is read or written costs a step of work.

use super::tuple_box::TupleBox;
use crate::evidence::progression::{Length, Progression, RunOracle, constants, first_tuple};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use mexcheck_language::error::{ConsultError, Result};

const BITS_PER_MARK: usize = 2;
const MARKS_PER_BYTE: usize = 4;
const MARK_MASK: u8 = 0b11;

/// The outcome of a position, with the two bits that stand for it. A tuple with no mark has neither bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    N = 0b01,
    P = 0b10,
}

impl Mark {
    fn from_bits(bits: u8) -> Option<Mark> {
        [Mark::N, Mark::P]
            .into_iter()
            .find(|mark| *mark as u8 == bits)
    }
}

pub struct Marks {
    tuple_box: TupleBox,
    bytes: Vec<u8>,
}

impl Marks {
    /// No tuple has a mark yet.
    pub fn new(tuple_box: TupleBox, budget: &Budget) -> Result<Marks> {
        let size = tuple_box.volume().div_ceil(MARKS_PER_BYTE as u64);
        budget.reserve(size)?;
        let bytes = vec![0; size as usize];
        Ok(Marks { tuple_box, bytes })
    }

    pub fn tuple_box(&self) -> &TupleBox {
        &self.tuple_box
    }

    /// The marks by their indices, four to a byte from its low bits up.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The mark of the first tuple. Shortens the run to where the mark is the same. A tuple outside the box has none.
    pub fn read(
        &self,
        tuple: &[Progression],
        length: &mut Length,
        budget: &Budget,
    ) -> Result<Option<Mark>> {
        let Some(indices) = self.tuple_box.indices(tuple, length) else {
            return Ok(None);
        };
        let bits = self.bits(indices.at(0));
        for point in 1..length.points() as usize {
            if self.bits(indices.at(point)) != bits {
                length.shorten_to(point as Int);
                break;
            }
        }
        budget.spend(length.points() as u64)?;
        Ok(Mark::from_bits(bits))
    }

    /// Shortens the run to where all the tuples are in the box or none is, and marks those that are.
    pub fn write(
        &mut self,
        tuple: &[Progression],
        length: &mut Length,
        mark: Mark,
        budget: &Budget,
    ) -> Result<()> {
        let Some(indices) = self.tuple_box.indices(tuple, length) else {
            return Ok(());
        };
        let bytes = self.bytes.as_mut_slice();
        for point in 0..length.points() as usize {
            let index = indices.at(point);
            // A mark is the true outcome, so the tuple cannot have the other one already.
            bytes[index / MARKS_PER_BYTE] |= (mark as u8) << shift(index);
        }
        budget.spend(length.points() as u64)
    }

    /// Marks one tuple, if it is in the box.
    pub fn write_one(&mut self, tuple: &[Int], mark: Mark, budget: &Budget) -> Result<()> {
        let mut length = Length::ONE;
        self.write(&constants(tuple), &mut length, mark, budget)
    }

    pub fn oracle<'a>(&'a self, budget: &'a Budget) -> MarksOracle<'a> {
        MarksOracle {
            marks: self,
            budget,
        }
    }

    #[inline(always)]
    fn bits(&self, index: usize) -> u8 {
        (self.bytes[index / MARKS_PER_BYTE] >> shift(index)) & MARK_MASK
    }
}

/// Where in its byte a mark lies.
#[inline(always)]
fn shift(index: usize) -> usize {
    index % MARKS_PER_BYTE * BITS_PER_MARK
}

/// Rule `consult`: the marks establish whether a marked position is P, and nothing else.
pub struct MarksOracle<'a> {
    marks: &'a Marks,
    budget: &'a Budget,
}

impl RunOracle for MarksOracle<'_> {
    fn is_p(&mut self, at: &[Progression], length: &mut Length) -> Result<bool> {
        match self.marks.read(at, length, self.budget)? {
            Some(mark) => Ok(mark == Mark::P),
            None => Err(ConsultError::Lacking(first_tuple(at)).into()),
        }
    }

    fn grundy(&mut self, at: &[Progression], _: &mut Length) -> Result<Int> {
        Err(ConsultError::Lacking(first_tuple(at)).into())
    }
}
