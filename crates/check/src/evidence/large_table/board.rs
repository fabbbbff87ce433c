//! What is known about each tuple of a box, in two bits.

use crate::{prelude::*, run::Run};

pub const N: u8 = 1;
pub const P: u8 = 2;

pub struct Board {
    /// Each coordinate is below its side, which is positive.
    pub sides: Vec<Int>,
    /// The coordinates from the shortest side to the longest. Marks lie in that order, so that most runs stay close.
    pub axes: Vec<usize>,
    pub marks: Vec<u8>,
}

impl Board {
    pub fn new(sides: Vec<Int>, budget: &Budget) -> Result<Board> {
        let bytes = sides
            .iter()
            .fold(1, |size: u64, side| size.saturating_mul(*side as u64))
            .div_ceil(4);
        let mut axes: Vec<_> = (0..sides.len()).collect();
        axes.sort_by_key(|axis| sides[*axis]);
        budget.reserve(bytes).map(|()| Board {
            sides,
            axes,
            marks: vec![0; bytes as usize],
        })
    }

    /// The tuple in a cell. For a number that is no cell, its first coordinate is outside the box.
    pub fn tuple(&self, cell: Int) -> Vec<Int> {
        let rest = |index| cell.div_euclid(self.sides[index + 1..].iter().product());
        (0..self.sides.len())
            .map(|i| {
                if i == 0 {
                    rest(0)
                } else {
                    rest(i).rem_euclid(self.sides[i])
                }
            })
            .collect()
    }

    /// The place of the mark at each point, if the tuples are in the box. Shortens the length to where they are, or are not.
    fn places(&self, tuple: &[Run], length: &mut Int) -> Option<impl Fn(usize) -> usize + use<>> {
        // The places are right modulo 2^64 and lie in the box, so they are right.
        let next = |place: usize, side: Int, x: Int| {
            place.wrapping_mul(side as usize).wrapping_add(x as usize)
        };
        let (first, step) = self.axes.iter().try_fold((0, 0), |(first, step), axis| {
            let (x, side) = (tuple[*axis], self.sides[*axis]);
            x.below(side, length)
                .then(|| (next(first, side, x.0), next(step, side, x.1)))
        })?;
        Some(move |t: usize| first.wrapping_add(t.wrapping_mul(step)))
    }

    /// The mark of the first tuple, or 0 if it has none. Shortens the length to where the mark is the same.
    pub fn read(&self, tuple: &[Run], length: &mut Int, budget: &Budget) -> Result<u8> {
        let Some(place) = self.places(tuple, length) else {
            return Ok(0);
        };
        let mark = |t| self.marks[place(t) / 4] >> (place(t) % 4 * 2) & 3;
        let first = mark(0);
        *length = (1..*length as usize)
            .find(|t| mark(*t) != first)
            .map_or(*length, |t| t as Int);
        budget.spend(*length as u64).map(|()| first)
    }

    /// Marks the tuples if they are in the box, with the length shortened as above.
    pub fn write(
        &mut self,
        tuple: &[Run],
        length: &mut Int,
        mark: u8,
        budget: &Budget,
    ) -> Result<()> {
        let Some(place) = self.places(tuple, length) else {
            return Ok(());
        };
        (0..*length as usize)
            .map(place)
            .for_each(|place| self.marks[place / 4] |= mark << (place % 4 * 2));
        budget.spend(*length as u64)
    }
}
