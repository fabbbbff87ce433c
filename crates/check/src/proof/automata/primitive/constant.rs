//! The automaton for: the track holds a given natural number.
//!
//! The word has to be the sign 0, any number of leading zeros, and then the number's digits.

use super::tabulate::{Description, Next};
use crate::proof::automata::numeration::Numeration;
use mexcheck_language::arithmetic::Int;

pub(super) struct Constant {
    digits: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Progress {
    /// Nothing has been read.
    BeforeSign,
    /// So many of the number's digits have been read.
    Matched(usize),
}

impl Constant {
    pub fn new(numeration: Numeration, value: Int) -> Constant {
        Constant {
            digits: numeration.digits(value),
        }
    }
}

impl Description for Constant {
    type Memory = Progress;

    fn tracks(&self) -> usize {
        1
    }

    fn start(&self) -> Progress {
        Progress::BeforeSign
    }

    fn read(&self, _: usize, progress: Progress, digit: u32) -> Next<Progress> {
        match progress {
            Progress::BeforeSign | Progress::Matched(0) if digit == 0 => {
                Next::Open(Progress::Matched(0))
            }
            Progress::Matched(count) if self.digits.get(count) == Some(&digit) => {
                Next::Open(Progress::Matched(count + 1))
            }
            _ => Next::Never,
        }
    }

    fn accepts(&self, progress: Progress) -> bool {
        progress == Progress::Matched(self.digits.len())
    }
}
