//! The box of a large table, and the two ways in which its tuples are numbered.
//!
//! The certificate names a tuple by its *cell*, in the lexicographic order. Its mark is kept at its *index*, in an order
//! in which the coordinate with the longest side changes fastest, so that the marks of most runs lie close together.

use crate::evidence::progression::{Length, Progression};
use mexcheck_language::arithmetic::{Int, divide};
use std::num::NonZeroU32;

/// The tuples of natural numbers with each coordinate below its side.
#[derive(Clone, Debug)]
pub struct TupleBox {
    sides: Vec<Int>,
    axes: Vec<usize>,
}

/// The indices of a run of tuples in the box.
///
/// They are worked out modulo the size of a word, since a step may be negative. Each true index fits in a word, so
/// that gives it exactly.
#[derive(Clone, Copy)]
pub struct Indices {
    first: usize,
    step: usize,
}

impl Indices {
    #[inline(always)]
    pub fn at(self, point: usize) -> usize {
        self.first.wrapping_add(point.wrapping_mul(self.step))
    }

    pub(super) fn are_side_by_side(self) -> bool {
        self.step == 1
    }
}

impl TupleBox {
    pub fn new(sides: &[NonZeroU32]) -> TupleBox {
        let sides: Vec<Int> = sides.iter().map(|side| side.get().into()).collect();
        let mut axes: Vec<usize> = (0..sides.len()).collect();
        axes.sort_by_key(|axis| sides[*axis]);
        TupleBox { sides, axes }
    }

    /// A box in which the index of each tuple is its cell.
    pub fn in_order_of_cells(sides: &[NonZeroU32]) -> TupleBox {
        TupleBox {
            axes: (0..sides.len()).collect(),
            ..TupleBox::new(sides)
        }
    }

    pub fn sides(&self) -> &[Int] {
        &self.sides
    }

    /// The numbers of the coordinates, from the slowest to the fastest. Indices are lexicographic in these.
    pub fn axes(&self) -> &[usize] {
        &self.axes
    }

    /// The number of tuples, or the greatest `u64` if there are more.
    pub fn volume(&self) -> u64 {
        let mut volume: u64 = 1;
        for side in &self.sides {
            volume = volume.saturating_mul(*side as u64);
        }
        volume
    }

    pub(super) fn contains(&self, tuple: &[Int]) -> bool {
        let mut coordinates = tuple.iter().zip(&self.sides);
        tuple.len() == self.sides.len() && coordinates.all(|(x, side)| (0..*side).contains(x))
    }

    /// The tuple in a cell. For a number that is no cell, it is a tuple that is not in the box.
    pub fn tuple(&self, cell: Int) -> Vec<Int> {
        // A box with no side has one cell, which holds the empty tuple.
        if self.sides.is_empty() {
            return if cell == 0 { vec![] } else { vec![cell] };
        }
        let mut tuple = vec![0; self.sides.len()];
        let mut rest = cell;
        for axis in (1..self.sides.len()).rev() {
            let division = divide(rest, self.sides[axis]);
            tuple[axis] = division.remainder;
            rest = division.quotient;
        }
        tuple[0] = rest;
        tuple
    }

    /// The tuple at an index of the box.
    pub fn tuple_at(&self, index: usize) -> Vec<Int> {
        let mut tuple = vec![0; self.sides.len()];
        let mut rest = index;
        for &axis in self.axes.iter().rev() {
            let side = self.sides[axis] as usize;
            tuple[axis] = (rest % side) as Int;
            rest /= side;
        }
        tuple
    }

    /// The indices of the tuples, if they are in the box. Shortens the run to where all of them are, or none is.
    pub fn indices(&self, tuple: &[Progression], length: &mut Length) -> Option<Indices> {
        let mut first: usize = 0;
        let mut step: usize = 0;
        for &axis in &self.axes {
            let coordinate = tuple[axis];
            let side = self.sides[axis];
            if !coordinate.is_natural_below(side, length) {
                return None;
            }
            first = append_digit(first, side, coordinate.first);
            step = append_digit(step, side, coordinate.step);
        }
        Some(Indices { first, step })
    }
}

fn append_digit(number: usize, base: Int, digit: Int) -> usize {
    number
        .wrapping_mul(base as usize)
        .wrapping_add(digit as usize)
}
