//! The automaton for: the second track is the greatest power of the base that divides the first, or 1 if that is 0.
//!
//! The second track has a single 1. The first has a nonzero digit there, and only zeros after it. That holds of a
//! negative number too, since its sign takes away a higher power.

use super::tabulate::{Description, Next};

pub(super) struct LowestPlace;

/// What the number on the first track has shown.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Seen {
    Nothing,
    /// Its sign was 1, and the power's sign comes next.
    MinusSign,
    PlusSign,
    OnlyZeros,
    /// It is not 0, and the power cannot have its 1 yet.
    NotZero,
    /// The digit just read is not 0.
    NonzeroLast,
    /// The power has had its 1, so only zeros may follow.
    LowestDigit,
    /// The power has had its 1 while the number is 0, so the word has to end.
    ZeroAndOne,
}

impl Description for LowestPlace {
    type Memory = Seen;

    fn tracks(&self) -> usize {
        2
    }

    fn start(&self) -> Seen {
        Seen::Nothing
    }

    fn read(&self, layer: usize, seen: Seen, digit: u32) -> Next<Seen> {
        let is_number = layer == 0;
        let next = if is_number {
            after_number(seen, digit)
        } else {
            after_power(seen, digit)
        };
        next.map_or(Next::Never, Next::Open)
    }

    fn accepts(&self, seen: Seen) -> bool {
        matches!(seen, Seen::LowestDigit | Seen::ZeroAndOne)
    }
}

fn after_number(seen: Seen, digit: u32) -> Option<Seen> {
    match (seen, digit) {
        (Seen::Nothing, 0) => Some(Seen::PlusSign),
        (Seen::Nothing, _) => Some(Seen::MinusSign),
        (Seen::OnlyZeros | Seen::LowestDigit, 0) => Some(seen),
        (Seen::LowestDigit | Seen::ZeroAndOne, _) => None,
        (_, 0) => Some(Seen::NotZero),
        (_, _) => Some(Seen::NonzeroLast),
    }
}

fn after_power(seen: Seen, digit: u32) -> Option<Seen> {
    match (seen, digit) {
        (Seen::PlusSign, 0) => Some(Seen::OnlyZeros),
        (Seen::MinusSign | Seen::NonzeroLast, 0) => Some(Seen::NotZero),
        (_, 0) => Some(seen),
        (Seen::NonzeroLast, 1) => Some(Seen::LowestDigit),
        (Seen::OnlyZeros, 1) => Some(Seen::ZeroAndOne),
        (_, _) => None,
    }
}
