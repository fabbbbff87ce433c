//! Picks numerations beyond the bases: for a square root, and for sequences that grow at an irrational rate.
//!
//! Each has a *growth*, the limit of the ratio of one place to the next lower one. All of these are Pisot numbers,
//! so a comparison takes finitely many states.

mod slopes;

pub use slopes::for_sequences;
pub(crate) use slopes::for_table;

use mexcert_automata::{Numeration, Supplied};
use mexcheck_language::arithmetic::Int;

/// The numeration in which multiples of the square root can be rounded down, unless its digits would be too many.
/// Its growth is the least unit above 1 of the root's field. The radicand is no square.
pub fn for_root(radicand: u32) -> Option<Numeration> {
    for trace in 1..=Supplied::MAX_DIGIT as i32 {
        for b in [1, -1] {
            let product = Int::from(trace * trace + 4 * b) * Int::from(radicand);
            if product > 0 && product.isqrt().pow(2) == product {
                return quadratic(trace, b);
            }
        }
    }
    None
}

/// The numeration whose growth x has x² = a x + b, if that is a Pisot number and no integer.
pub fn quadratic(a: i32, b: i32) -> Option<Numeration> {
    match (a, b) {
        (1, 1) => Some(Numeration::Fibonacci),
        // Ostrowski's numerals, whose second place is worth a.
        (2.., 1) => supplied(&[a, 0], &[true, false], 0),
        (_, 2..) if b <= a => supplied(&[a, b - 1], &[true; 2], 0),
        (_, ..=-1) if -b <= a - 2 => supplied(&[a - 1, a + b - 1], &[true; 2], 1),
        _ => None,
    }
}

/// The numeration whose growth x has x³ = a x² + b x + c, in two families that are known to give Pisot numbers.
pub fn cubic(a: i32, b: i32, c: i32) -> Option<Numeration> {
    let descends = a >= b && b >= c && c >= 1;
    if descends || (b, c) == (0, 1) {
        return supplied(&[a, b, c - 1], &[true; 3], 0);
    }
    None
}

fn supplied(greatest: &[i32], accepts: &[bool], back_to: usize) -> Option<Numeration> {
    let greatest: Vec<u32> = greatest.iter().map(|digit| digit.unsigned_abs()).collect();
    let supplied = Supplied::new(&greatest, accepts, back_to).ok()?;
    Some(Numeration::Supplied(supplied))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places(numeration: Option<Numeration>) -> Vec<Int> {
        numeration.unwrap().places().take(5).collect()
    }

    #[test]
    fn a_root_gets_the_least_unit_of_its_field() {
        assert_eq!(places(for_root(2)), [1, 2, 5, 12, 29]);
        assert_eq!(for_root(18), for_root(2));
        assert_eq!(places(for_root(3)), [1, 4, 15, 56, 209]);
        assert_eq!(for_root(20), Some(Numeration::Fibonacci));
        assert_eq!(places(for_root(13)), [1, 3, 10, 33, 109]);
        // That unit is 170 + 39 sqrt(19).
        assert_eq!(for_root(19), None);
    }

    #[test]
    fn the_places_obey_the_equation_of_the_growth() {
        assert_eq!(places(quadratic(3, 2)), [1, 4, 14, 50, 178]);
        assert_eq!(places(quadratic(4, -2)), [1, 4, 14, 48, 164]);
        assert_eq!(places(cubic(1, 1, 1)), [1, 2, 4, 7, 13]);
        assert_eq!(places(cubic(1, 0, 1)), [1, 2, 3, 4, 6]);
        assert_eq!(quadratic(2, 3), None);
    }
}
