//! How one natural number holds a list of any length.
//!
//! From its lowest binary digit up, a **code** has each entry as that many ones, followed by a zero. So 0b1101 holds 1, 2
//! and then endlessly many zeros. A list of length n is the first n entries of a code. Every list of natural numbers has
//! codes, and every natural number is the code of one list of each length.

use crate::arithmetic::Int;

/// What stands for a list with a negative entry. Like that list, it is no part of any position.
pub const NO_CODE: Int = -1;

/// The entry at an index, counted from 1. It is 0 if the code is negative or the index is not positive.
pub fn entry(mut code: Int, mut index: Int) -> Int {
    if code < 0 || index < 1 {
        return 0;
    }
    while index > 1 && code > 0 {
        code = (code >> code.trailing_ones()) >> 1;
        index -= 1;
    }
    code.trailing_ones().into()
}

/// The least code that starts with these entries. There is none if it does not fit in an integer.
pub fn code(entries: &[Int]) -> Option<Int> {
    if entries.iter().any(|entry| *entry < 0) {
        return Some(NO_CODE);
    }
    let mut code: Int = 0;
    for entry in entries.iter().rev() {
        let power = Int::checked_pow(2, u32::try_from(*entry).ok()?)?;
        code = code
            .checked_mul(2)?
            .checked_mul(power)?
            .checked_add(power - 1)?;
    }
    Some(code)
}
