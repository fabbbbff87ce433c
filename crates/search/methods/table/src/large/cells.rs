//! Goes between tuples, the cells by which a certificate names them, and the indices at which their marks are kept.

use mexcheck::evidence::large_table::TupleBox;
use mexcheck_language::arithmetic::Int;

const MARKS_PER_BYTE: usize = 4;

/// The lower of the two bits of each mark in a byte.
const LOW_BITS: u8 = 0b0101_0101;

/// The coordinate along which marks lie side by side.
pub fn fastest_axis(tuple_box: &TupleBox) -> usize {
    *tuple_box
        .axes()
        .last()
        .expect("a game with no coordinate gets no box")
}

pub fn cell_of(tuple_box: &TupleBox, tuple: &[Int]) -> Int {
    let mut cell = 0;
    for (coordinate, side) in tuple.iter().zip(tuple_box.sides()) {
        cell = cell * side + coordinate;
    }
    cell
}

/// The first index from this one on that has no mark. It may be past the box, in the rest of the last byte.
pub fn next_unmarked(bytes: &[u8], from: usize) -> Option<usize> {
    let mut wanted = LOW_BITS << (2 * (from % MARKS_PER_BYTE));
    for (place, byte) in bytes.iter().enumerate().skip(from / MARKS_PER_BYTE) {
        let unmarked = !(byte | byte >> 1) & wanted;
        if unmarked != 0 {
            return Some(MARKS_PER_BYTE * place + unmarked.trailing_zeros() as usize / 2);
        }
        wanted = LOW_BITS;
    }
    None
}
