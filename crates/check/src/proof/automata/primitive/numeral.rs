//! The automaton for: after the sign comes a numeral of a supplied numeration.

use super::tabulate::{Description, Next};
use crate::proof::automata::numeration::Supplied;

pub(super) struct Numeral(pub Supplied);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Progress {
    BeforeSign,
    /// The digits so far lead to this state of the numeration.
    In(usize),
}

impl Description for Numeral {
    type Memory = Progress;

    fn tracks(&self) -> usize {
        1
    }

    fn start(&self) -> Progress {
        Progress::BeforeSign
    }

    fn read(&self, _: usize, progress: Progress, digit: u32) -> Next<Progress> {
        let next = match progress {
            Progress::BeforeSign => Some(0),
            Progress::In(state) => self.0.after(state, digit),
        };
        next.map_or(Next::Never, |state| Next::Open(Progress::In(state)))
    }

    fn accepts(&self, progress: Progress) -> bool {
        match progress {
            Progress::BeforeSign => true,
            Progress::In(state) => self.0.accepts(state),
        }
    }
}
