//! What is known about each tuple of the box. Each mark that is read or written costs a step of work.

use super::claim::BoxValues;
use super::tuple_box::{Indices, TupleBox};
use crate::evidence::progression::{Length, Progression, RunOracle, constants, first_tuple};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::budget::Budget;
use mexcheck_language::error::{ConsultError, Result};
use std::ops::Range;

const BITS_PER_MARK: usize = 2;
const MARKS_PER_BYTE: usize = 4;
const MARK_MASK: u8 = 0b11;
/// A mark times this fills a byte.
const IN_EACH_PLACE: u8 = 0b0101_0101;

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
        if let Some(point) = self.first_without(bits, indices, length.points() as usize) {
            length.shorten_to(point as Int);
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
        self.write_at(indices, length.points() as usize, mark);
        budget.spend(length.points() as u64)
    }

    /// The first of so many points whose mark is not in these bits.
    pub(super) fn first_without(&self, bits: u8, indices: Indices, points: usize) -> Option<usize> {
        let differs = |point: &usize| self.bits(indices.at(*point)) != bits;
        let whole = WholeBytes::of(indices, points);
        if let Some(point) = (0..whole.first_point).find(differs) {
            return Some(point);
        }
        let bytes = self.bytes[whole.bytes].iter();
        let alike = bytes
            .take_while(|byte| **byte == bits * IN_EACH_PLACE)
            .count();
        (whole.first_point + alike * MARKS_PER_BYTE..points).find(differs)
    }

    /// A mark is the true outcome, so no tuple has the other one already.
    pub(super) fn write_at(&mut self, indices: Indices, points: usize, mark: Mark) {
        let bytes = self.bytes.as_mut_slice();
        let whole = WholeBytes::of(indices, points);
        let after_whole = whole.first_point + whole.bytes.len() * MARKS_PER_BYTE;
        bytes[whole.bytes].fill(mark as u8 * IN_EACH_PLACE);
        for single_points in [0..whole.first_point, after_whole..points] {
            for point in single_points {
                let index = indices.at(point);
                bytes[index / MARKS_PER_BYTE] |= (mark as u8) << shift(index);
            }
        }
    }

    /// Marks one tuple, if it is in the box.
    pub fn write_one(&mut self, tuple: &[Int], mark: Mark, budget: &Budget) -> Result<()> {
        let mut length = Length::ONE;
        self.write(&constants(tuple), &mut length, mark, budget)
    }

    #[inline(always)]
    fn bits(&self, index: usize) -> u8 {
        (self.bytes[index / MARKS_PER_BYTE] >> shift(index)) & MARK_MASK
    }
}

impl BoxValues for Marks {
    fn tuple_box(&self) -> &TupleBox {
        &self.tuple_box
    }

    fn oracle<'a>(&'a self, budget: &'a Budget) -> impl RunOracle {
        MarksOracle {
            marks: self,
            budget,
        }
    }
}

/// The bytes that hold nothing but marks of a run, which can be read and written four at a time.
struct WholeBytes {
    first_point: usize,
    bytes: Range<usize>,
}

impl WholeBytes {
    fn of(indices: Indices, points: usize) -> WholeBytes {
        if !indices.are_side_by_side() || points < MARKS_PER_BYTE {
            return WholeBytes {
                first_point: 0,
                bytes: 0..0,
            };
        }
        let first = indices.at(0);
        // The index after the last may not fit in a word of 32 bits.
        let end = first / MARKS_PER_BYTE + (first % MARKS_PER_BYTE + points) / MARKS_PER_BYTE;
        let bytes = first.div_ceil(MARKS_PER_BYTE)..end;
        WholeBytes {
            first_point: bytes.start * MARKS_PER_BYTE - first,
            bytes,
        }
    }
}

/// Where in its byte a mark lies.
#[inline(always)]
fn shift(index: usize) -> usize {
    index % MARKS_PER_BYTE * BITS_PER_MARK
}

/// Rule `consult`: the marks establish whether a marked position is P, and nothing else.
struct MarksOracle<'a> {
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
