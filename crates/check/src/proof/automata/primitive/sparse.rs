//! The automaton for: after the sign, no two ones are adjacent. Such words are the Fibonacci numerals.

use crate::proof::automata::automaton::{Automaton, NEVER, OPEN, State};

/// Nothing has been read.
const BEFORE_SIGN: State = OPEN;
/// The last digit was the sign, or a zero.
const ONE_ALLOWED: State = OPEN + 1;
/// The last digit was a one of the numeral.
const AFTER_ONE: State = OPEN + 2;

pub(super) fn automaton() -> Automaton {
    // Each row says where the digits 0 and 1 lead.
    let from_before_sign = [ONE_ALLOWED, ONE_ALLOWED];
    let from_one_allowed = [ONE_ALLOWED, AFTER_ONE];
    let from_after_one = [ONE_ALLOWED, NEVER];
    let layer = [from_before_sign, from_one_allowed, from_after_one];
    Automaton {
        start: BEFORE_SIGN,
        // The word may end anywhere.
        accepts: vec![true; layer.len()],
        layers: vec![layer.concat()],
    }
}
