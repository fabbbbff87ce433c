//! Exit codes.

use mexcheck::Verdict;

/// In rising order of precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success,
    Unknown,
    /// A claim is refuted, or a certificate does not check.
    Negative,
    Error,
}

impl From<Verdict> for Exit {
    fn from(verdict: Verdict) -> Exit {
        match verdict {
            Verdict::Proved => Exit::Success,
            Verdict::Refuted => Exit::Negative,
        }
    }
}

impl From<Exit> for u8 {
    fn from(exit: Exit) -> u8 {
        match exit {
            Exit::Success => 0,
            Exit::Negative => 1,
            Exit::Error => 2,
            Exit::Unknown => 3,
        }
    }
}
