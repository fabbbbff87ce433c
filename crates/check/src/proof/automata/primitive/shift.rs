//! The automaton for: the second track is the first, which is not negative, with a zero appended.
//!
//! Each digit of the second track has to come again on the first, one round later. The digits are 0 and 1.

use crate::proof::automata::automaton::{Automaton, NEVER, OPEN, State};

// The states in which the first track is read.

/// Nothing has been read.
const BEFORE_SIGNS: State = OPEN;
/// The second track's last digit was 0, so the first track's next one must be.
const ZERO_DUE: State = OPEN + 1;
/// The second track's last digit was 1, so the first track's next one must be.
const ONE_DUE: State = OPEN + 2;

// The states in which the second track is read.

/// The first track's sign was 0.
const BETWEEN_SIGNS: State = OPEN;
/// The first track had the digit that was due.
const NOTHING_DUE: State = OPEN + 1;

pub(super) fn automaton() -> Automaton {
    // Each row says where the digits 0 and 1 lead.
    let from_before_signs = [BETWEEN_SIGNS, NEVER];
    let from_zero_due = [NOTHING_DUE, NEVER];
    let from_one_due = [NEVER, NOTHING_DUE];
    let first_layer = [from_before_signs, from_zero_due, from_one_due];

    let from_between_signs = [ZERO_DUE, NEVER];
    let from_nothing_due = [ZERO_DUE, ONE_DUE];
    let second_layer = [from_between_signs, from_nothing_due];

    // The second track's last digit is the appended one, which has to be 0.
    let accepts = [BEFORE_SIGNS, ZERO_DUE, ONE_DUE].map(|state| state != ONE_DUE);
    Automaton {
        start: BEFORE_SIGNS,
        accepts: accepts.into(),
        layers: vec![first_layer.concat(), second_layer.concat()],
    }
}
